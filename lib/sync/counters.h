/* The process's totals behind sync_counters. Any thread may count. */
#pragma once

#include "base/core.h"

typedef enum {
    COUNTER_REQUESTS,
    COUNTER_RATE_LIMITED,
    COUNTER_REQUEST_FAILURES,
    COUNTER_TOPICS_FETCHED,
    COUNTER_TOPICS_WITHDRAWN,
    COUNTER_PASSES,
    COUNTER_FAILED_PASSES,
    COUNTER_COUNT,
} SyncCounter;

void count_one(SyncCounter counter);

/* Totals since the process started. */
typedef struct {
    uint64_t requests, rate_limited, request_failures;
    uint64_t topics_fetched, topics_withdrawn;
    uint64_t passes, failed_passes;
} SyncCounters;

SyncCounters sync_counters(void);

/* The totals that /metrics shows. */
#include "sync/counters.h"

static _Atomic uint64_t totals[COUNTER_COUNT];

void count_one(SyncCounter counter)
{
    totals[counter]++;
}

SyncCounters sync_counters(void)
{
    return (SyncCounters){
        .requests = totals[COUNTER_REQUESTS],
        .rate_limited = totals[COUNTER_RATE_LIMITED],
        .request_failures = totals[COUNTER_REQUEST_FAILURES],
        .topics_fetched = totals[COUNTER_TOPICS_FETCHED],
        .topics_withdrawn = totals[COUNTER_TOPICS_WITHDRAWN],
        .passes = totals[COUNTER_PASSES],
        .failed_passes = totals[COUNTER_FAILED_PASSES],
    };
}

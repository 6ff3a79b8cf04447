/* The kept jobs, counted by their error and by their culprit's host. The most jobs come first. */
#pragma once

#include "store/jobs/job_filter.h"
#include "store/store.h"

#define TREND_DAYS 14

typedef struct {
    uint64_t error_key;
    int64_t jobs;
    Instant first_seen; /* among all kept jobs, whatever the filter */
    Instant last_seen;
    Str last_job, kind, message, cause; /* of the newest job */
    int64_t trend[TREND_DAYS];          /* the jobs of each day */
} ErrorStat;

typedef struct {
    const ErrorStat *items;
    size_t count;
    bool is_cut;         /* by the limit */
    Instant trend_since; /* the trends end on the filter's last day, or today */
} ErrorStats;

/* `new_since`, if known, leaves out the errors that were first seen before it. */
MUST_CHECK bool job_stats_by_error(Store *store, Arena *arena, const JobFilter *filter,
                                   Instant new_since, size_t limit, ErrorStats *stats,
                                   Error *error);

typedef struct {
    Str host;
    int64_t jobs, check_node;
    Instant last_seen;
    Str kinds; /* their ids, the commonest first, with a space between */
} HostStat;

typedef struct {
    const HostStat *items;
    size_t count;
    bool is_cut;
} HostStats;

MUST_CHECK bool job_stats_by_host(Store *store, Arena *arena, const JobFilter *filter, size_t limit,
                                  HostStats *stats, Error *error);

/* Moves recent changes into the daily tallies. That changes no statistic, and keeps them fast. */
MUST_CHECK bool job_stats_settle(Store *store, Error *error);

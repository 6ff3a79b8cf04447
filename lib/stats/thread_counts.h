/* How many threads there are, how many were resolved, and how fast, by group. */
#pragma once

#include "stats/filter.h"

typedef enum { INTERVAL_NONE, INTERVAL_DAY, INTERVAL_WEEK, INTERVAL_MONTH } Interval;

typedef struct {
    bool by_kind, by_family, by_source;
    Interval interval; /* in UTC, by the question's date; a week begins on Monday */
} Grouping;

typedef struct {
    const Thread *sample; /* any of the group's, for its kind, family and source */
    Instant period;       /* its start; unknown for threads without a date */
    size_t threads, accepted, confirmed, fixed, answered;

    /* From the question to the solving post, over the resolved threads in which that took any time.
     * Quantiles interpolate, as PostgreSQL's percentile_cont does. Both are 0 if none is timed. */
    size_t timed_threads;
    double median_hours, p90_hours;
} ThreadCounts;

static inline size_t resolved_count(const ThreadCounts *counts)
{
    return counts->accepted + counts->confirmed + counts->fixed + counts->answered;
}

typedef struct {
    const ThreadCounts *rows; /* by period, then the largest first */
    size_t count;
    size_t threads, accepted, confirmed, fixed, answered;
} ThreadGroups;

ThreadGroups count_threads(Arena *arena, const Snapshot *snapshot, const ThreadFilter *filter,
                           Grouping grouping);

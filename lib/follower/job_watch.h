/* A thread that deletes the kept jobs that have expired, settles the tallies of the rest, and keeps
 * in memory what /metrics says of them and of the sources, so that a scrape never waits for the
 * database. */
#pragma once

#include "store/crawl/health.h"
#include "store/jobs/job_stats.h"

#define WATCHED_ROWS 20 /* of hosts, and of errors: each is a time series */

typedef struct JobWatch JobWatch;

JobWatch *job_watch_start(Store *store, double retention_days);
void job_watch_stop(JobWatch *watch); /* and frees it; NULL is fine */

/* Says that this process has changed the jobs, which brings the next reading forward. */
void job_watch_notice(JobWatch *watch);

/* Over the last 24 hours, as of the last reading that succeeded. */
typedef struct {
    HostStats hosts;
    HostStats check_node_hosts; /* counting only the jobs with that action */
    ErrorStats new_errors;
    SourceHealths sources;
} JobGauges;

/* The gauges are valid during the call. */
void job_watch_read(JobWatch *watch, void (*use)(void *context, const JobGauges *gauges),
                    void *context);

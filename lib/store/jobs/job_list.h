/* A page of kept jobs, the newest first. It is read in the order of an index, so its cost does not
 * grow with the number of jobs. */
#pragma once

#include "store/jobs/job_filter.h"
#include "store/jobs/jobs.h"

typedef struct {
    Instant at; /* unknown for the start of the list */
    int64_t number;
} JobPlace;

typedef struct {
    const KeptJob *items;
    size_t count;
    bool has_more;
} JobPage;

MUST_CHECK bool jobs_list(Store *store, Arena *arena, const JobFilter *filter, JobPlace after,
                          size_t limit, JobPage *page, Error *error);

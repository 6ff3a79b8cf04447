/* Kept jobs, one at a time. Every call waits for the database. */
#pragma once

#include "store/failures/label_set.h"
#include "store/store.h"

/* Text that is unknown is empty, a hash 0, and a rank or a GPU -1. */
typedef struct {
    int64_t number;         /* the store's own; rises */
    Str id;                 /* random */
    Str job_id;             /* the caller's */
    Instant at, updated_at; /* of the first report and the last; each report raises the second */
    int64_t reports;
    Labels labels;

    Str kind, action, outcome, message;
    uint64_t error_key, fingerprint;
    Str host; /* these three are the culprit's */
    int32_t rank, gpu;

    Str cause;   /* JSON: notes/stored_cause.h */
    Str content; /* JSON: jobs/job_content.h. A list leaves both out */
} KeptJob;

/* Takes a report into `job`, whose `content` is empty if the job is new, by setting the fields from
 * `reports` on. It is called while the job is locked, and again if the transaction is repeated. */
typedef bool JobReviseFn(void *context, KeptJob *job, Error *error);

/* Revises the job with this `job_id`, or a new one, and commits. Callers with one `job_id` take
 * turns, in whatever process they are. */
MUST_CHECK bool job_keep(Store *store, Arena *arena, Str job_id, JobReviseFn *revise, void *context,
                         KeptJob *job, Error *error);

/* Both may fail with ERROR_NOT_FOUND. `id` may be any bytes. */
MUST_CHECK bool job_load(Store *store, Arena *arena, Str id, KeptJob *job, Error *error);
MUST_CHECK bool job_delete(Store *store, Str id, Error *error);

/* Deletes some of the jobs from before `at`, few enough to take a moment. */
MUST_CHECK bool jobs_expire(Store *store, Instant at, bool *has_more, Error *error);

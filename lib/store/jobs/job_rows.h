/* A kept job as a row. For lib/store alone. */
#pragma once

#include "store/jobs/jobs.h"

#define JOB_COLUMNS                                                                               \
    "jobs.number, id, job_id, jobs.at, updated_at, reports, labels::text, kind, action, outcome," \
    " message, error_key, fingerprint, host, coalesce(rank, -1), coalesce(gpu, -1)"
#define JOB_COLUMN_COUNT 16

/* From a row that begins with JOB_COLUMNS. */
KeptJob job_at(Arena *arena, const DbRows *row);

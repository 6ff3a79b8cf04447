/* What has been counted already. A batch's receipt keeps it from counting twice. A job's also says
 * which row the job is in, so that a later verdict can take it out again. For lib/store alone. */
#pragma once

#include "store/db/table.h"
#include "store/failures/failure_batch.h"

/* The zero Receipts is empty. */
typedef struct {
    bool has_batch;
    Map places; /* of each job that has one, in `revisions` */
    VEC(int64_t) revisions;
    DbTable renewed;
} Receipts;

/* Reads those of the batch and of its jobs, and writes the batch's own. */
MUST_CHECK bool receipts_read(Db *db, const FailureBatch *batch, Receipts *receipts, Error *error);

/* Is this a report without a job, of a new job, or of a job's later revision? */
bool receipts_are_outdated_by(const Receipts *receipts, const FailureCount *count);

/* The job of `count`, if it has one, is now in the row with `key`, or in none for 0. */
void receipts_renew(Receipts *receipts, const FailureCount *count, uint64_t key);

/* Stores the renewed receipts, and takes their jobs out of the rows that they were in before. */
MUST_CHECK bool receipts_write(Db *db, Receipts *receipts, Error *error);
void receipts_free(Receipts *receipts);

/* Failure reports on their way from memory into the store. For lib/store alone. */
#pragma once

#include "base/map.h"
#include "base/vec.h"
#include "store/db/db.h"
#include "store/failures/failures.h"

/* Reports of one day that are alike. One with a job's id stands alone. */
typedef struct {
    Str kind, fingerprint;
    FailureLabel *labels; /* by name */
    size_t label_count;
    uint64_t job; /* a hash of its id, or 0 */
    int64_t revision;
    Instant first_at, last_at;
    int64_t count, without_precedent;
} FailureCount;

/* The zero FailureBatch is empty. */
typedef struct {
    uint64_t id; /* random, so that storing it twice counts it once */
    Arena arena;
    VEC(FailureCount) counts;
    Map places; /* in `counts` */
    uint64_t reports;
    uint64_t labels_dropped; /* set once it is stored */
} FailureBatch;

/* False if the batch is full. */
MUST_CHECK bool failure_batch_add(FailureBatch *batch, const FailureReport *report);
void failure_batch_clear(FailureBatch *batch);

/* A hash of the day, the kind, the fingerprint and the labels. */
uint64_t failure_count_key(const FailureCount *count);
void failure_count_merge(FailureCount *sum, const FailureCount *more);

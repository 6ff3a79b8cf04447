/* A few threads and their queue. A request takes a slot before it first submits a job and keeps it
 * to the end, so the queue is bounded, and an upload that was let in is never turned away half way.
 */
#pragma once

#include "base/core.h"

typedef struct Job {
    void (*run)(struct Job *job);
    struct Job *next;
} Job;

typedef struct Workers Workers;

Workers *workers_start(const char *name, size_t threads, size_t slots);

/* Runs what is queued, and accepts no more. */
void workers_stop(Workers *workers);
void workers_free(Workers *workers);

MUST_CHECK bool workers_take_slot(Workers *workers);
void workers_leave_slot(Workers *workers);

/* Calls `before` and queues the job, as one step. False, with neither done, once stopped. */
MUST_CHECK bool workers_submit(Workers *workers, Job *job, void (*before)(Job *job));

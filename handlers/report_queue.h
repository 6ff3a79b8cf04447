/* The reports that wait in this process to be kept.
 *
 * When a large job dies, all its nodes report at once. A merger costs as much as the job is large,
 * so one for each report would take quadratic time. Instead a report joins the queue as soon as it
 * has been read, and the first of a job's to get a database worker commits the others too. The
 * longer the queue, the less each report costs. */
#pragma once

#include "handlers/merging.h"

#include <pthread.h>
#include <sys/queue.h>

typedef struct QueuedReport QueuedReport;

typedef struct {
    pthread_mutex_t lock; /* over the list, and the state of its reports */
    pthread_cond_t has_merged;
    TAILQ_HEAD(, QueuedReport) reports;
    atomic_bool is_stalled; /* the last merger found the database away */
} ReportQueue;

struct QueuedReport {
    JobReport report;
    const Diagnosis *diagnosis; /* of this report alone */

    ReportQueue *queue;
    TAILQ_ENTRY(QueuedReport) link;
    enum { REPORT_WAITING, REPORT_MERGING, REPORT_SETTLED } state;
    MergedJob *merged;
};

/* It must not move afterwards, and needs no freeing. */
void report_queue_init(ReportQueue *queue);

/* Never waits. From here on any thread may read the report, until it is settled. */
void report_queue_add(ReportQueue *queue, QueuedReport *report);

/* Has the report merged, unless another's merger has taken it already, and returns the outcome.
 * With no `store` it starts no merger, and may then return NULL. */
const MergedJob *queued_report_settle(QueuedReport *report, Store *store);

/* Frees what it holds, the outcome included. NULL is fine. */
void queued_report_close(QueuedReport *report);

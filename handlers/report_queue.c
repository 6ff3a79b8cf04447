#include "handlers/report_queue.h"

#define MERGED_AT_ONCE 1024 /* bounds a transaction's time and memory */

void report_queue_init(ReportQueue *queue)
{
    *queue = (ReportQueue){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    TAILQ_INIT(&queue->reports);
}

void report_queue_add(ReportQueue *queue, QueuedReport *report)
{
    report->queue = queue;
    pthread_mutex_lock(&queue->lock);
    TAILQ_INSERT_TAIL(&queue->reports, report, link);
    pthread_mutex_unlock(&queue->lock);
}

/* The functions from here to `merge` are called with the lock held. */

static bool are_of_one_job(const QueuedReport *a, const QueuedReport *b)
{
    return a == b || (a->report.job_id.len && str_equal(a->report.job_id, b->report.job_id));
}

static bool job_is_merging(const QueuedReport *report)
{
    for (QueuedReport *each = TAILQ_FIRST(&report->queue->reports); each;
         each = TAILQ_NEXT(each, link))
        if (each->state == REPORT_MERGING && are_of_one_job(report, each))
            return true;
    return false;
}

static void settle(QueuedReport *report, MergedJob *merged)
{
    TAILQ_REMOVE(&report->queue->reports, report, link);
    report->state = REPORT_SETTLED;
    report->merged = merged;
}

/* Takes `own` and the oldest others of its job, and lets go of the lock meanwhile. */
static void merge(QueuedReport *own, Store *store)
{
    ReportQueue *queue = own->queue;
    QueuedReport *taken[MERGED_AT_ONCE];
    const JobReport *reports[MERGED_AT_ONCE];
    size_t count = 0, others = 0;
    for (QueuedReport *each = TAILQ_FIRST(&queue->reports); each; each = TAILQ_NEXT(each, link)) {
        if (!are_of_one_job(own, each) || (each != own && ++others >= MERGED_AT_ONCE))
            continue;
        each->state = REPORT_MERGING;
        reports[count] = &each->report;
        taken[count++] = each;
    }
    pthread_mutex_unlock(&queue->lock);
    MergedJob *merged = merge_reports(store, reports, count);
    pthread_mutex_lock(&queue->lock);
    queue->is_stalled = !merged->is_committed && merged->error.code == ERROR_UNAVAILABLE;
    for (size_t i = 0; i < count; i++)
        settle(taken[i], merged);
    pthread_cond_broadcast(&queue->has_merged);
}

const MergedJob *queued_report_settle(QueuedReport *report, Store *store)
{
    ReportQueue *queue = report->queue;
    pthread_mutex_lock(&queue->lock);
    while (report->state != REPORT_SETTLED) {
        if (!store && report->state == REPORT_WAITING)
            settle(report, NULL);
        else if (job_is_merging(report))
            pthread_cond_wait(&queue->has_merged, &queue->lock);
        else
            merge(report, store);
    }
    pthread_mutex_unlock(&queue->lock);
    return report->merged;
}

void queued_report_close(QueuedReport *report)
{
    if (!report)
        return;
    queued_report_settle(report, NULL);
    merged_job_release(report->merged);
    job_content_free(&report->report.content);
}

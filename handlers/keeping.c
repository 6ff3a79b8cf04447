#include "handlers/keeping.h"

#include "base/secrets.h"
#include "base/utf8.h"
#include "trace/cause/verdict.h"

static void attach_job(const Keeper *keeper, Arena *arena, const KeptJob *job,
                       ClassifyResult *result)
{
    Str base = keeper->base_url;
    base.len -= str_ends_with(base, S("/"));
    result->job = arena_copy(arena, job, sizeof *job);
    result->job_url = arena_printf(arena, STR_FMT "/#/jobs/%s", STR_ARG(base), job->id.ptr);
}

/* NULL, with the reason in `job_error`, if the report is not kept. The database's own words are for
 * the operator alone. */
static const MergedJob *commit_report(Keeper *keeper, QueuedReport *report, Str *job_error)
{
    const MergedJob *merged =
        queued_report_settle(report, keeper->obstacle.len ? NULL : keeper->store);
    if (merged && merged->is_committed)
        return merged;
    if (merged && merged->error.code == ERROR_UNAVAILABLE)
        keeper->obstacle = S("The database cannot be reached. Send the report again later.");
    *job_error = keeper->obstacle.len ? keeper->obstacle
                                      : S("The database refused the job. The log has the reason.");
    return NULL;
}

/* What is stored of the opening is no text to search for. */
static const Diagnosis *with_opening(Arena *arena, const Diagnosis *diagnosis, Str opening)
{
    Diagnosis *copy = arena_copy(arena, diagnosis, sizeof *copy);
    copy->opening = opening;
    return copy;
}

static Labels masked_labels(Arena *arena, Labels labels)
{
    for (FailureLabel *label = labels.items; label < labels.items + labels.count; label++)
        label->value = utf8_truncate(mask_secrets(arena, label->value), FAILURE_MAX_LABEL_VALUE);
    return labels;
}

void queue_paste(ReportQueue *queue, Arena *arena, const ClassifyOptions *options, Paste *paste)
{
    double began_at = steady_seconds();
    QueuedReport *queued = paste->queued = ARENA_NEW(arena, QueuedReport, 1);
    const JobSummary *summary = analyser_summary(paste->analyser, &options->job);
    queued->diagnosis = diagnose_job(arena, summary);
    JobExcerpt excerpt =
        paste_lines_excerpt(&paste->lines, arena, options->job.host, queued->diagnosis);
    queued->report = (JobReport){options->job_id, masked_labels(arena, options->labels),
                                 job_content_of_report(summary, excerpt), paste->notes};
    report_queue_add(queue, queued);
    paste->seconds += steady_seconds() - began_at;
}

ClassifyResult keep_paste(Keeper *keeper, Arena *arena, IndexState index, ClassifyOptions *options,
                          Paste *paste)
{
    if (!paste->queued)
        queue_paste(keeper->queue, arena, options, paste);
    double began_at = steady_seconds() - paste->seconds;
    const Diagnosis *own = paste->queued->diagnosis;
    options->labels = paste->queued->report.labels;
    Str job_error;
    const MergedJob *merged = commit_report(keeper, paste->queued, &job_error);
    if (!merged) {
        ClassifyResult result = paste_result(arena, index, options, paste, own, began_at);
        result.job_error = job_error;
        return result;
    }

    const Diagnosis *whole = with_opening(arena, merged->diagnosis, own->opening);
    ClassifyResult result = rank_result(arena, index, whole, options->rank, began_at);
    apply_notes(arena, paste->notes, merged->excerpt, &result);
    attach_job(keeper, arena, &merged->job, &result);
    result.excerpt = options->wants_excerpt ? &merged->excerpt : NULL;
    return result;
}

bool answer_kept_job(const Keeper *keeper, Arena *arena, IndexState index, const NoteSet *notes,
                     RankOptions options, Str id, ClassifyResult *result, Error *error)
{
    double began_at = steady_seconds();
    KeptJob job;
    JobContent content;
    if (!job_load(keeper->store, arena, id, &job, error) ||
        !job_content_parse(arena, job.content, &content, error))
        return false;
    const Diagnosis *diagnosis = with_opening(arena, diagnose_job(arena, content.summary), S(""));
    *result = rank_result(arena, index, diagnosis, options, began_at);
    apply_notes(arena, notes, content.excerpt, result);
    attach_job(keeper, arena, &job, result);
    result->excerpt = arena_copy(arena, &content.excerpt, sizeof content.excerpt);
    job_content_free(&content);
    return true;
}

#include "handlers/keeping.h"

#include "base/log.h"
#include "base/secrets.h"
#include "base/utf8.h"
#include "jobs/job_content.h"
#include "notes/stored_cause.h"
#include "trace/cause/verdict.h"
#include "trace/identity/error_key.h"

#define LISTED_MESSAGE_BYTES 300

/* One report on its way into its job. */
typedef struct {
    Arena *arena;
    const NoteSet *notes;
    const Labels *labels;
    JobContent report;
    const Diagnosis *diagnosis; /* of the whole job */
    JobExcerpt excerpt;         /* likewise */
} Revision;

static Str listed_message(Arena *arena, const LoggedError *cause)
{
    Str rest = str_trim(cause->message);
    Str line = utf8_truncate(str_cut(&rest, '\n'), LISTED_MESSAGE_BYTES);
    return arena_printf(arena, STR_FMT "%s" STR_FMT, STR_ARG(cause->type),
                        cause->type.len && line.len ? ": " : "", STR_ARG(line));
}

static void set_cause(Arena *arena, KeptJob *job, const LoggedError *cause)
{
    Buf json = {0};
    if (cause)
        json_write_line(&json, stored_cause_to_json(cause));
    job->cause = buf_finish(&json, arena);
    job->message = cause ? listed_message(arena, cause) : S("");
    job->error_key = cause ? error_key(cause) : 0;
    job->fingerprint = cause ? cause->fingerprint : 0;
}

static void set_verdict(const Revision *revision, KeptJob *job)
{
    const Diagnosis *diagnosis = revision->diagnosis;
    const Culprit *culprit = diagnosis->culprit;
    const Note *decisive =
        note_set_apply(revision->arena, revision->notes, diagnosis, revision->excerpt).decisive;
    job->kind = str_from(diagnosis->kind->id);
    job->action = str_from(action_name(decisive ? decisive->action : diagnosis->action));
    job->outcome = str_from(outcome_name(diagnosis->outcome));
    job->host = culprit ? culprit->host : S("");
    job->rank = culprit ? culprit->rank : -1;
    job->gpu = culprit ? culprit->gpu : -1;
    set_cause(revision->arena, job, diagnosis->cause);
}

static bool revise(void *context, KeptJob *job, Error *error)
{
    Revision *revision = context;
    Arena *arena = revision->arena;
    JobContent content;
    if (!job_content_parse(arena, job->content, &content, error))
        return false;
    job->reports += job_content_add(arena, &content, &revision->report);
    revision->diagnosis = diagnose_job(arena, content.summary);
    excerpt_trim(&content.excerpt, revision->diagnosis);
    revision->excerpt = content.excerpt;
    job->content = job_content_text(arena, &content);
    job_content_free(&content);

    for (size_t i = 0; i < revision->labels->count; i++)
        labels_add(&job->labels, revision->labels->items[i]);
    set_verdict(revision, job);
    return true;
}

static void attach_job(const Keeper *keeper, Arena *arena, const KeptJob *job,
                       ClassifyResult *result)
{
    Str base = keeper->base_url;
    base.len -= str_ends_with(base, S("/"));
    result->job = arena_copy(arena, job, sizeof *job);
    result->job_url = arena_printf(arena, STR_FMT "/#/jobs/%s", STR_ARG(base), job->id.ptr);
}

/* Returns why it could not, or nothing. */
static Str commit_report(Keeper *keeper, Revision *revision, Str job_id, KeptJob *job)
{
    Error error;
    if (keeper->obstacle.len ||
        job_keep(keeper->store, revision->arena, job_id, revise, revision, job, &error))
        return keeper->obstacle;
    /* The database's own words are for the operator alone. */
    log_warning("job_not_kept", "reason", error.message);
    if (error.code != ERROR_UNAVAILABLE)
        return S("The database refused the job. The log has the reason.");
    keeper->obstacle = S("The database cannot be reached. Send the report again later.");
    return keeper->obstacle;
}

/* What is stored of the opening is no text to search for. */
static const Diagnosis *with_opening(Arena *arena, const Diagnosis *diagnosis, Str opening)
{
    Diagnosis *copy = arena_copy(arena, diagnosis, sizeof *copy);
    copy->opening = opening;
    return copy;
}

static void mask_labels(Arena *arena, Labels *labels)
{
    for (FailureLabel *label = labels->items; label < labels->items + labels->count; label++)
        label->value = utf8_truncate(mask_secrets(arena, label->value), FAILURE_MAX_LABEL_VALUE);
}

ClassifyResult keep_paste(Keeper *keeper, Arena *arena, IndexState index, ClassifyOptions *options,
                          Paste *paste)
{
    mask_labels(arena, &options->labels);
    double began_at = steady_seconds() - paste->seconds;
    const JobSummary *summary = analyser_summary(paste->analyser, &options->job);
    const Diagnosis *own = diagnose_job(arena, summary);
    JobExcerpt excerpt = paste_lines_excerpt(&paste->lines, arena, options->job.host, own);
    Revision revision = {arena, paste->notes, &options->labels,
                         job_content_of_report(summary, excerpt)};
    KeptJob job;
    Str job_error = commit_report(keeper, &revision, options->job_id, &job);
    job_content_free(&revision.report);
    if (job_error.len) {
        ClassifyResult result = paste_result(arena, index, options, paste, own, began_at);
        result.job_error = job_error;
        return result;
    }

    const Diagnosis *whole = with_opening(arena, revision.diagnosis, own->opening);
    ClassifyResult result = rank_result(arena, index, whole, options->rank, began_at);
    apply_notes(arena, paste->notes, revision.excerpt, &result);
    attach_job(keeper, arena, &job, &result);
    if (options->wants_excerpt)
        result.excerpt = arena_copy(arena, &revision.excerpt, sizeof revision.excerpt);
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

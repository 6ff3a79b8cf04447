#include "handlers/merging.h"

#include "base/log.h"
#include "base/utf8.h"
#include "notes/stored_cause.h"
#include "trace/cause/verdict.h"
#include "trace/identity/error_key.h"

#define LISTED_MESSAGE_BYTES 300

typedef struct {
    const JobReport *const *reports;
    size_t count;
    MergedJob *merged;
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

static void set_verdict(MergedJob *merged, const NoteSet *notes, KeptJob *job)
{
    const Diagnosis *diagnosis = merged->diagnosis;
    const Culprit *culprit = diagnosis->culprit;
    const Note *decisive =
        note_set_apply(&merged->arena, notes, diagnosis, merged->excerpt).decisive;
    job->kind = str_from(diagnosis->kind->id);
    job->action = str_from(action_name(decisive ? decisive->action : diagnosis->action));
    job->outcome = str_from(outcome_name(diagnosis->outcome));
    job->host = culprit ? culprit->host : S("");
    job->rank = culprit ? culprit->rank : -1;
    job->gpu = culprit ? culprit->gpu : -1;
    set_cause(&merged->arena, job, diagnosis->cause);
}

static void add_labels(Arena *arena, KeptJob *job, const Labels *labels)
{
    for (const FailureLabel *each = labels->items; each < labels->items + labels->count; each++)
        labels_add(&job->labels,
                   (FailureLabel){arena_str(arena, each->name), arena_str(arena, each->value)});
}

static bool revise(void *context, KeptJob *job, Error *error)
{
    const Revision *revision = context;
    MergedJob *merged = revision->merged;
    Arena *arena = &merged->arena;
    JobContent content;
    if (!job_content_parse(arena, job->content, &content, error))
        return false;
    const JobContent **contents = ARENA_NEW(arena, const JobContent *, revision->count);
    for (size_t i = 0; i < revision->count; i++) {
        contents[i] = &revision->reports[i]->content;
        add_labels(arena, job, &revision->reports[i]->labels);
    }
    job->reports += (int64_t)job_content_add(arena, &content, contents, revision->count);
    merged->diagnosis = diagnose_job(arena, content.summary);
    excerpt_trim(&content.excerpt, merged->diagnosis);
    merged->excerpt = content.excerpt;
    job->content = job_content_text(arena, &content);
    job_content_free(&content);
    set_verdict(merged, revision->reports[0]->notes, job);
    return true;
}

MergedJob *merge_reports(Store *store, const JobReport *const *reports, size_t count)
{
    MergedJob *merged = xmalloc(sizeof *merged);
    *merged = (MergedJob){.references = count};
    Arena *arena = &merged->arena;
    merged->is_committed =
        job_keep(store, arena, arena_str(arena, reports[0]->job_id), revise,
                 &(Revision){reports, count, merged}, &merged->job, &merged->error);
    if (!merged->is_committed)
        log_warning("job_not_kept", "reports", LOG_INT(count), "reason", merged->error.message);
    return merged;
}

void merged_job_release(MergedJob *merged)
{
    if (!merged || --merged->references)
        return;
    arena_free(&merged->arena);
    free(merged);
}

#include "handlers/render/json.h"

#include "handlers/render/blocks.h"
#include "handlers/render/job.h"
#include "handlers/render/jobs.h"
#include "handlers/render/notes.h"
#include "search/rank/features.h"

#include <math.h>

static void render_change(Buf *out, const Thread *thread)
{
    if (thread->resolution != RESOLUTION_FIXED) {
        emit_null(out, "change");
        return;
    }
    emit_object(out, "change");
    emit_text_or_null(out, "url", thread->answer.change.url);
    emit_text_or_null(out, "version", thread->answer.change.version);
    emit_end_object(out);
}

static void render_answer(Buf *out, const Thread *thread)
{
    const Answer *answer = &thread->answer;
    emit_object(out, "answer");
    emit_int(out, "thread_id", thread->answered_in ? thread->answered_in : thread->id);
    emit_text_or_null(out, "url", answer->url);
    emit_int(out, "post_number", answer->post_number);
    emit_text_or_null(out, "author", answer->author);
    emit_text(out, "excerpt", answer->excerpt);
    render_blocks(out, answer->excerpt, answer->excerpt_marks);
    emit_list(out, "fixes");
    for (size_t i = 0; i < answer->fix_count; i++)
        emit_name(out, NULL, answer->fixes[i]->id);
    emit_end_list(out);
    render_change(out, thread);
    emit_end_object(out);
}

void render_thread(Buf *out, const Thread *thread)
{
    emit_text(out, "source", thread->source);
    emit_int(out, "id", thread->id);
    emit_text(out, "title", thread->title);
    emit_text_or_null(out, "url", thread->url);
    emit_instant(out, "created_at", thread->created_at);
    emit_int(out, "views", thread->views);
    emit_name(out, "kind", thread->kind->id);
    emit_positive(out, "duplicate_of", thread->duplicate_of);
    emit_name(out, "resolution", resolution_name(thread->resolution));
    if (is_resolved(thread))
        render_answer(out, thread);
    else
        emit_null(out, "answer");
}

void render_threads(Buf *out, const char *key, const Thread *const *threads, size_t count)
{
    emit_list(out, key);
    for (size_t i = 0; i < count; i++) {
        emit_object(out, NULL);
        render_thread(out, threads[i]);
        emit_end_object(out);
    }
    emit_end_list(out);
}

static void render_features(Buf *out, const float *features)
{
    emit_object(out, "features");
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        emit_real(out, feature_name(i), features[i]);
    emit_end_object(out);
}

void render_hits(Buf *out, const char *key, Ranking ranking)
{
    emit_list(out, key);
    for (size_t i = 0; i < ranking.count; i++) {
        const Hit *hit = &ranking.hits[i];
        emit_object(out, NULL);
        render_thread(out, hit->thread);
        emit_real(out, "score", round(hit->score * 1e3) / 1e3);
        emit_name(out, "match", match_name(hit->match));
        emit_list(out, "reasons");
        for (size_t j = 0; j < hit->reason_count; j++)
            emit_name(out, NULL, hit->reasons[j]);
        emit_end_list(out);
        if (hit->features)
            render_features(out, hit->features);
        emit_end_object(out);
    }
    emit_end_list(out);
}

void render_index(Buf *out, IndexState index)
{
    emit_object(out, "index");
    emit_count(out, "threads", snapshot_count(index.snapshot));
    emit_bool(out, "complete", index.status.is_complete);
    emit_bool(out, "examples", index.status.has_examples);
    emit_end_object(out);
}

void render_time_taken(Buf *out, double seconds)
{
    emit_real(out, "took_ms", round(seconds * 1e6) / 1e3);
}

static void render_frame(Buf *out, const char *key, const Frame *frame)
{
    if (!frame) {
        emit_null(out, key);
        return;
    }
    emit_object(out, key);
    emit_text_or_null(out, "file", frame->file);
    emit_positive(out, "line", frame->line);
    emit_text_or_null(out, "function", frame->function);
    emit_end_object(out);
}

/* Only what the paste says; null if that is nothing. */
static void render_process(Buf *out, Process process)
{
    if (process.rank < 0 && process.pid < 0 && process.worker < 0 && !process.host.len) {
        emit_null(out, "process");
        return;
    }
    emit_object(out, "process");
    if (process.rank >= 0)
        emit_int(out, "rank", process.rank);
    if (process.pid >= 0)
        emit_int(out, "pid", process.pid);
    if (process.worker >= 0)
        emit_int(out, "worker", process.worker);
    if (process.host.len)
        emit_text(out, "host", process.host);
    emit_end_object(out);
}

/* What `error` and each of `errors` have in common. */
static void render_error(Buf *out, const LoggedError *error)
{
    emit_text_or_null(out, "type", error->type);
    emit_text(out, "message", error->message);
    emit_positive(out, "input_line", (int64_t)error->input_line);
    emit_text_or_null(out, "input_file", error->input_file);
}

static void render_cause(Buf *out, const LoggedError *cause)
{
    if (!cause) {
        emit_null(out, "error");
        return;
    }
    emit_object(out, "error");
    render_error(out, cause);
    render_process(out, cause->process);
    render_frame(out, "frame", cause->users_frame);
    render_frame(out, "raised_at", cause->raised_at);
    emit_end_object(out);
}

static void render_errors(Buf *out, const Diagnosis *diagnosis)
{
    emit_list(out, "errors");
    for (size_t i = 0; i < diagnosis->error_count; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        emit_object(out, NULL);
        render_error(out, error);
        emit_name(out, "kind", error->kind->id);
        emit_name(out, "role", role_name(error->role));
        emit_name(out, "fate", fate_name(error->fate));
        emit_count(out, "count", error->count);
        emit_text_or_null(out, "ranks", error->ranks);
        emit_text_or_null(out, "test", error->test);
        emit_end_object(out);
    }
    emit_end_list(out);
    emit_count(out, "errors_omitted", diagnosis->errors_omitted);
}

static void render_texts(Buf *out, const char *key, const Str *texts, size_t count)
{
    emit_list(out, key);
    for (size_t i = 0; i < count; i++)
        emit_text(out, NULL, texts[i]);
    emit_end_list(out);
}

static void render_fact(Buf *out, const Fact *fact)
{
    const char *key = fact->spec->key;
    switch (fact->spec->type) {
    case FACT_INTEGER:
        emit_int(out, key, fact->integer);
        break;
    case FACT_BOOLEAN:
        emit_bool(out, key, fact->boolean);
        break;
    case FACT_STRING:
        emit_text(out, key, fact->string);
        break;
    case FACT_STRINGS:
        render_texts(out, key, fact->strings, fact->count);
        break;
    case FACT_INTEGERS:
        emit_list(out, key);
        for (size_t i = 0; i < fact->count; i++)
            emit_int(out, NULL, fact->integers[i]);
        emit_end_list(out);
        break;
    }
}

void render_result(Buf *out, const ClassifyResult *result)
{
    const Diagnosis *diagnosis = result->diagnosis;
    emit_name(out, "kind", diagnosis->kind->id);
    emit_name(out, "family", diagnosis->kind->family);
    emit_name(out, "title", diagnosis->kind->title);
    emit_name(out, "confidence", confidence_name(diagnosis->confidence));
    emit_name(out, "outcome", outcome_name(diagnosis->outcome));
    render_culprit(out, diagnosis->culprit);
    emit_bool(out, "cause_in_paste", diagnosis->cause_in_paste);
    emit_name(out, "action", action_name(diagnosis->action));
    emit_text_or_null(out, "fingerprint", str_from(fingerprint_text(diagnosis->cause).text));
    emit_int(out, "fingerprint_version", FINGERPRINT_VERSION);
    emit_text_or_null(out, "error_key", str_from(error_key_text(diagnosis->cause).text));
    render_cause(out, diagnosis->cause);
    render_errors(out, diagnosis);
    render_job_lists(out, diagnosis);
    emit_object(out, "facts");
    for (size_t i = 0; i < diagnosis->fact_count; i++)
        render_fact(out, &diagnosis->facts[i]);
    emit_end_object(out);
    render_applied_notes(out, result->notes);
    render_texts(out, "advice", diagnosis->advice, diagnosis->advice_count);
    render_hits(out, "threads", result->ranking);
    emit_count(out, "unresolved_matches", result->ranking.unresolved_matches);
    render_keeping(out, result);
    render_index(out, result->index);
    render_time_taken(out, result->seconds);
}

void render_sources(Buf *out, const SourceStatus *sources, size_t count)
{
    emit_list(out, "sources");
    for (size_t i = 0; i < count; i++) {
        const SourceStatus *status = &sources[i];
        emit_object(out, NULL);
        emit_text(out, "name", status->counts.source.address.name);
        emit_text(out, "url", status->counts.source.address.url);
        emit_name(out, "type", source_type_name(status->counts.source.address.type));
        emit_name(out, "state", source_state_name(status->state));
        emit_bool(out, "stale", status->is_stale);
        emit_instant(out, "waiting_until", status->waiting_until);
        emit_bool(out, "complete", status->is_complete);
        emit_int(out, "threads", status->counts.threads);
        emit_int(out, "resolved", status->counts.resolved);
        emit_int(out, "queued", status->queued);
        if (status->eta_seconds < 0)
            emit_null(out, "eta_seconds");
        else
            emit_int(out, "eta_seconds", llround(ceil(status->eta_seconds)));
        emit_instant(out, "last_sync_at", status->last_sync_at);
        emit_text_or_null(out, "last_error", status->last_error);
        emit_end_object(out);
    }
    emit_end_list(out);
}

#include "handlers/render/jobs.h"

void render_keeping(Buf *out, const ClassifyResult *result)
{
    if (result->job) {
        emit_object(out, "job");
        emit_text(out, "id", result->job->id);
        emit_text(out, "url", result->job_url);
        emit_end_object(out);
    } else {
        emit_null(out, "job");
    }
    emit_text_or_null(out, "job_error", result->job_error);
    if (result->excerpt)
        emit_excerpt(out, "excerpt", *result->excerpt);
}

void render_job_origin(Buf *out, const KeptJob *job)
{
    emit_text_or_null(out, "job_id", job->job_id);
    emit_instant(out, "at", job->at);
    emit_object(out, "labels");
    for (size_t i = 0; i < job->labels.count; i++) /* a name was checked, and needs no escape */
        emit_text(out, job->labels.items[i].name.ptr, job->labels.items[i].value);
    emit_end_object(out);
    emit_int(out, "reports", job->reports);
}

static void render_listed_culprit(Buf *out, const KeptJob *job)
{
    if (job->rank < 0 && job->gpu < 0 && !job->host.len) {
        emit_null(out, "culprit");
        return;
    }
    emit_object(out, "culprit");
    emit_unless_negative(out, "rank", job->rank);
    emit_text_or_null(out, "host", job->host);
    emit_unless_negative(out, "gpu", job->gpu);
    emit_end_object(out);
}

static void render_hash(Buf *out, const char *key, uint64_t hash)
{
    emit_text_or_null(out, key, str_from(hash ? hash_text(hash).text : NULL));
}

void render_listed_job(Buf *out, const KeptJob *job)
{
    const Kind *kind = kind_find(job->kind);
    emit_text(out, "id", job->id);
    render_job_origin(out, job);
    emit_text(out, "kind", job->kind);
    emit_text(out, "title", kind ? str_from(kind->title) : job->kind);
    emit_text(out, "action", job->action);
    emit_text(out, "outcome", job->outcome);
    emit_text_or_null(out, "message", job->message);
    render_hash(out, "error_key", job->error_key);
    render_hash(out, "fingerprint", job->fingerprint);
    render_listed_culprit(out, job);
}

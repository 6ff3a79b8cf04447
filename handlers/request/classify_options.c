#include "handlers/request/classify_options.h"

#include "handlers/request/filters.h"

#define MAX_THREADS 50
#define MAX_JOB_ID_BYTES 256

RankOptions read_rank_options(Params *params, int64_t default_limit)
{
    RankOptions options = {0};
    options.limit = (size_t)param_int(params, "limit", 0, MAX_THREADS, default_limit);
    options.resolved_only = param_bool(params, "resolved_only", true);
    options.explain = param_bool(params, "explain", false);
    options.related = param_bool(params, "related", false);
    options.source = read_source(params);
    return options;
}

ClassifyOptions read_classify_options(Params *params)
{
    ClassifyOptions options = {.rank = read_rank_options(params, THREADS_FOR_A_JOB)};
    /* Windows prints its codes unsigned: 3221225477 and -1073741819 are one code. */
    options.job.exit_code =
        (int32_t)param_int(params, "exit_code", INT32_MIN + 1, UINT32_MAX, EXIT_CODE_UNKNOWN);
    options.job.state = param_text(params, "state", NAME_BYTES);
    options.job.host = param_text(params, "host", NAME_BYTES);
    options.job.started_at = param_text(params, "started_at", NAME_BYTES);
    if (options.job.started_at.len && !timestamp_of_option(options.job.started_at).local)
        params_reject(params, "started_at", S("a time such as 2026-03-04T22:00:00+01:00"));
    options.is_recorded = param_bool(params, "record", true);
    options.job_id = param_text(params, "job_id", MAX_JOB_ID_BYTES);
    read_labels(params, &options.labels);
    options.keep = read_keep_wish(params);
    options.wants_excerpt = param_bool(params, "excerpt", false);
    return options;
}

ClassifyResult paste_result(Arena *arena, IndexState index, const ClassifyOptions *options,
                            const Paste *paste, const Diagnosis *diagnosis, double began_at)
{
    ClassifyResult result = rank_result(arena, index, diagnosis, options->rank, began_at);
    apply_notes(arena, paste->notes, paste_lines_with_phrases(&paste->lines, arena), &result);
    if (options->wants_excerpt) {
        JobExcerpt excerpt =
            paste_lines_excerpt(&paste->lines, arena, options->job.host, diagnosis);
        result.excerpt = arena_copy(arena, &excerpt, sizeof excerpt);
    }
    if (options->keep == KEEP_CONTRADICTED)
        result.job_error = S("A job that is sent with record=false is never kept.");
    return result;
}

/* A kept job is recorded even when it did not fail, since an earlier report may have been counted.
 */
void record_failure(FailureLog *log, const ClassifyOptions *options, const ClassifyResult *result)
{
    const Diagnosis *diagnosis = result->diagnosis;
    const KeptJob *job = result->job;
    bool is_failure = strcmp(diagnosis->kind->id, "none") != 0;
    if (!options->is_recorded || !(is_failure || (job && job->job_id.len)))
        return;
    const Labels *labels = job ? &job->labels : &options->labels;
    HashText fingerprint = fingerprint_text(diagnosis->cause);
    FailureReport report = {
        .at = job ? job->at : instant_now(),
        .kind = str_from(is_failure ? diagnosis->kind->id : NULL),
        .fingerprint = str_from(fingerprint.text),
        .labels = labels->items,
        .label_count = labels->count,
        .job_id = options->job_id,
        .revision = job ? job->updated_at : 0,
        .has_precedent = result->ranking.resolved_matches > 0,
    };
    failure_log_record(log, &report);
}

ClassifyResult classify_paste(Service *service, Arena *arena, IndexState index,
                              const ClassifyOptions *options, Paste *paste)
{
    double began_at = steady_seconds() - paste->seconds;
    const Diagnosis *diagnosis = analyser_finish(paste->analyser, &options->job, arena);
    ClassifyResult result = paste_result(arena, index, options, paste, diagnosis, began_at);
    metrics_count_kind(service->metrics, diagnosis->kind);
    record_failure(service->failures, options, &result);
    return result;
}

/* One paste and its options, answered: what /classify and each item of a batch have in common. */
#pragma once

#include "handlers/request/labels.h"
#include "handlers/request/paste.h"
#include "handlers/service.h"

#define THREADS_FOR_A_JOB 5 /* unless `limit` says otherwise */

#define EMPTY_PASTE_DETAIL                                                                        \
    "The paste is empty. Send the log as the body (curl --data-binary @error.log), as multipart " \
    "files, or as the JSON field `traceback`."

typedef struct {
    RankOptions rank;
    JobOptions job;
    bool is_recorded; /* for /stats/failures, with what follows */
    Str job_id;
    Labels labels;
    KeepWish keep;
    bool wants_excerpt;
} ClassifyOptions;

/* The options that every ranked route has: limit, resolved_only, related and source. */
RankOptions read_rank_options(Params *params, int64_t default_limit);

ClassifyOptions read_classify_options(Params *params);

/* An exit code or a scheduler's state alone is enough to go on. */
static inline bool is_answerable(const ClassifyOptions *options, const Paste *paste)
{
    return paste->has_text || job_options_tell_end(&options->job);
}

/* The result for a paste that is not kept, given its diagnosis: its threads, its notes and, if that
 * is wanted, its excerpt. `began_at` is as rank_result takes it. */
ClassifyResult paste_result(Arena *arena, IndexState index, const ClassifyOptions *options,
                            const Paste *paste, const Diagnosis *diagnosis, double began_at);

/* Counts the result for /stats/failures, unless the options say not to. */
void record_failure(FailureLog *log, const ClassifyOptions *options, const ClassifyResult *result);

/* Diagnoses, ranks and counts, and keeps nothing. */
ClassifyResult classify_paste(Service *service, Arena *arena, IndexState index,
                              const ClassifyOptions *options, Paste *paste);

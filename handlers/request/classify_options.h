/* One paste and its options, answered: what /classify and each item of a batch have in common. */
#pragma once

#include "handlers/request/labels.h"
#include "handlers/request/paste.h"
#include "handlers/service.h"

#define EMPTY_PASTE_DETAIL                                                                        \
    "The paste is empty. Send the log as the body (curl --data-binary @error.log), as multipart " \
    "files, or as the JSON field `traceback`."

typedef struct {
    RankOptions rank;
    JobOptions job;
    bool is_recorded; /* for /stats/failures, with what follows */
    Str job_id;
    Labels labels;
} ClassifyOptions;

/* The options that every ranked route has: limit, resolved_only, related and source. */
RankOptions read_rank_options(Params *params, int64_t default_limit);

ClassifyOptions read_classify_options(Params *params);

/* An exit code or a scheduler's state alone is enough to go on. */
static inline bool is_answerable(const ClassifyOptions *options, const Paste *paste)
{
    return paste->has_text || job_options_tell_end(&options->job);
}

/* Diagnoses, ranks and counts. */
ClassifyResult classify_paste(Service *service, Arena *arena, IndexState index,
                              const ClassifyOptions *options, Paste *paste);

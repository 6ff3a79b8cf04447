/* A paste that is answered as a report of a kept job. */
#pragma once

#include "handlers/request/classify_options.h"

/* Where jobs go, for one request or one command. */
typedef struct {
    Store *store;
    ReportQueue *queue;
    Str base_url; /* of the page */
    /* While it is set, nothing is kept, for this reason. A database that is away sets it, so that a
     * batch waits only once. */
    Str obstacle;
} Keeper;

/* The part of keep_paste that never waits. Do it before a wait for a database worker, so that the
 * paste can be committed meanwhile with others of its job. */
void queue_paste(ReportQueue *queue, Arena *arena, const ClassifyOptions *options, Paste *paste);

/* Merges the paste into its job, commits, and answers with the whole job's verdict. If that fails,
 * the answer is the paste's own, with `job_error`. Waits for the database. It masks the labels in
 * `options`, so that they are counted as they are kept. */
ClassifyResult keep_paste(Keeper *keeper, Arena *arena, IndexState index, ClassifyOptions *options,
                          Paste *paste);

/* A kept job's verdict, with today's notes and threads, and its excerpt. */
MUST_CHECK bool answer_kept_job(const Keeper *keeper, Arena *arena, IndexState index,
                                const NoteSet *notes, RankOptions options, Str id,
                                ClassifyResult *result, Error *error);

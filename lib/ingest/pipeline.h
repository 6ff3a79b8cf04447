/* Spreads batches of work over the cores, and finishes them in order on the caller's thread. Each
 * batch gets a thread of its own, which costs nothing beside the work; only a few are ever under
 * way, so memory stays flat. */
#pragma once

#include "base/error.h"

#include <pthread.h>

#define PIPELINE_MAX_WIDTH 8 /* the one database connection keeps up with no more */

typedef struct {
    void *(*work)(void *batch);                /* on the batch's thread */
    bool (*finish)(void *batch, Error *error); /* after a failure, for no later batch */
    void (*discard)(void *batch);              /* for every batch, last */

    /* Start these at zero. */
    struct PipelineSlot {
        void *batch;
        pthread_t thread;
    } slots[PIPELINE_MAX_WIDTH];
    size_t oldest, count;
} Pipeline;

/* Takes the batch over. Where the cores are busy, it finishes the oldest batch too. Like
 * pipeline_drain, it leaves the pipeline empty when it fails. */
MUST_CHECK bool pipeline_submit(Pipeline *pipeline, void *batch, Error *error);

/* Finishes every batch. */
MUST_CHECK bool pipeline_drain(Pipeline *pipeline, Error *error);

/* Discards every batch. */
void pipeline_abandon(Pipeline *pipeline);

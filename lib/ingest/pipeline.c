#include "ingest/pipeline.h"

#include "base/spawn.h"

static void *take_oldest(Pipeline *pipeline)
{
    const struct PipelineSlot *slot = &pipeline->slots[pipeline->oldest];
    pthread_join(slot->thread, NULL);
    pipeline->oldest = (pipeline->oldest + 1) % PIPELINE_MAX_WIDTH;
    pipeline->count--;
    return slot->batch;
}

static bool finish_down_to(Pipeline *pipeline, size_t count, Error *error)
{
    while (pipeline->count > count) {
        void *batch = take_oldest(pipeline);
        bool ok = pipeline->finish(batch, error);
        pipeline->discard(batch);
        if (!ok) {
            pipeline_abandon(pipeline);
            return false;
        }
    }
    return true;
}

bool pipeline_submit(Pipeline *pipeline, void *batch, Error *error)
{
    struct PipelineSlot *slot =
        &pipeline->slots[(pipeline->oldest + pipeline->count++) % PIPELINE_MAX_WIDTH];
    slot->batch = batch;
    slot->thread = thread_spawn("derive", pipeline->work, batch);
    /* Leaves each core a batch to work on while the caller finishes one and makes the next. */
    return finish_down_to(pipeline, MIN(core_count(), PIPELINE_MAX_WIDTH - 1), error);
}

bool pipeline_drain(Pipeline *pipeline, Error *error)
{
    return finish_down_to(pipeline, 0, error);
}

void pipeline_abandon(Pipeline *pipeline)
{
    while (pipeline->count)
        pipeline->discard(take_oldest(pipeline));
}

#include "ingest/rederive.h"

#include "base/alloc.h"
#include "base/log.h"
#include "ingest/pipeline.h"
#include "store/topics/changes.h"
#include "store/topics/duplicates.h"
#include "store/topics/topic_rows.h"
#include "store/topics/topics_read.h"
#include "thread/derived/encoding.h"

#define BATCH_TOPICS 500

typedef struct {
    Db *db;
    const Source *source;
    const FeedSink *sink;
    Stop stop;
    Arena arena;
    StoredTopics topics;
    PreparedTopic *prepared;
} Batch;

static void *derive_batch(void *context)
{
    Batch *batch = context;
    batch->prepared = ARENA_NEW(&batch->arena, PreparedTopic, batch->topics.count);
    for (size_t i = 0; i < batch->topics.count; i++) {
        const StoredTopic *stored = &batch->topics.items[i];
        batch->prepared[i] = topic_prepare(&batch->arena, batch->source->address, &stored->topic);
        batch->prepared[i].digest = stored->digest; /* its writer may have reckoned otherwise */
    }
    return NULL;
}

static bool write_batch(Db *db, void *context, Error *error)
{
    const Batch *batch = context;
    DbArray ids = {0};
    for (size_t i = 0; i < batch->topics.count; i++)
        db_array_add(&ids, db_int(batch->topics.items[i].topic.id));
    bool ok =
        changes_lock(db, error) &&
        topic_rows_put_threads(db, batch->source, batch->prepared, batch->topics.count, error) &&
        duplicates_update(db, batch->source, &ids, error); /* these reach the sink as changes */
    db_arrays_free(&ids, 1);
    return ok;
}

static bool finish_batch(void *context, Error *error)
{
    Batch *batch = context;
    if (!db_transact(batch->db, write_batch, batch, error)) {
        if (error->code == ERROR_UNAVAILABLE)
            return false;
        /* A full disk is no reason not to serve. */
        log_warning("threads_not_stored", "reason", error->message);
    }
    for (size_t i = 0; i < batch->topics.count; i++)
        batch->sink->put(batch->sink->context, thread_decode(&batch->arena, batch->source->address,
                                                             batch->prepared[i].thread));
    return true;
}

static void discard_batch(void *context)
{
    Batch *batch = context;
    arena_free(&batch->arena);
    free(batch);
}

static bool read_batch(Batch *batch, const int64_t *ids, size_t count, Error *error)
{
    if (stop_requested(batch->stop))
        return FAIL(error, ERROR_FAILED, "stopped while deriving threads");
    DbArray listed = db_array_of_ints(ids, count);
    db_be_patient(batch->db);
    bool ok = topics_read(batch->db, &batch->arena, batch->source, &listed, &batch->topics, error);
    db_arrays_free(&listed, 1);
    return ok;
}

bool rederive(Db *db, const Source *source, const int64_t *ids, size_t count, const FeedSink *sink,
              Stop stop, Error *error)
{
    Pipeline pipeline = {derive_batch, finish_batch, discard_batch};
    if (count > BATCH_TOPICS)
        log_info("threads_deriving", "source", source->address.name.ptr, "topics", LOG_INT(count),
                 "analyser_version", LOG_INT(ANALYSER_VERSION));
    for (size_t done = 0; done < count; done += BATCH_TOPICS) {
        Batch *batch = xmalloc(sizeof *batch);
        *batch = (Batch){db, source, sink, stop};
        if (!read_batch(batch, ids + done, MIN(count - done, BATCH_TOPICS), error)) {
            discard_batch(batch);
            pipeline_abandon(&pipeline);
            return false;
        }
        if (!pipeline_submit(&pipeline, batch, error))
            return false;
    }
    return pipeline_drain(&pipeline, error);
}

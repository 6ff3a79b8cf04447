/* The importing thread cuts the stream into batches, other threads parse and derive them, and the
 * importing thread then stores each, in the stream's order. */
#include "ingest/import.h"

#include "base/log.h"
#include "base/vec.h"
#include "ingest/pipeline.h"
#include "ingest/record.h"
#include "ingest/topic_stream.h"
#include "store/db/pool.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#define BATCH_RECORDS 500
#define BATCH_BYTES (2 * MIB)
#define READ_BYTES (64 * KIB)
#define LINGER_SECONDS 0.25 /* the longest that a record waits for a slow stream to go on */
#define STORE_ATTEMPTS 3

typedef struct Batch Batch;

typedef struct {
    Store *store;
    const ImportConfig *config;
    ImportCounts *counts;
    Pipeline pipeline;
    Batch *filling;      /* or NULL */
    double linger_until; /* while any record is not yet stored */
} Import;

typedef struct {
    PreparedTopic prepared;
    SourceAddress home;
    size_t destination;
} ReadyTopic;

struct Batch {
    Import *import;
    Str fallback_url;
    Arena arena;
    VEC(TopicRecord) records;
    VEC(ReadyTopic) topics;
    uint64_t skipped, undated;
    TopicRecord first_undated;
};

static void prepare_record(Batch *batch, TopicRecord *record)
{
    Error error;
    Arena *arena = &batch->arena;
    ImportedRecord *read = ARENA_NEW(arena, ImportedRecord, 1);
    json_t *json = json_parse(record->json, &error);
    bool is_topic = json && record_from_json(arena, json, batch->fallback_url, read, &error);
    json_decref(json);
    if (is_topic)
        vec_push(&batch->topics,
                 (ReadyTopic){topic_prepare(arena, read->home, &read->topic), read->home});
    else if (error.code == ERROR_NOT_FOUND)
        batch->skipped++;
    else
        record->problem = arena_str(arena, str_from(error.message)).ptr;
    if (is_topic && read->bad_date.len && !batch->undated++) {
        Str problem = arena_printf(arena,
                                   "the date \"%s\" is left out, since it cannot be read; write it "
                                   "as 2024-03-04T10:00:00Z",
                                   read->bad_date.ptr);
        batch->first_undated = (TopicRecord){record->number, record->line, .problem = problem.ptr};
    }
}

static void *prepare_batch(void *context)
{
    Batch *batch = context;
    vec_each(record, &batch->records) {
        if (!record->problem)
            prepare_record(batch, record);
    }
    return NULL;
}

/* The topics of a batch that go to one source. */
typedef struct {
    const Source *source;
    VEC(PreparedTopic) topics;
    WriteCounts written;
} Share;

static bool write_share(Db *db, void *context, Error *error)
{
    Share *share = context;
    return topics_write(db, share->source, BROUGHT_BY_IMPORT, share->topics.items,
                        share->topics.count, &share->written, error);
}

/* Outlasts a restart of the database: a stream cannot always be had again. */
static bool may_try_again(Store *store, int attempt, Error *error)
{
    if (error->code != ERROR_UNAVAILABLE || attempt == STORE_ATTEMPTS)
        return false;
    log_warning("import_interrupted", "reason", error->message);
    return store_await(store, error);
}

static bool store_share(const Batch *batch, size_t index, Error *error)
{
    Import *import = batch->import;
    Destination *destination = &import->counts->destinations.all.items[index];
    Share share = {&destination->source};
    vec_each(topic, &batch->topics)
        if (topic->destination == index)
            vec_push(&share.topics, topic->prepared);
    bool ok = true;
    for (int attempt = 1;
         ok && share.topics.count && !store_transact(import->store, write_share, &share, error);)
        ok = may_try_again(import->store, attempt++, error);
    if (ok) {
        destination->counts.added += share.written.added;
        destination->counts.changed += share.written.changed;
        destination->counts.unchanged += share.written.unchanged;
        import->counts->stored += share.topics.count;
    }
    vec_free(&share.topics);
    return ok;
}

static bool store_batch(Batch *batch, Error *error)
{
    Store *store = batch->import->store;
    Destinations *destinations = &batch->import->counts->destinations;
    vec_each(topic, &batch->topics)
        for (int attempt = 1;
             !destination_find(store, destinations, topic->home, &topic->destination, error);)
            if (!may_try_again(store, attempt++, error))
                return false;
    for (size_t i = 0; i < destinations->all.count; i++)
        if (!store_share(batch, i, error))
            return false;
    return true;
}

static void report(const ImportConfig *config, const TopicRecord *record)
{
    if (record->problem && config->on_problem)
        config->on_problem(config->context, record->number, record->line, record->problem);
}

static bool finish_batch(void *context, Error *error)
{
    Batch *batch = context;
    const ImportConfig *config = batch->import->config;
    ImportCounts *counts = batch->import->counts;
    if (!store_batch(batch, error))
        return false;
    if (!counts->undated)
        report(config, &batch->first_undated);
    counts->undated += batch->undated;
    counts->skipped += batch->skipped;
    vec_each(record, &batch->records) {
        counts->rejected += record->problem != NULL;
        report(config, record);
    }
    if (config->on_progress)
        config->on_progress(config->context, counts);
    return true;
}

static void discard_batch(void *context)
{
    Batch *batch = context;
    vec_free(&batch->records);
    vec_free(&batch->topics);
    arena_free(&batch->arena);
    free(batch);
}

static bool submit_filling(Import *import, Error *error)
{
    Batch *batch = import->filling;
    import->filling = NULL;
    return !batch || pipeline_submit(&import->pipeline, batch, error);
}

static bool store_all(Import *import, Error *error)
{
    return submit_filling(import, error) && pipeline_drain(&import->pipeline, error);
}

static bool take_record(void *context, const TopicRecord *record, Error *error)
{
    Import *import = context;
    if (!import->filling) {
        import->filling = xcalloc(1, sizeof(Batch));
        import->filling->import = import;
        import->filling->fallback_url = import->counts->destinations.given.url;
        import->linger_until = steady_seconds() + LINGER_SECONDS;
    }
    Batch *batch = import->filling;
    TopicRecord copy = *record;
    copy.json = arena_str(&batch->arena, record->json);
    if (record->problem)
        copy.problem = arena_str(&batch->arena, str_from(record->problem)).ptr;
    vec_push(&batch->records, copy);
    bool is_full = batch->records.count == BATCH_RECORDS || batch->arena.allocated >= BATCH_BYTES;
    return !is_full || submit_filling(import, error);
}

/* Waits until there is something to read, and meanwhile stores what has come. */
static bool await_input(Import *import, int fd, Error *error)
{
    struct pollfd watched[] = {{.fd = fd, .events = POLLIN},
                               {.fd = import->config->stop.fd, .events = POLLIN}};
    do {
        int linger_ms = (int)(MAX(import->linger_until - steady_seconds(), 0) * MS_PER_SECOND);
        bool has_unstored = import->filling || import->pipeline.count;
        int ready = poll(watched, COUNT_OF(watched), has_unstored ? linger_ms : -1);
        if (ready == 0 && !store_all(import, error))
            return false;
        if (watched[1].revents)
            return FAIL(error, ERROR_FAILED, "stopped before the end; importing again is safe");
    } while (!watched[0].revents);
    return true;
}

static bool read_stream(Import *import, int fd, TopicStream *stream, Error *error)
{
    char buffer[READ_BYTES];
    while (await_input(import, fd, error)) {
        ssize_t len = read(fd, buffer, sizeof buffer);
        if (len == 0)
            return topic_stream_finish(stream, error);
        if (len < 0 && errno != EINTR && errno != EAGAIN)
            return FAIL(error, ERROR_FAILED, "cannot read: %s", strerror(errno));
        if (len > 0 && !topic_stream_feed(stream, (Str){buffer, (size_t)len}, error))
            break;
    }
    return false;
}

bool import_topics(Store *store, const ImportConfig *config, int fd, ImportCounts *counts,
                   Error *error)
{
    Import import = {store, config, counts, {prepare_batch, finish_batch, discard_batch}};
    TopicStream *stream = topic_stream_new(take_record, &import);
    bool is_read = read_stream(&import, fd, stream, error);
    topic_stream_free(stream);
    return store_all(&import, error) && is_read; /* what came before a damaged place is kept */
}

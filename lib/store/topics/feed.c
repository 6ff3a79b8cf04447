#include "store/topics/feed.h"

#include "base/log.h"
#include "base/vec.h"
#include "store/db/pool.h"
#include "store/topics/analysers.h"
#include "store/topics/changes.h"
#include "store/topics/topics_read.h"
#include "thread/derived/encoding.h"

#define HOUSEKEEPING_SECONDS 3600.0
#define ROWS_BETWEEN_STOP_CHECKS 1024

typedef struct {
    int64_t number, token; /* both 0 before the first change */
} Position;

typedef struct {
    Source source;
    VEC(int64_t) underived; /* topics that have no usable thread of this analyser version */
} Followed;

typedef struct {
    Arena arena;
    Followed *items;
    size_t count;
    bool is_complete;
} Sources;

struct Feed {
    Store *store;
    FeedSink sink;
    Stop stop;
    Db *db;          /* or NULL */
    bool is_in_step; /* the sink holds exactly what the store did at `position` */
    Position position;
    Sources sources;
    uint64_t rows_read;
    double housekeeping_at;
};

static void sources_free(Sources *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        vec_free(&sources->items[i].underived);
    arena_free(&sources->arena);
}

static Followed *sources_find(const Sources *sources, int64_t id)
{
    for (size_t i = 0; i < sources->count; i++)
        if (sources->items[i].source.id == id)
            return &sources->items[i];
    return NULL;
}

/* Sets `*are_kept` if there were sources before, and none of them is gone or has moved. */
static bool read_sources(Feed *feed, bool *are_kept, Error *error)
{
    DbRows rows;
    if (!db_query(feed->db, SQL("SELECT id, name, url, type, is_in_first_crawl FROM sources"),
                  &rows, error))
        return false;
    Sources now = {.is_complete = true};
    now.items = ARENA_NEW(&now.arena, Followed, rows.count);
    size_t kept = 0;
    while (db_next(&rows)) {
        Source source = source_at(&now.arena, &rows);
        const Followed *earlier = sources_find(&feed->sources, source.id);
        kept += earlier && str_equal(earlier->source.address.url, source.address.url);
        now.items[now.count++].source = source;
        now.is_complete &= !db_bool_at(&rows, 4);
    }
    *are_kept = kept && kept == feed->sources.count;
    sources_free(&feed->sources);
    feed->sources = now;
    return true;
}

/* A row is a source's id, a topic's id, whether the topic exists, and its thread if it has one. */
static bool take_row(void *context, const DbRows *row, Error *error)
{
    Feed *feed = context;
    if (++feed->rows_read % ROWS_BETWEEN_STOP_CHECKS == 0 && stop_requested(feed->stop))
        return FAIL(error, ERROR_FAILED, "stopped while loading threads");
    Followed *followed = sources_find(&feed->sources, db_int_at(row, 0));
    if (!followed) /* it came and went since the last catch-up */
        return true;
    SourceAddress address = followed->source.address;
    int64_t id = db_int_at(row, 1);
    Arena arena = {0};
    const Thread *thread =
        db_is_null_at(row, 3) ? NULL : thread_decode(&arena, address, db_text_at(row, 3));
    if (thread)
        feed->sink.put(feed->sink.context, thread);
    else if (db_bool_at(row, 2))
        vec_push(&followed->underived, id);
    else
        feed->sink.remove(feed->sink.context, address.name, id);
    arena_free(&arena);
    return true;
}

static const char threads_sql[] =
    "SELECT source_id, topic_id, true, encoded FROM threads WHERE analyser_version = $1";

static const char underived_sql[] =
    "SELECT source_id, id, true, NULL::bytea FROM topics t WHERE NOT EXISTS ("
    "  SELECT FROM threads"
    "  WHERE topic_id = t.id AND source_id = t.source_id AND analyser_version = $1)"
    " ORDER BY id";

static const char changed_sql[] =
    "SELECT source_id, id,"
    "  (SELECT true FROM topics WHERE id = c.id AND source_id = c.source_id),"
    "  (SELECT encoded FROM threads"
    "   WHERE topic_id = c.id AND source_id = c.source_id AND analyser_version = $1)"
    " FROM (SELECT DISTINCT source_id, unnest(topic_ids) AS id FROM changes WHERE number > $2) c";

static bool read_everything(Feed *feed, Error *error)
{
    DbValue version = db_int(ANALYSER_VERSION);
    feed->sink.clear(feed->sink.context);
    return db_stream(feed->db, SQL(threads_sql, version), take_row, feed, error) &&
           db_stream(feed->db, SQL(underived_sql, version), take_row, feed, error);
}

/* The keys come last in a restore: naming them fails for as long as rows may still be missing. */
static const char head_sql[] =
    "SELECT number, token, EXISTS (SELECT FROM changes WHERE number = $1 AND token = $2),"
    "  'topics_pkey'::regclass, 'threads_pkey'::regclass"
    " FROM (SELECT max(number) AS number FROM changes) head LEFT JOIN changes USING (number)";

static bool read_news(Db *db, void *context, Error *error)
{
    Feed *feed = context;
    DbRows row;
    /* The lock comes before the snapshot, to which tables restored later would seem empty. */
    if (!db_script(db, "LOCK changes IN ACCESS SHARE MODE", error) ||
        !db_query_row(db,
                      SQL(head_sql, db_int(feed->position.number), db_int(feed->position.token)),
                      &row, error))
        return false;
    Position last = feed->position, head = {db_int_at(&row, 0), db_int_at(&row, 1)};
    if (feed->is_in_step && head.number == last.number && head.token == last.token)
        return true;

    bool can_resume = feed->is_in_step && db_bool_at(&row, 2), are_sources_kept;
    feed->is_in_step = false;
    feed->position = head;
    db_be_patient(db);
    if (!read_sources(feed, &are_sources_kept, error))
        return false;
    if (!can_resume || !are_sources_kept)
        return read_everything(feed, error);
    return db_stream(db, SQL(changed_sql, db_int(ANALYSER_VERSION), db_int(last.number)), take_row,
                     feed, error);
}

/* From posts that may be newer than the position: the next catch-up then reads them once more. */
static bool derive_the_rest(Feed *feed, bool *has_derived, Error *error)
{
    for (size_t i = 0; i < feed->sources.count; i++) {
        Followed *each = &feed->sources.items[i];
        *has_derived |= each->underived.count > 0;
        if (!feed->sink.derive(feed->db, &each->source, each->underived.items,
                               each->underived.count, &feed->sink, feed->stop, error))
            return false;
        vec_free(&each->underived);
    }
    return true;
}

static bool ensure_connected(Feed *feed, Error *error)
{
    return feed->db || ((feed->db = db_connect(feed->store, error)) &&
                        db_script(feed->db, "LISTEN " CHANGES_CHANNEL, error));
}

static void disconnect(Feed *feed)
{
    db_release(feed->db);
    feed->db = NULL;
}

static bool read_and_derive(Feed *feed, FeedNews *news, bool *has_derived, Error *error)
{
    if (!ensure_connected(feed, error) || !db_read_snapshot(feed->db, read_news, feed, error) ||
        !derive_the_rest(feed, has_derived, error)) {
        disconnect(feed);
        return false;
    }
    *news = (FeedNews){.has_changed = !feed->is_in_step || news->has_changed,
                       .has_sources = feed->sources.count,
                       .is_complete = feed->sources.is_complete};
    feed->is_in_step = true;
    return true;
}

bool feed_catch_up(Feed *feed, FeedNews *news, Error *error)
{
    bool has_derived = false;
    *news = (FeedNews){0};
    if (!read_and_derive(feed, news, &has_derived, error))
        return false;
    /* Deriving gives duplicates their originals' answers, which come back as changes. */
    return !has_derived || read_and_derive(feed, news, &has_derived, error);
}

static void keep_house(Feed *feed)
{
    Error error;
    bool has_more = false;
    if (!retire_unused_versions(feed->db, &has_more, &error))
        log_warning("housekeeping_failed", "reason", error.message);
    feed->housekeeping_at = has_more ? 0 : steady_seconds() + HOUSEKEEPING_SECONDS;
}

void feed_wait(Feed *feed, double seconds)
{
    if (steady_seconds() >= feed->housekeeping_at)
        keep_house(feed);
    if (!db_await_notification(feed->db, seconds, feed->stop, &(Error){0}))
        disconnect(feed);
}

Feed *feed_new(Store *store, FeedSink sink, Stop stop)
{
    Feed *feed = xmalloc(sizeof *feed);
    *feed = (Feed){store, sink, stop};
    return feed;
}

void feed_free(Feed *feed)
{
    disconnect(feed);
    sources_free(&feed->sources);
    free(feed);
}

/* The statements on crawl_topics. In all that have a scope, $1 is the source and $2 the scope. */
#include "store/crawl/queue.h"

#include "store/crawl/session.h"
#include "store/db/pool.h"
#include "store/db/table.h"
#include "store/topics/topics_write.h"

#define IN_SCOPE                                                                \
    " source_id = $1 AND (cardinality($2::bigint[]) = 0 OR category_id IS NULL" \
    "  OR category_id = ANY($2::bigint[]))"
#define SCOPE_OF(crawl) db_int((crawl)->source.id), db_array(&(crawl)->scope)

void queue_set_scope(Crawl *crawl, const int64_t *category_ids, size_t count)
{
    db_arrays_free(&crawl->scope, 1);
    crawl->scope = db_array_of_ints(category_ids, count);
}

bool queue_listed(Crawl *crawl, int64_t sweep, const ListedTopic *topics, size_t count,
                  Error *error)
{
    DbTable table = {0};
    for (const ListedTopic *topic = topics; topic < topics + count; topic++)
        DB_TABLE_ADD(&table, db_int(topic->id), db_int(topic->category_id),
                     db_int((int64_t)topic->digest), db_bool(topic->tells_solved),
                     db_bool(topic->is_resolved), db_int(topic->priority));
    /* The solved state is compared on its own as well as in the digest, since a fetch may have
     * found another state than the listing before it did. */
    const Sql *upsert =
        SQL("INSERT INTO crawl_topics AS known"
            "  (topic_id, source_id, category_id, digest, is_solved, sweep, priority)"
            " SELECT id, $1, nullif(category, 0), digest, CASE WHEN tells THEN solved END, $2, rank"
            " FROM unnest($4, $5, $6, $7, $8, $9) AS t (id, category, digest, tells, solved, rank)"
            " ON CONFLICT (topic_id, source_id) DO UPDATE SET"
            "  category_id = coalesce(excluded.category_id, known.category_id),"
            "  digest = excluded.digest, is_solved = excluded.is_solved, sweep = excluded.sweep,"
            "  priority = CASE"
            "   WHEN known.digest = excluded.digest"
            "    AND (known.is_solved <> excluded.is_solved) IS NOT TRUE THEN known.priority"
            "   WHEN known.refresh_at IS NULL THEN least(known.priority, excluded.priority)"
            "   ELSE least(known.priority, $3) END",
            db_int(crawl->source.id), db_int(sweep), db_int(PRIORITY_CHANGED));
    return db_table_flush(crawl->db, &table, upsert, error);
}

bool queue_ids(Crawl *crawl, int64_t sweep, const int64_t *ids, size_t count, Error *error)
{
    DbArray array = db_array_of_ints(ids, count);
    const Sql *upsert =
        SQL("INSERT INTO crawl_topics (topic_id, source_id, sweep, priority)"
            " SELECT DISTINCT id, $1, nullif($2, 0), $3 FROM unnest($4::bigint[]) AS id"
            " ON CONFLICT (topic_id, source_id) DO UPDATE SET sweep = $2 WHERE $2 <> 0",
            db_int(crawl->source.id), db_int(sweep), db_int(PRIORITY_OTHER), db_array(&array));
    bool ok = db_run(crawl->db, upsert, error);
    db_arrays_free(&array, 1);
    return ok;
}

/* For a statement that may rewrite every row of a large forum. */
static bool run_patiently(Db *db, void *sql, Error *error)
{
    db_be_patient(db);
    return db_run(db, sql, error);
}

bool queue_unseen(Crawl *crawl, int64_t sweep, Error *error)
{
    Sql update = *SQL("UPDATE crawl_topics SET sweep = NULL, priority = least(priority, $4)"
                      " WHERE" IN_SCOPE " AND sweep < $3",
                      SCOPE_OF(crawl), db_int(sweep), db_int(PRIORITY_CHANGED));
    return db_transact(crawl->db, run_patiently, &update, error);
}

bool queue_stale(Crawl *crawl, Instant due_by, int64_t limit, Error *error)
{
    Sql update = *SQL("UPDATE crawl_topics SET priority = least(priority, $5)"
                      " WHERE source_id = $1 AND topic_id = ANY(ARRAY("
                      "  SELECT topic_id FROM crawl_topics"
                      "  WHERE" IN_SCOPE " AND priority IS NULL AND refresh_at <= $3"
                      "  ORDER BY refresh_at LIMIT $4))",
                      SCOPE_OF(crawl), db_instant(due_by), db_int(limit), db_int(PRIORITY_REFRESH));
    return db_transact(crawl->db, run_patiently, &update, error);
}

bool queue_everything(Crawl *crawl, Error *error)
{
    Sql update =
        *SQL("UPDATE crawl_topics SET priority = $3 WHERE" IN_SCOPE " AND priority IS NULL",
             SCOPE_OF(crawl), db_int(PRIORITY_REFRESH));
    return db_transact(crawl->db, run_patiently, &update, error);
}

bool queue_hint(Store *store, Str source_name, int64_t topic_id, Error *error)
{
    const Sql *upsert = SQL("INSERT INTO crawl_topics AS known (topic_id, source_id, priority)"
                            " SELECT $2, id, $3 FROM sources JOIN crawls ON source_id = id"
                            " WHERE name = $1"
                            " ON CONFLICT (topic_id, source_id) DO UPDATE"
                            " SET priority = $3, failed_at = NULL, hints = known.hints + 1",
                            db_text(source_name), db_int(topic_id), db_int(PRIORITY_HINTED));
    Db *db = db_borrow(store, error);
    bool ok = db && db_run(db, upsert, error);
    db_release(db);
    return ok;
}

bool queue_size(Crawl *crawl, QueueSize *size, Error *error)
{
    DbRows row;
    if (!db_query_row(crawl->db,
                      SQL("SELECT count(*), count(failed_at) FROM crawl_topics"
                          " WHERE" IN_SCOPE " AND priority IS NOT NULL",
                          SCOPE_OF(crawl)),
                      &row, error))
        return false;
    *size = (QueueSize){db_int_at(&row, 0), db_int_at(&row, 1)};
    return true;
}

bool queue_has_stored_any(Crawl *crawl, bool *has_stored, Error *error)
{
    DbRows rows;
    if (!db_query(crawl->db,
                  SQL("SELECT FROM crawl_topics WHERE" IN_SCOPE
                      " AND refresh_at IS NOT NULL LIMIT 1",
                      SCOPE_OF(crawl)),
                  &rows, error))
        return false;
    *has_stored = db_next(&rows);
    return true;
}

bool queue_count_seen(Crawl *crawl, int64_t sweep, int64_t category_id, int64_t *count,
                      Error *error)
{
    DbRows row;
    if (!db_query_row(crawl->db,
                      SQL("SELECT count(*) FROM crawl_topics"
                          " WHERE" IN_SCOPE " AND sweep = $3 AND $4 IN (0, category_id)",
                          SCOPE_OF(crawl), db_int(sweep), db_int(category_id)),
                      &row, error))
        return false;
    *count = db_int_at(&row, 0);
    return true;
}

typedef struct {
    const Sql *select;
    QueueHead *head;
} Peeking;

/* Until a young table has statistics, the planner would rather sort the whole queue than read the
 * first entries of its index. */
static bool peek_by_index(Db *db, void *context, Error *error)
{
    const Peeking *peeking = context;
    DbRows rows;
    if (!db_script(db, "SET LOCAL enable_sort = off", error) ||
        !db_query(db, peeking->select, &rows, error))
        return false;
    for (peeking->head->count = 0; db_next(&rows);)
        peeking->head->topics[peeking->head->count++] =
            (QueuedTopic){db_int_at(&rows, 0), (CrawlPriority)db_int_at(&rows, 1),
                          db_bool_at(&rows, 2), db_int_at(&rows, 3)};
    return true;
}

bool queue_peek(Crawl *crawl, CrawlPriority lowest, Instant failed_before, size_t count,
                QueueHead *head, Error *error)
{
    const Sql *select = SQL("SELECT topic_id, priority, sweep IS NOT NULL, hints FROM crawl_topics"
                            " WHERE" IN_SCOPE " AND priority <= $3"
                            "  AND (failed_at IS NULL OR failed_at < $4)"
                            " ORDER BY priority, failed_at NULLS FIRST, topic_id DESC LIMIT $5",
                            SCOPE_OF(crawl), db_int(lowest), db_instant(failed_before),
                            db_int((int64_t)MIN(count, QUEUE_MAX_BATCH)));
    return db_transact(crawl->db, peek_by_index, &(Peeking){select, head}, error);
}

typedef struct {
    const Source *source;
    const PreparedTopic *topics;
    size_t count;
    const Sql *dequeue;
} Storing;

static bool store_and_dequeue(Db *db, void *context, Error *error)
{
    const Storing *storing = context;
    WriteCounts counts;
    return topics_write(db, storing->source, BROUGHT_BY_CRAWL, storing->topics, storing->count,
                        &counts, error) &&
           db_run(db, storing->dequeue, error);
}

bool queue_store(Crawl *crawl, const FetchedTopic *topics, size_t count, Error *error)
{
    enum { IDS, HINTS, CATEGORIES, IS_SOLVED, REFRESH_AT, COLUMN_COUNT };
    DbArray columns[COLUMN_COUNT] = {0};
    Arena arena = {0};
    PreparedTopic *prepared = ARENA_NEW(&arena, PreparedTopic, count);
    for (size_t i = 0; i < count; i++) {
        prepared[i] = topic_prepare(&arena, crawl->source.address, &topics[i].topic);
        db_array_add(&columns[IDS], db_int(topics[i].queued.id));
        db_array_add(&columns[HINTS], db_int(topics[i].queued.hints));
        db_array_add(&columns[CATEGORIES], db_int(topics[i].topic.category_id));
        db_array_add(&columns[IS_SOLVED], db_bool(topics[i].is_resolved));
        db_array_add(&columns[REFRESH_AT], db_instant(topics[i].refresh_at));
    }
    const Sql *dequeue =
        SQL("WITH used AS (DELETE FROM crawl_parts WHERE topic_id = ANY($2) AND source_id = $1)"
            " UPDATE crawl_topics SET priority = CASE WHEN hints <> hints_then THEN priority END,"
            "  failed_at = NULL, category_id = nullif(category, 0), is_solved = solved,"
            "  refresh_at = due"
            " FROM unnest($2, $3, $4, $5, $6) AS t (id, hints_then, category, solved, due)"
            " WHERE topic_id = ANY($2) AND topic_id = id AND source_id = $1",
            db_int(crawl->source.id), db_array(&columns[IDS]), db_array(&columns[HINTS]),
            db_array(&columns[CATEGORIES]), db_array(&columns[IS_SOLVED]),
            db_array(&columns[REFRESH_AT]));
    bool ok = !count || db_transact(crawl->db, store_and_dequeue,
                                    &(Storing){&crawl->source, prepared, count, dequeue}, error);
    db_arrays_free(columns, COLUMN_COUNT);
    arena_free(&arena);
    return ok;
}

typedef struct {
    const Source *source;
    const QueuedTopic *queued;
    uint64_t erased;
} Withdrawing;

static bool withdraw_and_forget(Db *db, void *context, Error *error)
{
    Withdrawing *withdrawing = context;
    const QueuedTopic *queued = withdrawing->queued;
    return topics_withdraw(db, withdrawing->source, &queued->id, 1, &withdrawing->erased, error) &&
           db_run(db,
                  SQL("DELETE FROM crawl_topics"
                      " WHERE source_id = $1 AND topic_id = $2 AND hints = $3",
                      db_int(withdrawing->source->id), db_int(queued->id), db_int(queued->hints)),
                  error);
}

bool queue_withdraw(Crawl *crawl, const QueuedTopic *queued, bool *was_stored, Error *error)
{
    Withdrawing withdrawing = {&crawl->source, queued};
    bool ok = db_transact(crawl->db, withdraw_and_forget, &withdrawing, error);
    *was_stored = withdrawing.erased > 0;
    return ok;
}

bool queue_fail(Crawl *crawl, const QueuedTopic *queued, Error *error)
{
    return db_run(crawl->db,
                  SQL("UPDATE crawl_topics SET priority = $4, failed_at = $5"
                      " WHERE source_id = $1 AND topic_id = $2 AND hints = $3",
                      db_int(crawl->source.id), db_int(queued->id), db_int(queued->hints),
                      db_int(PRIORITY_RETRY), db_instant(instant_now())),
                  error);
}

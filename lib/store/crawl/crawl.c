/* The crawl's connection and lock, its state, and its walks. */
#include "store/crawl/session.h"

#include "base/alloc.h"
#include "store/db/pool.h"
#include "store/topics/changes.h"
#include "store/topics/topics_write.h"

/* A topic and its place in the queue commit together, so a crash of the server that loses the last
 * commits only has them fetched again: no need to wait for the disk. The keepalives free the lock
 * within a minute of the holder's machine vanishing. */
static const char session_settings[] = "SET synchronous_commit = off;"
                                       "SET tcp_keepalives_idle = 20;"
                                       "SET tcp_keepalives_interval = 10;"
                                       "SET tcp_keepalives_count = 3";

static bool enrol(Db *db, const Source *source, Error *error)
{
    return db_run(db,
                  SQL("INSERT INTO crawls (source_id) VALUES ($1) ON CONFLICT DO NOTHING",
                      db_int(source->id)),
                  error);
}

static bool announce(Db *db, void *context, Error *error)
{
    const Source *source = context;
    DbRows row;
    return enrol(db, source, error) &&
           db_query_row(db,
                        SQL("SELECT completed_at IS NULL FROM crawls WHERE source_id = $1",
                            db_int(source->id)),
                        &row, error) &&
           (!db_bool_at(&row, 0) || source_mark_first_crawl(db, source, true, error));
}

bool crawl_announce(Store *store, SourceAddress address, Error *error)
{
    Arena arena = {0};
    Source source;
    bool ok = source_ensure(store, &arena, address, &source, error) &&
              store_transact(store, announce, &source, error);
    arena_free(&arena);
    return ok;
}

Crawl *crawl_open(Store *store, SourceAddress address, Error *error)
{
    Crawl *crawl = xcalloc(1, sizeof *crawl);
    if (source_ensure(store, &crawl->arena, address, &crawl->source, error))
        crawl->db = db_connect(store, error);
    if (crawl->db && db_script(crawl->db, session_settings, error) &&
        enrol(crawl->db, &crawl->source, error))
        return crawl;
    crawl_close(crawl);
    return NULL;
}

void crawl_close(Crawl *crawl)
{
    if (!crawl)
        return;
    db_release(crawl->db);
    db_arrays_free(&crawl->scope, 1);
    arena_free(&crawl->arena);
    free(crawl);
}

bool crawl_try_lock(Crawl *crawl, bool *is_ours, Error *error)
{
    DbRows row;
    if (!db_query_row(crawl->db,
                      SQL("SELECT pg_try_advisory_lock($1::integer, $2::integer)",
                          db_int(CRAWL_LOCK_CLASS), db_int(crawl->source.id)),
                      &row, error))
        return false;
    *is_ours = db_bool_at(&row, 0);
    return true;
}

static bool source_is_gone(Error *error)
{
    return FAIL(error, ERROR_NOT_FOUND, "the source was removed during the crawl");
}

bool crawl_load(Crawl *crawl, CrawlState *state, Error *error)
{
    DbRows row;
    if (!db_query(crawl->db,
                  SQL("SELECT scope, watermark, sweep, is_sweeping, sweeps_owed, sweep_pages,"
                      "  has_gap, swept_at, sitemap_read_at, refreshed_at, completed_at, synced_at,"
                      "  seconds_per_topic"
                      " FROM crawls WHERE source_id = $1",
                      db_int(crawl->source.id)),
                  &row, error))
        return false;
    if (!db_next(&row))
        return source_is_gone(error);
    *state = (CrawlState){
        .scope = (uint64_t)db_int_at(&row, 0),
        .watermark = db_instant_at(&row, 1),
        .sweep = db_int_at(&row, 2),
        .is_sweeping = db_bool_at(&row, 3),
        .sweeps_owed = db_int_at(&row, 4),
        .sweep_pages = db_int_at(&row, 5),
        .has_gap = db_bool_at(&row, 6),
        .swept_at = db_instant_at(&row, 7),
        .sitemap_read_at = db_instant_at(&row, 8),
        .refreshed_at = db_instant_at(&row, 9),
        .completed_at = db_instant_at(&row, 10),
        .synced_at = db_instant_at(&row, 11),
        .seconds_per_topic = db_real_at(&row, 12),
    };
    return true;
}

bool crawl_save(Crawl *crawl, const CrawlState *state, Error *error)
{
    const Sql *update =
        SQL("UPDATE crawls SET scope = $2, watermark = $3, sweep = $4, is_sweeping = $5,"
            "  sweeps_owed = $6, sweep_pages = $7, has_gap = $8, swept_at = $9,"
            "  sitemap_read_at = $10, refreshed_at = $11, completed_at = $12, synced_at = $13,"
            "  seconds_per_topic = $14"
            " WHERE source_id = $1",
            db_int(crawl->source.id), db_int((int64_t)state->scope), db_instant(state->watermark),
            db_int(state->sweep), db_bool(state->is_sweeping), db_int(state->sweeps_owed),
            db_int(state->sweep_pages), db_bool(state->has_gap), db_instant(state->swept_at),
            db_instant(state->sitemap_read_at), db_instant(state->refreshed_at),
            db_instant(state->completed_at), db_instant(state->synced_at),
            db_real(state->seconds_per_topic));
    return db_run(crawl->db, update, error) && (db_affected(crawl->db) || source_is_gone(error));
}

bool crawl_set_last_error(Crawl *crawl, Str message, Error *error)
{
    return db_run(crawl->db,
                  SQL("UPDATE crawls SET last_error = $2 WHERE source_id = $1",
                      db_int(crawl->source.id), db_text_or_null(message)),
                  error);
}

bool crawl_set_waiting(Crawl *crawl, Instant until, Error *error)
{
    return db_run(crawl->db,
                  SQL("UPDATE crawls SET waiting_until = $2 WHERE source_id = $1",
                      db_int(crawl->source.id), db_instant(until)),
                  error);
}

static bool remove_unused(Db *db, void *context, Error *error)
{
    const Source *source = context;
    return changes_lock(db, error) &&
           db_run(db,
                  SQL("DELETE FROM sources WHERE id = $1"
                      " AND (SELECT sweep = 0 FROM crawls WHERE source_id = $1)"
                      " AND NOT EXISTS (SELECT FROM topics WHERE source_id = $1)",
                      db_int(source->id)),
                  error) &&
           (!db_affected(db) || changes_append(db, source->id, NULL, error));
}

bool crawl_remove_if_unused(Crawl *crawl, Error *error)
{
    return db_transact(crawl->db, remove_unused, &crawl->source, error);
}

typedef struct {
    const Source *source;
    bool is_under_way;
} FirstCrawlMark;

static bool mark_first(Db *db, void *context, Error *error)
{
    const FirstCrawlMark *mark = context;
    return source_mark_first_crawl(db, mark->source, mark->is_under_way, error);
}

bool crawl_mark_first(Crawl *crawl, bool is_under_way, Error *error)
{
    return db_transact(crawl->db, mark_first, &(FirstCrawlMark){&crawl->source, is_under_way},
                       error);
}

bool walk_load(Crawl *crawl, Arena *arena, Str path, Walk *walk, Error *error)
{
    DbRows row;
    if (!db_query(crawl->db,
                  SQL("SELECT next_page, last_topic_id, outcome, next_path, comment_count"
                      " FROM crawl_walks WHERE source_id = $1 AND path = $2",
                      db_int(crawl->source.id), db_text(path)),
                  &row, error))
        return false;
    *walk = (Walk){0};
    if (db_next(&row))
        *walk = (Walk){db_int_at(&row, 0), db_int_at(&row, 1), (WalkOutcome)db_int_at(&row, 2),
                       arena_str(arena, db_text_at(&row, 3)), db_int_at(&row, 4)};
    return true;
}

bool walk_save(Crawl *crawl, Str path, const Walk *walk, Error *error)
{
    return db_run(crawl->db,
                  SQL("INSERT INTO crawl_walks (source_id, path, next_page, last_topic_id, outcome,"
                      "  next_path, comment_count)"
                      " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (source_id, path)"
                      " DO UPDATE SET next_page = $3, last_topic_id = $4, outcome = $5,"
                      "  next_path = $6, comment_count = $7",
                      db_int(crawl->source.id), db_text(path), db_int(walk->next_page),
                      db_int(walk->last_topic_id), db_int(walk->outcome), db_text(walk->next_path),
                      db_int(walk->comment_count)),
                  error);
}

bool walks_forget(Crawl *crawl, Error *error)
{
    return db_run(crawl->db,
                  SQL("DELETE FROM crawl_walks WHERE source_id = $1", db_int(crawl->source.id)),
                  error);
}

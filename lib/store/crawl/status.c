/* A source's state follows from its crawl's row, its queue, and whether anyone holds its lock. */
#include "store/crawl/status.h"

#include "store/crawl/session.h"
#include "store/db/pool.h"

#define STALE_AFTER_MS (2 * MS_PER_DAY) /* a nightly `sync` may miss one night */

const char *source_state_name(SourceState state)
{
    static const char *const names[] = {
        [SOURCE_IMPORTED] = "imported", [SOURCE_CRAWLING] = "crawling",
        [SOURCE_PAUSED] = "paused",     [SOURCE_SYNCING] = "syncing",
        [SOURCE_IDLE] = "idle",         [SOURCE_FAILING] = "failing",
    };
    return names[state];
}

static SourceState state_of(const SourceStatus *status, bool is_locked)
{
    if (status->last_error.len)
        return SOURCE_FAILING;
    if (status->is_complete && !status->queued)
        return SOURCE_IDLE;
    if (!is_locked)
        return SOURCE_PAUSED;
    return status->is_complete ? SOURCE_SYNCING : SOURCE_CRAWLING;
}

static bool read_status(Db *db, Arena *arena, SourceStatus *status, Error *error)
{
    DbRows row;
    if (!db_query(db,
                  SQL("SELECT completed_at IS NOT NULL, synced_at, last_error, seconds_per_topic,"
                      " (SELECT count(*) FROM crawl_topics"
                      "  WHERE source_id = $1 AND priority IS NOT NULL),"
                      " EXISTS (SELECT FROM pg_locks JOIN pg_database ON database = pg_database.oid"
                      "  WHERE datname = current_database() AND locktype = 'advisory' AND granted"
                      "   AND (classid::bigint, objid::bigint, objsubid) = ($2, $1, 2)),"
                      " CASE WHEN waiting_until > now() THEN waiting_until END"
                      " FROM crawls WHERE source_id = $1",
                      db_int(status->counts.source.id), db_int(CRAWL_LOCK_CLASS)),
                  &row, error))
        return false;
    if (!db_next(&row))
        return true;

    double seconds_per_topic = db_real_at(&row, 3);
    status->is_complete = db_bool_at(&row, 0);
    status->last_sync_at = db_instant_at(&row, 1);
    status->last_error = arena_str(arena, db_text_at(&row, 2));
    status->queued = db_int_at(&row, 4);
    bool is_locked = db_bool_at(&row, 5);
    status->state = state_of(status, is_locked);
    status->waiting_until = db_instant_at(&row, 6);
    status->is_stale =
        !is_locked && status->last_sync_at && instant_now() - status->last_sync_at > STALE_AFTER_MS;
    if (seconds_per_topic > 0 && (status->queued || status->is_complete))
        status->eta_seconds = (double)status->queued * seconds_per_topic;
    return true;
}

bool sources_status(Store *store, Arena *arena, const SourceStatus **sources, size_t *count,
                    Error *error)
{
    const SourceCounts *groups = NULL;
    if (!sources_list(store, arena, &groups, count, error))
        return false;
    SourceStatus *statuses = ARENA_NEW(arena, SourceStatus, *count);
    Db *db = db_borrow(store, error);
    bool ok = db != NULL;
    for (size_t i = 0; ok && i < *count; i++) {
        statuses[i] =
            (SourceStatus){groups[i], SOURCE_IMPORTED, .is_complete = true, .eta_seconds = -1};
        ok = read_status(db, arena, &statuses[i], error);
    }
    db_release(db);
    *sources = statuses;
    return ok;
}

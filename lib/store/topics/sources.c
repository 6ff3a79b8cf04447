#include "store/topics/sources.h"

#include "base/utf8.h"
#include "store/db/pool.h"
#include "store/topics/changes.h"
#include "store/topics/topics_write.h"

Source source_at(Arena *arena, const DbRows *row)
{
    return (Source){(int32_t)db_int_at(row, 0),
                    {arena_str(arena, db_text_at(row, 1)), arena_str(arena, db_text_at(row, 2)),
                     (SourceType)db_int_at(row, 3)}};
}

static bool no_such_source(Str name, Error *error)
{
    name = str_take(name, utf8_clean_prefix(name));
    return FAIL(error, ERROR_NOT_FOUND, "there is no source named \"" STR_FMT "\"", STR_ARG(name));
}

bool source_read(Db *db, Arena *arena, Str name, Source *source, Error *error)
{
    DbRows rows;
    if (!utf8_is_clean(name))
        return no_such_source(name, error);
    if (!db_query(db, SQL("SELECT id, name, url, type FROM sources WHERE name = $1", db_text(name)),
                  &rows, error))
        return false;
    if (!db_next(&rows))
        return no_such_source(name, error);
    *source = source_at(arena, &rows);
    return true;
}

bool source_find(Store *store, Arena *arena, Str name, Source *source, Error *error)
{
    Db *db = db_borrow(store, error);
    bool ok = db && source_read(db, arena, name, source, error);
    db_release(db);
    return ok;
}

static bool write_source(Db *db, void *context, Error *error)
{
    const SourceAddress *address = context;
    DbRows row;
    return changes_lock(db, error) &&
           db_query_row(db,
                        SQL("INSERT INTO sources (name, url, type) VALUES ($1, $2, $3)"
                            " ON CONFLICT (name) DO UPDATE SET url = $2, type = $3 RETURNING id",
                            db_text(address->name), db_text(address->url), db_int(address->type)),
                        &row, error) &&
           changes_append(db, (int32_t)db_int_at(&row, 0), NULL, error);
}

bool source_ensure(Store *store, Arena *arena, SourceAddress address, Source *source, Error *error)
{
    bool exists = source_find(store, arena, address.name, source, error);
    if (!exists && error->code != ERROR_NOT_FOUND)
        return false;
    if (exists && str_equal(source->address.url, address.url) &&
        source->address.type == address.type)
        return true;
    return store_transact(store, write_source, &address, error) &&
           source_find(store, arena, address.name, source, error);
}

bool source_mark_first_crawl(Db *db, const Source *source, bool is_under_way, Error *error)
{
    return changes_lock(db, error) &&
           db_run(db,
                  SQL("UPDATE sources SET is_in_first_crawl = $2"
                      " WHERE id = $1 AND is_in_first_crawl <> $2",
                      db_int(source->id), db_bool(is_under_way)),
                  error) &&
           (!db_affected(db) || changes_append(db, source->id, NULL, error));
}

static const char tallies_sql[] =
    "SELECT id, name, url, type, stored.count, resolved.count FROM sources"
    " LEFT JOIN (SELECT source_id AS id, count(*) FROM topics GROUP BY 1) stored USING (id)"
    " LEFT JOIN (SELECT source_id AS id, count(*) FROM threads"
    "            WHERE is_resolved AND analyser_version = $1 GROUP BY 1) resolved USING (id)"
    " ORDER BY name";

bool sources_list(Store *store, Arena *arena, const SourceCounts **sources, size_t *count,
                  Error *error)
{
    DbRows rows;
    Db *db = db_borrow(store, error);
    bool ok = db && db_query(db, SQL(tallies_sql, db_int(ANALYSER_VERSION)), &rows, error);
    if (ok) {
        SourceCounts *counts = ARENA_NEW(arena, SourceCounts, rows.count);
        *sources = counts;
        *count = rows.count;
        while (db_next(&rows))
            *counts++ =
                (SourceCounts){source_at(arena, &rows), db_int_at(&rows, 4), db_int_at(&rows, 5)};
    }
    db_release(db);
    return ok;
}

static bool erase_source(Db *db, void *context, Error *error)
{
    const Source *source = context;
    return changes_lock(db, error) &&
           db_run(db, SQL("DELETE FROM sources WHERE id = $1", db_int(source->id)), error) &&
           changes_append(db, source->id, NULL, error);
}

bool source_remove(Store *store, Str name, Error *error)
{
    Arena arena = {0};
    Source source;
    bool ok = source_find(store, &arena, name, &source, error) &&
              store_transact(store, erase_source, &source, error);
    arena_free(&arena);
    return ok;
}

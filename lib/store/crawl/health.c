#include "store/crawl/health.h"

bool sources_health(Store *store, Arena *arena, SourceHealths *sources, Error *error)
{
    DbRows rows;
    Db *db = db_borrow(store, error);
    bool ok = db && db_query(db,
                             SQL("SELECT name, last_error <> ''"
                                 " FROM crawls JOIN sources ON id = source_id ORDER BY name"),
                             &rows, error);
    if (ok) {
        SourceHealth *items = ARENA_NEW(arena, SourceHealth, rows.count);
        for (SourceHealth *item = items; db_next(&rows); item++)
            *item = (SourceHealth){arena_str(arena, db_text_at(&rows, 0)), db_bool_at(&rows, 1)};
        *sources = (SourceHealths){items, rows.count};
    }
    db_release(db);
    return ok;
}

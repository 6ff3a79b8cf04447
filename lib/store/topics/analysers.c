#include "store/topics/analysers.h"

#include "thread/derived/thread.h"

/* Until then, going back to the old version is as quick as a restart. */
#define RETIRE_AFTER_DAYS 7
#define RETIRE_BATCH_ROWS 5000

static const char note_use_sql[] = "INSERT INTO analysers VALUES ($1, now())"
                                   " ON CONFLICT (version) DO UPDATE SET seen_at = now()";

/* Passes over rows that a writer has locked, and so waits for nobody. */
static const char retire_sql[] =
    "DELETE FROM threads WHERE ctid = ANY(ARRAY("
    "  SELECT ctid FROM threads WHERE analyser_version <> $1 AND analyser_version NOT IN ("
    "    SELECT version FROM analysers WHERE seen_at > now() - $2 * interval '1 day')"
    "  LIMIT $3 FOR UPDATE SKIP LOCKED))";

static bool retire(Db *db, void *context, Error *error)
{
    bool *has_more = context;
    db_be_patient(db);
    if (!db_run(db, SQL(note_use_sql, db_int(ANALYSER_VERSION)), error) ||
        !db_run(db,
                SQL(retire_sql, db_int(ANALYSER_VERSION), db_int(RETIRE_AFTER_DAYS),
                    db_int(RETIRE_BATCH_ROWS)),
                error))
        return false;
    *has_more = db_affected(db) == RETIRE_BATCH_ROWS;
    return true;
}

bool retire_unused_versions(Db *db, bool *has_more, Error *error)
{
    return db_transact(db, retire, has_more, error);
}

#include "store/topics/changes.h"

#define CHANGES_LOCK 0x7072636446454544 /* "prcdFEED" */
/* Hours of crawling, or an import of millions. A replica that is further behind reloads. */
#define CHANGES_KEPT 10000

bool changes_lock(Db *db, Error *error)
{
    db_be_patient(db);
    return db_lock(db, CHANGES_LOCK, error);
}

bool changes_append(Db *db, int32_t source_id, const DbArray *topic_ids, Error *error)
{
    return db_run(
        db,
        SQL("WITH next AS (SELECT coalesce(max(number), 0) + 1 AS number FROM changes),"
            " added AS (INSERT INTO changes"
            "           SELECT number, random() * 2 ^ 62, $1, $2::bigint[] FROM next),"
            " trimmed AS (DELETE FROM changes WHERE number = (SELECT number - $3 FROM next))"
            " SELECT pg_notify('" CHANGES_CHANNEL "', '')",
            db_int(source_id), db_array(topic_ids), db_int(CHANGES_KEPT)),
        error);
}

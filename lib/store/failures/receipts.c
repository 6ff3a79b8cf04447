#include "store/failures/receipts.h"

bool receipts_read(Db *db, const FailureBatch *batch, Receipts *receipts, Error *error)
{
    if (!db_run(db,
                SQL("INSERT INTO failure_receipts VALUES ($1, $2) ON CONFLICT DO NOTHING",
                    db_int((int64_t)batch->id), db_instant(start_of_day(instant_now()))),
                error))
        return false;
    receipts->has_batch = !db_affected(db);

    DbArray jobs = {0};
    vec_each(count, &batch->counts)
        if (count->job)
            db_array_add(&jobs, db_int((int64_t)count->job));
    DbRows rows;
    /* The first release did not note a job's row, so those jobs stay where they are. */
    bool ok = db_query(db,
                       SQL("SELECT hash, coalesce(revision, $2) FROM failure_receipts"
                           " WHERE hash = ANY($1::bigint[])",
                           db_array(&jobs), db_int(INT64_MAX)),
                       &rows, error);
    while (ok && db_next(&rows)) {
        map_put(&receipts->places, (uint64_t)db_int_at(&rows, 0),
                (uint32_t)receipts->revisions.count);
        vec_push(&receipts->revisions, db_int_at(&rows, 1));
    }
    db_arrays_free(&jobs, 1);
    return ok;
}

bool receipts_are_outdated_by(const Receipts *receipts, const FailureCount *count)
{
    uint32_t place = count->job ? map_get(&receipts->places, count->job) : MAP_ABSENT;
    return place == MAP_ABSENT || count->revision > receipts->revisions.items[place];
}

void receipts_renew(Receipts *receipts, const FailureCount *count, uint64_t key)
{
    if (count->job)
        DB_TABLE_ADD(&receipts->renewed, db_int((int64_t)count->job),
                     db_instant(start_of_day(count->first_at)), db_int((int64_t)key),
                     db_int(count->without_precedent), db_int(count->revision));
}

bool receipts_write(Db *db, Receipts *receipts, Error *error)
{
    if (!receipts->renewed.width)
        return true;
    /* A statement cannot both update and delete a row, so each row takes one of the two ways. */
    static const char take_out_sql[] =
        "WITH moved AS (SELECT count_day AS day, count_key AS key, count(*) AS jobs,"
        "   sum(without_precedent) AS without_precedent"
        "  FROM failure_receipts WHERE hash = ANY($1) GROUP BY 1, 2),"
        " emptied AS (DELETE FROM failure_counts c USING moved m"
        "  WHERE (c.day, c.key) = (m.day, m.key) AND c.count <= m.jobs)"
        " UPDATE failure_counts c SET count = c.count - m.jobs,"
        "  without_precedent = c.without_precedent - m.without_precedent"
        " FROM moved m WHERE (c.day, c.key) = (m.day, m.key) AND c.count > m.jobs";
    static const char renew_sql[] =
        "INSERT INTO failure_receipts (day, hash, count_day, count_key, without_precedent, "
        "revision)"
        " SELECT $1, * FROM unnest($2, $3, $4, $5, $6)"
        " ON CONFLICT (hash) DO UPDATE SET (day, count_day, count_key, without_precedent, revision)"
        "  = ($1, excluded.count_day, excluded.count_key, excluded.without_precedent,"
        "     excluded.revision)";
    return db_run(db, SQL(take_out_sql, db_array(&receipts->renewed.columns[0])), error) &&
           db_table_flush(db, &receipts->renewed,
                          SQL(renew_sql, db_instant(start_of_day(instant_now()))), error);
}

void receipts_free(Receipts *receipts)
{
    map_free(&receipts->places);
    vec_free(&receipts->revisions);
    db_arrays_free(receipts->renewed.columns, receipts->renewed.width);
}

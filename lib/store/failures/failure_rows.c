/* Callers choose the labels, and their pastes the fingerprints, so both have ceilings. Past one,
 * a report loses detail but still counts. Replicas take turns, which keeps the ceilings exact. */
#include "store/failures/failure_rows.h"

#include "base/log.h"
#include "store/db/table.h"
#include "store/failures/receipts.h"

#define FAILURES_LOCK 0x707263644641494C /* "prcdFAIL" */

#define MAX_REFUSED_NAMES 100
/* These two bound the rows that a query reads. */
#define DAY_ROWS_WITH_FINGERPRINTS 2000
#define DAY_ROWS_WITH_LABELS 2500

/* What the store holds, as far as the ceilings care, and what a batch adds to it. */
typedef struct {
    Arena arena;
    Receipts receipts;
    Map values_by_name; /* how many */
    Map label_is_noted; /* for each known value: whether it is among `used_labels` */
    DbTable used_labels;
    DbTable refused_names;
    uint64_t labels_dropped;
    Map rows_by_day; /* how many */
    Map places;      /* for each known row: its place in `sums`, or UNTOUCHED */
    VEC(FailureCount) sums;
} PendingWrite;

#define UNTOUCHED (MAP_ABSENT - 1)

static uint32_t counted(const Map *map, uint64_t key)
{
    uint32_t count = map_get(map, key);
    return count == MAP_ABSENT ? 0 : count;
}

static void count_one_more(Map *map, uint64_t key)
{
    map_put(map, key, counted(map, key) + 1);
}

static bool read_labels(Db *db, PendingWrite *pending, Error *error)
{
    DbRows rows;
    if (!db_query(db, SQL("SELECT name, value FROM failure_labels"), &rows, error))
        return false;
    while (db_next(&rows)) {
        uint64_t name = hash_str(db_text_at(&rows, 0), 0);
        count_one_more(&pending->values_by_name, name);
        map_put(&pending->label_is_noted, hash_str(db_text_at(&rows, 1), name), false);
    }
    return true;
}

static bool read_keys(Db *db, Instant since, PendingWrite *pending, Error *error)
{
    DbRows rows;
    if (!db_query(db,
                  SQL("SELECT day, key FROM failure_counts WHERE day >= $1",
                      db_instant(start_of_day(since))),
                  &rows, error))
        return false;
    while (db_next(&rows)) {
        count_one_more(&pending->rows_by_day, (uint64_t)db_instant_at(&rows, 0));
        map_put(&pending->places, (uint64_t)db_int_at(&rows, 1), UNTOUCHED);
    }
    return true;
}

/* False if the label is to be left out. */
static bool admit_label(PendingWrite *pending, FailureLabel *label)
{
    uint64_t name = hash_str(label->name, 0), value = hash_str(label->value, name);
    if (map_get(&pending->label_is_noted, value) == MAP_ABSENT) {
        uint32_t values = counted(&pending->values_by_name, name);
        if (!values && pending->values_by_name.count >= FAILURE_MAX_LABEL_NAMES) {
            DB_TABLE_ADD(&pending->refused_names, db_text(label->name));
            return false;
        }
        if (values >= FAILURE_MAX_LABEL_VALUES) {
            label->value = S(FAILURE_OVERFLOW);
            return true;
        }
        count_one_more(&pending->values_by_name, name);
    }
    if (!counted(&pending->label_is_noted, value))
        DB_TABLE_ADD(&pending->used_labels, db_text(label->name), db_text(label->value));
    map_put(&pending->label_is_noted, value, true);
    return true;
}

static bool fits(const PendingWrite *pending, const FailureCount *count, uint32_t ceiling)
{
    return counted(&pending->rows_by_day, (uint64_t)start_of_day(count->first_at)) < ceiling ||
           map_get(&pending->places, failure_count_key(count)) != MAP_ABSENT;
}

static FailureCount within_ceilings(PendingWrite *pending, const FailureCount *given)
{
    FailureCount count = *given;
    count.labels = ARENA_NEW(&pending->arena, FailureLabel, given->label_count);
    count.label_count = 0;
    for (size_t i = 0; i < given->label_count; i++) {
        count.labels[count.label_count] = given->labels[i];
        count.label_count += admit_label(pending, &count.labels[count.label_count]);
    }
    if (!fits(pending, &count, DAY_ROWS_WITH_FINGERPRINTS) && count.fingerprint.len)
        count.fingerprint = S(FAILURE_OVERFLOW);
    if (!fits(pending, &count, DAY_ROWS_WITH_LABELS))
        count.label_count = 0;
    pending->labels_dropped += (given->label_count - count.label_count) * (uint64_t)count.count;
    return count;
}

/* Returns the key of the row that it went into. */
static uint64_t enter(PendingWrite *pending, const FailureCount *given)
{
    FailureCount count = within_ceilings(pending, given);
    uint64_t key = failure_count_key(&count);
    uint32_t place = map_get(&pending->places, key);
    if (place < pending->sums.count) {
        failure_count_merge(&pending->sums.items[place], &count);
        return key;
    }
    if (place == MAP_ABSENT)
        count_one_more(&pending->rows_by_day, (uint64_t)start_of_day(count.first_at));
    map_put(&pending->places, key, (uint32_t)pending->sums.count);
    vec_push(&pending->sums, count);
    return key;
}

static bool write_sums(Db *db, PendingWrite *pending, Error *error)
{
    DbTable table = {0};
    vec_each(sum, &pending->sums)
        DB_TABLE_ADD(&table, db_instant(start_of_day(sum->first_at)),
                     db_int((int64_t)failure_count_key(sum)), db_text(sum->kind),
                     db_text(sum->fingerprint),
                     db_text(labels_to_json(&pending->arena, sum->labels, sum->label_count)),
                     db_instant(sum->first_at), db_instant(sum->last_at), db_int(sum->count),
                     db_int(sum->without_precedent));
    return db_table_flush(
        db, &table,
        SQL("INSERT INTO failure_counts AS old (day, key, kind, fingerprint, labels, first_at,"
            "  last_at, count, without_precedent)"
            " SELECT * FROM unnest($1, $2, $3, $4, $5::jsonb[], $6, $7, $8, $9)"
            " ON CONFLICT (day, key) DO UPDATE SET count = old.count + excluded.count,"
            "  without_precedent = old.without_precedent + excluded.without_precedent,"
            "  first_at = least(old.first_at, excluded.first_at),"
            "  last_at = greatest(old.last_at, excluded.last_at)"),
        error);
}

/* Logs each name once a day. */
static bool note_refused_names(Db *db, PendingWrite *pending, Error *error)
{
    DbRows rows;
    if (!pending->refused_names.width)
        return true;
    if (!db_query(
            db,
            SQL("INSERT INTO failure_labels_refused AS old"
                " SELECT DISTINCT name, $1 FROM unnest($2) name"
                " WHERE name IN (SELECT name FROM failure_labels_refused)"
                "  OR (SELECT count(*) FROM failure_labels_refused) < $3 LIMIT $3"
                " ON CONFLICT (name) DO UPDATE SET day = $1 WHERE old.day < $1 RETURNING name",
                db_instant(start_of_day(instant_now())), db_array(pending->refused_names.columns),
                db_int(MAX_REFUSED_NAMES)),
            &rows, error))
        return false;
    while (db_next(&rows))
        log_warning("label_dropped", "name", db_text_at(&rows, 0).ptr, "note",
                    "the failure counts have no room for another label name; see /stats/labels");
    return true;
}

static bool add_new_batch(Db *db, const FailureBatch *batch, PendingWrite *pending, Error *error)
{
    Instant earliest = instant_now();
    for (size_t i = 0; i < batch->counts.count; i++)
        earliest = MIN(earliest, batch->counts.items[i].first_at);
    if (!read_labels(db, pending, error) || !read_keys(db, earliest, pending, error))
        return false;
    for (size_t i = 0; i < batch->counts.count; i++) {
        const FailureCount *count = &batch->counts.items[i];
        if (!receipts_are_outdated_by(&pending->receipts, count))
            continue;
        uint64_t key = count->kind.len ? enter(pending, count) : 0;
        receipts_renew(&pending->receipts, count, key);
    }
    return db_table_flush(
               db, &pending->used_labels,
               SQL("INSERT INTO failure_labels AS old SELECT *, $1 FROM unnest($2, $3)"
                   " ON CONFLICT (name, value) DO UPDATE SET day = $1 WHERE old.day < $1",
                   db_instant(start_of_day(instant_now()))),
               error) &&
           note_refused_names(db, pending, error) && write_sums(db, pending, error) &&
           receipts_write(db, &pending->receipts, error);
}

bool failure_rows_add(Db *db, FailureBatch *batch, Error *error)
{
    PendingWrite pending = {0};
    bool ok = db_lock(db, FAILURES_LOCK, error) &&
              receipts_read(db, batch, &pending.receipts, error) &&
              (pending.receipts.has_batch || add_new_batch(db, batch, &pending, error));
    batch->labels_dropped = pending.labels_dropped;
    arena_free(&pending.arena);
    receipts_free(&pending.receipts);
    db_arrays_free(pending.refused_names.columns, 1);
    map_free(&pending.values_by_name);
    map_free(&pending.label_is_noted);
    map_free(&pending.rows_by_day);
    map_free(&pending.places);
    vec_free(&pending.sums);
    return ok;
}

bool failure_rows_expire(Db *db, Instant day, Error *error)
{
    db_be_patient(db);
    return db_lock(db, FAILURES_LOCK, error) &&
           db_run(db,
                  SQL("WITH counts AS (DELETE FROM failure_counts WHERE day < $1),"
                      " labels AS (DELETE FROM failure_labels WHERE day < $1),"
                      " refused AS (DELETE FROM failure_labels_refused WHERE day < $1)"
                      " DELETE FROM failure_receipts WHERE day < $1",
                      db_instant(day)),
                  error);
}

/* Callers choose the labels, and their pastes the fingerprints, so both have ceilings. Past one,
 * a report loses detail but still counts. Replicas take turns, which keeps the ceilings exact. */
#include "store/failures/failure_rows.h"

#include "base/json.h"
#include "store/db/table.h"

#define FAILURES_LOCK 0x707263644641494C /* "prcdFAIL" */

#define MAX_LABEL_NAMES 32   /* further names are left out */
#define MAX_LABEL_VALUES 200 /* of one name */
/* These two bound the rows that a query reads. */
#define DAY_ROWS_WITH_FINGERPRINTS 2000
#define DAY_ROWS_WITH_LABELS 2500

/* What the store holds, as far as the ceilings care, and what a batch adds to it. */
typedef struct {
    Arena arena;
    Map new_jobs;
    Map values_by_name; /* how many */
    Map label_is_noted; /* for each known value: whether it is among `used_labels` */
    DbTable used_labels;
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

static bool take_turn(Db *db, Error *error)
{
    return db_run(db, SQL("SELECT pg_advisory_xact_lock($1)", db_int(FAILURES_LOCK)), error);
}

/* Finds which of the batch's jobs, and whether the batch itself, have not been counted yet. */
static bool claim_receipts(Db *db, const FailureBatch *batch, PendingWrite *pending, Error *error)
{
    DbArray hashes = {0};
    db_array_add(&hashes, db_int((int64_t)batch->id));
    for (size_t i = 0; i < batch->counts.count; i++)
        if (batch->counts.items[i].job)
            db_array_add(&hashes, db_int((int64_t)batch->counts.items[i].job));
    DbRows rows;
    bool ok = db_query(db,
                       SQL("INSERT INTO failure_receipts SELECT unnest($1), $2"
                           " ON CONFLICT DO NOTHING RETURNING hash",
                           db_array(&hashes), db_instant(start_of_day(instant_now()))),
                       &rows, error);
    while (ok && db_next(&rows))
        map_put(&pending->new_jobs, (uint64_t)db_int_at(&rows, 0), true);
    db_arrays_free(&hashes, 1);
    return ok;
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
        if (!values && pending->values_by_name.count >= MAX_LABEL_NAMES)
            return false;
        if (values >= MAX_LABEL_VALUES) {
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
    return count;
}

static void enter(PendingWrite *pending, const FailureCount *given)
{
    FailureCount count = within_ceilings(pending, given);
    uint64_t key = failure_count_key(&count);
    uint32_t place = map_get(&pending->places, key);
    if (place < pending->sums.count) {
        failure_count_merge(&pending->sums.items[place], &count);
        return;
    }
    if (place == MAP_ABSENT)
        count_one_more(&pending->rows_by_day, (uint64_t)start_of_day(count.first_at));
    map_put(&pending->places, key, (uint32_t)pending->sums.count);
    vec_push(&pending->sums, count);
}

static Str labels_as_json(Arena *arena, const FailureCount *count)
{
    Buf text = {0};
    json_t *object = json_object();
    for (size_t i = 0; i < count->label_count; i++)
        json_object_set_new(object, count->labels[i].name.ptr, json_text(count->labels[i].value));
    json_write(&text, object);
    json_decref(object);
    return buf_finish(&text, arena);
}

static bool write_sums(Db *db, PendingWrite *pending, Error *error)
{
    DbTable table = {0};
    vec_each(sum, &pending->sums)
        DB_TABLE_ADD(&table, db_instant(start_of_day(sum->first_at)),
                     db_int((int64_t)failure_count_key(sum)), db_text(sum->kind),
                     db_text(sum->fingerprint), db_text(labels_as_json(&pending->arena, sum)),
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

static bool add_new_batch(Db *db, const FailureBatch *batch, PendingWrite *pending, Error *error)
{
    Instant earliest = instant_now();
    for (size_t i = 0; i < batch->counts.count; i++)
        earliest = MIN(earliest, batch->counts.items[i].first_at);
    if (!read_labels(db, pending, error) || !read_keys(db, earliest, pending, error))
        return false;
    for (size_t i = 0; i < batch->counts.count; i++) {
        const FailureCount *count = &batch->counts.items[i];
        if (!count->job || counted(&pending->new_jobs, count->job))
            enter(pending, count);
    }
    return db_table_flush(
               db, &pending->used_labels,
               SQL("INSERT INTO failure_labels AS old SELECT *, $1 FROM unnest($2, $3)"
                   " ON CONFLICT (name, value) DO UPDATE SET day = $1 WHERE old.day < $1",
                   db_instant(start_of_day(instant_now()))),
               error) &&
           write_sums(db, pending, error);
}

bool failure_rows_add(Db *db, const FailureBatch *batch, Error *error)
{
    PendingWrite pending = {0};
    bool ok = take_turn(db, error) && claim_receipts(db, batch, &pending, error) &&
              (!counted(&pending.new_jobs, batch->id) || add_new_batch(db, batch, &pending, error));
    arena_free(&pending.arena);
    map_free(&pending.new_jobs);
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
    return take_turn(db, error) &&
           db_run(db,
                  SQL("WITH counts AS (DELETE FROM failure_counts WHERE day < $1),"
                      " labels AS (DELETE FROM failure_labels WHERE day < $1)"
                      " DELETE FROM failure_receipts WHERE day < $1",
                      db_instant(day)),
                  error);
}

/* The parameters of a query. A label's name, where a group has one, follows them. */
enum { SINCE, UNTIL, INTERVAL, LIMIT, FIRST_LABEL };

static void add_group_column(Buf *text, const FailureQuery *query, size_t i)
{
    if (query->groups[i].by == FAILURES_BY_LABEL)
        buf_printf(text, ", labels ->> $%zu", FIRST_LABEL + i + 1);
    else
        buf_add(text, query->groups[i].by == FAILURES_BY_KIND ? S(", kind") : S(", fingerprint"));
    buf_printf(text, " COLLATE \"C\" AS group_%zu", i);
}

static Str query_text(Arena *arena, const FailureQuery *query)
{
    Buf columns = {0}, groups = {0};
    for (size_t i = 0; i < query->group_count; i++) {
        add_group_column(&columns, query, i);
        buf_printf(&groups, ", group_%zu", i);
    }
    const char *names = buf_finish(&groups, arena).ptr;
    return arena_printf(arena,
                        "SELECT sum(count)::bigint AS total, sum(without_precedent)::bigint,"
                        "  date_trunc($3, day AT TIME ZONE 'UTC') AT TIME ZONE 'UTC' AS time %s"
                        " FROM failure_counts WHERE ($1 IS NULL OR last_at >= $1 AND day > $1 - "
                        "interval '24 hours')"
                        "  AND ($2 IS NULL OR first_at < $2 AND day < $2)"
                        " GROUP BY time %s ORDER BY total DESC, time %s LIMIT $4",
                        buf_finish(&columns, arena).ptr, names, names);
}

static int by_time_then_count(const void *a, const void *b)
{
    const FailureRow *left = a, *right = b;
    int order = left->time != right->time ? ORDER(left->time, right->time)
                                          : ORDER(right->count, left->count);
    for (size_t i = 0; !order && i < FAILURE_MAX_GROUPS; i++)
        order = str_compare(left->values[i], right->values[i]);
    return order;
}

bool failure_rows_query(Db *db, Arena *arena, const FailureQuery *query, FailureRows *rows,
                        Error *error)
{
    Sql sql = {query_text(arena, query).ptr,
               {[SINCE] = db_instant(query->since),
                [UNTIL] = db_instant(query->until),
                [INTERVAL] = db_text_or_null(str_from(query->interval)),
                [LIMIT] = db_int((int64_t)query->limit + 1)}};
    for (size_t i = 0; i < query->group_count; i++)
        sql.parameters[FIRST_LABEL + i] = db_text(query->groups[i].label);
    DbRows found;
    if (!db_query(db, &sql, &found, error))
        return false;
    size_t count = MIN(found.count, query->limit);
    FailureRow *items = ARENA_NEW(arena, FailureRow, count);
    for (FailureRow *row = items; row < items + count && db_next(&found); row++) {
        row->count = db_int_at(&found, 0);
        row->without_precedent = db_int_at(&found, 1);
        row->time = db_instant_at(&found, 2);
        for (size_t i = 0; i < query->group_count; i++)
            row->values[i] = arena_str(arena, db_text_at(&found, 3 + (int)i));
    }
    SORT(items, count, by_time_then_count);
    *rows = (FailureRows){items, count, .is_cut = found.count > count};
    return true;
}

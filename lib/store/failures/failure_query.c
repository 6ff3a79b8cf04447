#include "store/failures/failure_query.h"

#include "base/vec.h"

/* The parameters of a query. A label's name, where a group has one, follows them. */
enum { SINCE, UNTIL, INTERVAL, LIMIT, KIND, LABELS, FIRST_LABEL };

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
                        "  AND ($5 IS NULL OR kind = $5) AND labels @> $6::jsonb"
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
    Sql sql = {
        query_text(arena, query).ptr,
        {[SINCE] = db_instant(query->since),
         [UNTIL] = db_instant(query->until),
         [INTERVAL] = db_text_or_null(str_from(query->interval)),
         [LIMIT] = db_int((int64_t)query->limit + 1),
         [KIND] = db_text_or_null(query->kind),
         [LABELS] = db_text(labels_to_json(arena, query->labels.items, query->labels.count))}};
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

bool failure_labels_query(Db *db, Arena *arena, LabelUses *labels, Error *error)
{
    DbRows rows;
    if (!db_query(db,
                  SQL("SELECT name COLLATE \"C\", count(*), max(day) FROM failure_labels GROUP BY 1"
                      " UNION ALL SELECT name, 0, day FROM failure_labels_refused"
                      "  WHERE name NOT IN (SELECT name FROM failure_labels)"
                      " ORDER BY 1"),
                  &rows, error))
        return false;
    LabelUse *items = ARENA_NEW(arena, LabelUse, rows.count);
    for (LabelUse *use = items; db_next(&rows); use++)
        *use = (LabelUse){arena_str(arena, db_text_at(&rows, 0)), db_int_at(&rows, 1),
                          db_instant_at(&rows, 2), .is_refused = !db_int_at(&rows, 1)};
    *labels = (LabelUses){items, rows.count};
    return true;
}

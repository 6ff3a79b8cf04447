#include "store/jobs/job_list.h"

#include "store/jobs/job_rows.h"

/* A statement for the numbers of one page's jobs. With a label, that label's index leads. */
static Str choose_page(JobSql *sql, Arena *arena, JobFilter filter, JobPlace after, size_t limit)
{
    bool by_label = filter.labels.count && !filter.job_id.len;
    FailureLabel label = by_label ? filter.labels.items[--filter.labels.count] : (FailureLabel){0};
    const char *time = by_label ? "job_labels.at" : "at", *number = by_label ? "job" : "number";
    job_sql_filter(sql, arena, &filter, time);
    if (by_label) {
        buf_printf(&sql->conditions, " AND name = $%d",
                   job_sql_parameter(sql, db_text(label.name)));
        buf_printf(&sql->conditions, " AND value = $%d",
                   job_sql_parameter(sql, db_text(label.value)));
    }
    if (after.at) {
        int at = job_sql_parameter(sql, db_instant(after.at));
        buf_printf(&sql->conditions, " AND %s <= $%d AND (%s < $%d OR %s < $%d)", time, at, time,
                   at, number, job_sql_parameter(sql, db_int(after.number)));
    }
    const char *index = by_label ? NULL : sql->index;
    return arena_printf(
        arena, "SELECT number FROM %s WHERE true %s ORDER BY %s%s %s DESC, %s DESC LIMIT %zu",
        by_label ? "job_labels JOIN jobs ON number = job" : "jobs",
        buf_finish(&sql->conditions, arena).ptr, index ? index : "", index ? " DESC," : "", time,
        number, limit);
}

bool jobs_list(Store *store, Arena *arena, const JobFilter *filter, JobPlace after, size_t limit,
               JobPage *page, Error *error)
{
    JobSql sql = {0};
    sql.sql.text = arena_printf(arena,
                                "SELECT " JOB_COLUMNS " FROM jobs JOIN job_records ON job = number"
                                " WHERE number = ANY(ARRAY(%s)) ORDER BY at DESC, number DESC",
                                choose_page(&sql, arena, *filter, after, limit + 1).ptr)
                       .ptr;
    DbRows rows;
    Db *db = db_borrow(store, error);
    bool ok = db && db_query(db, &sql.sql, &rows, error);
    if (ok) {
        size_t count = MIN(rows.count, limit);
        KeptJob *jobs = ARENA_NEW(arena, KeptJob, count);
        for (size_t i = 0; i < count && db_next(&rows); i++)
            jobs[i] = job_at(arena, &rows);
        *page = (JobPage){jobs, count, .has_more = rows.count > count};
    }
    db_release(db);
    return ok;
}

#include "store/jobs/job_filter.h"

#include <assert.h>

bool job_filter_is_a_period(const JobFilter *filter)
{
    return !(filter->job_id.len || filter->host.len || filter->kind.len || filter->action.len ||
             filter->outcome.len || filter->has_error_key || filter->has_fingerprint ||
             filter->labels.count);
}

int job_sql_parameter(JobSql *sql, DbValue value)
{
    assert(sql->parameter_count < SQL_MAX_PARAMETERS);
    sql->sql.parameters[sql->parameter_count] = value;
    return ++sql->parameter_count;
}

/* Told that the column equals a common value, the planner may walk all jobs by time, and finds none
 * if that value's jobs are old. With ANY it does not know that the column is constant, so a list
 * that is ordered by the column first must use the column's own index. */
static void require(JobSql *sql, const char *column, bool is_set, DbValue value)
{
    if (!is_set)
        return;
    buf_printf(&sql->conditions, sql->index ? " AND %s = $%d" : " AND %s = ANY(ARRAY[$%d])", column,
               job_sql_parameter(sql, value));
    sql->index = sql->index ? sql->index : column;
}

void job_sql_filter(JobSql *sql, Arena *arena, const JobFilter *filter, const char *time)
{
    Buf *conditions = &sql->conditions;
    /* The most selective come first. */
    require(sql, "error_key", filter->has_error_key, db_int((int64_t)filter->error_key));
    require(sql, "host", filter->host.len, db_text(filter->host));
    require(sql, "fingerprint", filter->has_fingerprint, db_int((int64_t)filter->fingerprint));
    require(sql, "kind", filter->kind.len, db_text(filter->kind));
    require(sql, "action", filter->action.len, db_text(filter->action));
    require(sql, "outcome", filter->outcome.len, db_text(filter->outcome));
    if (filter->job_id.len)
        buf_printf(conditions, " AND number = (SELECT job FROM job_records WHERE job_id = $%d)",
                   job_sql_parameter(sql, db_text(filter->job_id)));
    if (filter->labels.count)
        buf_printf(conditions, " AND labels @> $%d::jsonb",
                   job_sql_parameter(sql, db_text(labels_to_json(arena, filter->labels.items,
                                                                 filter->labels.count))));
    if (filter->since)
        buf_printf(conditions, " AND %s >= $%d", time,
                   job_sql_parameter(sql, db_instant(filter->since)));
    if (filter->until)
        buf_printf(conditions, " AND %s < $%d", time,
                   job_sql_parameter(sql, db_instant(filter->until)));
}

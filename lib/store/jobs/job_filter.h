/* Which kept jobs a list or a statistic is about. */
#pragma once

#include "base/buf.h"
#include "store/db/db.h"
#include "store/failures/label_set.h"

/* The zero JobFilter passes all. */
typedef struct {
    Str job_id, host, kind, action, outcome;
    uint64_t error_key, fingerprint;
    bool has_error_key, has_fingerprint;
    Labels labels;
    Instant since, until; /* `until` itself is left out */
} JobFilter;

/* Does it ask for nothing but `since` and `until`? */
bool job_filter_is_a_period(const JobFilter *filter);

/* For lib/store alone: a statement that is put together from parts. Only our own text goes into it,
 * and every value is a parameter. The zero JobSql is empty. */
typedef struct {
    Sql sql;
    int parameter_count;
    Buf conditions;    /* " AND …" for each, over the table `jobs` */
    const char *index; /* the first column of the best index for them, or NULL */
} JobSql;

/* Returns its number, for "$%d". */
int job_sql_parameter(JobSql *sql, DbValue value);

/* `time` is the column that `since` and `until` are held against. */
void job_sql_filter(JobSql *sql, Arena *arena, const JobFilter *filter, const char *time);

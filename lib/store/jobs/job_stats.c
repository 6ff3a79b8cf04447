/* Each statistic reads its jobs once, into small groups, and does the rest on those. */
#include "store/jobs/job_stats.h"

typedef struct {
    Arena *arena;
    JobSql sql;
    size_t limit;
    void (*take_rows)(Arena *arena, DbRows *rows, size_t count, void *stats);
    void *stats;
} StatQuery;

static bool run_query(Db *db, void *context, Error *error)
{
    const StatQuery *query = context;
    DbRows rows;
    db_be_patient(db);
    /* With the default, a week's groups would go through the disk. */
    if (!db_script(db, "SET LOCAL work_mem = '64MB'", error) ||
        !db_query(db, &query->sql.sql, &rows, error))
        return false;
    query->take_rows(query->arena, &rows, MIN(rows.count, query->limit), query->stats);
    return true;
}

static bool ask(Store *store, StatQuery *query, Error *error)
{
    Db *db = db_borrow(store, error);
    bool ok = db && db_read_snapshot(db, run_query, query, error);
    db_release(db);
    return ok;
}

/* From "DAY JOBS DAY JOBS …", where a day is given by its start in seconds. */
static void read_trend(Str pairs, Instant since, int64_t trend[static TREND_DAYS])
{
    int64_t start = 0, jobs = 0;
    while (str_to_int(str_cut(&pairs, ' '), &start) && str_to_int(str_cut(&pairs, ' '), &jobs)) {
        int64_t day = (start * MS_PER_SECOND - since) / MS_PER_DAY;
        if (day >= 0 && day < TREND_DAYS)
            trend[day] = jobs;
    }
}

static void take_errors(Arena *arena, DbRows *rows, size_t count, void *context)
{
    ErrorStats *stats = context;
    ErrorStat *items = ARENA_NEW(arena, ErrorStat, count);
    for (size_t i = 0; i < count && db_next(rows); i++) {
        items[i] = (ErrorStat){.error_key = (uint64_t)db_int_at(rows, 0),
                               .jobs = db_int_at(rows, 1),
                               .first_seen = db_instant_at(rows, 2),
                               .last_seen = db_instant_at(rows, 3),
                               .last_job = arena_str(arena, db_text_at(rows, 4)),
                               .kind = arena_str(arena, db_text_at(rows, 5)),
                               .message = arena_str(arena, db_text_at(rows, 6)),
                               .cause = arena_str(arena, db_text_at(rows, 7))};
        read_trend(db_text_at(rows, 8), stats->trend_since, items[i].trend);
    }
    *stats = (ErrorStats){items, count, rows->count > count, stats->trend_since};
}

/* OFFSET 0 has `first_seen` looked up in the errors' order, and so only until the limit is reached.
 */
#define ERRORS_SQL                                                                             \
    "WITH days AS MATERIALIZED (SELECT error_key, date_bin('1 day', at, 'epoch') AS day,"      \
    "   count(*) AS jobs, max(number) AS newest"                                               \
    "  FROM jobs WHERE error_key IS NOT NULL %s GROUP BY 1, 2),"                               \
    " errors AS (SELECT error_key, sum(jobs)::bigint AS jobs, max(newest) AS newest FROM days" \
    "  GROUP BY 1 HAVING $1 IS NULL OR min(day) > $1 - interval '24 hours'"                    \
    "  ORDER BY jobs DESC, newest DESC OFFSET 0),"                                             \
    " top AS MATERIALIZED (SELECT * FROM errors, LATERAL (SELECT at AS first_seen FROM jobs"   \
    "   WHERE error_key = ANY(ARRAY[errors.error_key]) ORDER BY error_key, at LIMIT 1) first"  \
    "  WHERE $1 IS NULL OR first_seen >= $1 ORDER BY jobs DESC, newest DESC LIMIT $2),"        \
    " trends AS MATERIALIZED (SELECT error_key,"                                               \
    "   string_agg(extract(epoch FROM day)::bigint || ' ' || days.jobs, ' ') AS trend"         \
    "  FROM days JOIN top USING (error_key) GROUP BY 1)"                                       \
    " SELECT top.error_key, top.jobs, first_seen, at, id, kind, message, cause, trend"         \
    " FROM top JOIN trends USING (error_key) JOIN jobs ON number = newest"                     \
    "  JOIN job_records ON job = newest ORDER BY top.jobs DESC, newest DESC"

bool job_stats_by_error(Store *store, Arena *arena, const JobFilter *filter, Instant new_since,
                        size_t limit, ErrorStats *stats, Error *error)
{
    StatQuery query = {arena, .limit = limit, take_errors, stats};
    job_sql_parameter(&query.sql, db_instant(new_since));
    job_sql_parameter(&query.sql, db_int((int64_t)limit + 1));
    job_sql_filter(&query.sql, arena, filter, "at");
    query.sql.sql.text =
        arena_printf(arena, ERRORS_SQL, buf_finish(&query.sql.conditions, arena).ptr).ptr;
    Instant last = filter->until ? MIN(filter->until - 1, instant_now()) : instant_now();
    stats->trend_since = start_of_day(last) - (TREND_DAYS - 1) * MS_PER_DAY;
    return ask(store, &query, error);
}

static void take_hosts(Arena *arena, DbRows *rows, size_t count, void *stats)
{
    HostStat *items = ARENA_NEW(arena, HostStat, count);
    for (size_t i = 0; i < count && db_next(rows); i++)
        items[i] = (HostStat){arena_str(arena, db_text_at(rows, 0)), db_int_at(rows, 1),
                              db_int_at(rows, 2), db_instant_at(rows, 3),
                              arena_str(arena, db_text_at(rows, 4))};
    *(HostStats *)stats = (HostStats){items, count, rows->count > count};
}

#define HOSTS_SQL                                                                               \
    "WITH kinds AS MATERIALIZED (SELECT host, kind, count(*) AS jobs, max(at) AS last_seen,"    \
    "   count(*) FILTER (WHERE action = 'check_node') AS check_node"                            \
    "  FROM jobs WHERE host IS NOT NULL %s GROUP BY 1, 2),"                                     \
    " top AS (SELECT host, sum(jobs)::bigint AS jobs, sum(check_node)::bigint AS check_node,"   \
    "   max(last_seen) AS last_seen FROM kinds GROUP BY 1 ORDER BY 2 DESC, 3 DESC, 1 LIMIT $1)" \
    " SELECT host, top.jobs, top.check_node, top.last_seen,"                                    \
    "  string_agg(kind, ' ' ORDER BY kinds.jobs DESC, kind)"                                    \
    " FROM top JOIN kinds USING (host) GROUP BY 1, 2, 3, 4 ORDER BY 2 DESC, 3 DESC, 1"

bool job_stats_by_host(Store *store, Arena *arena, const JobFilter *filter, size_t limit,
                       HostStats *stats, Error *error)
{
    StatQuery query = {arena, .limit = limit, take_hosts, stats};
    job_sql_parameter(&query.sql, db_int((int64_t)limit + 1));
    job_sql_filter(&query.sql, arena, filter, "at");
    query.sql.sql.text =
        arena_printf(arena, HOSTS_SQL, buf_finish(&query.sql.conditions, arena).ptr).ptr;
    return ask(store, &query, error);
}

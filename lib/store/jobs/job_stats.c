/* With no filter but a period, its whole days come from the tallies and their changes, and only the
 * hours at either end from the jobs themselves. With any other filter, all comes from the jobs. */
#include "store/jobs/job_stats.h"

#define TALLY_LOCK 0x7072636454414C59          /* "prcdTALY" */
#define END_OF_TIME ((Instant)253402300800000) /* the year 10000 */

typedef struct {
    Arena *arena;
    JobSql sql;
    size_t limit;
    void (*take_rows)(Arena *arena, DbRows *rows, size_t count, void *stats);
    void *stats;
} StatQuery;

/* Sets $1 to the limit, and $2 and $3 to the first tallied day and the one after the last. Returns
 * the filter's conditions. */
static const char *begin_query(StatQuery *query, const JobFilter *filter)
{
    bool is_tallied = job_filter_is_a_period(filter);
    Instant first = filter->since ? start_of_day(filter->since + MS_PER_DAY - 1) : 1;
    Instant end = filter->until ? MAX(start_of_day(filter->until), first) : END_OF_TIME;
    job_sql_parameter(&query->sql, db_int((int64_t)query->limit + 1));
    job_sql_parameter(&query->sql, db_instant(is_tallied ? first : END_OF_TIME));
    job_sql_parameter(&query->sql, db_instant(is_tallied ? end : END_OF_TIME));
    job_sql_filter(&query->sql, query->arena, filter, "at");
    return buf_finish(&query->sql.conditions, query->arena).ptr;
}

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

/* From "DAY JOBS DAY JOBS …", where a day is its start in seconds, and may come again. */
static void read_trend(Str pairs, Instant since, int64_t trend[static TREND_DAYS])
{
    int64_t start = 0, jobs = 0;
    while (str_to_int(str_cut(&pairs, ' '), &start) && str_to_int(str_cut(&pairs, ' '), &jobs)) {
        int64_t day = (start * MS_PER_SECOND - since) / MS_PER_DAY;
        if (day >= 0 && day < TREND_DAYS)
            trend[day] += jobs;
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
#define ERRORS_SQL                                                                                 \
    "WITH days AS MATERIALIZED ("                                                                  \
    "  SELECT error_key, date_bin('1 day', at, 'epoch') AS day, count(*)::integer AS jobs,"        \
    "   max(at) AS last_at"                                                                        \
    "   FROM (SELECT * FROM jobs WHERE at < $2 UNION ALL SELECT * FROM jobs WHERE at >= $3) ends"  \
    "   WHERE true %1$s GROUP BY 1, 2"                                                             \
    "  UNION ALL SELECT *, NULL FROM (SELECT error_key, day, jobs FROM error_tallies"              \
    "   UNION ALL SELECT error_key, day, jobs FROM tally_changes) tallies"                         \
    "   WHERE day >= $2 AND day < $3),"                                                            \
    " errors AS (SELECT error_key, sum(jobs) AS jobs, max(last_at) AS last_at FROM days GROUP BY " \
    "1"                                                                                            \
    "  HAVING error_key IS NOT NULL AND sum(jobs) > 0"                                             \
    "   AND ($%2$d IS NULL OR min(day) > $%2$d - interval '24 hours')"                             \
    "  ORDER BY 2 DESC, 1 OFFSET 0),"                                                              \
    " top AS MATERIALIZED (SELECT * FROM errors, LATERAL (SELECT at AS first_seen FROM jobs"       \
    "   WHERE error_key = ANY(ARRAY[errors.error_key]) ORDER BY error_key, at LIMIT 1) first"      \
    "  WHERE $%2$d IS NULL OR first_seen >= $%2$d ORDER BY jobs DESC, error_key LIMIT $1),"        \
    " trends AS MATERIALIZED (SELECT error_key,"                                                   \
    "   string_agg(extract(epoch FROM day)::bigint || ' ' || days.jobs, ' ') AS trend"             \
    "  FROM days JOIN top USING (error_key) GROUP BY 1)"                                           \
    " SELECT error_key, jobs, first_seen, at, id, kind, message, cause, trend"                     \
    " FROM top JOIN trends USING (error_key), LATERAL (SELECT number, at, kind FROM jobs"          \
    "   WHERE error_key = ANY(ARRAY[top.error_key]) AND at >= coalesce(last_at, $2) %1$s"          \
    "   ORDER BY error_key DESC, at DESC, number DESC LIMIT 1) newest"                             \
    "  JOIN job_records ON job = number ORDER BY jobs DESC, error_key"

bool job_stats_by_error(Store *store, Arena *arena, const JobFilter *filter, Instant new_since,
                        size_t limit, ErrorStats *stats, Error *error)
{
    StatQuery query = {arena, .limit = limit, take_errors, stats};
    const char *conditions = begin_query(&query, filter);
    int cut = job_sql_parameter(&query.sql, db_instant(new_since));
    query.sql.sql.text = arena_printf(arena, ERRORS_SQL, conditions, cut).ptr;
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

#define HOSTS_SQL                                                                                  \
    "WITH kinds AS MATERIALIZED (SELECT host, kind, sum(jobs) AS jobs,"                            \
    "   sum(jobs) FILTER (WHERE action = 'check_node') AS check_node FROM ("                       \
    "   SELECT host, kind, action, 1 AS jobs FROM jobs WHERE at < $2 %1$s"                         \
    "   UNION ALL SELECT host, kind, action, 1 FROM jobs WHERE at >= $3 %1$s"                      \
    "   UNION ALL SELECT host, kind, action, jobs FROM host_tallies WHERE day >= $2 AND day < $3"  \
    "   UNION ALL SELECT host, kind, action, jobs FROM tally_changes WHERE day >= $2 AND day < $3" \
    "  ) parts WHERE host IS NOT NULL GROUP BY 1, 2 HAVING sum(jobs) > 0),"                        \
    " top AS (SELECT host, sum(jobs)::bigint AS jobs, coalesce(sum(check_node), 0)::bigint AS "    \
    "check_node"                                                                                   \
    "  FROM kinds GROUP BY 1 ORDER BY 2 DESC, 3 DESC, 1 LIMIT $1)"                                 \
    " SELECT host, top.jobs, top.check_node, (SELECT at FROM jobs"                                 \
    "   WHERE host = ANY(ARRAY[top.host]) %1$s ORDER BY host DESC, at DESC LIMIT 1),"              \
    "  string_agg(kind, ' ' ORDER BY kinds.jobs DESC, kind)"                                       \
    " FROM top JOIN kinds USING (host) GROUP BY 1, 2, 3 ORDER BY 2 DESC, 3 DESC, 1"

bool job_stats_by_host(Store *store, Arena *arena, const JobFilter *filter, size_t limit,
                       HostStats *stats, Error *error)
{
    StatQuery query = {arena, .limit = limit, take_hosts, stats};
    query.sql.sql.text = arena_printf(arena, HOSTS_SQL, begin_query(&query, filter)).ptr;
    return ask(store, &query, error);
}

static bool settle(Db *db, void *context, Error *error)
{
    (void)context;
    db_be_patient(db);
    return db_lock(db, TALLY_LOCK, error) &&
           db_script(db,
                     "WITH moved AS (DELETE FROM tally_changes RETURNING *),"
                     " errors AS (INSERT INTO error_tallies AS old SELECT day, error_key, sum(jobs)"
                     "  FROM moved WHERE error_key IS NOT NULL GROUP BY 1, 2"
                     "  ON CONFLICT (day, error_key) DO UPDATE SET jobs = old.jobs + excluded.jobs)"
                     " INSERT INTO host_tallies AS old SELECT day, host, kind, action, sum(jobs)"
                     "  FROM moved WHERE host IS NOT NULL GROUP BY 1, 2, 3, 4"
                     "  ON CONFLICT (day, host, kind, action)"
                     "  DO UPDATE SET jobs = old.jobs + excluded.jobs;"
                     "DELETE FROM error_tallies WHERE jobs = 0;"
                     "DELETE FROM host_tallies WHERE jobs = 0",
                     error);
}

bool job_stats_settle(Store *store, Error *error)
{
    return store_transact(store, settle, NULL, error);
}

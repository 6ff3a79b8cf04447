#include "store/jobs/jobs.h"

#include "base/map.h"
#include "base/utf8.h"
#include "store/jobs/job_rows.h"

#include <inttypes.h>
#include <stdlib.h>

#define JOB_LOCKS 0x704A4F42 /* "pJOB": the first half of each job's lock */
#define EXPIRED_AT_ONCE 2000

#define WHOLE_JOB \
    "SELECT " JOB_COLUMNS ", cause, content FROM job_records JOIN jobs ON number = job"
#define NO_SUCH_JOB "There is no such job. It may have expired, or been deleted."

static KeptJob whole_job_at(Arena *arena, const DbRows *row)
{
    KeptJob job = job_at(arena, row);
    job.cause = arena_str(arena, db_text_at(row, JOB_COLUMN_COUNT));
    job.content = arena_str(arena, db_text_at(row, JOB_COLUMN_COUNT + 1));
    return job;
}

static KeptJob new_job(Arena *arena, Str job_id)
{
    uint64_t bits[2];
    arc4random_buf(bits, sizeof bits);
    return (KeptJob){.id = arena_printf(arena, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]),
                     .job_id = job_id,
                     .at = instant_now()};
}

/* The advisory lock covers a job that is not there yet, and the row's lock holds off a deletion.
 * Behind the job's other reports the wait may rightly be longer than the usual few seconds. Plans
 * are kept, so none may scan a table for its being small today. */
static bool lock_job(Db *db, Arena *arena, Str job_id, KeptJob *job, Error *error)
{
    DbRows rows;
    *job = new_job(arena, job_id);
    if (!job_id.len)
        return true;
    db_be_patient(db);
    if (!db_run(db,
                PREPARED_SQL("SELECT set_config('lock_timeout', '10s', true),"
                             " set_config('enable_seqscan', 'off', true),"
                             " pg_advisory_xact_lock($1::integer, $2::integer)",
                             db_int(JOB_LOCKS), db_int((int32_t)hash_str(job_id, 0))),
                error) ||
        !db_query(db,
                  PREPARED_SQL(WHOLE_JOB " WHERE job_id = $1 FOR UPDATE OF jobs", db_text(job_id)),
                  &rows, error))
        return false;
    if (db_next(&rows))
        *job = whole_job_at(arena, &rows);
    return true;
}

#define VERDICT "nullif($2, 0), nullif($3, 0), $4, $5, $6, $7, $8::jsonb"
#define RECORD "$9, $10, nullif($11, -1), nullif($12, -1), $13, $14, $15"
#define ADD_LABELS                                                       \
    " labelled AS (INSERT INTO job_labels SELECT number, at, key, value" \
    "  FROM job, jsonb_each_text($8::jsonb) ON CONFLICT DO NOTHING)"

static bool write_job(Db *db, Arena *arena, const KeptJob *job, Error *error)
{
    static const char insert_sql[] =
        "WITH job AS (INSERT INTO jobs (at, error_key, fingerprint, kind, action, outcome, host,"
        "  labels) VALUES ($9, " VERDICT ") RETURNING number, at)," ADD_LABELS
        " INSERT INTO job_records SELECT number, $1, $16, " RECORD " FROM job";
    static const char update_sql[] =
        "WITH job AS (UPDATE jobs SET (error_key, fingerprint, kind, action, outcome, host, labels)"
        "  = (" VERDICT ") WHERE number = $1 RETURNING number, at)," ADD_LABELS
        " UPDATE job_records SET (updated_at, reports, rank, gpu, message, cause, content)"
        "  = (" RECORD ") WHERE job = $1";
    return db_run(db,
                  PREPARED_SQL(job->number ? update_sql : insert_sql,
                               job->number ? db_int(job->number) : db_text(job->id),
                               db_int((int64_t)job->error_key), db_int((int64_t)job->fingerprint),
                               db_text(job->kind), db_text(job->action), db_text(job->outcome),
                               db_text_or_null(job->host),
                               db_text(labels_to_json(arena, job->labels.items, job->labels.count)),
                               db_instant(job->updated_at), db_int(job->reports), db_int(job->rank),
                               db_int(job->gpu), db_text_or_null(job->message),
                               db_text_or_null(job->cause), db_text(job->content),
                               db_text_or_null(job->job_id)),
                  error);
}

typedef struct {
    Arena *arena;
    Str job_id;
    JobReviseFn *revise;
    void *context;
    KeptJob *job;
} JobWrite;

static bool revise_job(Db *db, void *context, Error *error)
{
    const JobWrite *write = context;
    KeptJob *job = write->job;
    if (!lock_job(db, write->arena, write->job_id, job, error) ||
        !write->revise(write->context, job, error))
        return false;
    job->updated_at = job->number ? MAX(instant_now(), job->updated_at + 1) : job->at;
    return write_job(db, write->arena, job, error);
}

bool job_keep(Store *store, Arena *arena, Str job_id, JobReviseFn *revise, void *context,
              KeptJob *job, Error *error)
{
    return store_transact(store, revise_job, &(JobWrite){arena, job_id, revise, context, job},
                          error);
}

bool job_load(Store *store, Arena *arena, Str id, KeptJob *job, Error *error)
{
    DbRows rows;
    Db *db = db_borrow(store, error);
    bool ok = db &&
              db_query(db, SQL(WHOLE_JOB " WHERE id = $1", db_text(utf8_cleaned(arena, id))), &rows,
                       error) &&
              (db_next(&rows) || FAIL(error, ERROR_NOT_FOUND, NO_SUCH_JOB));
    if (ok)
        *job = whole_job_at(arena, &rows);
    db_release(db);
    return ok;
}

/* Sets `deleted` to how many rows the statement touched. */
static bool delete_jobs(Store *store, const Sql *sql, int64_t *deleted, Error *error)
{
    Db *db = db_borrow(store, error);
    bool ok = db && db_run(db, sql, error);
    *deleted = ok ? db_affected(db) : 0;
    db_release(db);
    return ok;
}

bool job_delete(Store *store, Str id, Error *error)
{
    int64_t deleted = 0;
    return (!utf8_is_clean(id) ||
            delete_jobs(store,
                        SQL("DELETE FROM jobs USING job_records WHERE job = number AND id = $1",
                            db_text(id)),
                        &deleted, error)) &&
           (deleted || FAIL(error, ERROR_NOT_FOUND, NO_SUCH_JOB));
}

bool jobs_expire(Store *store, Instant at, bool *has_more, Error *error)
{
    int64_t deleted;
    bool ok = delete_jobs(store,
                          SQL("DELETE FROM jobs WHERE number = ANY(ARRAY(SELECT number FROM jobs"
                              " WHERE at < $1 ORDER BY at LIMIT $2 FOR UPDATE SKIP LOCKED))",
                              db_instant(at), db_int(EXPIRED_AT_ONCE)),
                          &deleted, error);
    *has_more = deleted == EXPIRED_AT_ONCE;
    return ok;
}

/* Reports gather in one batch while the one before it is stored. That one stays as it is until the
 * store has taken it: a commit whose answer was lost is then repeated, and recognised by its id. */
#include "store/failures/failures.h"

#include "base/log.h"
#include "base/spawn.h"
#include "store/db/pool.h"
#include "store/failures/failure_query.h"
#include "store/failures/failure_rows.h"

#include <stdatomic.h>
#include <time.h>

#define FLUSH_SECONDS 0.5
#define EXPIRY_SECONDS 3600.0
#define QUERY_WAIT_SECONDS 1 /* for a flush that is under way */

struct FailureLog {
    Store *store;
    int retention_days;
    Stop stop;
    pthread_t thread;
    _Atomic uint64_t pending, dropped, labels_dropped;

    pthread_mutex_t gathering_lock;
    FailureBatch gathering;

    pthread_mutex_t flush_lock; /* over all below; held while waiting for the database */
    FailureBatch sealed;
    bool is_failing;
};

void failure_log_record(FailureLog *log, const FailureReport *report)
{
    pthread_mutex_lock(&log->gathering_lock);
    ++*(failure_batch_add(&log->gathering, report) ? &log->pending : &log->dropped);
    pthread_mutex_unlock(&log->gathering_lock);
}

FailureLogStatus failure_log_status(FailureLog *log)
{
    return (FailureLogStatus){log->pending, log->dropped, log->labels_dropped};
}

static void seal(FailureLog *log)
{
    pthread_mutex_lock(&log->gathering_lock);
    log->sealed = log->gathering;
    log->gathering = (FailureBatch){0};
    pthread_mutex_unlock(&log->gathering_lock);
    arc4random_buf(&log->sealed.id, sizeof log->sealed.id);
}

static bool add_batch(Db *db, void *batch, Error *error)
{
    return failure_rows_add(db, batch, error);
}

static bool store_sealed(FailureLog *log, Error *error)
{
    if (log->sealed.reports && !store_transact(log->store, add_batch, &log->sealed, error))
        return false;
    log->pending -= log->sealed.reports;
    log->labels_dropped += log->sealed.labels_dropped;
    failure_batch_clear(&log->sealed);
    return true;
}

/* With the flush lock held. */
static bool flush(FailureLog *log, Error *error)
{
    bool ok = store_sealed(log, error);
    if (ok) {
        seal(log);
        ok = store_sealed(log, error);
    }
    if (!ok && !log->is_failing)
        log_warning("failure_counts_held_back", "reason", error->message);
    log->is_failing = !ok;
    return ok;
}

static bool expire(Db *db, void *context, Error *error)
{
    const FailureLog *log = context;
    return failure_rows_expire(db, start_of_day(instant_now()) - log->retention_days * MS_PER_DAY,
                               error);
}

static void *keep_flushing(void *context)
{
    FailureLog *log = context;
    Error error;
    double expiry_at = 0;
    for (bool is_running = true; is_running;) {
        is_running = stop_sleep(log->stop, FLUSH_SECONDS);
        pthread_mutex_lock(&log->flush_lock);
        bool is_flushed = flush(log, &error);
        pthread_mutex_unlock(&log->flush_lock);
        if (is_running && is_flushed && steady_seconds() >= expiry_at &&
            store_transact(log->store, expire, log, &error))
            expiry_at = steady_seconds() + EXPIRY_SECONDS;
    }
    return NULL;
}

/* Fails only if the database is away, which saves the query finding that out again. */
static bool flush_for_query(FailureLog *log, Error *error)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += QUERY_WAIT_SECONDS;
    if (!log->pending || pthread_mutex_timedlock(&log->flush_lock, &deadline) != 0)
        return true;
    bool ok = flush(log, error) || error->code != ERROR_UNAVAILABLE;
    pthread_mutex_unlock(&log->flush_lock);
    return ok;
}

bool failure_log_query(FailureLog *log, Arena *arena, const FailureQuery *query, FailureRows *rows,
                       Error *error)
{
    Db *db = flush_for_query(log, error) ? db_borrow(log->store, error) : NULL;
    bool ok = db && failure_rows_query(db, arena, query, rows, error);
    db_release(db);
    return ok;
}

bool failure_log_labels(FailureLog *log, Arena *arena, LabelUses *labels, Error *error)
{
    Db *db = flush_for_query(log, error) ? db_borrow(log->store, error) : NULL;
    bool ok = db && failure_labels_query(db, arena, labels, error);
    db_release(db);
    return ok;
}

FailureLog *failure_log_start(Store *store, int retention_days)
{
    FailureLog *log = xcalloc(1, sizeof *log);
    log->store = store;
    log->retention_days = retention_days;
    log->stop = stop_new();
    pthread_mutex_init(&log->gathering_lock, NULL);
    pthread_mutex_init(&log->flush_lock, NULL);
    log->thread = thread_spawn("failures", keep_flushing, log);
    return log;
}

void failure_log_stop(FailureLog *log)
{
    if (!log)
        return;
    stop_request(log->stop);
    pthread_join(log->thread, NULL);
    if (log->pending)
        log_warning("failure_counts_lost", "reports", LOG_INT(log->pending));
    failure_batch_clear(&log->gathering);
    failure_batch_clear(&log->sealed);
    pthread_mutex_destroy(&log->gathering_lock);
    pthread_mutex_destroy(&log->flush_lock);
    stop_free(log->stop);
    free(log);
}

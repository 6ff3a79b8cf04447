#include "store/db/pool.h"

#include "base/log.h"
#include "base/vec.h"
#include "store/cluster/cluster.h"
#include "store/db/connection.h"
#include "store/db/database_url.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#define POOL_WAIT_SECONDS 2
/* A server that is back answers sooner than this. Nobody joins an attempt that takes longer. */
#define HOPELESS_AFTER_SECONDS 0.25
#define CLUSTER_START_SECONDS 300.0 /* recovery after a crash included */
#define CLUSTER_APPEAR_SECONDS 2.0  /* for a new server to write down its process id */
#define CLUSTER_RETRY_SECONDS 0.01
#define SERVER_RETRY_SECONDS 0.25

struct Store {
    Cluster *cluster; /* NULL with a server of the operator's */
    char *conninfo;
    Endpoint endpoint;
    double wait_seconds;
    int pool_size;
    _Atomic uint64_t failures;

    pthread_mutex_t lock; /* over all below */
    pthread_cond_t returned;
    VEC(Db *) idle;
    int busy;
    int connecting;          /* attempts to connect that are under way */
    double connecting_since; /* without a break or a success */
    bool is_hung;            /* the last attempt met silence */
};

/* Each is a help that an older server may refuse, and that we can do without. */
static const char *const session_settings[] = {
    /* Compiling takes longer than any statement here would gain by it. */
    "SET jit = off",
    /* Or a statement that we gave up on would keep its connection while it waits for a lock. */
    "SET client_connection_check_interval = '1s'",
};

static Db *open_session(const Endpoint *endpoint, ConnectResult *outcome, Error *error)
{
    Db *db = connection_open(endpoint, outcome, error);
    for (size_t i = 0; db && i < COUNT_OF(session_settings); i++)
        if (!db_script(db, session_settings[i], error) && db->is_lost) {
            *outcome = CONNECT_NOT_NOW;
            connection_close(db);
            return NULL;
        }
    return db;
}

static Db *try_connect(Store *store, ConnectResult *outcome, Error *error)
{
    *outcome = CONNECT_DENIED;
    if (store->cluster && !cluster_keep_running(store->cluster, error))
        return NULL;

    pthread_mutex_lock(&store->lock);
    if (!store->connecting++)
        store->connecting_since = steady_seconds();
    pthread_mutex_unlock(&store->lock);

    Db *db = open_session(&store->endpoint, outcome, error);

    pthread_mutex_lock(&store->lock);
    store->connecting--;
    store->is_hung = *outcome == CONNECT_TIMED_OUT;
    pthread_mutex_unlock(&store->lock);
    return db;
}

Db *db_connect(Store *store, Error *error)
{
    ConnectResult outcome;
    Db *db = try_connect(store, &outcome, error);
    store->failures += !db;
    return db;
}

/* With the lock held. While the server hangs, one caller at a time waits to find that out. */
static bool reserve_place(Store *store, Error *error)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += POOL_WAIT_SECONDS;
    for (;;) {
        if (store->is_hung && store->connecting &&
            steady_seconds() - store->connecting_since > HOPELESS_AFTER_SECONDS)
            return FAIL(error, ERROR_UNAVAILABLE, "the database does not answer");
        if (store->busy < store->pool_size)
            break;
        if (pthread_cond_timedwait(&store->returned, &store->lock, &deadline) != 0)
            return FAIL(error, ERROR_UNAVAILABLE, "all %d connections to the database are busy",
                        store->pool_size);
    }
    store->busy++;
    return true;
}

/* With the lock held. NULL if there is none. */
static Db *take_idle(Store *store)
{
    while (store->idle.count) {
        Db *db = store->idle.items[--store->idle.count];
        if (connection_is_reusable(db))
            return db;
        connection_close(db);
    }
    return NULL;
}

/* Keeps `db` for the next borrower. Without one, the others are suspect too, and are closed. */
static void vacate_place(Store *store, Db *db)
{
    pthread_mutex_lock(&store->lock);
    if (db)
        vec_push(&store->idle, db);
    while (!db && store->idle.count)
        connection_close(store->idle.items[--store->idle.count]);
    store->busy--;
    pthread_cond_signal(&store->returned);
    pthread_mutex_unlock(&store->lock);
}

Db *db_borrow(Store *store, Error *error)
{
    pthread_mutex_lock(&store->lock);
    bool has_place = reserve_place(store, error);
    Db *db = has_place ? take_idle(store) : NULL;
    pthread_mutex_unlock(&store->lock);
    if (!has_place) {
        store->failures++;
        return NULL;
    }
    if (!db && !(db = db_connect(store, error))) {
        vacate_place(store, NULL);
        return NULL;
    }
    db->lender = store;
    return db;
}

void db_release(Db *db)
{
    Store *store = db ? db->lender : NULL;
    if (store && connection_is_reusable(db)) {
        PQclear(db->result);
        *db = (Db){.pg = db->pg, .endpoint = db->endpoint, .prepared = db->prepared};
        vacate_place(store, db);
        return;
    }
    connection_close(db);
    if (store) {
        store->failures++;
        vacate_place(store, NULL);
    }
}

bool store_transact(Store *store, DbWorkFn *work, void *context, Error *error)
{
    Db *db = db_borrow(store, error);
    bool is_done = db && db_transact(db, work, context, error);
    db_release(db);
    return is_done;
}

PoolStatus store_pool_status(Store *store)
{
    pthread_mutex_lock(&store->lock);
    PoolStatus status = {store->pool_size, store->busy, store->failures};
    pthread_mutex_unlock(&store->lock);
    return status;
}

static bool pause_before_retry(const Store *store, double seconds, Error *error)
{
    return stop_sleep(store->endpoint.stop, seconds) ||
           FAIL(error, ERROR_FAILED, "stopped while waiting for the database");
}

static Db *await_cluster(Store *store, Error *error)
{
    for (double started_at = steady_seconds();;) {
        ConnectResult outcome;
        Db *db = try_connect(store, &outcome, error);
        double waited = steady_seconds() - started_at;
        if (outcome != CONNECT_NOT_NOW || waited > CLUSTER_START_SECONDS ||
            (waited > MAX(store->wait_seconds, CLUSTER_APPEAR_SECONDS) &&
             !cluster_check_is_local(store->cluster, error)) ||
            !pause_before_retry(store, CLUSTER_RETRY_SECONDS, error))
            return db;
    }
}

static Db *await_server(Store *store, Error *error)
{
    if (store->cluster)
        return await_cluster(store, error);
    double deadline = steady_seconds() + store->wait_seconds;
    for (bool is_first = true;; is_first = false) {
        ConnectResult outcome;
        Db *db = try_connect(store, &outcome, error);
        if (db || outcome == CONNECT_DENIED || steady_seconds() > deadline)
            return db;
        if (is_first)
            log_info("database_awaited", "reason", error->message);
        if (!pause_before_retry(store, SERVER_RETRY_SECONDS, error))
            return NULL;
    }
}

bool store_await(Store *store, Error *error)
{
    double deadline = steady_seconds() + store->wait_seconds;
    Db *db;
    while (!(db = await_server(store, error))) /* a private server that died needs a second call */
        if (steady_seconds() > deadline || !stop_sleep(store->endpoint.stop, SERVER_RETRY_SECONDS))
            return false;
    connection_close(db);
    return true;
}

static bool choose_endpoint(Store *store, const StoreConfig *config, Error *error)
{
    if (config->database_url) {
        if (!database_url_check(config->database_url, error))
            return false;
        store->conninfo = xstrdup(config->database_url);
    } else {
        if (!(store->cluster = cluster_join(config->data_dir, config->stop, error)))
            return false;
        store->conninfo = cluster_conninfo(store->cluster);
    }
    store->endpoint = (Endpoint){store->conninfo, config->stop};
    return true;
}

static Store *store_new(const StoreConfig *config)
{
    Store *store = xcalloc(1, sizeof *store);
    store->pool_size = MAX(config->pool_size, 1);
    store->wait_seconds = config->wait_seconds;
    pthread_mutex_init(&store->lock, NULL);
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&store->returned, &steady);
    pthread_condattr_destroy(&steady);
    return store;
}

Store *pool_open(const StoreConfig *config, Error *error)
{
    Store *store = store_new(config);
    Db *db = choose_endpoint(store, config, error) ? await_server(store, error) : NULL;
    if (db) {
        vec_push(&store->idle, db);
        return store;
    }
    pool_close(store);
    return NULL;
}

void pool_close(Store *store)
{
    if (!store)
        return;
    vec_each(db, &store->idle)
        connection_close(*db);
    vec_free(&store->idle);
    cluster_leave(store->cluster);
    pthread_cond_destroy(&store->returned);
    pthread_mutex_destroy(&store->lock);
    free(store->conninfo);
    free(store);
}

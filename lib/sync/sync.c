/* Each source has a thread of its own, so that a slow one holds up no other. Sources on one host
 * and port share a pacer. */
#include "sync/sync.h"

#include "base/log.h"
#include "base/spawn.h"
#include "sync/discourse/driver.h"
#include "sync/github/driver.h"
#include "sync/pass.h"
#include "sync/transport.h"

#include <math.h>

#define LOCK_RETRY_SECONDS 0.5
#define LOCK_GRACE_SECONDS 1.0 /* for the server to notice that the last holder has died */
#define STORE_RETRY_SECONDS 2.0
#define FIRST_PASS_RETRY_SECONDS 5.0 /* doubles with each failed pass, up to the interval */
#define HINT_CHECK_SECONDS 1.0
/* A long crawl is cut into passes, so that the poll and robots.txt have their turns. */
#define MIN_PASS_SECONDS 300.0

typedef struct {
    const Syncer *syncer;
    const SourceConfig *config;
    Pacer *pacer;
    bool owns_pacer;
    pthread_t thread;
    bool ok;
    Error error;
} Worker;

struct Syncer {
    Store *store;
    SyncOptions options;
    double interval_seconds;
    size_t count;
    Worker workers[];
};

static Str host_and_port(Arena *arena, const SourceConfig *config)
{
    Str site = address_of(arena, config->api_url).site;
    str_cut(&site, ':');
    return site;
}

static void assign_pacer(Worker *workers, size_t index)
{
    Arena arena = {0};
    Worker *worker = &workers[index];
    Str host = host_and_port(&arena, worker->config);
    for (size_t i = 0; i < index && !worker->pacer; i++)
        if (str_equal(host_and_port(&arena, workers[i].config), host))
            worker->pacer = workers[i].pacer;
    worker->owns_pacer = !worker->pacer;
    if (worker->owns_pacer)
        worker->pacer = pacer_new();
    pacer_keep_apart(worker->pacer, 1 / worker->config->rate);
    arena_free(&arena);
}

static Syncer *start_workers(Store *store, SourceConfigs configs, const SyncOptions *options,
                             double interval_seconds, void *(*work)(void *))
{
    Syncer *syncer = xcalloc(1, sizeof *syncer + configs.count * sizeof(Worker));
    *syncer = (Syncer){store, *options, interval_seconds, configs.count};
    for (size_t i = 0; i < configs.count; i++) {
        syncer->workers[i] = (Worker){syncer, &configs.items[i]};
        assign_pacer(syncer->workers, i);
    }
    for (size_t i = 0; i < configs.count; i++)
        syncer->workers[i].thread = thread_spawn("sync", work, &syncer->workers[i]);
    return syncer;
}

/* Frees the syncer, and adds each worker's failure to `reasons` unless that is NULL. */
static void join_workers(Syncer *syncer, Buf *reasons)
{
    for (size_t i = 0; i < syncer->count; i++)
        pthread_join(syncer->workers[i].thread, NULL);
    for (size_t i = 0; i < syncer->count; i++) {
        const Worker *worker = &syncer->workers[i];
        if (reasons && !worker->ok)
            buf_printf(reasons, "%s%s: %s", reasons->len ? "\n" : "",
                       worker->config->address.name.ptr, worker->error.message);
        if (worker->owns_pacer)
            pacer_free(worker->pacer);
    }
    free(syncer);
}

static bool await_lock(Crawl *crawl, double seconds, Stop stop, Error *error)
{
    double deadline = steady_seconds() + seconds;
    do {
        bool is_ours = false;
        if (!crawl_try_lock(crawl, &is_ours, error))
            return false;
        if (is_ours)
            return true;
    } while (steady_seconds() < deadline && stop_sleep(stop, LOCK_RETRY_SECONDS));
    return FAIL(
        error, ERROR_UNAVAILABLE,
        "another process is already crawling this source; `precedent sources` shows how far "
        "it has come");
}

static Crawler *crawler_of(const Worker *worker, Crawl *crawl)
{
    static const Driver *const drivers[] = {
        [SOURCE_DISCOURSE] = &discourse_driver,
        [SOURCE_GITHUB] = &github_driver,
    };
    return crawler_new(drivers[worker->config->address.type], worker->config,
                       &worker->syncer->options, worker->pacer, crawl);
}

static void crawler_end(Crawler *crawler)
{
    Error error;
    if (!crawler->state.sweep && !crawl_remove_if_unused(crawler->crawl, &error))
        log_debug("source_not_removed", "reason", error.message);
    crawler_free(crawler);
}

static void *work_once(void *context)
{
    Worker *worker = context;
    const SyncOptions *options = &worker->syncer->options;
    Crawl *crawl = crawl_open(worker->syncer->store, worker->config->address, &worker->error);
    if (crawl && await_lock(crawl, LOCK_GRACE_SECONDS, options->stop, &worker->error)) {
        Crawler *crawler = crawler_of(worker, crawl);
        PassPlan plan = {.is_asked = true, options->refresh, INFINITY};
        worker->ok = pass_run(crawler, &plan, &worker->error);
        crawler_end(crawler);
    }
    crawl_close(crawl);
    return NULL;
}

bool sync_once(Store *store, SourceConfigs configs, const SyncOptions *options, Error *error)
{
    Buf reasons = {0};
    join_workers(start_workers(store, configs, options, 0, work_once), &reasons);
    bool ok = !reasons.len || FAIL(error, ERROR_FAILED, "%s", reasons.data);
    buf_free(&reasons);
    return ok;
}

/* False on the stop, or when the store is lost. */
static bool rest(Crawler *crawler, double seconds, Error *error)
{
    double until = steady_seconds() + seconds;
    do {
        if (!stop_sleep(crawler->options->stop,
                        fmin(until - steady_seconds(), HINT_CHECK_SECONDS)) ||
            !pass_serve_hints(crawler, error))
            return false;
    } while (steady_seconds() < until);
    return true;
}

/* Returns on the stop, or when the store is lost and the lock with it. */
static void keep_crawling(Worker *worker, Crawl *crawl, PassPlan *plan, Error *error)
{
    const SyncOptions *options = &worker->syncer->options;
    const char *source = worker->config->address.name.ptr;
    Crawler *crawler = crawler_of(worker, crawl);
    log_info("sync_started", "source", source);
    double interval = worker->syncer->interval_seconds, backoff = FIRST_PASS_RETRY_SECONDS,
           wait = 0;
    do {
        bool ok = pass_run(crawler, plan, error);
        if (!ok && !stop_requested(options->stop))
            log_warning("sync_failed", "source", source, "reason", error->message);
        wait = ok ? interval : fmin(backoff, interval);
        backoff = ok ? FIRST_PASS_RETRY_SECONDS : 2 * wait;
        if (crawler->pass.is_paused && steady_seconds() >= crawler->pass.pause_at)
            wait = 0;
    } while (rest(crawler, wait, error));
    crawler_end(crawler);
}

static void *work_until_stopped(void *context)
{
    Worker *worker = context;
    const Syncer *syncer = worker->syncer;
    Stop stop = syncer->options.stop;
    PassPlan plan = {.refreshes_all = syncer->options.refresh,
                     .max_seconds = fmax(syncer->interval_seconds, MIN_PASS_SECONDS)};
    bool has_warned = false;
    do {
        Crawl *crawl = crawl_open(syncer->store, worker->config->address, &worker->error);
        has_warned &= !crawl;
        if (crawl && await_lock(crawl, INFINITY, stop, &worker->error))
            keep_crawling(worker, crawl, &plan, &worker->error);
        crawl_close(crawl);
        if (!has_warned && !stop_requested(stop))
            log_warning("sync_interrupted", "source", worker->config->address.name.ptr, "reason",
                        worker->error.message);
        has_warned = true;
    } while (stop_sleep(stop, STORE_RETRY_SECONDS));
    return NULL;
}

Syncer *syncer_start(Store *store, SourceConfigs configs, const SyncOptions *options,
                     double interval_seconds, Error *error)
{
    for (size_t i = 0; i < configs.count; i++)
        if (!crawl_announce(store, configs.items[i].address, error))
            return NULL;
    return start_workers(store, configs, options, interval_seconds, work_until_stopped);
}

void syncer_join(Syncer *syncer)
{
    if (syncer)
        join_workers(syncer, NULL);
}

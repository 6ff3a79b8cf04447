#include "follower/job_watch.h"

#include "base/alloc.h"
#include "base/log.h"
#include "base/spawn.h"
#include "store/jobs/jobs.h"

#include <stdatomic.h>

#define TICK_SECONDS 1.0
#define READING_SECONDS 10.0 /* for what other processes have changed */
#define REST_FACTOR 20       /* so that the readings take at most a twentieth of one connection */

struct JobWatch {
    Store *store;
    int64_t retention_ms;
    Stop stop;
    pthread_t thread;
    atomic_bool has_news;

    pthread_mutex_t lock; /* over the two below */
    Arena arena;
    JobGauges gauges;
};

void job_watch_notice(JobWatch *watch)
{
    watch->has_news = true;
}

void job_watch_read(JobWatch *watch, void (*use)(void *context, const JobGauges *gauges),
                    void *context)
{
    pthread_mutex_lock(&watch->lock);
    use(context, &watch->gauges);
    pthread_mutex_unlock(&watch->lock);
}

static bool read_gauges(JobWatch *watch, Error *error)
{
    Store *store = watch->store;
    Arena arena = {0};
    JobGauges gauges;
    JobFilter day = {.since = instant_now() - MS_PER_DAY};
    JobFilter check_node = {.since = day.since, .action = S("check_node")};
    bool ok = job_stats_by_host(store, &arena, &day, WATCHED_ROWS, &gauges.hosts, error) &&
              job_stats_by_host(store, &arena, &check_node, WATCHED_ROWS, &gauges.check_node_hosts,
                                error) &&
              job_stats_by_error(store, &arena, &day, day.since, WATCHED_ROWS, &gauges.new_errors,
                                 error) &&
              sources_health(store, &arena, &gauges.sources, error);
    if (ok) {
        pthread_mutex_lock(&watch->lock);
        Arena old = watch->arena;
        watch->arena = arena;
        watch->gauges = gauges;
        pthread_mutex_unlock(&watch->lock);
        arena = old;
    }
    arena_free(&arena);
    return ok;
}

static bool expire(JobWatch *watch, Error *error)
{
    bool ok = true;
    for (bool has_more = true; ok && has_more && !stop_requested(watch->stop);)
        ok = jobs_expire(watch->store, instant_now() - watch->retention_ms, &has_more, error);
    return ok;
}

static void *keep_watch(void *context)
{
    JobWatch *watch = context;
    double due_at = 0;
    for (double pause = 0; stop_sleep(watch->stop, pause);) {
        pause = TICK_SECONDS;
        if (!atomic_exchange(&watch->has_news, false) && steady_seconds() < due_at)
            continue;
        Error error;
        bool ok = expire(watch, &error) && job_stats_settle(watch->store, &error);
        double began_at = steady_seconds();
        if (ok && read_gauges(watch, &error))
            pause = MAX(pause, REST_FACTOR * (steady_seconds() - began_at));
        else if (error.code != ERROR_UNAVAILABLE) /* the index's follower logs an outage */
            log_warning("job_watch_failed", "reason", error.message);
        due_at = steady_seconds() + READING_SECONDS;
    }
    return NULL;
}

JobWatch *job_watch_start(Store *store, double retention_days)
{
    JobWatch *watch = xmalloc(sizeof *watch);
    *watch = (JobWatch){.store = store,
                        .retention_ms = (int64_t)(retention_days * MS_PER_DAY),
                        .stop = stop_new(),
                        .lock = PTHREAD_MUTEX_INITIALIZER};
    watch->thread = thread_spawn("jobs", keep_watch, watch);
    return watch;
}

void job_watch_stop(JobWatch *watch)
{
    if (!watch)
        return;
    stop_request(watch->stop);
    pthread_join(watch->thread, NULL);
    arena_free(&watch->arena);
    stop_free(watch->stop);
    free(watch);
}

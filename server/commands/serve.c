/* precedent serve: starts the parts in the order that they need each other, and stops them in
 * reverse. */
#include "base/log.h"
#include "base/regex.h"
#include "base/spawn.h"
#include "handlers/service.h"
#include "http/listener.h"
#include "http/server.h"
#include "server/command.h"
#include "server/routes.h"
#include "sync/transport.h"
#include "trace/analyser.h"

#include <math.h>
#include <unistd.h>

/* Early clients wait this long in the listener's backlog for the index, rather than get a 503. */
#define QUICK_LOAD_SECONDS 2.0
#define READY_POLL_SECONDS 0.005

extern const AssetList page_files, reference_files; /* see meson.build */

static bool wait_until_ready(Service *service, Stop stop, double seconds)
{
    double deadline = steady_seconds() + seconds;
    while (!follower_status(service->follower).is_ready)
        if (steady_seconds() > deadline || !stop_sleep(stop, READY_POLL_SECONDS))
            return false;
    return true;
}

static HttpServer *start_http(Run *run, Service *service, const Listener *listener)
{
    const Settings *settings = &run->settings;
    HttpConfig config = {
        .socket = listener->socket,
        .routes = routes,
        .service = service,
        .access = service->access,
        .threads = settings->threads ? (size_t)settings->threads : core_count(),
        .database_threads = (size_t)settings->database_connections,
        .max_connections = (size_t)settings->max_connections,
        .max_body = (uint64_t)settings->max_body,
        .request_memory = (uint64_t)settings->request_memory,
        .timeout_seconds = settings->request_timeout,
        .on_replied = metrics_count_reply,
    };
    return http_start(&config, &run->error);
}

static void announce_ready(Service *service, const Listener *listener)
{
    const Snapshot *snapshot = index_acquire(service->index);
    log_info("ready", "url", listener->url, "threads", LOG_INT(snapshot_count(snapshot)));
    snapshot_release(snapshot);
    if (follower_status(service->follower).has_examples)
        log_info("examples", "note",
                 "there is no source yet, so answers come from the built-in example threads; "
                 "mirror a forum with --forum URL");
}

static bool serve_until_stopped(Run *run, Service *service, const Listener *listener)
{
    regex_prepare_all();
    wait_until_ready(service, run->stop, QUICK_LOAD_SECONDS);
    HttpServer *server = start_http(run, service, listener);
    if (!server)
        return false;
    log_info("listening", "url", listener->url, "version", PRECEDENT_VERSION);
    if (!listener->is_loopback && !run->settings.api_keys.count)
        log_warning("no_key", "note",
                    "listening beyond loopback with no key, so anyone who can reach this address "
                    "can call it; set PRECEDENT_API_KEYS");
    if (wait_until_ready(service, run->stop, INFINITY))
        announce_ready(service, listener);

    stop_sleep(run->stop, INFINITY);
    log_info("stopping");
    usleep((useconds_t)(run->settings.shutdown_delay * 1e6));
    http_stop(server, run->settings.shutdown_grace);
    return true;
}

static Access access_of(const Settings *settings)
{
    return (Access){{settings->api_keys.items, settings->api_keys.count},
                    {settings->editor_keys.items, settings->editor_keys.count},
                    {settings->cors_origins.items, settings->cors_origins.count},
                    str_from(settings->public_url)};
}

ExitStatus command_serve(Run *run)
{
    Service service = {.page = &page_files, .reference = reference_files.items};
    Listener listener;
    service.access = access_of(&run->settings);
    if (run->settings.public_url && !is_web_address(service.access.public_url))
        return WRONG_USAGE(run, "--public-url must begin with http:// or https://");
    if (!run_read_sources(run, &service.forums))
        return STATUS_USAGE;
    if (!listener_open(&run->arena, str_from(run->settings.listen), &listener, &run->error))
        return run->error.code == ERROR_INVALID ? STATUS_USAGE : STATUS_FAILED;
    if (!run_open_store(run) || !(service.notes = note_follower_start(run->store, &run->error)))
        return STATUS_FAILED;

    /* The forums become sources first, so that the examples never show in their place. */
    transport_init();
    SyncOptions sync_options = run_sync_options(run);
    Syncer *syncer = syncer_start(run->store, service.forums, &sync_options,
                                  run->settings.sync_interval, &run->error);
    if (!syncer) {
        note_follower_stop(service.notes);
        return STATUS_FAILED;
    }
    service.keep_jobs = (KeepJobs)run->settings.keep_jobs;
    service.listener_url = str_from(listener.url);
    service.store = run->store;
    service.stop = run->stop;
    report_queue_init(&service.reports);
    service.failures = failure_log_start(run->store, (int)run->settings.failure_days);
    service.job_watch = job_watch_start(run->store, run->settings.job_days);
    service.metrics = metrics_new(routes);
    service.index = index_new();
    service.follower = follower_start(run->store, service.index);

    bool served = serve_until_stopped(run, &service, &listener);

    stop_request(run->stop);
    failure_log_stop(service.failures);
    job_watch_stop(service.job_watch);
    note_follower_stop(service.notes);
    follower_stop(service.follower);
    index_free(service.index);
    metrics_free(service.metrics);
    syncer_join(syncer);
    return served ? STATUS_DONE : STATUS_FAILED;
}

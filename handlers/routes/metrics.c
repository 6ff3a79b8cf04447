/* GET /metrics, and the counting behind it. */
#include "handlers/routes/metrics.h"

#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "sync/counters.h"
#include "sync/sync.h"

#include <stdatomic.h>

#define STATUS_LIMIT 600

static const double bucket_seconds[] = {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01,
                                        0.025,  0.1,     0.25,   1,     2.5,    10};

typedef atomic_uint_fast64_t Counter;

typedef struct {
    Counter by_status[STATUS_LIMIT];
    Counter by_bucket[COUNT_OF(bucket_seconds) + 1]; /* each alone; the last is for the slower */
    Counter microseconds;
} RouteCounters;

struct Metrics {
    Routes routes;
    RouteCounters *by_route; /* and one more, for requests that had no route */
    Counter *by_kind;
};

Metrics *metrics_new(Routes routes)
{
    Metrics *metrics = xmalloc(sizeof *metrics);
    *metrics = (Metrics){routes, xcalloc(routes.count + 1, sizeof(RouteCounters)),
                         xcalloc(kind_count(), sizeof(Counter))};
    return metrics;
}

void metrics_free(Metrics *metrics)
{
    free(metrics->by_route);
    free(metrics->by_kind);
    free(metrics);
}

void metrics_count_reply(const Exchange *exchange, double seconds)
{
    Metrics *metrics = ((Service *)exchange->service)->metrics;
    size_t route =
        exchange->route ? (size_t)(exchange->route - metrics->routes.items) : metrics->routes.count;
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_seconds) && seconds > bucket_seconds[bucket])
        bucket++;
    RouteCounters *counters = &metrics->by_route[route];
    counters->by_status[exchange->status % STATUS_LIMIT]++;
    counters->by_bucket[bucket]++;
    counters->microseconds += (uint64_t)(seconds * 1e6);
}

void metrics_count_kind(Metrics *metrics, const Kind *kind)
{
    metrics->by_kind[kind->number]++;
}

static void describe(Buf *out, const char *name, const char *help)
{
    const char *type = str_ends_with(str_from(name), S("_total"))              ? "counter"
                       : str_ends_with(str_from(name), S("_duration_seconds")) ? "histogram"
                                                                               : "gauge";
    buf_printf(out, "# HELP precedent_%s %s\n# TYPE precedent_%s %s\n", name, help, name, type);
}

static void add_single(Buf *out, const char *name, const char *help, double value)
{
    describe(out, name, help);
    buf_printf(out, "precedent_%s %.15g\n", name, value);
}

static const char *route_label(const Metrics *metrics, size_t route)
{
    return route < metrics->routes.count ? metrics->routes.items[route].path : "none";
}

static void add_requests(Buf *out, const Metrics *metrics)
{
    describe(out, "http_requests_total", "Requests answered.");
    for (size_t route = 0; route <= metrics->routes.count; route++)
        for (unsigned status = 0; status < STATUS_LIMIT; status++) {
            uint64_t count = metrics->by_route[route].by_status[status];
            if (count)
                buf_printf(out, "precedent_http_requests_total{route=\"%s\",status=\"%u\"} %ju\n",
                           route_label(metrics, route), status, (uintmax_t)count);
        }
}

static void add_durations(Buf *out, const Metrics *metrics)
{
    static const char name[] = "http_request_duration_seconds";
    describe(out, name, "From a request's headers to its reply's last byte.");
    for (size_t route = 0; route <= metrics->routes.count; route++) {
        const RouteCounters *counters = &metrics->by_route[route];
        const char *label = route_label(metrics, route);
        uintmax_t count = 0;
        for (size_t i = 0; i < COUNT_OF(bucket_seconds); i++) {
            count += counters->by_bucket[i];
            buf_printf(out, "precedent_%s_bucket{route=\"%s\",le=\"%g\"} %ju\n", name, label,
                       bucket_seconds[i], count);
        }
        count += counters->by_bucket[COUNT_OF(bucket_seconds)];
        buf_printf(out, "precedent_%s_bucket{route=\"%s\",le=\"+Inf\"} %ju\n", name, label, count);
        buf_printf(out, "precedent_%s_sum{route=\"%s\"} %.6f\n", name, label,
                   (double)counters->microseconds / 1e6);
        buf_printf(out, "precedent_%s_count{route=\"%s\"} %ju\n", name, label, count);
    }
}

static void add_kinds(Buf *out, const Metrics *metrics)
{
    describe(out, "classifications_total", "Pastes classified.");
    for (size_t i = 0; i < kind_count(); i++)
        buf_printf(out, "precedent_classifications_total{kind=\"%s\"} %ju\n", kind_at(i)->id,
                   (uintmax_t)metrics->by_kind[i]);
}

static void add_index(Buf *out, const Service *service)
{
    FollowerStatus status = follower_status(service->follower);
    const Snapshot *snapshot = index_acquire(service->index);
    add_single(out, "index_threads", "Threads in the index.", (double)snapshot_count(snapshot));
    snapshot_release(snapshot);
    add_single(out, "index_ready", "1 once the index is loaded.", status.is_ready);
    add_single(out, "index_complete", "0 while a first crawl runs.", status.is_complete);
    add_single(out, "index_lag_seconds", "Since the index was last known to be current.",
               status.lag_seconds);
    add_single(out, "database_up", "1 while the index is following the database.",
               status.is_connected);
}

static void add_pool(Buf *out, PoolStatus pool)
{
    add_single(out, "pool_connections", "The size of the connection pool.", pool.size);
    add_single(out, "pool_busy_connections", "Connections in use.", pool.busy);
    add_single(out, "pool_failures_total",
               "Calls that found the database away or the pool exhausted.", (double)pool.failures);
}

static void add_failure_log(Buf *out, FailureLogStatus log)
{
    add_single(out, "failure_reports_pending",
               "Reports for /stats/failures that are not stored yet.", (double)log.pending);
    add_single(out, "failure_reports_dropped_total", "Reports lost to a long database outage.",
               (double)log.dropped);
}

static void add_sync(Buf *out, SyncCounters sync)
{
    add_single(out, "sync_requests_total", "Requests to forums.", (double)sync.requests);
    add_single(out, "sync_rate_limited_total", "Of those, answered with 429.",
               (double)sync.rate_limited);
    add_single(out, "sync_request_failures_total", "Of those, failed otherwise.",
               (double)sync.request_failures);
    add_single(out, "sync_topics_fetched_total", "Topics fetched.", (double)sync.topics_fetched);
    add_single(out, "sync_topics_withdrawn_total", "Topics withdrawn.",
               (double)sync.topics_withdrawn);
    add_single(out, "sync_passes_total", "Passes over a forum.", (double)sync.passes);
    add_single(out, "sync_failed_passes_total", "Passes that left something undone.",
               (double)sync.failed_passes);
}

void handle_metrics(Exchange *exchange)
{
    const Service *service = exchange->service;
    Buf *out = &exchange->content;
    describe(out, "build_info", "The running version.");
    buf_add(out, S("precedent_build_info{version=\"" PRECEDENT_VERSION "\"} 1\n"));
    add_requests(out, service->metrics);
    add_durations(out, service->metrics);
    add_kinds(out, service->metrics);
    add_index(out, service);
    add_pool(out, store_pool_status(service->store));
    add_failure_log(out, failure_log_status(service->failures));
    add_sync(out, sync_counters());
    reply(exchange, 200, "text/plain; version=0.0.4; charset=utf-8");
}

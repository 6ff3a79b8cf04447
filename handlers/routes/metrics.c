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
    Counter reports_kept, reports_not_kept;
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

/* Series are labelled by path, so all of a path's methods count under the first route that has it.
 * `path` is NULL for a request that had no route. */
static size_t first_route(const Metrics *metrics, const char *path)
{
    for (size_t i = 0; path && i < metrics->routes.count; i++)
        if (strcmp(metrics->routes.items[i].path, path) == 0)
            return i;
    return metrics->routes.count;
}

void metrics_count_reply(const Exchange *exchange, double seconds)
{
    Metrics *metrics = ((Service *)exchange->service)->metrics;
    size_t route = first_route(metrics, exchange->route ? exchange->route->path : NULL);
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

void metrics_count_keeping(Metrics *metrics, bool is_kept)
{
    ++*(is_kept ? &metrics->reports_kept : &metrics->reports_not_kept);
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
        if (first_route(metrics, label) != route)
            continue;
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
    add_single(out, "failure_labels_dropped_total",
               "Labels that a ceiling kept out of /stats/failures.", (double)log.labels_dropped);
}

/* A label whose value is not ours. */
static void add_label(Buf *out, const char *name, Str value)
{
    buf_printf(out, "%s=\"", name);
    for (size_t i = 0; i < value.len; i++) {
        buf_add(out, strchr("\\\"\n", value.ptr[i]) ? S("\\") : S(""));
        buf_add_char(out, value.ptr[i] == '\n' ? 'n' : value.ptr[i]);
    }
    buf_add_char(out, '"');
}

static void add_labelled(Buf *out, const char *name, const char *label, Str value, int64_t count)
{
    buf_printf(out, "precedent_%s{", name);
    add_label(out, label, value);
    buf_printf(out, "} %jd\n", (intmax_t)count);
}

static void add_hosts(Buf *out, const char *name, const char *help, HostStats hosts)
{
    describe(out, name, help);
    for (size_t i = 0; i < hosts.count; i++)
        add_labelled(out, name, "host", hosts.items[i].host, hosts.items[i].jobs);
}

static void add_job_gauges(void *out, const JobGauges *gauges)
{
    add_hosts(out, "host_blamed_jobs",
              "Kept jobs of the last 24 hours with this culprit, for the hosts with the most.",
              gauges->hosts);
    add_hosts(out, "host_check_node_jobs", "The same, of the jobs whose action was check_node.",
              gauges->check_node_hosts);
    describe(out, "new_error_jobs",
             "Kept jobs with an error first seen in the last 24 hours, for the commonest.");
    for (size_t i = 0; i < gauges->new_errors.count; i++) {
        const ErrorStat *error = &gauges->new_errors.items[i];
        buf_printf(out, "precedent_new_error_jobs{error_key=\"%s\",kind=\"%s\"} %jd\n",
                   hash_text(error->error_key).text, error->kind.ptr, (intmax_t)error->jobs);
    }
    describe(out, "source_failing", "1 while the last pass over a source has failed.");
    for (size_t i = 0; i < gauges->sources.count; i++)
        add_labelled(out, "source_failing", "source", gauges->sources.items[i].name,
                     gauges->sources.items[i].is_failing);
}

static void add_jobs_and_notes(Buf *out, const Service *service)
{
    NoteSet *notes = note_follower_acquire(service->notes);
    add_single(out, "notes", "Notes in memory.", (double)note_set_count(notes));
    note_set_release(notes);
    add_single(out, "job_reports_kept_total", "Reports that were stored with their job.",
               (double)service->metrics->reports_kept);
    add_single(out, "job_reports_not_kept_total", "Reports that the database did not take.",
               (double)service->metrics->reports_not_kept);
    job_watch_read(service->job_watch, add_job_gauges, out);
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
    add_jobs_and_notes(out, service);
    add_sync(out, sync_counters());
    reply(exchange, 200, "text/plain; version=0.0.4; charset=utf-8");
}

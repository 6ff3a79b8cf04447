/* A request belongs to its network thread, except while a worker has it. For that time the
 * connection is suspended, so the client's further bytes wait in the kernel: memory stays flat
 * however fast they come. libmicrohttpd may still report chunks that it had already read, which is
 * why a worker gets a slice of its own and `arrived` stays with the network thread. */
#include "http/transfer.h"

#include "base/log.h"
#include "base/map.h"
#include "http/body.h"
#include "http/limits.h"
#include "http/problem.h"

#include <assert.h>
#include <inttypes.h>
#include <microhttpd.h>

#define MAX_REQUEST_ID 64

struct Transfer {
    Job job; /* first, so that a job is its transfer */
    Exchange exchange;
    Body body;
    Dispatcher *dispatcher;
    Watch *watch;
    double began_at, handed_off_at;

    Buf arrived; /* from the wire, and not yet looked at */
    Buf slice;   /* what is being worked on */
    bool is_last_slice;
    Workers *slot;
    atomic_bool is_with_worker;
};

/* The caller's own id if it is harmless in a log and a header, so that a proxy's log and ours meet.
 */
static const char *choose_id(Dispatcher *dispatcher, Exchange *exchange)
{
    Str given = request_header(exchange, "X-Request-Id");
    bool is_usable = given.len && given.len <= MAX_REQUEST_ID;
    for (size_t i = 0; is_usable && i < given.len; i++)
        is_usable = is_alnum(given.ptr[i]) || strchr("-_.:", given.ptr[i]);
    if (is_usable)
        return arena_str(&exchange->arena, given).ptr;
    uint64_t number = atomic_fetch_add(&dispatcher->requests_begun, 1);
    uint64_t id = hash_str((Str){(const char *)&number, sizeof number}, dispatcher->id_seed);
    return arena_printf(&exchange->arena, "%016" PRIx64, id).ptr;
}

Transfer *transfer_new(Dispatcher *dispatcher, struct MHD_Connection *connection, Watch *watch)
{
    Transfer *transfer = xcalloc(1, sizeof *transfer);
    Exchange *exchange = &transfer->exchange;
    transfer->dispatcher = dispatcher;
    transfer->watch = watch;
    transfer->began_at = steady_seconds();
    exchange->service = dispatcher->config.service;
    exchange->connection = connection;
    exchange->params.arena = &exchange->arena;
    exchange->id = choose_id(dispatcher, exchange);
    dispatcher->in_flight++;
    watch_active(watch);
    return transfer;
}

/* The route's pattern stands in for the path, and the query is left out: both hold users' text. */
static void report(const Transfer *transfer)
{
    const Exchange *exchange = &transfer->exchange;
    const Route *route = exchange->route;
    double seconds = steady_seconds() - transfer->began_at;
    transfer->dispatcher->config.on_replied(exchange, seconds);
    LOG_AT(route && route->is_probe ? LOG_LEVEL_DEBUG : LOG_LEVEL_INFO, "request", "request_id",
           exchange->id, "method", exchange->method, "route", route ? route->path : NULL, "status",
           LOG_INT(exchange->status), "ms", LOG_REAL(seconds * 1000));
}

void transfer_free(Transfer *transfer)
{
    Exchange *exchange = &transfer->exchange;
    bool is_with_worker = transfer->is_with_worker;
    assert(!is_with_worker);
    if (exchange->status)
        report(transfer);
    body_close(&transfer->body);
    if (transfer->slot)
        workers_leave_slot(transfer->slot);
    watch_idle(transfer->watch);
    transfer->dispatcher->in_flight--;

    params_free(&exchange->params);
    buf_free(&exchange->content);
    vec_free(&exchange->headers);
    arena_free(&exchange->arena);
    buf_free(&transfer->arrived);
    buf_free(&transfer->slice);
    free(transfer);
}

static bool send_reply(Transfer *transfer)
{
    Exchange *exchange = &transfer->exchange;
    reply_header(exchange, "X-Request-Id", exchange->id);
    reply_header(exchange, "X-Content-Type-Options", "nosniff");
    access_add_cors(&transfer->dispatcher->config.access, exchange);
    if (transfer->dispatcher->is_draining)
        reply_header(exchange, "Connection", "close");

    struct MHD_Response *response = allocated(MHD_create_response_from_buffer(
        exchange->content.len, exchange->content.data, MHD_RESPMEM_PERSISTENT));
    vec_each(header, &exchange->headers)
        MHD_add_response_header(response, header->name, header->value);
    enum MHD_Result queued = MHD_queue_response(exchange->connection, exchange->status, response);
    MHD_destroy_response(response);
    watch_active(transfer->watch);
    return queued == MHD_YES;
}

/* Working on a slice, here or on a worker. */

static void work_on_slice(Transfer *transfer)
{
    Exchange *exchange = &transfer->exchange;
    body_feed(&transfer->body, buf_str(&transfer->slice));
    buf_cut(&transfer->slice, 0);
    if (transfer->is_last_slice)
        body_end(&transfer->body);
    if (transfer->is_last_slice && !exchange->status) {
        exchange->route->handle(exchange);
        assert(exchange->status || exchange->finish_with_database);
    }
    if (exchange->status)
        body_release(exchange);
}

static void suspend(Job *job)
{
    Transfer *transfer = (Transfer *)job;
    transfer->is_with_worker = true;
    transfer->handed_off_at = steady_seconds();
    watch_pause(transfer->watch);
    MHD_suspend_connection(transfer->exchange.connection);
}

static void work_and_resume(Job *job)
{
    Transfer *transfer = (Transfer *)job;
    Exchange *exchange = &transfer->exchange;
    struct MHD_Connection *connection = exchange->connection;
    bool is_late = steady_seconds() - transfer->handed_off_at > MAX_DATABASE_WAIT_SECONDS;
    if (exchange->finish_with_database)
        exchange->finish_with_database(exchange, !is_late);
    else if (exchange->route->lane == LANE_DATABASE && is_late)
        refuse(
            exchange, PROBLEM_OVERLOADED,
            "The database is answering too slowly for the requests that wait. Try again shortly.");
    else
        work_on_slice(transfer);
    watch_resume(transfer->watch);
    transfer->is_with_worker = false;
    MHD_resume_connection(connection);
}

static bool take_slot(Transfer *transfer)
{
    Workers *workers = transfer->dispatcher->lanes[MAX(transfer->exchange.route->lane, LANE_BULK)];
    if (!transfer->slot && workers_take_slot(workers))
        transfer->slot = workers;
    if (!transfer->slot)
        refuse(&transfer->exchange, PROBLEM_OVERLOADED,
               "Too many large or slow requests are under way. Try again shortly.");
    return transfer->slot != NULL;
}

static void cut_slice(Transfer *transfer, bool is_last)
{
    Buf emptied = transfer->slice;
    transfer->slice = transfer->arrived;
    transfer->arrived = emptied;
    transfer->is_last_slice = is_last;
}

/* True if a worker now has the request; otherwise it has been refused. */
static bool hand_off(Transfer *transfer)
{
    if (!take_slot(transfer))
        return false;
    transfer->job.run = work_and_resume;
    if (workers_submit(transfer->slot, &transfer->job, suspend))
        return true;
    refuse(&transfer->exchange, PROBLEM_NOT_READY, "The service is shutting down. Try again.");
    return false;
}

/* True if a database worker now has the request; otherwise it has been answered without one. */
static bool move_to_database_lane(Transfer *transfer)
{
    Workers *workers = transfer->dispatcher->lanes[LANE_DATABASE];
    if (transfer->slot)
        workers_leave_slot(transfer->slot);
    transfer->slot = workers_take_slot(workers) ? workers : NULL;
    transfer->job.run = work_and_resume;
    if (transfer->slot && workers_submit(workers, &transfer->job, suspend))
        return true;
    transfer->exchange.finish_with_database(&transfer->exchange, false);
    return false;
}

/* The stages, on the network thread. */

static enum MHD_Result add_query_value(void *params, enum MHD_ValueKind kind, const char *name,
                                       size_t name_len, const char *value, size_t value_len)
{
    (void)kind;
    params_set(params, (Str){name, name_len}, (Str){value, value_len});
    return MHD_YES;
}

/* Replies if the headers alone settle the matter. */
static void admit(Transfer *transfer)
{
    const HttpConfig *config = &transfer->dispatcher->config;
    Exchange *exchange = &transfer->exchange;
    const Route *route = exchange->route;
    if (route && strcmp(exchange->method, "OPTIONS") == 0) {
        access_answer_preflight(exchange,
                                route_methods(&exchange->arena, config->routes, route->path));
    } else if (!access_check(&config->access, exchange)) {
        return;
    } else if (!route) {
        refuse(exchange, PROBLEM_NOT_FOUND, "There is no such route. /openapi.yaml lists them.");
    } else if (!route_allows(route, exchange->method)) {
        const char *methods = route_methods(&exchange->arena, config->routes, route->path);
        reply_header(exchange, "Allow", methods);
        refuse(exchange, PROBLEM_METHOD_NOT_ALLOWED, "%s does not take this method. It takes %s.",
               route->path, methods);
    } else {
        MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, add_query_value,
                                    &exchange->params);
        body_open(&transfer->body, exchange, config->max_body);
        if (!exchange->status && body_announced_size(exchange) >= BODY_SLICE)
            take_slot(transfer);
    }
}

bool transfer_on_headers(Transfer *transfer, const char *method, Str path)
{
    Exchange *exchange = &transfer->exchange;
    exchange->method = arena_str(&exchange->arena, str_take(str_from(method), 16)).ptr;
    exchange->route =
        route_find(transfer->dispatcher->config.routes, method, path, exchange->path_arguments);
    admit(transfer);

    /* Replying now spares the client its upload, and costs it the connection. */
    if (!exchange->status ||
        (!body_announced_size(exchange) && !request_header(exchange, "Transfer-Encoding").len))
        return true;
    watch_linger(transfer->watch);
    return send_reply(transfer);
}

void transfer_on_piece(Transfer *transfer, Str bytes)
{
    if (transfer->is_with_worker) {
        buf_add(&transfer->arrived, bytes);
        return;
    }
    /* No reply can go out before the body ends. The rest of a refused one is dropped, and buys no
     * time, so the watchdog ends one that is endless. */
    if (transfer->exchange.status)
        return;
    buf_add(&transfer->arrived, bytes);
    watch_credit(transfer->watch, bytes.len);
    if (transfer->arrived.len >= BODY_SLICE) {
        cut_slice(transfer, false);
        hand_off(transfer);
    }
}

bool transfer_on_end(Transfer *transfer)
{
    if (transfer->is_with_worker)
        return true;
    if (!transfer->exchange.status && !transfer->exchange.finish_with_database) {
        cut_slice(transfer, true);
        bool is_quick = transfer->exchange.route->lane == LANE_INLINE && !transfer->slot &&
                        !body_may_grow(&transfer->body, buf_str(&transfer->slice));
        if (is_quick)
            work_on_slice(transfer);
        else if (hand_off(transfer))
            return true;
    }
    if (!transfer->exchange.status && move_to_database_lane(transfer))
        return true;
    return send_reply(transfer);
}

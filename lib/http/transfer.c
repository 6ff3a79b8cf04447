#include "http/transfer.h"

#include "base/log.h"
#include "base/map.h"
#include "base/numeral.h"
#include "http/limits.h"
#include "http/memory.h"
#include "http/problem.h"
#include "http/work.h"

#include <microhttpd.h>

#define MAX_REQUEST_ID 64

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
    return arena_str(&exchange->arena, str_from(hash_text(id).text)).ptr;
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
    if (exchange->status)
        report(transfer);
    body_close(&transfer->body);
    work_leave_slot(transfer);
    memory_hold(exchange, 0);
    transfer->dispatcher->in_flight--;

    if (transfer->is_handed_off)
        inbox_free(&transfer->inbox);
    params_free(&exchange->params);
    buf_free(&exchange->content);
    vec_free(&exchange->headers);
    arena_free(&exchange->arena);
    buf_free(&transfer->start);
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
    params_free(&exchange->params); /* they may hold a whole paste, and the client may be slow */
    watch_active(transfer->watch);
    return queued == MHD_YES;
}

static enum MHD_Result add_query_value(void *params, enum MHD_ValueKind kind, const char *name,
                                       size_t name_len, const char *value, size_t value_len)
{
    (void)kind;
    params_set(params, (Str){name, name_len}, (Str){value, value_len});
    return MHD_YES;
}

static SlotType upload_slot(const Transfer *transfer)
{
    uint64_t size = transfer->announced_size;
    return size && size < LONG_UPLOAD ? SLOT_UPLOAD : SLOT_LONG_UPLOAD;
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
        uint64_t size = transfer->announced_size;
        bool is_large = size ? size >= BODY_SLICE : request_header(exchange, "Expect").len > 0;
        if (!exchange->status && transfer->body.streams && is_large)
            work_admit(transfer, upload_slot(transfer));
    }
}

bool transfer_on_headers(Transfer *transfer, const char *method, Str path, const char *version)
{
    Exchange *exchange = &transfer->exchange;
    transfer->takes_interim_replies = strcmp(version, MHD_HTTP_VERSION_1_1) == 0;
    exchange->method = arena_str(&exchange->arena, str_take(str_from(method), 16)).ptr;
    exchange->route =
        route_find(transfer->dispatcher->config.routes, method, path, exchange->path_arguments);
    transfer->announced_size = body_announced_size(exchange);
    admit(transfer);

    /* Replying now spares the client its upload, and costs it the connection. */
    if (!exchange->status ||
        (!transfer->announced_size && !request_header(exchange, "Transfer-Encoding").len))
        return true;
    watch_linger(transfer->watch);
    return send_reply(transfer);
}

void transfer_on_piece(Transfer *transfer, Str bytes)
{
    if (transfer->is_handed_off) {
        inbox_put(&transfer->inbox, bytes);
        return;
    }
    if (transfer->exchange.status) /* dropped, as the inbox does it */
        return;
    watch_credit(transfer->watch, bytes.len);
    if (transfer->body.streams)
        buf_add(&transfer->start, bytes);
    else
        body_hold(&transfer->exchange, bytes);
    if (transfer->start.len >= BODY_SLICE)
        work_hand_off(transfer, upload_slot(transfer));
    if (!transfer->is_handed_off && transfer->exchange.status) {
        body_close(&transfer->body);
        buf_free(&transfer->start);
    }
}

static bool is_quick(const Transfer *transfer)
{
    const Exchange *exchange = &transfer->exchange;
    Str wire = buf_str(transfer->body.streams ? &transfer->start : &exchange->body);
    return exchange->route->lane == LANE_INLINE && wire.len < BODY_SLICE &&
           !body_may_grow(&transfer->body, wire);
}

bool transfer_on_end(Transfer *transfer)
{
    const Exchange *exchange = &transfer->exchange;
    if (transfer->is_handed_off)
        return !inbox_complete(&transfer->inbox) || send_reply(transfer);
    if (exchange->status)
        return send_reply(transfer);
    work_leave_slot(transfer); /* it asked leave for an upload, and sent little */
    if (is_quick(transfer))
        work_answer(transfer);
    if (!exchange->status)
        work_hand_off(transfer, exchange->finish_with_database           ? SLOT_FINISHING
                                : exchange->route->lane == LANE_DATABASE ? SLOT_DATABASE
                                                                         : SLOT_BULK);
    return transfer->is_handed_off || send_reply(transfer);
}

void transfer_on_closed(Transfer *transfer)
{
    Watch *watch = transfer->watch;
    if (!transfer->is_handed_off || inbox_abandon(&transfer->inbox))
        transfer_free(transfer);
    watch_idle(watch);
}

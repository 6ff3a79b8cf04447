#include "http/work.h"

#include "http/limits.h"
#include "http/memory.h"
#include "http/problem.h"

#include <assert.h>

#define PARSING_FACTOR 5 /* copies of a JSON body: decoded, repaired twice, lexed, parsed */

static bool is_upload(SlotType type)
{
    return type == SLOT_UPLOAD || type == SLOT_LONG_UPLOAD;
}

static bool is_for_database(SlotType type)
{
    return type == SLOT_DATABASE || type == SLOT_FINISHING;
}

bool request_may_go_on(Exchange *exchange)
{
    Transfer *transfer = (Transfer *)exchange;
    if (exchange->status || !task_turn_is_over(&transfer->task))
        return !exchange->status;
    if (!memory_reserve(0)) {
        refuse_for_memory(exchange);
        return false;
    }
    task_give_way(&transfer->task);
    if (!inbox_has_client(&transfer->inbox, transfer->takes_interim_replies))
        refuse_for_hang_up(exchange);
    return !exchange->status;
}

static void read_body(Transfer *transfer)
{
    if (is_upload(transfer->slot)) {
        body_read(&transfer->body, &transfer->inbox.stream);
    } else if (transfer->body.streams) {
        ByteStream wire = stream_of(buf_str(&transfer->start));
        body_read(&transfer->body, &wire);
        buf_free(&transfer->start);
    } else {
        body_inflate_held(&transfer->body);
    }
}

static void handle(Exchange *exchange)
{
    size_t for_parsing = exchange->body.len > BODY_SLICE ? PARSING_FACTOR * exchange->body.len : 0;
    if (for_parsing && !memory_reserve(for_parsing)) {
        refuse_for_memory(exchange);
        return;
    }
    exchange->route->handle(exchange);
    if (for_parsing)
        memory_unreserve(for_parsing);
}

/* From here on the request costs only its reply, for as long as the client takes to read it. */
static void hold_reply(Transfer *transfer)
{
    Exchange *exchange = &transfer->exchange;
    body_close(&transfer->body);
    if (memory_hold(exchange, exchange->content.len + exchange->arena.allocated) ||
        exchange->status >= 400)
        return;
    exchange->status = 0;
    exchange->headers.count = 0;
    refuse_for_memory(exchange);
}

void work_answer(Transfer *transfer)
{
    Exchange *exchange = &transfer->exchange;
    double waited = is_for_database(transfer->slot) ? steady_seconds() - transfer->queued_at : 0;
    if (exchange->finish_with_database) {
        exchange->finish_with_database(exchange, waited <= MAX_FINISHING_WAIT_SECONDS);
    } else if (waited > MAX_DATABASE_WAIT_SECONDS) {
        refuse(
            exchange, PROBLEM_OVERLOADED,
            "The database is answering too slowly for the requests that wait. Try again shortly.");
    } else {
        read_body(transfer);
        if (!exchange->status)
            handle(exchange);
    }
    assert(exchange->status || exchange->finish_with_database);
    if (exchange->status)
        hold_reply(transfer);
    work_leave_slot(transfer);
}

static bool take_slot(Transfer *transfer, SlotType type)
{
    static const size_t most[SLOT_COUNT] = {
        [SLOT_UPLOAD] = MAX_UPLOADS,     [SLOT_LONG_UPLOAD] = MAX_LONG_UPLOADS,
        [SLOT_BULK] = MAX_BULK_REQUESTS, [SLOT_DATABASE] = MAX_DATABASE_REQUESTS,
        [SLOT_FINISHING] = SIZE_MAX,
    };
    if (transfer->slot)
        return true;
    if (is_upload(type) && !memory_has_room())
        return false;
    transfer->slot = type;
    memory_begin_work();
    if (transfer->dispatcher->slots_taken[type]++ >= most[type])
        work_leave_slot(transfer);
    return transfer->slot;
}

void work_leave_slot(Transfer *transfer)
{
    if (!transfer->slot)
        return;
    transfer->dispatcher->slots_taken[transfer->slot]--;
    transfer->slot = SLOT_NONE;
    memory_end_work();
}

static void turn_away(Transfer *transfer)
{
    Exchange *exchange = &transfer->exchange;
    if (exchange->finish_with_database)
        exchange->finish_with_database(exchange, false);
    else if (transfer->dispatcher->is_draining)
        refuse(exchange, PROBLEM_NOT_READY, "The service is shutting down. Try again.");
    else
        refuse(exchange, PROBLEM_OVERLOADED,
               "Too many large or slow requests are under way. Try again shortly.");
    hold_reply(transfer);
}

void work_admit(Transfer *transfer, SlotType type)
{
    if (!take_slot(transfer, type))
        turn_away(transfer);
}

static void answer_on_worker(Task *task);

/* True if a worker now has the request; otherwise it has a reply. */
static bool queue(Transfer *transfer, SlotType type)
{
    Lane lane = is_for_database(type) ? LANE_DATABASE : LANE_BULK;
    transfer->queued_at = steady_seconds();
    Task current = transfer->task; /* this thread may be running it, and goes on if need be */
    transfer->task = (Task){answer_on_worker, type == SLOT_LONG_UPLOAD && transfer->announced_size};
    if (take_slot(transfer, type) &&
        workers_submit(transfer->dispatcher->lanes[lane], &transfer->task))
        return true;
    transfer->task = current;
    turn_away(transfer);
    return false;
}

static void answer_on_worker(Task *task)
{
    Transfer *transfer = (Transfer *)((char *)task - offsetof(Transfer, task));
    work_answer(transfer);
    if (!transfer->exchange.status && queue(transfer, SLOT_FINISHING))
        return;
    if (!inbox_finish(&transfer->inbox))
        transfer_free(transfer);
}

void work_hand_off(Transfer *transfer, SlotType type)
{
    Inbox *inbox = &transfer->inbox;
    inbox_init(inbox, transfer->exchange.connection, transfer->watch, &transfer->task);
    transfer->is_handed_off = true;
    if (is_upload(type)) {
        inbox_put(inbox, buf_str(&transfer->start));
        buf_free(&transfer->start);
    } else {
        inbox_complete(inbox);
    }
    if (!queue(transfer, type))
        inbox_finish(inbox);
}

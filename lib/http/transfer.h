/* One request's way through the server, as libmicrohttpd reports it: the headers, each piece of the
 * body, the end of the body, and the end of everything. Private to this layer. */
#pragma once

#include "http/body.h"
#include "http/inbox.h"
#include "http/server.h"

#include <stdatomic.h>

/* A request takes a slot before it goes to a worker and keeps it to the end, so the workers' tasks
 * are bounded, and an upload that was let in is not turned away half way for lack of one. */
typedef enum {
    SLOT_NONE,
    SLOT_UPLOAD,
    SLOT_LONG_UPLOAD, /* or one of unknown length */
    SLOT_BULK,
    SLOT_DATABASE,
    SLOT_FINISHING, /* it has been read, and its handler has asked for the database */
    SLOT_COUNT,
} SlotType;

/* What all requests share. */
typedef struct {
    HttpConfig config;
    Workers *lanes[LANE_COUNT]; /* none for LANE_INLINE */
    atomic_size_t slots_taken[SLOT_COUNT];
    uint64_t id_seed;
    atomic_uint_fast64_t requests_begun;
    atomic_size_t in_flight;
    atomic_bool is_draining;
} Dispatcher;

/* A request belongs to its network thread until it is handed to a worker: an upload after its first
 * slice, and any other once it has all come. From then until the worker has finished, the network
 * thread touches only the inbox. */
typedef struct {
    Exchange exchange; /* first, so that an exchange is its transfer */
    Dispatcher *dispatcher;
    Watch *watch;
    double began_at, queued_at;
    bool takes_interim_replies;
    uint64_t announced_size;

    Body body;
    Buf start; /* of a body that streams; one that does not is held in the exchange */
    SlotType slot;
    bool is_handed_off;
    Task task;
    Inbox inbox;
} Transfer;

Transfer *transfer_new(Dispatcher *dispatcher, struct MHD_Connection *connection, Watch *watch);
void transfer_free(Transfer *transfer);

/* The two that return false want the connection closed. */
bool transfer_on_headers(Transfer *transfer, const char *method, Str path, const char *version);
void transfer_on_piece(Transfer *transfer, Str bytes);
bool transfer_on_end(Transfer *transfer);    /* called again when a worker has finished with it */
void transfer_on_closed(Transfer *transfer); /* frees it, or has its worker do so */

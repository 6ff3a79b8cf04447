/* One request's way through the server, as libmicrohttpd reports it: the headers, each piece of the
 * body, the end of the body, and the end of everything. Private to this layer. */
#pragma once

#include "http/server.h"
#include "http/watchdog.h"
#include "http/workers.h"

#include <stdatomic.h>

/* A request takes a slot before it goes to a worker and keeps it to the end, so the workers' jobs
 * are bounded, and an upload that was let in is not turned away half way for lack of one. */
typedef enum { SLOT_NONE, SLOT_UPLOAD, SLOT_BULK, SLOT_DATABASE, SLOT_COUNT } SlotType;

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

typedef struct Transfer Transfer;

Transfer *transfer_new(Dispatcher *dispatcher, struct MHD_Connection *connection, Watch *watch);

/* The two that return false want the connection closed. */
bool transfer_on_headers(Transfer *transfer, const char *method, Str path, const char *version);
void transfer_on_piece(Transfer *transfer, Str bytes);
bool transfer_on_end(Transfer *transfer);    /* called again when a worker has finished with it */
void transfer_on_closed(Transfer *transfer); /* frees it, or has its worker do so */

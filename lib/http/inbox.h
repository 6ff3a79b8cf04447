/* A request's bytes on their way from its network thread to the worker that reads them. Private to
 * this layer.
 *
 * While the inbox is full, and from the body's end until the reply is ready, the connection is
 * suspended: a fast sender then waits in the kernel rather than in our memory. At any other time
 * libmicrohttpd may close the connection, so a worker touches it only through here until the stream
 * has ended. */
#pragma once

#include "base/byte_stream.h"
#include "http/watchdog.h"
#include "http/workers.h"

typedef struct {
    ByteStream stream; /* the worker's end; it fails if the client has gone */
    struct MHD_Connection *connection;
    Watch *watch;
    Task *task;
    Buf taken;
    size_t turns_on_taken;
    double probe_at;

    pthread_mutex_t lock; /* over what follows, and suspending */
    pthread_cond_t has_news;
    Buf arrived;
    size_t capacity;
    bool is_suspended;
    bool is_complete;  /* the body has ended */
    bool is_abandoned; /* the connection is closed */
    bool is_finished;  /* the worker wants no more */
} Inbox;

void inbox_init(Inbox *inbox, struct MHD_Connection *connection, Watch *watch, Task *task);
void inbox_free(Inbox *inbox);

/* For the network thread. */

void inbox_put(Inbox *inbox, Str bytes);

/* The body has ended. True if the worker has finished, and otherwise the connection is suspended
 * until it has. */
bool inbox_complete(Inbox *inbox);

/* The connection is closing. True if the worker has finished, and otherwise it is left to free the
 * request. */
bool inbox_abandon(Inbox *inbox);

/* For the worker. */

/* At the end of each turn: is anybody still waiting for the reply? `may_probe` allows an interim
 * reply to a client that has stopped sending, which alone tells whether it is still reading. */
bool inbox_has_client(Inbox *inbox, bool may_probe);

/* Hands the request back. False if it was abandoned, and so is the worker's to free. */
bool inbox_finish(Inbox *inbox);

/* The HTTP server: a thread per core for the network, and workers for whatever might hold one up.
 */
#pragma once

#include "http/access.h"

typedef struct {
    int socket; /* listening; the server takes it over */
    Routes routes;
    void *service;
    Access access;

    size_t threads;
    size_t database_threads;
    size_t max_connections;
    uint64_t max_body, request_memory;
    double timeout_seconds; /* for a request's headers, for a stalled body, and for idleness */

    /* Called from any thread once a reply is out. */
    void (*on_replied)(const Exchange *exchange, double seconds);
} HttpConfig;

typedef struct HttpServer HttpServer;

HttpServer *http_start(const HttpConfig *config, Error *error);

/* Accepts no more connections, gives the requests in flight up to `grace_seconds`, and frees the
 * server. */
void http_stop(HttpServer *server, double grace_seconds);

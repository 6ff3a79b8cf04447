/* The rows of a route table, and finding a request's row. */
#pragma once

#include "base/byte_stream.h"
#include "http/exchange.h"

/* Which threads run a handler. Each lane has its own, so a stalled one starves no other. */
typedef enum {
    LANE_INLINE, /* the network thread: microseconds, and never a wait. A long body moves to bulk */
    LANE_BULK,   /* milliseconds of computing */
    LANE_DATABASE, /* may wait for PostgreSQL */
    LANE_COUNT,
} Lane;

/* Reads a body as it arrives, instead of having it held. Any of these may refuse the request. */
typedef struct {
    /* Sees the headers. False has the body held after all, and `read` is not called. */
    bool (*open)(Exchange *exchange);

    /* Could this short body stand for a great many bytes? Then it is no work for a network thread.
     */
    bool (*may_grow)(const Exchange *exchange, Str body);

    /* Reads as much as it likes. It must not look at the headers: the client may be gone. */
    void (*read)(Exchange *exchange, ByteStream *body);

    void (*close)(Exchange *exchange); /* always, if `open` was called */
} BodyReader;

struct Route {
    const char *method; /* GET also answers HEAD */
    const char *path;   /* "/threads/{source}/{id}" */
    void (*handle)(Exchange *exchange);
    Lane lane;
    bool is_public;     /* needs no key */
    bool edits;         /* needs an editor's key, and no foreign page may call it */
    bool checks_origin; /* of web pages, only those that the operator named may call it */
    bool is_probe;      /* called by a machine every few seconds: logged only when debugging */
    const BodyReader *reader;
};

typedef struct {
    const Route *items;
    size_t count;
} Routes;

/* The route with this method and path. Failing that, another with the path, which route_allows then
 * refuses; or NULL. Fills `arguments`. */
const Route *route_find(Routes routes, const char *method, Str path,
                        Str arguments[static MAX_PATH_ARGUMENTS]);

bool route_allows(const Route *route, const char *method);

/* For the Allow header: the methods of all routes whose pattern is `path`. */
const char *route_methods(Arena *arena, Routes routes, const char *path);

/* One request and its reply: all that a handler sees. A handler replies exactly once, here or
 * through http/problem.h. One thread at a time works on an exchange, though not always the same
 * one. */
#pragma once

#include "base/emit.h"
#include "base/vec.h"
#include "http/params.h"

#define MAX_PATH_ARGUMENTS 2

struct MHD_Connection;
typedef struct Route Route;
typedef struct Exchange Exchange;

typedef struct {
    const char *name, *value;
} Header;

struct Exchange {
    void *service;      /* the server's context for its handlers */
    const Route *route; /* NULL if none matched */
    Arena arena;        /* lasts until the reply is sent, or the client is gone */
    const char *id;     /* for the log, and the X-Request-Id header */
    const char *method;
    Str path_arguments[MAX_PATH_ARGUMENTS]; /* what stood at each {name} of the route's path */
    Params params;

    uint64_t body_limit;
    Buf body;     /* what was held of it: all, unless the route has a reader */
    void *reader; /* the state of the route's reader */

    size_t held; /* for http/memory.h */

    unsigned status; /* 0 until there is a reply */
    Buf content;
    VEC(Header) headers;

    /* A handler that turns out to need the database sets this instead of replying. It is then
     * called on a database worker, and replies. After a long wait for one, `may_wait` is false. */
    void (*finish_with_database)(Exchange *exchange, bool may_wait);

    struct MHD_Connection *connection;
};

/* Empty if the request has none. */
Str request_header(const Exchange *exchange, const char *name);

/* The Content-Type without its parameters. Compare it with str_equal_nocase. */
Str request_media_type(const Exchange *exchange);
bool request_is_multipart(const Exchange *exchange);

/* Does the Accept header ask for `type` by name, and rank it above JSON? */
bool request_prefers(const Exchange *exchange, Str type);

/* Long work calls this every millisecond or so, and may wait here while other requests run. False
 * once the request is refused, as it is when its client has gone: stop then. */
MUST_CHECK bool request_may_go_on(Exchange *exchange);

/* Both strings must last as long as the exchange. */
void reply_header(Exchange *exchange, const char *name, const char *value);

/* Replies with what is now in `exchange->content`. */
void reply(Exchange *exchange, unsigned status, const char *content_type);

/* A 200 with one JSON object. Write its fields, with base/emit.h, into the buffer between the two
 * calls. */
Buf *reply_json_begin(Exchange *exchange);
void reply_json_end(Exchange *exchange);

/* A request's body, from the bytes on the wire to the route: gzip undone, sizes counted. */
#pragma once

#include "base/gunzip.h"
#include "http/route.h"

/* It may be gzipped without saying so, since people send job.log.gz as it is. */
typedef struct {
    ByteStream stream;
    Exchange *exchange;
    bool streams; /* to the route's reader; otherwise it is held */
    bool is_gzip, is_damaged;
    ByteStream *wire;
    Gunzip gunzip;
    uint64_t size;
} Body;

/* Checks the headers, which may be enough to refuse the request. `max_streamed` is the limit for a
 * body that the route streams. */
void body_open(Body *body, Exchange *exchange, uint64_t max_streamed);

/* Frees all that the body and its reader hold. It may be called again. */
void body_close(Body *body);

/* Could these few bytes, which are all that was sent, become a great many? */
bool body_may_grow(const Body *body, Str wire);

/* Gives `wire` to the route's reader, and reads it to its end unless the request is refused. */
void body_read(Body *body, ByteStream *wire);

/* For a body that does not stream, once `exchange->body` holds it as it was sent. May refuse. */
void body_inflate_held(Body *body);

/* The announced length, or 0 if there is none. */
uint64_t body_announced_size(const Exchange *exchange);

/* For a route's reader: adds to `exchange->body`, or refuses when too much is held. */
void body_hold(Exchange *exchange, Str bytes);
void body_release(Exchange *exchange);

/* The held body as JSON: a new reference, or NULL with the reason. ERROR_INVALID is for text that
 * is not JSON, ERROR_FAILED for JSON with too many values. */
json_t *body_parse_json(const Exchange *exchange, Error *error);

/* The same, for a route that takes nothing but an object: refuses whatever is not one. */
json_t *body_require_object(Exchange *exchange);

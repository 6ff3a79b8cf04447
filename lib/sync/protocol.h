/* How one type of source speaks HTTP: what we send it, and how it says "slower" and "no". */
#pragma once

#include "sync/transport.h"

typedef struct {
    double pause_seconds; /* before the next request; 0 for none */
    bool is_refusal;      /* this request must be sent again */
} RateLimit;

typedef struct {
    Str words;       /* the server's own, borrowed from the body */
    bool is_private; /* the source itself says that we may not see this */
    bool needs_login;
} Refusal;

typedef struct {
    const char *product;      /* "Discourse" */
    const char *noun;         /* "forum" */
    double max_pause_seconds; /* a longer pause is kept to as well, but ends the pass */
    HeaderSet (*headers)(Arena *arena, const SourceConfig *config);
    /* `refusals` counts those that this request has met so far. */
    RateLimit (*rate_limit)(const Response *response, int refusals);
    /* `body` is NULL unless an error's body is JSON. */
    Refusal (*refusal)(int status, const json_t *body);
} Protocol;

/* Who may call: bearer keys, and the origins that a browser may call from. */
#pragma once

#include "http/route.h"

typedef struct {
    const char *const *items;
    size_t count;
} AccessList;

typedef struct {
    AccessList keys;        /* with none, reading needs no key */
    AccessList editor_keys; /* for the routes that edit, once there is a key of either sort */
    AccessList origins;     /* "*" stands for any */
    Str public_url;         /* where browsers reach us; may be empty */
} Access;

/* Refuses, and returns false, unless the request has the key that its route needs and, if it edits,
 * comes from no foreign origin. */
MUST_CHECK bool access_check(const Access *access, Exchange *exchange);

/* Did a browser send this for a page that is neither ours nor of a listed origin? CORS keeps such a
 * page from reading a reply, but not from sending a form. */
bool access_is_foreign(const Access *access, const Exchange *exchange);
void access_refuse_foreign(Exchange *exchange);

/* Adds the headers that let a page of a listed origin read the reply. */
void access_add_cors(const Access *access, Exchange *exchange);

/* Replies to OPTIONS, which is how a browser asks before it calls. */
void access_answer_preflight(Exchange *exchange, const char *methods);

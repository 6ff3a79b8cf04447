/* Who may call: bearer keys, and the origins that a browser may call from. */
#pragma once

#include "http/route.h"

typedef struct {
    const char *const *keys; /* with none, no key is needed */
    size_t key_count;
    const char *const *origins; /* "*" stands for any */
    size_t origin_count;
} Access;

/* Refuses, and returns false, unless the request needs no key or has one. */
MUST_CHECK bool access_check_key(const Access *access, Exchange *exchange);

/* Adds the headers that let a page of a listed origin read the reply. */
void access_add_cors(const Access *access, Exchange *exchange);

/* Replies to OPTIONS, which is how a browser asks before it calls. */
void access_answer_preflight(Exchange *exchange, const char *methods);

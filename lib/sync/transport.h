/* All of libcurl that we use: one kept connection to a forum, and one bounded GET at a time. It
 * follows no redirect and repeats nothing; that is the client's business. */
#pragma once

#include "sync/sync.h"

#define AGENT_NAME "precedent"

/* A URL in pieces, each in one spelling. Both are empty unless it is a valid http or https URL. */
typedef struct {
    Str site;   /* https://host:443 */
    Str target; /* /path?query */
} Address;

Address address_of(Arena *arena, const char *url);

/* Readies libcurl. Call once before starting threads. */
void transport_init(void);

typedef struct Transport Transport;

/* Connects on first use. */
Transport *transport_new(const SourceConfig *config, const SyncOptions *options);
void transport_free(Transport *transport);

typedef enum {
    FETCH_DONE, /* with whatever status */
    FETCH_BROKEN,
    FETCH_TIMED_OUT,
    FETCH_HOPELESS, /* the same would happen again: a reply too large, a certificate refused */
    FETCH_STOPPED,
} FetchResult;

/* Valid until the connection's next request. */
typedef struct {
    int status;
    Str body;
    const char *location; /* a redirect's whole URL, or NULL */
    double retry_after;   /* seconds; 0 if absent, negative if it asks for no wait */
} Response;

/* Fills `response` when done, and otherwise `error`. */
MUST_CHECK FetchResult transport_get(Transport *transport, const char *url, bool sends_key,
                                     Response *response, Error *error);

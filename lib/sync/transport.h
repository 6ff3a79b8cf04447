/* All of libcurl that we use: one kept connection to a source, and one bounded GET at a time. It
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

/* The address that a Link header (RFC 8288) calls the next page; empty if none. */
Str link_header_next(Str header);

/* Readies libcurl. Call once before starting threads. */
void transport_init(void);

typedef struct Transport Transport;

/* What each request carries besides the User-Agent. One with a NULL value is left out. */
typedef struct {
    struct {
        const char *name, *value;
        bool is_secret;
    } items[3];
} HeaderSet;

/* Connects on first use. */
Transport *transport_new(const SourceConfig *config, const SyncOptions *options, HeaderSet headers);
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
    const Transport *transport;
} Response;

/* Empty if there is none. It lasts until the next call. */
Str response_header(const Response *response, const char *name);

/* The server's time, or ours if it does not say. */
Instant response_date(const Response *response);

/* Fills `response` when done, and otherwise `error`. */
MUST_CHECK FetchResult transport_get(Transport *transport, const char *url, bool sends_key,
                                     Response *response, Error *error);

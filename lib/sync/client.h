/* A polite reader of one forum. It obeys robots.txt, keeps to the host's pace, waits out a 429,
 * tries again after a failure, and follows redirects only within the forum. */
#pragma once

#include "sync/pacer.h"
#include "sync/sync.h"

typedef struct Client Client;

/* All three must outlive the client. */
Client *client_new(const SourceConfig *config, const SyncOptions *options, Pacer *pacer);
void client_free(Client *client);

/* Reads robots.txt afresh. Fails if the host cannot say whether it has one. */
MUST_CHECK bool client_read_robots(Client *client, Error *error);

/* Does robots.txt let us ask for this path under the forum's URL? */
bool client_may_get(const Client *client, const char *path);

typedef enum {
    REPLY_OK,
    /* The forum has answered, and the answer is no. */
    REPLY_MISSING,    /* 404 or 410 */
    REPLY_PRIVATE,    /* a 403 in Discourse's JSON */
    REPLY_REFUSED,    /* any other 4xx, such as a block on crawlers or the cap on paging */
    REPLY_ELSEWHERE,  /* a redirect that leaves the forum, or never ends */
    REPLY_DISALLOWED, /* by robots.txt; nothing was sent */
    /* We have no answer, though we tried again. */
    REPLY_GARBLED, /* a 200 that is not the JSON asked for */
    REPLY_FAILED,
    REPLY_HALTED, /* by the stop, or by a rate limit too long to wait out: ask nothing more */
} ReplyKind;

static inline bool reply_is_a_no(ReplyKind kind)
{
    return kind != REPLY_OK && kind < REPLY_GARBLED;
}

typedef struct {
    const char *path; /* under the forum's URL, with its query */
    /* For JSON: the reply must be an object, and have an array at these keys, if any. */
    bool is_json;
    const char *outer_key, *inner_key;
    double patience_seconds; /* to go on trying for, beyond the usual few attempts */
} Request;

typedef struct {
    ReplyKind kind;
    int status;   /* 0 if there was none */
    Str body;     /* valid until the client's next request */
    json_t *json; /* the caller's to release; NULL unless JSON was asked for and came */
} Reply;

/* Fills `error` unless the kind is REPLY_OK. */
MUST_CHECK Reply client_get(Client *client, const Request *request, Error *error);

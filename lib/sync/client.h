/* A polite reader of one source. It obeys robots.txt, keeps to the host's pace, waits out rate
 * limits, tries again after a failure, and follows redirects only within the source's API. */
#pragma once

#include "sync/pacer.h"
#include "sync/protocol.h"

typedef struct Client Client;

/* Is told of each pause that a rate limit asks for, before it is waited out. */
typedef struct {
    void (*on_pause)(void *context, double seconds);
    void *context;
} PauseListener;

/* What the pointers lead to must outlive the client. */
Client *client_new(const Protocol *protocol, const SourceConfig *config, const SyncOptions *options,
                   Pacer *pacer, PauseListener listener);
void client_free(Client *client);

/* Reads robots.txt afresh. Fails if the host cannot say whether it has one. */
MUST_CHECK bool client_read_robots(Client *client, Error *error);

/* Does robots.txt let us ask for this path under the API's URL? */
bool client_may_get(const Client *client, const char *path);

typedef enum {
    REPLY_OK,
    /* The source has answered, and the answer is no. */
    REPLY_MISSING,    /* 404 or 410 */
    REPLY_PRIVATE,    /* the source itself says that we may not see it */
    REPLY_REFUSED,    /* any other 4xx, such as a block on crawlers or the cap on paging */
    REPLY_ELSEWHERE,  /* a redirect that we do not follow, or that never ends */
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

typedef enum { EXPECT_TEXT, EXPECT_OBJECT, EXPECT_LIST } Expectation;

/* What a permanent redirect means for a request. */
typedef enum {
    MOVE_IS_FOLLOWED,
    MOVE_IS_THE_ANSWER,    /* REPLY_ELSEWHERE */
    MOVE_MAY_BE_PERMALINK, /* the same, if it leads to a page that is not what we asked for */
} MoveRule;

typedef struct {
    const char *path; /* under the API's URL, with its query */
    Expectation expects;
    const char *outer_key, *inner_key; /* if set, an object must have an array at these keys */
    MoveRule move_rule;
    double patience_seconds; /* to go on trying for, beyond the usual few attempts */
} Request;

/* Its text is valid until the client's next request. */
typedef struct {
    ReplyKind kind;
    int status; /* 0 if there was none */
    Str body;
    json_t *json;  /* the caller's to release; NULL unless JSON was asked for and came */
    Str path;      /* that answered, after any redirects */
    Str next_path; /* of a list's next page; empty on its last */
} Reply;

/* Fills `error` unless the kind is REPLY_OK. */
MUST_CHECK Reply client_get(Client *client, const Request *request, Error *error);

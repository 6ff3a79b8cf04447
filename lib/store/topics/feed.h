/* Follows the store: tells a sink of every thread once, and from then on of every change.
 *
 * The feed remembers the number and the random token of the last change that it has read. If the
 * store still holds that change, those after it are all that has happened since, whatever outages
 * came between. If not, a backup was restored or the feed fell too far behind, and it starts over.
 * One thread at a time. */
#pragma once

#include "store/topics/sources.h"

typedef struct FeedSink {
    void (*clear)(void *context); /* on starting over, and whenever it had no source before */
    void (*put)(void *context, const Thread *thread); /* valid during the call */
    void (*remove)(void *context, Str source, int64_t id);
    void *context;
    /* For topics with no stored thread of this analyser version: derives and puts theirs. */
    bool (*derive)(Db *db, const Source *source, const int64_t *ids, size_t count,
                   const struct FeedSink *sink, Stop stop, Error *error);
} FeedSink;

typedef struct {
    bool has_changed; /* the sink was told something */
    bool has_sources;
    bool is_complete; /* no source is in its first crawl */
} FeedNews;

typedef struct Feed Feed;

/* `stop` ends a load or a wait early. */
Feed *feed_new(Store *store, FeedSink sink, Stop stop);
void feed_free(Feed *feed);

/* Brings the sink up to date, connecting if need be. After a failure, what the sink has been told
 * is fit to show only once a later call succeeds. */
MUST_CHECK bool feed_catch_up(Feed *feed, FeedNews *news, Error *error);

/* After a catch-up that succeeded: does the housekeeping that is due, then sleeps until there may
 * be news, but no longer than `seconds`. */
void feed_wait(Feed *feed, double seconds);

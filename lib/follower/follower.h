/* Follows the store's changes into the index, from a thread of its own. It is the index's
 * one writer. While the store has no source at all, the index holds the example threads. */
#pragma once

#include "search/index/index.h"
#include "store/store.h"

typedef struct Follower Follower;

typedef struct {
    bool is_ready;      /* the first load is done; stays true while the database is away */
    bool has_examples;  /* and nothing else */
    bool is_complete;   /* no source is in its first crawl */
    bool is_connected;  /* to the database */
    double lag_seconds; /* since the index was last known to be current */
} FollowerStatus;

/* Returns at once; the first load goes on in the background. */
Follower *follower_start(Store *store, Index *index);
void follower_stop(Follower *follower); /* and frees it; NULL is fine */

/* Never waits; cheap enough for every request. */
FollowerStatus follower_status(Follower *follower);

/* One load and no thread, for a command that answers once. */
MUST_CHECK bool follower_load_once(Store *store, Index *index, FollowerStatus *status,
                                   Error *error);

/* The example threads, for a command that has no store. */
FollowerStatus follower_load_examples(Index *index);

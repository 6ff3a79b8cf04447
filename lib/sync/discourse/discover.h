/* The ways of finding topics. Each queues what is new or changed, and fetches a little as it goes,
 * so that a long listing does not keep the first answers waiting. */
#pragma once

#include "sync/discourse/forum.h"

/* Does the URL list topics? If not, `error` says what that means and what to do. */
MUST_CHECK bool discover_is_forum(Crawler *crawler, Error *error);

/* Reads the most recently bumped topics. It fails as discover_is_forum does. */
MUST_CHECK bool discover_recent(Crawler *crawler, int64_t max_pages, Poll *poll, Error *error);

typedef enum {
    WALK_NEWEST_FIRST,
    WALK_OLDEST_FIRST,
    WALK_SOLVED, /* newest first */
} WalkOrder;

/* Reads a category's list, or with NULL the forum's, until it ends or reaches the topic `until_id`.
 * A walk goes on from where this sweep last left it, and one that is over is not repeated. */
MUST_CHECK bool discover_by_walk(Crawler *crawler, const Category *category, WalkOrder order,
                                 int64_t until_id, Walk *walk, Error *error);

/* Reads the sitemap, if there is one. If it `stands_in` for the lists, then what it names counts as
 * listed; as a rule it does not, since it may be a day old. */
MUST_CHECK bool discover_by_sitemap(Crawler *crawler, bool stands_in, bool *is_whole, Error *error);

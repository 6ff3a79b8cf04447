/* Derived threads are a cache, with rows for each analyser version in use. A version finds its row
 * missing after an upgrade, and when another version has written the topic since. */
#pragma once

#include "store/topics/feed.h"

/* Derives the threads of those topics that still exist from their stored posts, on all cores, and
 * stores them for the next start. A FeedSink's `derive`. */
MUST_CHECK bool rederive(Db *db, const Source *source, const int64_t *ids, size_t count,
                         const FeedSink *sink, Stop stop, Error *error);

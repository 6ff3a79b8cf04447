/* One page of a topic list, read leniently. No I/O. */
#pragma once

#include "store/crawl/queue.h"

typedef struct {
    ListedTopic *topics; /* in the page's order, without repeats, messages or unlisted topics */
    size_t count;
    bool promises_more; /* the forum says that another page follows */
    bool is_full;       /* by the size that the forum states */
    bool may_have_more; /* either of those, or the forum states no size */
    uint64_t signature; /* the same for the same topics, in whatever order */
    /* Of the topics that are not pinned, which stand out of order: */
    Instant newest_bump, oldest_bump;
    bool ascends; /* the first is older than the last */
} TopicList;

TopicList topic_list_from_json(Arena *arena, const json_t *reply);

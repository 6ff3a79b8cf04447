/* What a crawler remembers of a forum, and the forum's lists of topics. */
#pragma once

#include "sync/discourse/categories.h"
#include "sync/discourse/topic_list.h"
#include "sync/driver.h"

#define LATEST_PATH "/latest.json?order=activity"

typedef struct {
    Categories categories;
    char *home_list;     /* a list known to show topics; NULL for LATEST_PATH */
    bool saw_many_pages; /* in this pass */
} ForumMemory;

static inline ForumMemory *forum_of(const Crawler *crawler)
{
    return crawler->memory;
}

/* Gets one page of a list, whose `path` has a query. `listing` is empty unless that succeeds. */
MUST_CHECK Reply forum_get_listing(Crawler *crawler, Arena *arena, const char *path, int64_t page,
                                   TopicList *listing, Error *error);

#include "sync/discourse/forum.h"

#define PAGE_SIZE 100 /* the most that Discourse gives; older releases give 30 whatever we ask */

Reply forum_get_listing(Crawler *crawler, Arena *arena, const char *path, int64_t page,
                        TopicList *listing, Error *error)
{
    Str paged = arena_printf(arena, "%s&per_page=%d&page=%jd", path, PAGE_SIZE, (intmax_t)page);
    Reply reply = crawler_get_list(
        crawler, (Request){paged.ptr, EXPECT_OBJECT, "topic_list", "topics"}, error);
    *listing = topic_list_from_json(arena, reply.json);
    json_decref(reply.json);
    return (Reply){reply.kind, reply.status};
}

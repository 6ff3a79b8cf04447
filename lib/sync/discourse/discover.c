/* A forum may ignore any parameter that we send, so each walk checks that it is getting what it
 * asked for, and ends when it is not. */
#include "sync/discourse/discover.h"

#include "base/map.h"
#include "sync/discourse/sitemap.h"
#include "sync/drain.h"

#define WATERMARK_MARGIN_MS (10 * MS_PER_MINUTE) /* for caches, and for commits out of order */
#define MAX_PAGES 50000                          /* 1.5 million topics, even at 30 a page */

#define TOPICS_BETWEEN_PAGES 4

static bool queue_wanted(Crawler *crawler, const TopicList *listing, Error *error)
{
    VEC(ListedTopic) wanted = {0};
    for (size_t i = 0; i < listing->count; i++)
        if (categories_choose(&forum_of(crawler)->categories, crawler->config,
                              listing->topics[i].category_id) != CATEGORY_UNWANTED)
            vec_push(&wanted, listing->topics[i]);
    bool ok = queue_listed(crawler->crawl, crawler->state.sweep, wanted.items, wanted.count, error);
    vec_free(&wanted);
    return ok;
}

static bool explain_no_listing(const Crawler *crawler, Reply reply, Error *error)
{
    bool has_worked = crawler->state.sweep > 0;
    const char *advice = NULL;
    if (reply.kind == REPLY_MISSING || reply.kind == REPLY_GARBLED)
        advice = has_worked ? "the forum has stopped listing its topics"
                            : "this is not a Discourse forum, or the URL lacks its subfolder";
    else if (reply.kind == REPLY_ELSEWHERE)
        advice = "the forum is not at this URL, or needs a login";
    else if (reply.kind == REPLY_PRIVATE || reply.status == 401)
        advice = crawler->config->api_key
                     ? "the forum refuses the API key; check it, and api_username"
                     : "the forum needs a login; give it an API key with --sources";
    else if (reply.kind == REPLY_REFUSED)
        advice = "the forum refuses us; ask its administrators for access";
    if (advice)
        error_add_context(error, "%s", advice);
    return false;
}

bool discover_is_forum(Crawler *crawler, Error *error)
{
    Arena arena = {0};
    TopicList listing;
    Reply reply = forum_get_listing(crawler, &arena, LATEST_PATH, 0, &listing, error);
    arena_free(&arena);
    return reply.kind == REPLY_OK || explain_no_listing(crawler, reply, error);
}

bool discover_recent(Crawler *crawler, int64_t max_pages, Poll *poll, Error *error)
{
    for (int64_t page = 0; page < max_pages && !poll->is_caught_up; page++) {
        Arena arena = {0};
        TopicList listing;
        Reply reply = forum_get_listing(crawler, &arena, LATEST_PATH, page, &listing, error);
        bool ok = queue_wanted(crawler, &listing, error);
        arena_free(&arena);
        if (!ok)
            return false;
        if (reply.kind != REPLY_OK)
            return page ? reply_is_a_no(reply.kind) : explain_no_listing(crawler, reply, error);
        if (!page && !listing.count)
            return true; /* only a sweep can tell what that means */
        poll->newest_change = MAX(poll->newest_change, listing.newest_bump);
        poll->is_caught_up = !listing.may_have_more ||
                             (listing.oldest_bump &&
                              listing.oldest_bump < crawler->state.watermark - WATERMARK_MARGIN_MS);
    }
    return true;
}

typedef struct {
    Str path;
    WalkOrder order;
    int64_t until_id;
    bool may_be_missing;
    Walk *walk;
    int64_t page;
    Map pages_seen;               /* by signature */
    bool more_promised, was_full; /* of the page before */
} Walker;

/* A category's own address serves its default view, which may be "top": only some of its topics. */
static Str list_path(const Crawler *crawler, Arena *arena, const Category *category,
                     WalkOrder order)
{
    static const char *const queries[] = {
        [WALK_NEWEST_FIRST] = "order=created",
        [WALK_OLDEST_FIRST] = "order=created&ascending=true",
        [WALK_SOLVED] = "order=created&solved=yes",
    };
    if (!category)
        return arena_printf(arena, "/latest.json?%s", queries[order]);
    return arena_printf(arena, "%s/l/latest.json?%s",
                        category_path(arena, &forum_of(crawler)->categories, category).ptr,
                        queries[order]);
}

static WalkOutcome outcome_after(Walker *walker, const TopicList *listing)
{
    if (map_get(&walker->pages_seen, listing->signature) != MAP_ABSENT) /* it ignores `page` */
        return walker->more_promised || walker->was_full ? WALK_CUT_SHORT : WALK_WHOLE;
    map_put(&walker->pages_seen, listing->signature, 0);
    if (walker->order == WALK_OLDEST_FIRST && !walker->page && !listing->ascends &&
        listing->may_have_more)
        return WALK_CUT_SHORT; /* it ignores `ascending` */
    for (size_t i = 0; i < listing->count; i++) {
        if (walker->order == WALK_SOLVED && !listing->topics[i].is_resolved)
            return WALK_CUT_SHORT; /* it ignores `solved` */
        if (listing->topics[i].id == walker->until_id)
            return WALK_WHOLE;
    }
    if (!listing->may_have_more)
        return WALK_WHOLE;
    return walker->page < MAX_PAGES ? WALK_UNDER_WAY : WALK_CUT_SHORT;
}

static bool read_page(Crawler *crawler, Arena *arena, Walker *walker, Error *error)
{
    Walk *walk = walker->walk;
    TopicList listing;
    Reply reply =
        forum_get_listing(crawler, arena, walker->path.ptr, walker->page, &listing, error);
    if (reply.kind == REPLY_OK) {
        walk->outcome = outcome_after(walker, &listing);
    } else if (reply.kind == REPLY_MISSING && walker->page && !walker->more_promised) {
        walk->outcome = WALK_WHOLE;
    } else {
        /* A 400 is the cap on paging. Being shut out is no property of the list. */
        bool is_end_of_list = reply_is_a_no(reply.kind) &&
                              (walker->page ? reply.status != 403 : walker->may_be_missing);
        if (!is_end_of_list)
            return false;
        walk->outcome = WALK_CUT_SHORT;
    }
    if (listing.count)
        walk->last_topic_id = listing.topics[listing.count - 1].id;
    if (listing.count && !forum_of(crawler)->home_list)
        forum_of(crawler)->home_list = xstrdup(walker->path.ptr);
    forum_of(crawler)->saw_many_pages |= walker->page > 0;
    walker->more_promised = listing.promises_more;
    walker->was_full = listing.is_full;
    walk->next_page = ++walker->page;
    return queue_wanted(crawler, &listing, error) &&
           walk_save(crawler->crawl, walker->path, walk, error);
}

bool discover_by_walk(Crawler *crawler, const Category *category, WalkOrder order, int64_t until_id,
                      Walk *walk, Error *error)
{
    Arena arena = {0};
    Walker walker = {list_path(crawler, &arena, category, order), order, until_id,
                     .may_be_missing = category || order != WALK_NEWEST_FIRST, walk};
    bool ok = walk_load(crawler->crawl, &arena, walker.path, walk, error);
    /* Pages are offsets, and topics deleted meanwhile have moved the rest up: go back one. */
    walker.page = ok ? MAX(walk->next_page - 1, 0) : 0;
    while (ok && walk->outcome == WALK_UNDER_WAY) {
        Arena page_arena = {0};
        ok = read_page(crawler, &page_arena, &walker, error) &&
             drain_between_pages(crawler, TOPICS_BETWEEN_PAGES, error);
        arena_free(&page_arena);
    }
    walk->next_path = S("");
    map_free(&walker.pages_seen);
    arena_free(&arena);
    return ok;
}

/* A sitemap that cannot be had is no failure: it only leaves `*is_whole` false. */
static bool read_sitemap(Crawler *crawler, Arena *arena, const char *name, bool stands_in,
                         Sitemap *sitemap, bool *is_whole, Error *error)
{
    *sitemap = (Sitemap){0};
    Reply reply =
        client_get(crawler->client, &(Request){arena_printf(arena, "/%s", name).ptr}, error);
    crawler->pass.is_halted |= reply.kind == REPLY_HALTED;
    if (reply.kind != REPLY_OK || !sitemap_parse(arena, reply.body, sitemap))
        *is_whole = false;
    return reply.kind != REPLY_HALTED &&
           queue_ids(crawler->crawl, stands_in ? crawler->state.sweep : 0, sitemap->topic_ids,
                     sitemap->topic_count, error);
}

bool discover_by_sitemap(Crawler *crawler, bool stands_in, bool *is_whole, Error *error)
{
    Arena arena = {0};
    Sitemap index, part;
    *is_whole = true;
    bool ok = read_sitemap(crawler, &arena, "sitemap.xml", stands_in, &index, is_whole, error);
    size_t topic_count = index.topic_count;
    for (size_t i = 0; ok && *is_whole && i < index.part_count; i++) {
        Arena part_arena = {0};
        ok = read_sitemap(crawler, &part_arena, index.parts[i].ptr, stands_in, &part, is_whole,
                          error);
        topic_count += part.topic_count;
        arena_free(&part_arena);
    }
    *is_whole &= topic_count > 0;
    arena_free(&arena);
    return ok;
}

/* What a list's item tells us: whether the topic has changed, and how soon it is worth fetching. */
#include "sync/discourse/topic_list.h"

#include "base/map.h"
#include "sync/priority.h"

/* Stored: a change to what goes in has every topic of every mirror fetched again. Views and likes
 * stay out, since they move all the time. */
static uint64_t digest_of(const json_t *item)
{
    Buf facts = {0};
    buf_printf(&facts, "%jd %jd %jd %jd %d ", (intmax_t)json_instant_at(item, "bumped_at"),
               (intmax_t)json_int_at(item, "posts_count"),
               (intmax_t)json_int_at(item, "highest_post_number"),
               (intmax_t)json_int_at(item, "category_id"),
               json_true_at(item, "has_accepted_answer"));
    buf_add(&facts, json_str_at(item, "title"));
    uint64_t digest = hash_str(buf_str(&facts), 0);
    buf_free(&facts);
    return digest;
}

static ListedTopic topic_of(const json_t *item)
{
    const json_t *solved = json_object_get(item, "has_accepted_answer");
    return (ListedTopic){
        .id = json_int_at(item, "id"),
        .category_id = json_int_at(item, "category_id"),
        .digest = digest_of(item),
        .tells_solved = json_is_boolean(solved),
        .is_resolved = json_is_true(solved),
        .priority =
            priority_of_new(title_suggests_error(json_str_at(item, "title")), json_is_true(solved)),
    };
}

/* A privileged key has these listed too. */
static bool is_for_few_eyes(const json_t *item)
{
    const json_t *visible = json_object_get(item, "visible");
    return json_is_false(visible) ||
           str_equal(json_str_at(item, "archetype"), S("private_message"));
}

static bool is_older(const json_t *a, const json_t *b)
{
    Instant a_time = json_instant_at(a, "created_at"), b_time = json_instant_at(b, "created_at");
    if (a_time && b_time && a_time != b_time)
        return a_time < b_time;
    return json_int_at(a, "id") < json_int_at(b, "id");
}

static void read_order(TopicList *listing, const json_t *items)
{
    const json_t *first = NULL, *item = NULL;
    size_t i = 0;
    json_array_foreach(items, i, item) {
        if (json_true_at(item, "pinned"))
            continue;
        first = first ? first : item;
        listing->ascends = is_older(first, item);
        Instant bump = json_instant_at(item, "bumped_at");
        listing->newest_bump = MAX(listing->newest_bump, bump);
        if (bump && (!listing->oldest_bump || bump < listing->oldest_bump))
            listing->oldest_bump = bump;
    }
}

TopicList topic_list_from_json(Arena *arena, const json_t *reply)
{
    const json_t *list = json_object_get(reply, "topic_list");
    const json_t *items = json_object_get(list, "topics"), *item = NULL;
    size_t size = json_array_size(items), i = 0;
    TopicList listing = {ARENA_NEW(arena, ListedTopic, size)};
    listing.promises_more = size && json_str_at(list, "more_topics_url").len;
    listing.is_full = size && (int64_t)size == json_int_at(list, "per_page");
    listing.may_have_more =
        listing.promises_more || (size && (int64_t)size >= json_int_at(list, "per_page"));
    read_order(&listing, items);

    Map seen = {0};
    json_array_foreach(items, i, item) {
        int64_t id = json_int_at(item, "id");
        uint64_t key = hash_str((Str){(const char *)&id, sizeof id}, 0);
        if (id <= 0 || map_get(&seen, key) != MAP_ABSENT)
            continue;
        map_put(&seen, key, 0);
        listing.signature += key;
        if (!is_for_few_eyes(item))
            listing.topics[listing.count++] = topic_of(item);
    }
    map_free(&seen);
    return listing;
}

#include "sync/discourse/topic_json.h"

#include "base/regex.h"
#include "base/vec.h"

#include <inttypes.h>

/* Discourse's own numbers. */
#define POST_TYPE_REGULAR 1
#define ACTION_LIKE 2

static Str text_at(Arena *arena, const json_t *object, const char *key)
{
    return arena_str(arena, json_str_at(object, key));
}

/* Zero unless it lies in 1 to INT32_MAX. */
static int32_t positive_at(const json_t *object, const char *key)
{
    int64_t value = json_int_at(object, key);
    return value > 0 && value <= INT32_MAX ? (int32_t)value : 0;
}

/* It ends up in links, so "javascript:" and its like must never pass. */
static Str url_of(Arena *arena, const json_t *object)
{
    STATIC_REGEX web_address = {"(?i)^https?://[^/?#\\x00-\\x20\\x7f][^\\x00-\\x20\\x7f]*\\z"};
    Str url = json_str_at(object, "url");
    return regex_find(&web_address, url, NULL) ? arena_str(arena, url) : S("");
}

static int32_t likes_of(const json_t *post)
{
    size_t i = 0;
    const json_t *action = NULL;
    json_array_foreach(json_object_get(post, "actions_summary"), i, action)
        if (json_int_at(action, "id") == ACTION_LIKE)
            return positive_at(action, "count");
    return positive_at(post, "like_count");
}

/* The topic's word counts before the post's own flag, and its newer shape before the older. */
static bool is_accepted(const json_t *topic, const json_t *post)
{
    int32_t number = positive_at(post, "post_number");
    const json_t *answers = json_object_get(topic, "accepted_answers");
    size_t i = 0;
    const json_t *answer = NULL;
    json_array_foreach(answers, i, answer)
        if (positive_at(answer, "post_number") == number)
            return true;
    if (json_array_size(answers))
        return false;
    int32_t named = positive_at(json_object_get(topic, "accepted_answer"), "post_number");
    return named ? named == number : json_true_at(post, "accepted_answer");
}

static bool is_on_show(const json_t *post)
{
    if (json_given_at(post, "post_type") && json_int_at(post, "post_type") != POST_TYPE_REGULAR)
        return false;
    return !json_true_at(post, "hidden") && !json_true_at(post, "cooked_hidden") &&
           !json_true_at(post, "user_deleted") && !json_given_at(post, "deleted_at");
}

static bool read_post(Arena *arena, const json_t *topic, const json_t *json, Post *post,
                      Error *error)
{
    if (!json_is_object(json))
        return FAIL(error, ERROR_INVALID, "not an object");
    if (!positive_at(json, "post_number"))
        return FAIL(error, ERROR_INVALID, "\"post_number\" must be a positive integer");
    const json_t *body = json_object_get(json, json_given_at(json, "cooked") ? "cooked" : "raw");
    if (!json_is_string(body))
        return FAIL(error, ERROR_INVALID, "\"cooked\" or \"raw\" must be a string");
    *post = (Post){
        .id = json_int_at(json, "id"),
        .number = positive_at(json, "post_number"),
        .reply_to = positive_at(json, "reply_to_post_number"),
        .likes = likes_of(json),
        .is_accepted = is_accepted(topic, json),
        .created_at = json_instant_at(json, "created_at"),
        .author = text_at(arena, json, "username"),
        .cooked = text_at(arena, json, "cooked"),
        .raw = text_at(arena, json, "raw"),
        .url = url_of(arena, json),
    };
    return true;
}

static int by_number(const void *a, const void *b)
{
    return ORDER(((const Post *)a)->number, ((const Post *)b)->number);
}

/* Pages that overlap repeat a post, which is harmless. Two posts with one number are an error. */
static bool put_in_order(Post *posts, size_t *count, Error *error)
{
    SORT(posts, *count, by_number);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        if (!kept || posts[i].number != posts[kept - 1].number)
            posts[kept++] = posts[i];
        else if (!posts[i].id || posts[i].id != posts[kept - 1].id)
            return FAIL(error, ERROR_INVALID, "two posts have the number %d", posts[i].number);
    }
    *count = kept;
    return true;
}

static bool read_posts(Arena *arena, const json_t *json, Topic *topic, Error *error)
{
    const json_t *list = json_object_get(json_object_get(json, "post_stream"), "posts");
    if (!json_array_size(list))
        return FAIL(error, ERROR_INVALID, "\"post_stream.posts\" must list at least one post");
    Post *posts = ARENA_NEW(arena, Post, json_array_size(list));
    size_t i = 0, count = 0;
    const json_t *post = NULL;
    json_array_foreach(list, i, post) {
        if (is_on_show(post) && !read_post(arena, json, post, &posts[count++], error)) {
            error_add_context(error, "post_stream.posts[%zu]", i);
            return false;
        }
    }
    if (!count)
        return FAIL(error, ERROR_NOT_FOUND, "none of its posts is visible");
    if (!put_in_order(posts, &count, error))
        return false;
    topic->posts = posts;
    topic->post_count = count;
    return true;
}

static bool read_topic(Arena *arena, const json_t *json, Topic *topic, Error *error)
{
    if (str_equal(json_str_at(json, "archetype"), S("private_message")))
        return FAIL(error, ERROR_NOT_FOUND, "it is a private message");
    if (json_given_at(json, "deleted_at"))
        return FAIL(error, ERROR_NOT_FOUND, "it is deleted");
    if (json_is_false(json_object_get(json, "visible")))
        return FAIL(error, ERROR_NOT_FOUND, "it is unlisted");
    if (!json_is_string(json_object_get(json, "title")))
        return FAIL(error, ERROR_INVALID, "\"title\" must be a string");
    if (!read_posts(arena, json, topic, error))
        return false;
    topic_read_tags(arena, json_object_get(json, "tags"), topic);
    topic->category_id = MAX(json_int_at(json, "category_id"), 0);
    topic->views = MAX(json_int_at(json, "views"), 0);
    topic->title = text_at(arena, json, "title");
    topic->slug = text_at(arena, json, "slug");
    topic->url = url_of(arena, json);
    topic->created_at = json_instant_at(json, "created_at");
    if (topic->created_at == INSTANT_UNKNOWN && topic->posts[0].number == 1)
        topic->created_at = topic->posts[0].created_at;
    return true;
}

bool topic_from_json(Arena *arena, const json_t *json, Topic *topic, Error *error)
{
    *topic = (Topic){.id = json_int_at(json, "id")};
    if (!json_is_object(json))
        return FAIL(error, ERROR_INVALID, "a topic must be a JSON object");
    if (topic->id <= 0)
        return FAIL(error, ERROR_INVALID, "a topic's \"id\" must be a positive integer");
    if (read_topic(arena, json, topic, error))
        return true;
    error_add_context(error, "topic %" PRId64, topic->id);
    return false;
}

static json_t *integer_or_null(int64_t value)
{
    return value ? json_integer(value) : json_null();
}

static json_t *post_to_json(const Post *post)
{
    json_t *json = allocated(json_object());
    json_object_set_new(json, "id", json_integer(post->id));
    json_object_set_new(json, "post_number", json_integer(post->number));
    json_object_set_new(json, "post_type", json_integer(POST_TYPE_REGULAR));
    json_object_set_new(json, "reply_to_post_number", integer_or_null(post->reply_to));
    json_object_set_new(json, "username", json_text_or_null(post->author));
    json_object_set_new(json, "created_at", json_instant_or_null(post->created_at));
    json_object_set_new(json, "accepted_answer", json_boolean(post->is_accepted));
    json_object_set_new(json, "cooked", json_text(post->cooked));
    json_set_unless_empty(json, "raw", post->raw);
    json_set_unless_empty(json, "url", post->url);
    if (post->likes)
        json_object_set_new(json, "actions_summary",
                            json_pack("[{si si}]", "id", ACTION_LIKE, "count", post->likes));
    return json;
}

/* The singular shape, which every reader knows; the plural one as well where it says more. */
static void add_accepted_answers(json_t *json, const Topic *topic)
{
    json_t *answers = allocated(json_array());
    for (const Post *post = topic->posts; post < topic->posts + topic->post_count; post++)
        if (post->is_accepted)
            json_array_append_new(answers, json_pack("{si so}", "post_number", post->number,
                                                     "username", json_text_or_null(post->author)));
    if (json_array_size(answers))
        json_object_set(json, "accepted_answer", json_array_get(answers, 0));
    if (json_array_size(answers) > 1)
        json_object_set(json, "accepted_answers", answers);
    json_decref(answers);
}

json_t *topic_to_json(const Topic *topic)
{
    json_t *tags = json_array(), *posts = json_array(), *stream = json_array();
    for (size_t i = 0; i < topic->tag_count; i++)
        json_array_append_new(tags, json_text(topic->tags[i]));
    for (size_t i = 0; i < topic->post_count; i++) {
        json_array_append_new(posts, post_to_json(&topic->posts[i]));
        json_array_append_new(stream, json_integer(topic->posts[i].id));
    }
    json_t *json = allocated(json_object());
    json_object_set_new(json, "id", json_integer(topic->id));
    json_object_set_new(json, "title", json_text(topic->title));
    json_object_set_new(json, "slug", json_text(topic->slug));
    json_set_unless_empty(json, "url", topic->url);
    json_object_set_new(json, "category_id", integer_or_null(topic->category_id));
    json_object_set_new(json, "views", json_integer(topic->views));
    json_object_set_new(json, "created_at", json_instant_or_null(topic->created_at));
    json_object_set_new(json, "tags", tags);
    json_object_set_new(json, "posts_count", json_integer((json_int_t)topic->post_count));
    add_accepted_answers(json, topic);
    json_object_set_new(json, "post_stream",
                        json_pack("{so so}", "posts", posts, "stream", stream));
    return json;
}

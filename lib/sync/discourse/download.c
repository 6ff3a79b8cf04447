/* A long topic's posts are asked for by id, in batches. A topic so long that the forum gives no ids
 * is walked by post number; and where neither works, by the topic's own pages. */
#include "sync/discourse/download.h"

#include "base/map.h"

#include <stdio.h>

#define BATCH_SIZE 20
/* Both far above what Discourse allows: it closes a topic at 10,000 posts. */
#define MAX_TOPIC_BYTES (128 * MIB)
#define MAX_POSTS 100000
#define TOPIC_PATH "/t/%jd.json?include_raw=1"
#define POSTS_PATH "/t/%jd/posts.json?include_raw=1"

typedef struct {
    Client *client;
    intmax_t id;
    json_t *posts;
    const json_t *stream; /* every post's id; NULL if the forum gave none */
    Map held;             /* the ids of `posts` */
    int64_t last_number;  /* the highest among them */
    size_t bytes;
    Buf path;
    bool brought_new, brought_held; /* of the last request */
} Download;

static Reply get_posts(Client *client, const char *path, Error *error)
{
    Request request = {path, EXPECT_OBJECT, "post_stream", "posts", MOVE_MAY_BE_PERMALINK};
    return client_get(client, &request, error);
}

Reply download_topic(Client *client, int64_t id, Error *error)
{
    char path[64];
    snprintf(path, sizeof path, TOPIC_PATH, (intmax_t)id);
    return get_posts(client, path, error);
}

bool download_is_allowed(const Client *client)
{
    return client_may_get(client, "/t/0.json?include_raw=1"); /* no rule is about this very topic */
}

static json_t *stream_part(const json_t *reply, const char *key)
{
    return json_object_get(json_object_get(reply, "post_stream"), key);
}

static bool holds(const Download *download, int64_t post_id)
{
    return map_get(&download->held, (uint64_t)post_id) != MAP_ABSENT;
}

static void note_held(Download *download, const json_t *post)
{
    map_put(&download->held, (uint64_t)json_int_at(post, "id"), 0);
    download->last_number = MAX(download->last_number, json_int_at(post, "post_number"));
}

/* Gets `download->path`, and keeps the posts that are new. */
static ReplyKind add_posts(Download *download, Error *error)
{
    Reply reply = get_posts(download->client, download->path.data, error);
    buf_cut(&download->path, 0);
    download->brought_new = download->brought_held = false;
    size_t i = 0;
    json_t *post = NULL;
    json_array_foreach(stream_part(reply.json, "posts"), i, post) {
        int64_t topic_id = json_int_at(post, "topic_id");
        if (holds(download, json_int_at(post, "id"))) {
            download->brought_held = true;
        } else if (!topic_id || topic_id == download->id) {
            download->brought_new = true;
            note_held(download, post);
            json_array_append(download->posts, post);
        }
    }
    json_decref(reply.json);
    download->bytes += reply.body.len;
    if (download->bytes <= MAX_TOPIC_BYTES)
        return reply.kind;
    error_set(error, ERROR_FAILED, "the topic is larger than %zu MiB", MAX_TOPIC_BYTES / MIB);
    return REPLY_FAILED;
}

/* A forum that ignores the selection gives the first posts again, which is as good as a refusal. */
static ReplyKind add_selected_posts(Download *download, Error *error)
{
    ReplyKind kind = add_posts(download, error);
    return kind == REPLY_OK && download->brought_held && !download->brought_new ? REPLY_REFUSED
                                                                                : kind;
}

/* An id that brings no post was deleted or moved a moment ago. */
static ReplyKind add_by_id(Download *download, size_t batch_size, Error *error)
{
    for (size_t next = 0;;) {
        size_t asked = 0;
        buf_cut(&download->path, 0);
        buf_printf(&download->path, POSTS_PATH, download->id);
        for (; next < json_array_size(download->stream) && asked < batch_size; next++) {
            int64_t id = json_integer_value(json_array_get(download->stream, next));
            if (id > 0 && !holds(download, id)) {
                buf_printf(&download->path, "&post_ids%%5B%%5D=%jd", (intmax_t)id);
                asked++;
            }
        }
        if (!asked)
            return REPLY_OK;
        ReplyKind kind = add_selected_posts(download, error);
        if (kind != REPLY_OK)
            return kind;
    }
}

static ReplyKind add_by_number(Download *download, int64_t highest_number, Error *error)
{
    ReplyKind kind = REPLY_OK;
    download->brought_new = true;
    while (kind == REPLY_OK && download->brought_new && download->last_number < highest_number) {
        buf_printf(&download->path, POSTS_PATH "&post_number=%jd&asc=true", download->id,
                   (intmax_t)download->last_number);
        kind = add_selected_posts(download, error);
    }
    return kind;
}

static bool lacks_listed_posts(const Download *download)
{
    size_t i = 0;
    const json_t *id = NULL;
    json_array_foreach(download->stream, i, id)
        if (!holds(download, json_integer_value(id)))
            return true;
    return false;
}

/* Past the last page, a forum answers 404 or gives the last page again. */
static ReplyKind add_by_page(Download *download, Error *error)
{
    for (int page = 2; !download->stream || lacks_listed_posts(download); page++) {
        buf_cut(&download->path, 0);
        buf_printf(&download->path, TOPIC_PATH "&page=%d", download->id, page);
        ReplyKind kind = add_posts(download, error);
        if (kind != REPLY_OK && kind != REPLY_MISSING)
            return kind;
        if (!download->brought_new)
            break;
    }
    if (!lacks_listed_posts(download))
        return REPLY_OK;
    error_set(error, ERROR_FAILED, "the forum gives only some of the posts of topic %jd",
              download->id);
    return REPLY_FAILED;
}

ReplyKind download_remaining_posts(Client *client, json_t *topic, Error *error)
{
    const json_t *stream = stream_part(topic, "stream"), *post = NULL;
    if (json_array_size(stream) > MAX_POSTS) {
        error_set(error, ERROR_FAILED, "the topic has more than %d posts", MAX_POSTS);
        return REPLY_FAILED;
    }
    Download download = {client, json_int_at(topic, "id"), stream_part(topic, "posts"),
                         json_array_size(stream) ? stream : NULL};
    size_t i = 0;
    json_array_foreach(download.posts, i, post)
        note_held(&download, post);

    int64_t chunk_size = json_int_at(topic, "chunk_size");
    size_t batch_size = chunk_size > 0 && chunk_size < BATCH_SIZE ? (size_t)chunk_size : BATCH_SIZE;
    int64_t highest_number =
        MAX(json_int_at(topic, "highest_post_number"), json_int_at(topic, "posts_count"));
    ReplyKind kind = download.stream ? add_by_id(&download, batch_size, error)
                                     : add_by_number(&download, highest_number, error);
    if (reply_is_a_no(kind))
        kind = add_by_page(&download, error);
    map_free(&download.held);
    buf_free(&download.path);
    return kind == REPLY_OK || kind == REPLY_HALTED ? kind : REPLY_FAILED;
}

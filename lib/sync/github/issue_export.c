#include "sync/github/issue_export.h"

#include "base/alloc.h"

static void add_post(json_t *json, const Post *post)
{
    static const char *const associations[] = {
        [AUTHOR_VISITOR] = "NONE",
        [AUTHOR_CONTRIBUTOR] = "CONTRIBUTOR",
        [AUTHOR_MAINTAINER] = "MEMBER",
        [AUTHOR_BOT] = "NONE",
    };
    json_object_set_new(json, "html_url", json_text(post->url));
    json_object_set_new(json, "user",
                        json_pack("{so ss}", "login", json_text_or_null(post->author), "type",
                                  post->role == AUTHOR_BOT ? "Bot" : "User"));
    json_object_set_new(json, "author_association",
                        json_text_or_null(str_from(associations[post->role])));
    json_object_set_new(json, "created_at", json_instant_or_null(post->created_at));
    json_object_set_new(json, "body", json_text(post->raw));
    json_object_set_new(json, "reactions",
                        json_pack("{si si}", "+1", post->likes, "-1", post->dislikes));
}

/* An empty hidden comment stands in each gap, so that the others keep their numbers. */
static json_t *comments_of(const Topic *topic)
{
    json_t *comments = allocated(json_array());
    for (const Post *post = topic->posts + 1; post < topic->posts + topic->post_count; post++) {
        while ((int64_t)json_array_size(comments) + 2 < post->number)
            json_array_append_new(comments, json_pack("{s{}}", "minimized"));
        json_t *comment = allocated(json_pack("{sI}", "id", (json_int_t)post->id));
        add_post(comment, post);
        if (post->is_pinned)
            json_object_set_new(comment, "pin", json_object());
        json_array_append_new(comments, comment);
    }
    return comments;
}

static void add_state(json_t *json, const Issue *issue)
{
    static const char *const reasons[] = {
        [ISSUE_COMPLETED] = "completed",
        [ISSUE_NOT_PLANNED] = "not_planned",
        [ISSUE_DUPLICATE] = "duplicate",
    };
    json_object_set_new(json, "state", json_string(issue->state == ISSUE_OPEN ? "open" : "closed"));
    json_object_set_new(json, "state_reason", json_text_or_null(str_from(reasons[issue->state])));
    json_object_set_new(json, "closed_at", json_instant_or_null(issue->closed_at));
    if (issue->closed_by.len)
        json_object_set_new(json, "closed_by",
                            json_pack("{so}", "login", json_text(issue->closed_by)));
    if (issue->change_url.len) /* the one field that is ours */
        json_object_set_new(json, "closing_change",
                            json_pack("{so so}", "html_url", json_text(issue->change_url), "title",
                                      json_text(issue->change_title)));
}

json_t *issue_to_json(const Topic *topic)
{
    json_t *labels = allocated(json_array());
    for (size_t i = 0; i < topic->tag_count; i++)
        json_array_append_new(labels, json_pack("{so}", "name", json_text(topic->tags[i])));
    json_t *json = allocated(json_pack("{sI so so}", "number", (json_int_t)topic->id, "title",
                                       json_text(topic->title), "labels", labels));
    add_state(json, &topic->issue);
    add_post(json, &topic->posts[0]);
    json_object_set_new(json, "comments", comments_of(topic));
    return json;
}

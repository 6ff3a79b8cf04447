/* A topic as its source gave it: all that we keep, and nothing that we derive. Of people we keep
 * the username alone. Text is clean UTF-8, and empty where the source gave none. */
#pragma once

#include "base/json.h"

/* Who an issue's commenter is to the project. These numbers are stored. */
typedef enum {
    AUTHOR_UNKNOWN = 0, /* as on a forum */
    AUTHOR_VISITOR = 1,
    AUTHOR_CONTRIBUTOR = 2,
    AUTHOR_MAINTAINER = 3,
    AUTHOR_BOT = 4,
} AuthorRole;

typedef struct {
    int64_t id;
    int32_t number;   /* from 1, with gaps */
    int32_t reply_to; /* a post's number, or 0 */
    int32_t likes;
    bool is_accepted;
    bool is_pinned; /* only an issue's can be */
    Instant created_at;
    Str author;
    Str cooked; /* HTML */
    Str raw;    /* Markdown */
    Str url;    /* only where the source gave one, to replace the derived link */

    /* Of an issue's posts only. */
    AuthorRole role;
    int32_t dislikes;
} Post;

/* These numbers are stored. */
typedef enum {
    ISSUE_NONE = 0, /* the topic is a forum's */
    ISSUE_OPEN = 1,
    ISSUE_CLOSED = 2, /* for no stated reason */
    ISSUE_COMPLETED = 3,
    ISSUE_NOT_PLANNED = 4,
    ISSUE_DUPLICATE = 5,
} IssueState;

/* What a GitHub issue has beyond a forum's topic. */
typedef struct {
    IssueState state;
    Instant closed_at;
    Str closed_by;
    Str change_url, change_title; /* the pull request or commit that closed it */
} Issue;

typedef struct {
    int64_t id;
    int64_t category_id;
    int64_t views;
    Instant created_at;
    Str title;
    Str slug;
    Str url; /* as a post's */
    const Str *tags;
    size_t tag_count;
    const Post *posts; /* visible regular posts, by ascending number */
    size_t post_count;
    Issue issue;
} Topic;

static inline bool topic_is_issue(const Topic *topic)
{
    return topic->issue.state != ISSUE_NONE;
}

/* From a list of names, or of objects that each have a `name`. */
void topic_read_tags(Arena *arena, const json_t *list, Topic *topic);

/* A topic as the forum said it: all that we keep, and nothing that we derive. Of people we keep the
 * username alone. Text is clean UTF-8, and empty where the forum gave none. */
#pragma once

#include "base/json.h"

typedef struct {
    int64_t id;
    int32_t number;   /* from 1, with gaps */
    int32_t reply_to; /* a post's number, or 0 */
    int32_t likes;
    bool is_accepted;
    Instant created_at;
    Str author;
    Str cooked; /* HTML */
    Str raw;    /* Markdown */
    Str url;    /* only where an import gave one, to replace the derived link */
} Post;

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
} Topic;

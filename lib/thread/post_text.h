/* A post as text, with the author's own words told apart from what merely stands among them. */
#pragma once

#include "thread/markup/block.h"
#include "thread/topic.h"

typedef struct {
    const Post *post;
    bool is_by_asker;
    const Block *blocks;
    size_t block_count;
    Str text; /* the author's own blocks (prose, code, quotations, addresses), a blank line apart */
} PostText;

/* Readies libxml2. Call once before starting threads. */
void post_text_init(void);

/* One for each of the topic's posts, in their order. */
const PostText *post_texts(Arena *arena, const Topic *topic);

/* GitHub's "quote reply" makes a plain quotation, which does not say whose words it holds; and some
 * archives have lost even the mark of a quotation. */
#pragma once

#include "thread/post_text.h"

/* Makes a quoted post of each of the blocks of `post` that repeats somebody's earlier words. */
void blocks_mark_quoted_posts(const PostText *earlier, size_t count, const Post *post,
                              BlockList *blocks);

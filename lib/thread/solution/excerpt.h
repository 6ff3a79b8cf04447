/* The part of an answer that solves the problem. */
#pragma once

#include "thread/markup/rich_text.h"
#include "thread/post_text.h"

#define EXCERPT_MAX_BYTES 900 /* besides addresses and list numbers */

/* Empty only when the post has no text of its own. Code that also stands in `question` counts for
 * less than code that is new. */
RichText excerpt_of(Arena *arena, const PostText *answer, Str question);

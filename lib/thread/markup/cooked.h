/* From a post's HTML to blocks. */
#pragma once

#include "thread/markup/block.h"

/* `topic_id` tells quotations of this topic from those of others. */
void blocks_from_cooked(Arena *arena, Str html, int64_t topic_id, BlockList *blocks);

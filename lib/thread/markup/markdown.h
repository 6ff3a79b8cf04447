/* From a post's Markdown to blocks. */
#pragma once

#include "thread/markup/block.h"

/* The blocks that the cooked form of `raw` would give. It knows Discourse's [quote] too. */
void blocks_from_markdown(Arena *arena, Str raw, int64_t topic_id, BlockList *blocks);

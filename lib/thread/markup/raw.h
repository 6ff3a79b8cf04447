/* From a post's Markdown to blocks. */
#pragma once

#include "thread/markup/block.h"

/* For a post that has no cooked form. Knows paragraphs and fenced code, and borrows from `raw`. */
void blocks_from_raw(Str raw, BlockList *blocks);

/* Where a traceback was pasted without a fence, puts back its lines as the author typed them. */
void blocks_repair_from_raw(Arena *arena, Str raw, BlockList *blocks);

/* A post's Markdown source, as the witness of what cooking destroyed. */
#pragma once

#include "thread/markup/block.h"

/* Where a traceback was pasted without a fence, puts back its lines as the author typed them. */
void blocks_repair_from_raw(Arena *arena, Str raw, BlockList *blocks);

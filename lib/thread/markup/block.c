#include "thread/markup/block.h"

void blocks_add(BlockList *blocks, BlockKind kind, Str text, int32_t quoted_post)
{
    Str trimmed = str_trim(text);
    if (!trimmed.len)
        return;
    while (kind == BLOCK_CODE && trimmed.ptr > text.ptr && trimmed.ptr[-1] != '\n')
        trimmed = (Str){trimmed.ptr - 1, trimmed.len + 1};
    vec_push(blocks, (Block){kind, trimmed, quoted_post});
}

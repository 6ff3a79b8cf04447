/* The pieces that a post's text is made of. */
#pragma once

#include "base/buf.h"
#include "base/vec.h"

typedef enum {
    BLOCK_PROSE,       /* a paragraph, a heading or a list item, with its inline code */
    BLOCK_CODE,        /* exactly as written */
    BLOCK_QUOTATION,   /* a plain blockquote: often a pasted error */
    BLOCK_QUOTED_POST, /* somebody else's words, repeated */
    BLOCK_ONEBOX,      /* a link's preview, of which only the address is kept */
    BLOCK_CAPTION,     /* an image's name and size */
} BlockKind;

typedef struct {
    BlockKind kind;
    Str text;
    int32_t quoted_post; /* the number of a quoted post of this topic, or 0 */
} Block;

typedef VEC(Block) BlockList;

/* Adds a block unless `text` is blank. It keeps the indentation of code, and borrows `text`. */
void blocks_add(BlockList *blocks, BlockKind kind, Str text, int32_t quoted_post);

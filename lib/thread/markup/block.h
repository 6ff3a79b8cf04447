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
    BLOCK_IMAGE,       /* its text is the image's address */
} BlockKind;

/* Some words of a block, and the address that they lead to. */
typedef struct {
    Str label; /* lies within the block's text */
    Str url;
} Link;

/* The text is the author's words alone, which is what gets analysed and searched. Addresses and
 * list numbers stand beside it until it is shown. */
typedef struct {
    BlockKind kind;
    Str text;
    int32_t quoted_post; /* the number of a quoted post of this topic, or 0 */
    int32_t list_number; /* of the numbered list's item that starts with this block, or 0 */
    const Link *links;   /* in order, and not overlapping */
    size_t link_count;
    bool is_boilerplate; /* of an issue's template: shown, but neither analysed nor searched */
} Block;

typedef VEC(Block) BlockList;
typedef VEC(Link) LinkList;

static inline bool is_address(const Block *block)
{
    return block->kind == BLOCK_ONEBOX || block->kind == BLOCK_IMAGE;
}

/* Only http and https are ours to pass on: not `javascript:`, and not a path without a host. */
bool is_web_address(Str url);

/* Adds a block and returns it, or returns NULL if `text` is blank. It keeps the indentation of
 * code, and borrows `text`. */
Block *blocks_add(BlockList *blocks, BlockKind kind, Str text, int32_t quoted_post);

/* Adds a BLOCK_IMAGE or BLOCK_ONEBOX with a copy of `url`, if that is a web address. */
void blocks_add_address(Arena *arena, BlockList *blocks, BlockKind kind, Str url);

/* Copies the links into the block. Their labels must lie within the text that it was made from.
 * Those with a blank label, or with no web address, are left out. */
void block_set_links(Arena *arena, Block *block, const Link *links, size_t count);

/* Gives the block another spelling of its text. A link stays if its label is still there. */
void block_set_text(Arena *arena, Block *block, Str text);

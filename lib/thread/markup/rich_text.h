/* Blocks as a reader is shown them. The text is complete by itself, with list numbers and with each
 * link as "words (address)". Marks say where its blocks and links lie, for whoever can draw them.
 */
#pragma once

#include "thread/markup/block.h"

typedef enum {
    /* A block. The marks of its links follow it. */
    MARK_TEXT,
    MARK_CODE,
    MARK_QUOTE,
    MARK_LINK, /* an image or a preview: nothing but an address */
    /* A link: its words, unless it has none of its own, and then its address. */
    MARK_LABEL,
    MARK_ADDRESS,
} MarkType;

typedef struct {
    uint32_t start, len;
    MarkType type;
} Mark;

typedef struct {
    const Mark *items;
    size_t count;
} Marks;

typedef struct {
    Str text;
    Marks marks;
} RichText;

static inline Str marked_text(Str text, Mark mark)
{
    return str_take(str_skip(text, mark.start), mark.len);
}

/* Zero but for `address_room`, it is ready for use. */
typedef struct {
    size_t address_room; /* in bytes; a link that does not fit keeps only its words */
    Buf text;
    VEC(Mark) marks;
    const Block *block; /* that the last part came from */
    size_t block_mark;
    size_t next_link;
} RichTextWriter;

/* Appends `part`, which lies within the block's text and after any earlier part of it. `gap` goes
 * before it, unless it is the first. `is_code` sets apart lines of prose that nobody fenced. */
void rich_text_add(RichTextWriter *writer, Str gap, const Block *block, Str part, bool is_code);

/* Appends text of our own to the last block. */
void rich_text_append(RichTextWriter *writer, Str text);

RichText rich_text_finish(RichTextWriter *writer, Arena *arena);

/* All that the author wrote or attached, a blank line apart. */
RichText rich_text_of(Arena *arena, const Block *blocks, size_t count);

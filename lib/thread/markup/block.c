#include "thread/markup/block.h"

#include "base/regex.h"

#define URL_MAX_BYTES 2048

/* How far a label is looked for after the one before, which keeps the time linear. */
#define LABEL_REACH (16 * KIB)

bool is_web_address(Str url)
{
    STATIC_REGEX start = {"^(?i)https?://[^/]"};
    return url.len <= URL_MAX_BYTES && regex_find(&start, url, NULL);
}

Block *blocks_add(BlockList *blocks, BlockKind kind, Str text, int32_t quoted_post)
{
    Str trimmed = str_trim(text);
    if (!trimmed.len)
        return NULL;
    while (kind == BLOCK_CODE && trimmed.ptr > text.ptr && trimmed.ptr[-1] != '\n')
        trimmed = (Str){trimmed.ptr - 1, trimmed.len + 1};
    vec_push(blocks, (Block){kind, trimmed, quoted_post});
    return &blocks->items[blocks->count - 1];
}

/* An address is shown in the midst of text, so nothing in it may look like its end. */
static Str copy_address(Arena *arena, Str url)
{
    Buf copy = {0};
    for (size_t i = 0; i < url.len; i++) {
        unsigned char byte = (unsigned char)url.ptr[i];
        if (byte <= ' ' || strchr("\"<>\x7F", byte))
            buf_printf(&copy, "%%%02X", byte);
        else
            buf_add_char(&copy, url.ptr[i]);
    }
    return buf_finish(&copy, arena);
}

void blocks_add_address(Arena *arena, BlockList *blocks, BlockKind kind, Str url)
{
    if (is_web_address(url))
        blocks_add(blocks, kind, copy_address(arena, url), 0);
}

void block_set_links(Arena *arena, Block *block, const Link *links, size_t count)
{
    Link *kept = ARENA_NEW(arena, Link, count);
    block->links = kept;
    block->link_count = 0;
    for (size_t i = 0; i < count; i++) {
        Str label = str_trim(links[i].label);
        if (label.len && is_web_address(links[i].url))
            kept[block->link_count++] = (Link){label, copy_address(arena, links[i].url)};
    }
}

void block_set_text(Arena *arena, Block *block, Str text)
{
    Link *moved = ARENA_NEW(arena, Link, block->link_count);
    size_t count = 0;
    Str rest = text;
    for (size_t i = 0; i < block->link_count; i++) {
        Link link = block->links[i];
        size_t at = str_find(str_take(rest, LABEL_REACH), link.label);
        if (at == STR_NOT_FOUND)
            continue;
        moved[count++] = (Link){{rest.ptr + at, link.label.len}, link.url};
        rest = str_skip(rest, at + link.label.len);
    }
    block->text = text;
    block->links = moved;
    block->link_count = count;
}

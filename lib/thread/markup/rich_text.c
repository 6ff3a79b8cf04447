#include "thread/markup/rich_text.h"

static MarkType type_of(const Block *block, bool is_code)
{
    if (is_address(block))
        return MARK_LINK;
    if (is_code || block->kind == BLOCK_CODE)
        return MARK_CODE;
    return block->kind == BLOCK_QUOTATION ? MARK_QUOTE : MARK_TEXT;
}

void rich_text_append(RichTextWriter *writer, Str text)
{
    buf_add(&writer->text, text);
    Mark *mark = &writer->marks.items[writer->block_mark];
    mark->len = (uint32_t)writer->text.len - mark->start;
}

static void add_marked(RichTextWriter *writer, MarkType type, Str text)
{
    vec_push(&writer->marks, (Mark){(uint32_t)writer->text.len, (uint32_t)text.len, type});
    rich_text_append(writer, text);
}

/* Forums make a link of anything that looks like a host, such as train.py. */
static bool is_bare_name(Str label, Str url)
{
    return str_eat(&url, S("http://")) && str_equal(url, label) && !str_contains(label, S("/"));
}

static void add_link(RichTextWriter *writer, Str label, Str url)
{
    if (str_equal(label, url)) {
        add_marked(writer, MARK_ADDRESS, url);
    } else if (url.len > writer->address_room || is_bare_name(label, url)) {
        rich_text_append(writer, label);
    } else {
        writer->address_room -= url.len;
        add_marked(writer, MARK_LABEL, label);
        rich_text_append(writer, S(" ("));
        add_marked(writer, MARK_ADDRESS, url);
        rich_text_append(writer, S(")"));
    }
}

/* A link whose words run over several parts is given with the first. */
static void add_with_links(RichTextWriter *writer, const Block *block, Str part)
{
    const char *at = part.ptr, *end = part.ptr + part.len;
    for (; writer->next_link < block->link_count; writer->next_link++) {
        const Link *link = &block->links[writer->next_link];
        const char *from = MAX(link->label.ptr, at);
        const char *to = MIN(link->label.ptr + link->label.len, end);
        if (from >= end)
            break;
        if (from >= to)
            continue;
        rich_text_append(writer, (Str){at, (size_t)(from - at)});
        add_link(writer, (Str){from, (size_t)(to - from)}, link->url);
        at = to;
    }
    rich_text_append(writer, (Str){at, (size_t)(end - at)});
}

void rich_text_add(RichTextWriter *writer, Str gap, const Block *block, Str part, bool is_code)
{
    MarkType type = type_of(block, is_code);
    bool is_new_block = block != writer->block;
    if (writer->marks.count)
        buf_add(&writer->text, gap);
    if (is_new_block || type != writer->marks.items[writer->block_mark].type) {
        writer->block_mark = writer->marks.count;
        vec_push(&writer->marks, (Mark){(uint32_t)writer->text.len, 0, type});
    }
    if (is_new_block) {
        writer->block = block;
        writer->next_link = 0;
    }
    bool is_numbered = block->list_number && (type == MARK_TEXT || type == MARK_QUOTE);
    if (is_numbered && part.ptr == block->text.ptr)
        buf_printf(&writer->text, "%d. ", block->list_number);
    add_with_links(writer, block, part);
}

RichText rich_text_finish(RichTextWriter *writer, Arena *arena)
{
    size_t count = writer->marks.count;
    Marks marks = {arena_copy(arena, writer->marks.items, count * sizeof(Mark)), count};
    vec_free(&writer->marks);
    return (RichText){buf_finish(&writer->text, arena), marks};
}

RichText rich_text_of(Arena *arena, const Block *blocks, size_t count)
{
    RichTextWriter writer = {.address_room = SIZE_MAX};
    for (size_t i = 0; i < count; i++)
        if (blocks[i].kind != BLOCK_QUOTED_POST && blocks[i].kind != BLOCK_CAPTION)
            rich_text_add(&writer, S("\n\n"), &blocks[i], blocks[i].text, false);
    return rich_text_finish(&writer, arena);
}

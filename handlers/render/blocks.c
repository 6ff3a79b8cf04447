#include "handlers/render/blocks.h"

#include "base/emit.h"

static void render_span(Buf *out, Str text, Str url)
{
    if (!text.len)
        return;
    emit_object(out, NULL);
    emit_text(out, "text", text);
    if (url.len)
        emit_text(out, "url", url);
    emit_end_object(out);
}

/* `links` are the marks within `block`. */
static void render_spans(Buf *out, Str text, Mark block, Marks links)
{
    size_t at = block.start;
    emit_list(out, "spans");
    for (size_t i = 0; i < links.count; i++) {
        Mark words = links.items[i];
        bool is_labelled = words.type == MARK_LABEL && i + 1 < links.count;
        Mark address = is_labelled ? links.items[++i] : words;
        render_span(out, str_skip(str_take(text, words.start), at), (Str){0});
        render_span(out, marked_text(text, words), marked_text(text, address));
        at = (size_t)address.start + address.len + (is_labelled ? strlen(")") : 0);
    }
    render_span(out, str_skip(str_take(text, (size_t)block.start + block.len), at), (Str){0});
    emit_end_list(out);
}

void render_blocks(Buf *out, Str text, Marks marks)
{
    static const char *const types[] = {
        [MARK_TEXT] = "text", [MARK_CODE] = "code", [MARK_QUOTE] = "quote", [MARK_LINK] = "link"};
    emit_list(out, "blocks");
    for (size_t i = 0; i < marks.count;) {
        Mark block = marks.items[i++];
        Marks links = {marks.items + i, 0};
        for (; i < marks.count && marks.items[i].type >= MARK_LABEL; i++)
            links.count++;
        emit_object(out, NULL);
        emit_name(out, "type", types[block.type]);
        emit_text(out, "text", marked_text(text, block));
        if (links.count)
            render_spans(out, text, block, links);
        emit_end_object(out);
    }
    emit_end_list(out);
}

/* Discourse's cooked HTML as blocks. Text gathers until an element ends the block. Some elements
 * open a scope, which says what kind of block the text within them makes. */
#include "thread/markup/cooked.h"

#include "thread/markup/emphasis.h"
#include "thread/markup/html.h"

typedef enum {
    SCOPE_PROSE,
    SCOPE_QUOTATION,
    SCOPE_CODE,
    SCOPE_CAPTION,
    SCOPE_QUOTED_POST,
    SCOPE_PREVIEW, /* of a link: its text is dropped, and its first address kept */
} Scope;

static const BlockKind scope_kinds[] = {
    [SCOPE_PROSE] = BLOCK_PROSE,
    [SCOPE_QUOTATION] = BLOCK_QUOTATION,
    [SCOPE_CODE] = BLOCK_CODE,
    [SCOPE_CAPTION] = BLOCK_CAPTION,
    [SCOPE_QUOTED_POST] = BLOCK_QUOTED_POST,
    [SCOPE_PREVIEW] = BLOCK_ONEBOX,
};

/* Two more of HTML_FREE_MARKS. They stand around a link's words until its block ends. */
#define LINK_START "\x04"
#define LINK_END "\x05"

/* What holds inside an open element. */
typedef struct {
    Scope scope;
    int32_t quoted_post;
    bool ends_block;
    bool is_in_aside;
    bool is_link;
    const char *closing; /* text that its end adds */
    int32_t next_number; /* in a numbered list, for its next item; else 0 */
} Level;

typedef struct {
    Arena *arena;
    int64_t topic_id;
    BlockList *blocks;
    Level levels[HTML_MAX_DEPTH + 1];
    size_t depth;
    Buf text;
    LinkList links;      /* one for each LINK_START in `text` */
    Str open_link;       /* the address of the link that is being read, if any */
    int32_t list_number; /* for the next block */
    bool after_line_break;
    bool wants_address;
} Reader;

static void start_label(Reader *reader)
{
    vec_push(&reader->links, (Link){.url = reader->open_link});
    buf_add(&reader->text, S(LINK_START));
}

/* A copy of `marked` without the links' marks. Gives each link its label there. */
static Str settle_links(Reader *reader, Str marked)
{
    char *plain = ARENA_NEW(reader->arena, char, marked.len + 1);
    size_t len = 0, started = 0;
    Link *open = NULL;
    for (size_t i = 0; i < marked.len; i++) {
        if (marked.ptr[i] == LINK_START[0] && started < reader->links.count) {
            open = &reader->links.items[started++];
            open->label.ptr = plain + len;
        } else if (marked.ptr[i] == LINK_END[0]) {
            open = NULL;
        } else {
            plain[len++] = marked.ptr[i];
            if (open)
                open->label.len++;
        }
    }
    return (Str){plain, len};
}

static void end_block(Reader *reader)
{
    const Level *level = &reader->levels[reader->depth];
    Str text = buf_str(&reader->text);
    text = str_trim(text).len ? emphasis_settled(reader->arena, text) : S("");
    if (reader->links.count)
        text = settle_links(reader, text);
    Block *block = blocks_add(reader->blocks, scope_kinds[level->scope], text, level->quoted_post);
    if (block) {
        block_set_links(reader->arena, block, reader->links.items, reader->links.count);
        block->list_number = reader->list_number;
        reader->list_number = 0;
    }
    buf_cut(&reader->text, 0);
    reader->links.count = 0;
    if (reader->open_link.len)
        start_label(reader);
}

static void add_text(Reader *reader, Str text)
{
    /* A line break is cooked as <br> and a line feed. */
    if (reader->after_line_break)
        str_eat(&text, S("\n"));
    reader->after_line_break = false;
    if (reader->levels[reader->depth].scope != SCOPE_PREVIEW)
        buf_add(&reader->text, text);
}

static void add_address(Reader *reader, Str address)
{
    if (!reader->wants_address || !is_web_address(address))
        return;
    reader->wants_address = false;
    blocks_add_address(reader->arena, reader->blocks, BLOCK_ONEBOX, address);
}

/* A copy. Uploads are often given without a scheme. */
static Str address_attribute(Reader *reader, Tag tag, const char *name)
{
    Str address = str_trim(tag_attribute(tag, name));
    return arena_printf(reader->arena, "%s" STR_FMT,
                        str_starts_with(address, S("//")) ? "https:" : "", STR_ARG(address));
}

static bool is_own(const Level *level)
{
    return level->scope == SCOPE_PROSE || level->scope == SCOPE_QUOTATION;
}

static void open_link(Reader *reader, Tag tag, Level *level)
{
    if (reader->open_link.len || tag_has_class(tag, S("mention")))
        return;
    reader->open_link = address_attribute(reader, tag, "href");
    level->is_link = reader->open_link.len;
    if (level->is_link)
        start_label(reader);
}

/* A picture that is a link is mostly a small copy, which leads to the whole. */
static void add_image(Reader *reader, Tag tag)
{
    Str address = is_web_address(reader->open_link) ? reader->open_link
                                                    : address_attribute(reader, tag, "src");
    if (tag_has_class(tag, S("emoji")) || tag_has_class(tag, S("avatar")) ||
        !is_web_address(address))
        return;
    end_block(reader);
    blocks_add_address(reader->arena, reader->blocks, BLOCK_IMAGE, address);
}

static void open_list_item(Reader *reader)
{
    int32_t *next = &reader->levels[reader->depth].next_number;
    reader->list_number = *next;
    *next += *next > 0 && *next < INT32_MAX;
}

static int32_t first_number(Tag tag)
{
    int64_t start = tag_number(tag, "start");
    return start > 0 && start <= INT32_MAX ? (int32_t)start : 1;
}

static void open_aside(Reader *reader, Tag tag, Level *level)
{
    int64_t post = tag_number(tag, "data-post");
    int64_t topic = tag_number(tag, "data-topic");
    bool is_elsewhere = topic && topic != reader->topic_id;
    bool is_onebox = tag_has_class(tag, S("onebox"));
    level->is_in_aside = true;
    /* A link to another topic is cooked as a quotation from it, with the address in its title. */
    reader->wants_address = level->scope != SCOPE_QUOTED_POST && (is_onebox || is_elsewhere);
    if (is_onebox) {
        level->scope = SCOPE_PREVIEW;
        add_address(reader, tag_attribute(tag, "data-onebox-src"));
    } else if (post || topic || tag_attribute(tag, "data-username").len) {
        level->scope = SCOPE_QUOTED_POST;
        level->quoted_post = !is_elsewhere && post > 0 && post <= INT32_MAX ? (int32_t)post : 0;
    }
}

static void open_block(Reader *reader, Tag tag, Level *level)
{
    end_block(reader);
    level->ends_block = true;
    if (str_equal(tag.name, S("aside")))
        open_aside(reader, tag, level);
    else if (level->is_in_aside && tag_has_class(tag, S("title")))
        level->scope = SCOPE_PREVIEW;
    else if (is_own(level) && str_equal(tag.name, S("pre")))
        level->scope = SCOPE_CODE;
    else if (is_own(level) && str_equal(tag.name, S("blockquote")))
        level->scope = SCOPE_QUOTATION;
    else if (is_own(level) && tag_has_class(tag, S("meta")))
        level->scope = SCOPE_CAPTION;
    else if (str_equal(tag.name, S("ol")))
        level->next_number = first_number(tag);
    else if (str_equal(tag.name, S("li")))
        open_list_item(reader);
}

static void open_inline(Reader *reader, Tag tag, Level *level)
{
    bool is_code = level->scope == SCOPE_CODE;
    if (str_equal(tag.name, S("br"))) {
        buf_add_char(&reader->text, '\n');
        reader->after_line_break = true;
    } else if (str_equal(tag.name, S("td")) || str_equal(tag.name, S("th"))) {
        buf_cut(&reader->text, str_trim_end(buf_str(&reader->text)).len);
        add_text(reader, reader->text.len ? S(" | ") : S(""));
    } else if (!is_code && (str_equal(tag.name, S("strong")) || str_equal(tag.name, S("em")))) {
        add_text(reader, str_equal(tag.name, S("em")) ? S(ITALIC_MARK) : S(BOLD_MARK));
        level->closing = END_MARK;
    } else if (level->scope == SCOPE_CAPTION) {
        level->closing = " ";
    } else if (is_own(level) && str_equal(tag.name, S("a"))) {
        open_link(reader, tag, level);
    } else if (is_own(level) && str_equal(tag.name, S("img"))) {
        add_image(reader, tag);
    }
}

static void on_open(void *context, Tag tag)
{
    Reader *reader = context;
    Level level = reader->levels[reader->depth];
    level.ends_block = level.is_link = false;
    level.closing = NULL;
    level.next_number = 0;
    if (level.scope == SCOPE_PREVIEW)
        add_address(reader, tag_attribute(tag, "href"));
    else if (tag_is_block(tag))
        open_block(reader, tag, &level);
    else
        open_inline(reader, tag, &level);
    reader->levels[++reader->depth] = level;
}

static void on_close(void *context)
{
    Reader *reader = context;
    const Level *level = &reader->levels[reader->depth];
    if (level->closing)
        add_text(reader, str_from(level->closing));
    if (level->is_link) {
        buf_add(&reader->text, S(LINK_END));
        reader->open_link = (Str){0};
    }
    if (level->ends_block)
        end_block(reader);
    if (reader->depth > 1 && level[-1].next_number)
        reader->list_number = 0; /* the item was empty */
    reader->depth--;
}

static void on_text(void *reader, Str text)
{
    add_text(reader, text);
}

void blocks_from_cooked(Arena *arena, Str html, int64_t topic_id, BlockList *blocks)
{
    Reader reader = {.arena = arena, .topic_id = topic_id, .blocks = blocks};
    HtmlEvents events = {on_open, on_close, on_text, &reader};
    size_t count_before = blocks->count;
    if (!html_read(html, events)) {
        reader.open_link = (Str){0};
        end_block(&reader);
        reader.depth = 0;
        blocks->count = count_before;
        html_read_flat(html, events);
    }
    end_block(&reader);
    buf_free(&reader.text);
    vec_free(&reader.links);
}

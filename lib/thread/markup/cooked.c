/* Discourse's cooked HTML as blocks.
 *
 * libxml2's event interface is used, not its tree: it is faster, and the tree drops text without a
 * word when that is very long or deeply nested. Text gathers until an element ends the block. Some
 * elements open a scope, which says what kind of block the text within them makes. */
#include "thread/markup/cooked.h"
#include "base/regex.h"
#include "thread/markup/emphasis.h"

#include <libxml/HTMLparser.h>

/* libxml2 searches the open elements at each end tag. A post that nests deeper is read again
 * without its tags, so that the time stays linear and the text is kept. */
#define MAX_DEPTH 200

/* What cooked HTML is made of. Any other tag is somebody's text: <module>, <class 'int'>. */
#define BLOCK_TAGS                                                                               \
    "p|div|li|pre|blockquote|aside|h[1-6]|ul|ol|hr|tr|table|thead|tbody|tfoot|dl|dt|dd|details|" \
    "summary|header|footer|article|section|figure|figcaption"
#define INLINE_TAGS                                                                               \
    "br|code|a|span|strong|em|img|b|i|u|s|td|th|svg|use|path|kbd|sub|sup|small|big|del|ins|mark|" \
    "strike|abbr|tt|wbr|iframe|video|audio|source|track|picture|ruby|rb|rp|rt"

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

/* Control characters, as emphasis.h's are. They stand around a link's words until its block ends.
 */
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
    htmlParserCtxt *parser;
    Level levels[MAX_DEPTH + 1];
    size_t depth;
    Buf text;
    LinkList links;      /* one for each LINK_START in `text` */
    Str open_link;       /* the address of the link that is being read, if any */
    int32_t list_number; /* for the next block */
    bool after_line_break;
    bool wants_address;
    bool is_too_deep;
} Reader;

static Str attribute(const xmlChar **attributes, const char *name)
{
    for (; attributes && attributes[0]; attributes += 2)
        if (strcmp((const char *)attributes[0], name) == 0)
            return str_from((const char *)attributes[1]);
    return S("");
}

static int64_t number_attribute(const xmlChar **attributes, const char *name)
{
    int64_t number = 0;
    return str_to_int(attribute(attributes, name), &number) ? number : 0;
}

static bool has_class(const xmlChar **attributes, Str wanted)
{
    for (Str classes = attribute(attributes, "class"); classes.len;)
        if (str_equal(str_cut(&classes, ' '), wanted))
            return true;
    return false;
}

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
static Str address_attribute(Reader *reader, const xmlChar **attributes, const char *name)
{
    Str address = str_trim(attribute(attributes, name));
    return arena_printf(reader->arena, "%s" STR_FMT,
                        str_starts_with(address, S("//")) ? "https:" : "", STR_ARG(address));
}

static bool is_own(const Level *level)
{
    return level->scope == SCOPE_PROSE || level->scope == SCOPE_QUOTATION;
}

static void open_link(Reader *reader, const xmlChar **attributes, Level *level)
{
    if (reader->open_link.len || has_class(attributes, S("mention")))
        return;
    reader->open_link = address_attribute(reader, attributes, "href");
    level->is_link = reader->open_link.len;
    if (level->is_link)
        start_label(reader);
}

/* A picture that is a link is mostly a small copy, which leads to the whole. */
static void add_image(Reader *reader, const xmlChar **attributes)
{
    Str address = is_web_address(reader->open_link) ? reader->open_link
                                                    : address_attribute(reader, attributes, "src");
    if (has_class(attributes, S("emoji")) || has_class(attributes, S("avatar")) ||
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

static int32_t first_number(const xmlChar **attributes)
{
    int64_t start = number_attribute(attributes, "start");
    return start > 0 && start <= INT32_MAX ? (int32_t)start : 1;
}

static void open_aside(Reader *reader, const xmlChar **attributes, Level *level)
{
    int64_t post = number_attribute(attributes, "data-post");
    int64_t topic = number_attribute(attributes, "data-topic");
    bool is_elsewhere = topic && topic != reader->topic_id;
    bool is_onebox = has_class(attributes, S("onebox"));
    level->is_in_aside = true;
    /* A link to another topic is cooked as a quotation from it, with the address in its title. */
    reader->wants_address = level->scope != SCOPE_QUOTED_POST && (is_onebox || is_elsewhere);
    if (is_onebox) {
        level->scope = SCOPE_PREVIEW;
        add_address(reader, attribute(attributes, "data-onebox-src"));
    } else if (post || topic || attribute(attributes, "data-username").len) {
        level->scope = SCOPE_QUOTED_POST;
        level->quoted_post = !is_elsewhere && post > 0 && post <= INT32_MAX ? (int32_t)post : 0;
    }
}

static void open_block(Reader *reader, Str name, const xmlChar **attributes, Level *level)
{
    end_block(reader);
    level->ends_block = true;
    if (str_equal(name, S("aside")))
        open_aside(reader, attributes, level);
    else if (level->is_in_aside && has_class(attributes, S("title")))
        level->scope = SCOPE_PREVIEW;
    else if (is_own(level) && str_equal(name, S("pre")))
        level->scope = SCOPE_CODE;
    else if (is_own(level) && str_equal(name, S("blockquote")))
        level->scope = SCOPE_QUOTATION;
    else if (is_own(level) && has_class(attributes, S("meta")))
        level->scope = SCOPE_CAPTION;
    else if (str_equal(name, S("ol")))
        level->next_number = first_number(attributes);
    else if (str_equal(name, S("li")))
        open_list_item(reader);
}

static void open_inline(Reader *reader, Str name, const xmlChar **attributes, Level *level)
{
    bool is_code = level->scope == SCOPE_CODE;
    if (str_equal(name, S("br"))) {
        buf_add_char(&reader->text, '\n');
        reader->after_line_break = true;
    } else if (str_equal(name, S("td")) || str_equal(name, S("th"))) {
        buf_cut(&reader->text, str_trim_end(buf_str(&reader->text)).len);
        add_text(reader, reader->text.len ? S(" | ") : S(""));
    } else if (!is_code && (str_equal(name, S("strong")) || str_equal(name, S("em")))) {
        add_text(reader, str_equal(name, S("em")) ? S(ITALIC_MARK) : S(BOLD_MARK));
        level->closing = END_MARK;
    } else if (level->scope == SCOPE_CAPTION) {
        level->closing = " ";
    } else if (is_own(level) && str_equal(name, S("a"))) {
        open_link(reader, attributes, level);
    } else if (is_own(level) && str_equal(name, S("img"))) {
        add_image(reader, attributes);
    }
}

static void on_start(void *context, const xmlChar *tag, const xmlChar **attributes)
{
    STATIC_REGEX block_tag = {"^(?:" BLOCK_TAGS ")$"};
    Reader *reader = context;
    if (reader->depth == MAX_DEPTH) {
        reader->is_too_deep = true;
        xmlStopParser(reader->parser);
        return;
    }
    Str name = str_from((const char *)tag);
    Level level = reader->levels[reader->depth];
    level.ends_block = level.is_link = false;
    level.closing = NULL;
    level.next_number = 0;
    if (level.scope == SCOPE_PREVIEW)
        add_address(reader, attribute(attributes, "href"));
    else if (regex_find(&block_tag, name, NULL))
        open_block(reader, name, attributes, &level);
    else
        open_inline(reader, name, attributes, &level);
    reader->levels[++reader->depth] = level;
}

static void on_end(void *context, __attribute__((unused)) const xmlChar *tag)
{
    Reader *reader = context;
    if (!reader->depth)
        return;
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

static void on_text(void *context, const xmlChar *text, int length)
{
    add_text(context, (Str){(const char *)text, (size_t)length});
}

/* Appends `html` without what `unwanted` matches; `replacement` stands in for its first group. */
static void replace_all(Buf *out, Str html, Regex *unwanted, Str replacement)
{
    for (Match match; regex_find(unwanted, html, &match);) {
        size_t plain = (size_t)(match.groups[0].ptr - html.ptr);
        buf_add(out, str_take(html, plain));
        buf_add(out, match.groups[1].len ? replacement : S(""));
        html = str_skip(html, plain + match.groups[0].len);
    }
    buf_add(out, html);
}

static void parse(Reader *reader, Str html)
{
    htmlParserCtxt *parser = reader->parser = allocated(htmlNewParserCtxt());
    *parser->sax = (htmlSAXHandler){.startElement = on_start,
                                    .endElement = on_end,
                                    .characters = on_text,
                                    .ignorableWhitespace = on_text};
    parser->userData = reader;
    reader->depth = 0;
    reader->open_link = (Str){0};
    htmlCtxtReadMemory(parser, html.ptr, (int)html.len, NULL, "UTF-8",
                       HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET);
    htmlFreeParserCtxt(parser);
    end_block(reader);
}

void blocks_from_cooked(Arena *arena, Str html, int64_t topic_id, BlockList *blocks)
{
    /* The parser would swallow text after a `<` that opens no tag of ours, and would leave all but
     * the first byte of a colour code. */
    STATIC_REGEX hazard = {
        "<!--[^>]{0,1000}-->|\\x1b\\[[0-9;]{0,20}m|" ANY_MARK "|[" LINK_START LINK_END "]|"
        "(<)(?!/?(?i:" BLOCK_TAGS "|" INLINE_TAGS ")"
        "(?:\\s*/?>|(?:\\s+[\\w-]+){1,3}=[\"'\\w]|(?<=video|audio|details)\\s))"};
    STATIC_REGEX any_tag = {"(</(?:" BLOCK_TAGS ")>)|<[^<>]*>?"};
    Reader reader = {.arena = arena, .topic_id = topic_id, .blocks = blocks};
    size_t count_before = blocks->count;
    Buf safe = {0}, flat = {0};
    replace_all(&safe, html, &hazard, S("&lt;"));
    parse(&reader, buf_str(&safe));
    if (reader.is_too_deep) {
        blocks->count = count_before;
        replace_all(&flat, buf_str(&safe), &any_tag, S("<hr>"));
        parse(&reader, buf_str(&flat));
    }
    buf_free(&safe);
    buf_free(&flat);
    buf_free(&reader.text);
    vec_free(&reader.links);
}

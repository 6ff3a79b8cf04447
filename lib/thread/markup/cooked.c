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

/* What holds inside an open element. */
typedef struct {
    Scope scope;
    int32_t quoted_post;
    bool ends_block;
    bool is_in_aside;
    const char *closing; /* text that its end adds */
} Level;

typedef struct {
    Arena *arena;
    int64_t topic_id;
    BlockList *blocks;
    htmlParserCtxt *parser;
    Level levels[MAX_DEPTH + 1];
    size_t depth;
    Buf text;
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

static void end_block(Reader *reader)
{
    const Level *level = &reader->levels[reader->depth];
    if (str_trim(buf_str(&reader->text)).len)
        blocks_add(reader->blocks, scope_kinds[level->scope],
                   emphasis_settled(reader->arena, buf_str(&reader->text)), level->quoted_post);
    buf_cut(&reader->text, 0);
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
    if (!reader->wants_address || !str_starts_with(address, S("http")))
        return;
    reader->wants_address = false;
    blocks_add(reader->blocks, BLOCK_ONEBOX, arena_str(reader->arena, address), 0);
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
    bool is_own = level->scope == SCOPE_PROSE || level->scope == SCOPE_QUOTATION;
    end_block(reader);
    level->ends_block = true;
    if (str_equal(name, S("aside")))
        open_aside(reader, attributes, level);
    else if (level->is_in_aside && has_class(attributes, S("title")))
        level->scope = SCOPE_PREVIEW;
    else if (is_own && str_equal(name, S("pre")))
        level->scope = SCOPE_CODE;
    else if (is_own && str_equal(name, S("blockquote")))
        level->scope = SCOPE_QUOTATION;
    else if (is_own && has_class(attributes, S("meta")))
        level->scope = SCOPE_CAPTION;
}

static void open_inline(Reader *reader, Str name, Level *level)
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
    level.ends_block = false;
    level.closing = NULL;
    if (level.scope == SCOPE_PREVIEW)
        add_address(reader, attribute(attributes, "href"));
    else if (regex_find(&block_tag, name, NULL))
        open_block(reader, name, attributes, &level);
    else
        open_inline(reader, name, &level);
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
    if (level->ends_block)
        end_block(reader);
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
        "<!--[^>]{0,1000}-->|\\x1b\\[[0-9;]{0,20}m|" ANY_MARK "|"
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
}

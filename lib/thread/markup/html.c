/* libxml2's event interface is used, not its tree: it is faster, and the tree drops text without a
 * word when that is very long or deeply nested. */
#include "thread/markup/html.h"

#include "base/alloc.h"
#include "base/buf.h"
#include "base/regex.h"

#include <libxml/HTMLparser.h>

/* What cooked HTML is made of. Any other tag is somebody's text: <module>, <class 'int'>. */
#define BLOCK_TAGS                                                                               \
    "p|div|li|pre|blockquote|aside|h[1-6]|ul|ol|hr|tr|table|thead|tbody|tfoot|dl|dt|dd|details|" \
    "summary|header|footer|article|section|figure|figcaption"
#define INLINE_TAGS                                                                               \
    "br|code|a|span|strong|em|img|b|i|u|s|td|th|svg|use|path|kbd|sub|sup|small|big|del|ins|mark|" \
    "strike|abbr|tt|wbr|iframe|video|audio|source|track|picture|ruby|rb|rp|rt"

bool tag_is_block(Tag tag)
{
    STATIC_REGEX block_tag = {"^(?:" BLOCK_TAGS ")$"};
    return regex_find(&block_tag, tag.name, NULL);
}

Str tag_attribute(Tag tag, const char *name)
{
    for (const char *const *pair = tag.attributes; pair && pair[0]; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return str_from(pair[1]);
    return S("");
}

int64_t tag_number(Tag tag, const char *name)
{
    int64_t number = 0;
    return str_to_int(tag_attribute(tag, name), &number) ? number : 0;
}

bool tag_has_class(Tag tag, Str wanted)
{
    for (Str classes = tag_attribute(tag, "class"); classes.len;)
        if (str_equal(str_cut(&classes, ' '), wanted))
            return true;
    return false;
}

typedef struct {
    HtmlEvents events;
    htmlParserCtxt *parser;
    size_t depth;
    bool is_too_deep;
} Parse;

static void on_start(void *context, const xmlChar *name, const xmlChar **attributes)
{
    Parse *parse = context;
    if (parse->depth == HTML_MAX_DEPTH) {
        parse->is_too_deep = true;
        xmlStopParser(parse->parser);
        return;
    }
    parse->depth++;
    parse->events.open(parse->events.context,
                       (Tag){str_from((const char *)name), (const char *const *)attributes});
}

static void on_end(void *context, __attribute__((unused)) const xmlChar *name)
{
    Parse *parse = context;
    if (!parse->depth)
        return;
    parse->depth--;
    parse->events.close(parse->events.context);
}

static void on_text(void *context, const xmlChar *text, int length)
{
    const Parse *parse = context;
    parse->events.text(parse->events.context, (Str){(const char *)text, (size_t)length});
}

/* Frees `html`. False if it nests too deeply. */
static bool parse_and_free(Buf html, HtmlEvents events)
{
    Parse parse = {events, allocated(htmlNewParserCtxt())};
    *parse.parser->sax = (htmlSAXHandler){.startElement = on_start,
                                          .endElement = on_end,
                                          .characters = on_text,
                                          .ignorableWhitespace = on_text};
    parse.parser->userData = &parse;
    htmlCtxtReadMemory(parse.parser, buf_str(&html).ptr, (int)html.len, NULL, "UTF-8",
                       HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET);
    htmlFreeParserCtxt(parse.parser);
    buf_free(&html);
    return !parse.is_too_deep;
}

/* `html` without what `unwanted` matches; `replacement` stands in for its first group. */
static Buf replaced(Str html, Regex *unwanted, Str replacement)
{
    Buf out = {0};
    for (Match match; regex_find(unwanted, html, &match);) {
        size_t plain = (size_t)(match.groups[0].ptr - html.ptr);
        buf_add(&out, str_take(html, plain));
        buf_add(&out, match.groups[1].len ? replacement : S(""));
        html = str_skip(html, plain + match.groups[0].len);
    }
    buf_add(&out, html);
    return out;
}

/* The parser would swallow text after a `<` that opens no tag of ours, and would leave all but the
 * first byte of a colour code. */
static Buf without_hazards(Str html)
{
    STATIC_REGEX hazard = {
        "<!--[^>]{0,1000}-->|\\x1b\\[[0-9;]{0,20}m|[" HTML_FREE_MARKS "]|"
        "(<)(?!/?(?i:" BLOCK_TAGS "|" INLINE_TAGS ")"
        "(?:\\s*/?>|(?:\\s+[\\w-]+){1,3}=[\"'\\w]|(?<=video|audio|details)\\s))"};
    return replaced(html, &hazard, S("&lt;"));
}

bool html_read(Str html, HtmlEvents events)
{
    return parse_and_free(without_hazards(html), events);
}

void html_read_flat(Str html, HtmlEvents events)
{
    STATIC_REGEX any_tag = {"(</(?:" BLOCK_TAGS ")>)|<[^<>]*>?"};
    Buf safe = without_hazards(html);
    parse_and_free(replaced(buf_str(&safe), &any_tag, S("<hr>")), events);
    buf_free(&safe);
}

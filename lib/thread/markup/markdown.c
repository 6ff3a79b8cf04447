/* cmark-gfm cooks the Markdown, and the result is read as a forum's HTML is. So there is one reader
 * of links, lists, quotations and the HTML that people mix in, such as <details>.
 *
 * Of GitHub's extensions only autolinks are on. A table reads well enough as its lines, and a
 * hostile one costs that extension gigabytes. */
#include "thread/markup/markdown.h"

#include "base/regex.h"
#include "thread/markup/cooked.h"

#include <cmark-gfm-core-extensions.h>
#include <pthread.h>

#define OPTIONS (CMARK_OPT_UNSAFE | CMARK_OPT_HARDBREAKS) /* keeps HTML, which we only read */

/* Some texts take cmark-gfm quadratic time and memory. GitHub allows 65,536 characters. */
#define MAX_BYTES (128 * KIB)
#define MAX_NESTING 100
#define MAX_AUTOLINKS 1000
#define MAX_REFERENCE_BYTES (256 * MIB)

/* A parser with an extension writes to tables that all parsers share. */
static pthread_mutex_t one_parser = PTHREAD_MUTEX_INITIALIZER;

/* Each use of a link's definition copies it, each line is matched against all open lists, and each
 * "www." is followed to the next space. */
static bool is_too_costly(Str raw)
{
    size_t brackets = 0, nesting = 0, autolinks = 0;
    bool is_at_line_start = true;
    for (size_t i = 0; i < raw.len && nesting < MAX_NESTING; i++) {
        char c = raw.ptr[i];
        bool is_marker = c == '>' || (c == ' ' && i && strchr("-+*.)", raw.ptr[i - 1]));
        brackets += c == '[';
        autolinks += c == 'w' && str_starts_with(str_skip(raw, i), S("www."));
        is_at_line_start = c == '\n' || (is_at_line_start && !is_alpha(c));
        nesting = c == '\n' ? 0 : nesting + (is_at_line_start && is_marker);
    }
    return nesting == MAX_NESTING || autolinks > MAX_AUTOLINKS ||
           (brackets * raw.len > MAX_REFERENCE_BYTES && str_contains(raw, S("]:")));
}

/* [quote="name, post:2, topic:7"] becomes what Discourse cooks it to. */
static void add_with_quotes_as_html(Buf *out, Str raw)
{
    STATIC_REGEX tag = {"(?im)^\\[quote(=[^\\]\\n]{0,200})?\\]|\\[/quote\\] *\\r?$"};
    STATIC_REGEX place = {"post: ?(\\d+)(?:, ?topic: ?(\\d+))?"};
    const char *closing = "[/quote]";
    for (Match match, at; regex_find(&tag, raw, &match);) {
        size_t plain = (size_t)(match.groups[0].ptr - raw.ptr);
        buf_add(out, str_take(raw, plain));
        raw = str_skip(raw, plain + match.groups[0].len);
        if (match.groups[0].ptr[1] == '/') {
            buf_add(out, str_from(closing));
        } else if (match.groups[1].len) {
            if (!regex_find(&place, match.groups[1], &at))
                at = (Match){0};
            buf_printf(out,
                       "\n<aside data-username=\"-\" data-post=\"" STR_FMT
                       "\" data-topic=\"" STR_FMT "\">\n\n",
                       STR_ARG(at.groups[1]), STR_ARG(at.groups[2]));
            closing = "\n\n</aside>\n";
        } else {
            buf_add(out, S("\n<blockquote>\n\n"));
            closing = "\n\n</blockquote>\n";
        }
    }
    buf_add(out, raw);
}

/* An issue template's instructions stand in comments, which no reader sees. */
static void drop_comments(cmark_node *node)
{
    Str html = str_from(cmark_node_get_literal(node));
    Buf kept = {0};
    for (size_t start, length;
         (start = str_find(html, S("<!--"))) != STR_NOT_FOUND &&
         (length = str_find(str_skip(html, start), S("-->"))) != STR_NOT_FOUND;) {
        buf_add(&kept, str_take(html, start));
        html = str_skip(html, start + length + strlen("-->"));
    }
    buf_add(&kept, html);
    cmark_node_set_literal(node, buf_str(&kept).ptr);
    buf_free(&kept);
}

static void tidy(cmark_node *document)
{
    cmark_iter *walk = cmark_iter_new(document);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE)
            drop_comments(node);
        if (type != CMARK_NODE_LINK && type != CMARK_NODE_IMAGE)
            continue;
        cmark_node_set_title(node, "");
        if (!is_web_address(str_from(cmark_node_get_url(node))))
            cmark_node_set_url(node, "");
    }
    cmark_iter_free(walk);
}

/* Markdown drops the indentation of a paragraph's lines, but people paste code without a fence.
 * `lines` starts with the paragraph's first. */
static void restore_indentation(cmark_node *paragraph, Str lines)
{
    VEC(cmark_node *) breaks = {0};
    cmark_iter *walk = cmark_iter_new(paragraph);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            vec_push(&breaks, node);
    }
    cmark_iter_free(walk);
    /* There are fewer if inline code runs over a line's end, and then they cannot be matched. */
    int count = cmark_node_get_end_line(paragraph) - cmark_node_get_start_line(paragraph);
    Buf indentation = {0};
    for (size_t i = 0; breaks.count == (size_t)count && i < breaks.count; i++) {
        str_cut(&lines, '\n');
        buf_cut(&indentation, 0);
        buf_add(&indentation, str_take(lines, lines.len - str_trim_start(lines).len));
        cmark_node *text = cmark_node_new(CMARK_NODE_TEXT);
        cmark_node_set_literal(text, buf_str(&indentation).ptr);
        cmark_node_insert_after(breaks.items[i], text);
    }
    buf_free(&indentation);
    vec_free(&breaks);
}

static void indent_paragraphs(cmark_node *document, Str lines)
{
    int line = 1;
    for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node)) {
        for (; line < cmark_node_get_start_line(node); line++)
            str_cut(&lines, '\n');
        if (cmark_node_get_type(node) == CMARK_NODE_PARAGRAPH)
            restore_indentation(node, lines);
    }
}

/* The caller frees the result. */
static char *cook(Str markdown)
{
    pthread_mutex_lock(&one_parser);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(OPTIONS);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("autolink"));
    cmark_parser_feed(parser, markdown.ptr, markdown.len);
    cmark_node *document = cmark_parser_finish(parser);
    cmark_parser_free(parser);
    pthread_mutex_unlock(&one_parser);
    tidy(document);
    indent_paragraphs(document, markdown);
    char *html = cmark_render_html(document, OPTIONS, NULL);
    cmark_node_free(document);
    return html;
}

/* What cannot be cooked is kept as it stands: so long a text is a log. */
void blocks_from_markdown(Arena *arena, Str raw, int64_t topic_id, BlockList *blocks)
{
    Str head = str_take(raw, MAX_BYTES);
    if (head.len < raw.len)
        head.len = str_find_last_char(head, '\n') + 1; /* none, if it is not found */
    if (is_too_costly(head))
        head.len = 0;
    Buf markdown = {0};
    add_with_quotes_as_html(&markdown, head);
    char *html = cook(buf_str(&markdown));
    blocks_from_cooked(arena, str_from(html), topic_id, blocks);
    blocks_add(blocks, BLOCK_CODE, str_skip(raw, head.len), 0);
    free(html);
    buf_free(&markdown);
}

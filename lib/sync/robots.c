/* The groups that name our agent apply, or else those for "*". Among their rules the longest that
 * matches decides, and Allow wins a tie. */
#include "sync/robots.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "base/vec.h"

#define MAX_FILE_BYTES (512 * KIB) /* the RFC has parsers read at least 500 KiB */

/* One spelling for each path: unreserved characters bare, other escapes and bytes as %XX. */
static void add_normalised(Buf *out, Str path)
{
    for (size_t i = 0; i < path.len; i++) {
        char c = path.ptr[i];
        Str rest = str_skip(path, i + 1);
        uint32_t byte = 0;
        bool is_escape = c == '%' && str_eat_hex(&rest, 2, &byte);
        if (is_escape) {
            c = (char)byte;
            i += 2;
        }
        bool is_unreserved = is_alnum(c) || c == '-' || c == '.' || c == '_' || c == '~';
        if (is_unreserved || (!is_escape && c > ' ' && c <= '~'))
            buf_add_char(out, c);
        else
            buf_printf(out, "%%%02X", (unsigned char)c);
    }
}

typedef struct {
    VEC(RobotsRule) rules;
    double delay_seconds;
    bool exists;  /* some group in the file is for it */
    bool is_open; /* the group being read is */
} Audience;

static void add_directive(Arena *arena, Audience *audience, Str key, Str value)
{
    bool allows = str_equal_nocase(key, S("allow"));
    double seconds = 0;
    if (!audience->is_open || !value.len)
        return;
    if (allows || str_equal_nocase(key, S("disallow"))) {
        Buf pattern = {0};
        add_normalised(&pattern, value);
        vec_push(&audience->rules, (RobotsRule){buf_finish(&pattern, arena), allows});
    } else if (str_to_double(value, &seconds) && seconds > audience->delay_seconds) {
        audience->delay_seconds = seconds;
    }
}

static bool is_directive(Str key)
{
    return str_equal_nocase(key, S("allow")) || str_equal_nocase(key, S("disallow")) ||
           str_equal_nocase(key, S("crawl-delay"));
}

/* "Name/1.0" names the product "Name". */
static Str product_of(Str value)
{
    size_t length = 0;
    while (length < value.len && value.ptr[length] != '/' && !is_space(value.ptr[length]))
        length++;
    return str_take(value, length);
}

/* A line may end in CR, LF or both. */
static Str cut_line(Str *text)
{
    size_t length = 0;
    while (length < text->len && text->ptr[length] != '\n' && text->ptr[length] != '\r')
        length++;
    Str line = str_take(*text, length);
    *text = str_skip(*text, length + 1);
    return line;
}

Robots robots_parse(Arena *arena, Str text, Str agent)
{
    Audience us = {0}, anyone = {0};
    bool follows_agent = false;
    text = str_take(text, MAX_FILE_BYTES);
    text = utf8_skip_bom(text);
    while (text.len) {
        Str line = cut_line(&text);
        line = str_cut(&line, '#');
        Str key = str_trim(str_cut(&line, ':')), value = str_trim(line);
        if (str_equal_nocase(key, S("user-agent"))) {
            us.is_open =
                (follows_agent && us.is_open) || str_equal_nocase(product_of(value), agent);
            anyone.is_open = (follows_agent && anyone.is_open) || str_equal(value, S("*"));
            us.exists |= us.is_open;
            follows_agent = true;
        } else if (is_directive(key)) {
            add_directive(arena, &us, key, value);
            add_directive(arena, &anyone, key, value);
            follows_agent = false;
        }
    }
    const Audience *chosen = us.exists ? &us : &anyone;
    Robots robots = {NULL, chosen->rules.count, chosen->delay_seconds};
    if (robots.rule_count)
        robots.rules =
            arena_copy(arena, chosen->rules.items, robots.rule_count * sizeof *robots.rules);
    vec_free(&us.rules);
    vec_free(&anyone.rules);
    return robots;
}

/* Each piece between stars takes its earliest place, which is never the wrong one: so there is no
 * backtracking for a pattern to abuse. */
static bool matches(Str pattern, Str path)
{
    bool is_anchored = str_ends_with(pattern, S("$"));
    pattern.len -= is_anchored;
    size_t star = str_find_char(pattern, '*');
    if (!str_eat(&path, str_take(pattern, star)))
        return false;
    if (star == STR_NOT_FOUND)
        return !is_anchored || !path.len;
    for (;;) {
        pattern = str_skip(pattern, star + 1);
        star = str_find_char(pattern, '*');
        Str piece = str_take(pattern, star);
        if (star == STR_NOT_FOUND && is_anchored)
            return str_ends_with(path, piece);
        size_t at = piece.len ? str_find(path, piece) : 0;
        if (at == STR_NOT_FOUND || star == STR_NOT_FOUND)
            return at != STR_NOT_FOUND;
        path = str_skip(path, at + piece.len);
    }
}

bool robots_allow(const Robots *robots, Str target)
{
    Buf path = {0};
    add_normalised(&path, target);
    RobotsRule best = {.allows = true};
    for (size_t i = 0; i < robots->rule_count; i++) {
        RobotsRule rule = robots->rules[i];
        bool outranks = rule.pattern.len > best.pattern.len ||
                        (rule.pattern.len == best.pattern.len && rule.allows);
        if (outranks && matches(rule.pattern, buf_str(&path)))
            best = rule;
    }
    buf_free(&path);
    return best.allows;
}

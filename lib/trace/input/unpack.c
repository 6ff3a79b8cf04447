#include "trace/input/unpack.h"

#include "base/regex.h"
#include "trace/input/prefix.h"
#include "trace/parse/context.h"
#include "trace/parse/markers.h"
#include "trace/scan.h"

#include <utf8proc.h>

#define SHORTEST_FLATTENED 80
#define LONGEST_SOURCE_LINE 160
#define LONGEST_PREFIX 320

static void add_codepoint(Buf *out, uint32_t codepoint, Str *rest)
{
    uint32_t low = 0;
    Str pair = *rest;
    if (codepoint >> 10 == 0xD800 >> 10 && str_eat(&pair, S("\\u")) &&
        str_eat_hex(&pair, 4, &low)) {
        codepoint = 0x10000 + ((codepoint & 0x3FF) << 10) + (low & 0x3FF);
        *rest = pair;
    }
    uint8_t *end = (uint8_t *)buf_reserve(out, 4);
    buf_cut(out, out->len + (size_t)utf8proc_encode_char((int32_t)codepoint, end));
}

/* Reads what follows a backslash. An unknown escape stays as it is: it may be a Windows path. */
static void add_escaped(Buf *out, Str *rest)
{
    static const char NAMES[] = "nrtb\"'\\/", MEANINGS[] = "\n\r\t\b\"'\\/";
    char name = char_at(*rest, 0);
    Str after = str_skip(*rest, 1);
    uint32_t value = 0;
    if (is_one_of(name, NAMES)) {
        buf_add_char(out, MEANINGS[strchr(NAMES, name) - NAMES]);
    } else if (name == 'u' && str_eat_hex(&after, 4, &value)) {
        add_codepoint(out, value, &after);
    } else if (name == 'x' && str_eat_hex(&after, 2, &value)) {
        buf_add_char(out, (char)value);
    } else {
        buf_add_char(out, '\\');
        return;
    }
    *rest = after;
}

static void add_unescaped(Buf *out, Str text)
{
    while (text.len) {
        size_t at = str_find_char(text, '\\');
        buf_add(out, str_take(text, at));
        if (at == STR_NOT_FOUND)
            break;
        text = str_skip(text, at + 1);
        add_escaped(out, &text);
    }
}

/* Takes a string's content and its closing quote, if it has one, off the front of `*rest`. */
static Str eat_string(Str *rest, bool *is_closed)
{
    size_t end = 0;
    while (end < rest->len && rest->ptr[end] != '"')
        end += rest->ptr[end] == '\\' ? 2 : 1;
    Str content = str_take(*rest, end);
    *is_closed = end < rest->len;
    *rest = str_skip(*rest, end + 1);
    return content;
}

STATIC_REGEX text_key = {"(?i)^(?:log|line|data|body|reason|detail|std(?:err|out)|output|e?value)$"
                         "|message|msg|text|trace|stack|exc|err"};
STATIC_REGEX level_key = {"(?i)^(?:log[._]?)?(?:level(?:name)?|severity)$"};
STATIC_REGEX type_key = {"(?i)^(?:e?name|(?:\\w+[._]?)?(?:type|class|kind))$"};

/* Keeps the values that hold text: all else in a record would come between a traceback's lines. */
static void add_value(Unpacker *unpacker, Str key, Str value, Buf *out)
{
    Marker marker;
    if (regex_find(&level_key, key, NULL)) {
        unpacker->is_warning = to_lower(char_at(value, 0)) == 'w';
        return;
    }
    if (value.len < sizeof unpacker->exception && marker_find(value, 0, &marker) &&
        marker.kind == MARKER_BARE_NAME && marker.name.len == value.len &&
        regex_find(&type_key, key, NULL)) {
        *(char *)mempcpy(unpacker->exception, value.ptr, value.len) = '\0';
        return;
    }
    if (key.len && !str_contains(value, S("\\n")) && !regex_find(&text_key, key, NULL))
        return;
    if (unpacker->is_warning)
        buf_add(out, S("WARNING "));
    if (unpacker->exception[0] && key.len &&
        !markers_may_begin_in(str_take(value, 2 * sizeof unpacker->exception)))
        buf_printf(out, "%s: ", unpacker->exception);
    unpacker->exception[0] = '\0';
    unpacker->is_warning = false;
    add_unescaped(out, value);
    if (last_char(buf_str(out)) != '\n')
        buf_add_char(out, '\n');
}

#define BYTE_ARRAY "\"MESSAGE\""

static bool is_separator(char c)
{
    return c == ',' || c == ' ';
}

/* What follows the bracket, or an empty string. */
static Str byte_array_in(Str line)
{
    Str rest =
        str_skip(line, line.len && line.ptr[0] == '{' ? str_find(line, S(BYTE_ARRAY)) : line.len);
    if (!str_eat(&rest, S(BYTE_ARRAY)))
        return (Str){0};
    rest = str_trim_start(rest);
    str_eat(&rest, S(":"));
    rest = str_trim_start(rest);
    return str_eat(&rest, S("[")) ? rest : (Str){0};
}

bool unpack_is_byte_array(Str line)
{
    return byte_array_in(line).len;
}

static void add_byte_array(Buf *out, Str bytes)
{
    if (!bytes.len)
        return;
    eat_while(&bytes, is_separator);
    for (Str digits; (digits = eat_while(&bytes, is_digit)).len; eat_while(&bytes, is_separator))
        buf_add_char(out, (char)small_number(digits));
    buf_add_char(out, '\n');
}

static void unpack_record(Unpacker *unpacker, Str rest, bool is_cut, Buf *out)
{
    Str key = {0};
    bool is_closed = true;
    add_byte_array(out, byte_array_in(rest));
    if (unpacker->in_string)
        add_value(unpacker, key, eat_string(&rest, &is_closed), out);
    for (size_t at; (at = str_find_char(rest, '"')) != STR_NOT_FOUND;) {
        rest = str_skip(rest, at + 1);
        Str content = eat_string(&rest, &is_closed);
        if (char_at(str_trim_start(rest), 0) == ':')
            key = content;
        else
            add_value(unpacker, key, content, out);
    }
    unpacker->in_string = is_cut && !is_closed;
}

/* clang-format off */
#define STRING "\"(?:[^\"\\\\]++|\\\\.)*+"

/* An object; a member of one that was pretty-printed; a string with escapes in it. */
STATIC_REGEX record_start = {
    "^(?:\\[?\\{\\s*+\"[^\"]{1,80}+\"\\s*+:|\"[\\w.@/-]{1,80}+\"\\s*+:\\s*+[\"\\[{]"
    "|\\[?(?=.*\\\\[n\"])" STRING "(?:\"(?:,|\\]?\\s*$)|$))"};
STATIC_REGEX record_rest = {"^\\s*+(?:[\\[\\]{}, ]++|" STRING "\"(?::.*|,)?)$"};

/* Outside JSON a backslash is more often a Windows path's, so it takes more to believe in it. */
STATIC_REGEX escaped_lines = {
    "call last\\):?(?:\\\\r)?\\\\+n|\\\\n +File \\\\*\"|\\\\n\\w+Error: |^b?'.*\\\\n"
    "|^(?:(?:[^\\\\]++|\\\\[^n]|\\\\n[a-z'\"])*+\\\\n){2}"};
/* clang-format on */

static bool is_record(const Unpacker *unpacker, Str line)
{
    if (unpacker->in_string || (unpacker->in_record && regex_find(&record_rest, line, NULL)))
        return true;
    size_t quote = str_find_char(line, '"');
    if (quote == STR_NOT_FOUND)
        return false;
    bool is_prefixed = quote && line.ptr[quote - 1] == '{';
    Str body = str_trim_start(is_prefixed ? prefix_read(line).body : line);
    return is_one_of(char_at(body, 0), "{[\"") && regex_find(&record_start, body, NULL);
}

bool unpack_escaped(Unpacker *unpacker, Str line, bool is_cut, Buf *out)
{
    buf_cut(out, 0);
    unpacker->in_record = is_record(unpacker, line);
    if (unpacker->in_record) {
        unpack_record(unpacker, line, is_cut, out);
        return true;
    }
    if (str_find_char(line, '\\') == STR_NOT_FOUND || !regex_find(&escaped_lines, line, NULL))
        return false;
    if ((str_eat(&line, S("b'")) || str_eat(&line, S("'"))) && last_char(line) == '\'')
        line.len--;
    add_unescaped(out, line);
    return true;
}

/* No program prints two frames, or a frame and its header or its error, on one line. */
static bool is_flattened(Str line)
{

    size_t parts = 0;
    Marker marker = {0};
    while (parts < 2 && marker_find(line, marker.end, &marker))
        parts += marker.kind == MARKER_TRACEBACK || marker.kind == MARKER_FRAME ||
                 marker.kind == MARKER_ASSERTION || (parts && marker.kind == MARKER_EXCEPTION);
    return parts >= 2;
}

/* Where the text proper starts, after any prefixes and indentation. */
static size_t body_start(Str text)
{
    return start_in(text, str_trim_start(prefix_read(str_take(text, LONGEST_PREFIX)).body));
}

/* Indentation and blank lines survive as runs of spaces. */
static void break_at_gaps(Buf *out, Str text)
{
    size_t from = body_start(text);
    for (size_t gap; (gap = str_find(str_skip(text, from), S("  "))) != STR_NOT_FOUND;) {
        Str before = str_take(text, from + gap), rest = str_skip(text, before.len);
        size_t spaces = eat_while(&rest, is_space).len;
        from = before.len + spaces;
        /* Some gaps were there before: in sentences, in tables, and IPython's between a name and
         * its header and after a line number. */
        bool is_in_sentence =
            spaces == 2 && (is_lower(char_at(rest, 0)) ||
                            (last_char(before) == ':' && !str_ends_with(before, S("Error:"))));
        if (is_in_sentence || char_at(rest, 0) == ':' || str_starts_with(rest, S("Traceback (")) ||
            (is_digit(last_char(before)) && spaces > 2 && !is_digit(char_at(rest, 0))))
            continue;
        buf_add(out, before);
        buf_add(out, spaces == 2 ? S("\n\n") : S("\n"));
        text = str_skip(text, before.len + (spaces == 2 ? 2 : 1));
        from = text.len - rest.len;
    }
    buf_add(out, str_trim_end(text));
    buf_add_char(out, '\n');
}

/* A numbered line of IPython's listing that has not met the next gap yet. */
STATIC_REGEX open_listing_line = {"(?: {3}|-> +)\\d+(?: {5,}+| ++\\S)(?:\\S| (?! ))*+$"};

/* An exception's name starts a line only as a traceback's last, and never in source code. */
static bool starts_line(Str text, const Marker *marker, bool follows_frame)
{
    Str lead = str_take(text, marker->start);
    if (marker->kind == MARKER_ASSERTION)
        return !str_ends_with(lead, S("Error: "));
    if (marker->kind != MARKER_EXCEPTION && marker->kind != MARKER_BARE_NAME)
        return marker->kind != MARKER_NATIVE_ERROR || marker->name.len;
    return follows_frame && !is_one_of(char_at(text, marker->end), "(,.)") &&
           !is_source_code(lead) &&
           !regex_find(&open_listing_line, str_tail(lead, LONGEST_SOURCE_LINE), NULL);
}

/* After a frame, an exception whose name is no marker. */
STATIC_REGEX dotted_exception = {"(?<= )(?:[a-z_]\\w*+\\.)++(?:[A-Z]\\w++|error|timeout): "};

static void break_at_markers(Buf *out, Str text, bool *follows_frame)
{
    size_t done = 0, body = body_start(text);
    for (Marker marker = {0}; marker_find(text, marker.end, &marker);) {
        if (!starts_line(text, &marker, *follows_frame))
            continue;
        *follows_frame = marker.kind == MARKER_FRAME;
        if (marker.start > MAX(body, done)) {
            break_at_gaps(out, str_slice(text, done, marker.start));
            done = marker.start;
        }
        if (marker.kind == MARKER_BARE_NAME) {
            break_at_gaps(out, str_slice(text, done, marker.end));
            done = marker.end;
        }
    }
    Match match;
    if (*follows_frame && regex_find_from(&dotted_exception, text, MAX(body + 1, done), &match)) {
        break_at_gaps(out, str_slice(text, done, start_in(text, match.groups[0])));
        done = start_in(text, match.groups[0]);
    }
    break_at_gaps(out, str_skip(text, done));
}

bool unpack_flattened(Str line, Buf *out)
{
    if (line.len < SHORTEST_FLATTENED || !is_flattened(line))
        return false;
    buf_cut(out, 0);
    bool follows_frame = false;
    while (line.len) {
        size_t end = prefix_find_record(line, MIN(body_start(line) + 1, line.len));
        break_at_markers(out, str_take(line, end), &follows_frame);
        line = str_skip(line, end);
    }
    return true;
}

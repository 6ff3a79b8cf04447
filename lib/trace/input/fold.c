#include "trace/input/fold.h"

#include "base/regex.h"
#include "trace/scan.h"

#include <utf8proc.h>

#define ESCAPE '\x1b'
#define MOST_GROWTH 3 /* one stray byte becomes "..." */

static bool is_plain(char c)
{
    return ((uint8_t)c >= ' ' && (uint8_t)c < 0x7F) || c == '\t';
}

/* Without an early exit the compiler checks sixteen bytes at a time. */
static bool is_all_plain(Str line)
{
    uint8_t odd = 0;
    for (size_t i = 0; i < line.len; i++)
        odd |= (uint8_t)((uint8_t)(line.ptr[i] - ' ') >= 0x7F - ' ') & (line.ptr[i] != '\t');
    return !odd;
}

/* The ASCII that stands for a character, or NULL if it stays. */
static const char *ascii_twin(int32_t codepoint)
{
    switch (codepoint) {
    case 0x2018 ... 0x201B: /* single quotes */
    case 0x2032:
        return "'";
    case 0x201C ... 0x201F: /* double quotes */
    case 0xAB:
    case 0xBB:
        return "\"";
    case 0xA0: /* spaces */
    case 0x2000 ... 0x200A:
    case 0x2028 ... 0x2029:
    case 0x202F:
    case 0x3000:
        return " ";
    case 0x80 ... 0x9F: /* controls, joiners, direction marks, the byte order mark, a lost byte */
    case 0xAD:
    case 0x200B ... 0x200F:
    case 0x202A ... 0x202E:
    case 0x2060:
    case 0xFEFF:
    case 0xFFFD:
        return "";
    case 0x2010 ... 0x2012: /* hyphens, the minus sign, a box's top and bottom */
    case 0x2212:
    case 0x2500 ... 0x2501:
        return "-";
    case 0x2013 ... 0x2014: /* what Markdown makes of two or three hyphens */
        return "--";
    case 0x2026:
        return "...";
    case 0x2502 ... 0x2503: /* a box's sides */
        return "|";
    case 0x250C ... 0x251B: /* its corners */
    case 0x256D ... 0x2570:
        return "+";
    case 0x2192: /* an arrow, and rich's pointer at the failing line */
    case 0x2771:
        return "->";
    case 0xFF1A: /* the full-width colon */
        return ":";
    default:
        return NULL;
    }
}

static int32_t from_windows_1252(uint8_t byte)
{
    static const int32_t PUNCTUATION[] = {0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014};
    if (byte >= 0x91 && byte <= 0x97)
        return PUNCTUATION[byte - 0x91];
    if (byte >= 0xFE) /* more often half a byte order mark than a letter */
        return 0xFFFD;
    return byte == 0x85 ? 0x2026 : byte;
}

/* Folds the non-ASCII character at the front of `*rest`, and returns the new end of `out`. */
static char *fold_one(Str *rest, char *out)
{
    int32_t codepoint = 0;
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)rest->ptr, (utf8proc_ssize_t)rest->len, &codepoint);
    if (length <= 0)
        codepoint = from_windows_1252((uint8_t)rest->ptr[0]);
    *rest = str_skip(*rest, (size_t)MAX(length, 1));
    const char *twin = ascii_twin(codepoint);
    if (twin)
        return mempcpy(out, twin, strlen(twin));
    return out + utf8proc_encode_char(codepoint, (uint8_t *)out);
}

/* Most of a progress bar is block elements, U+2580 to U+25BF: they need no decoding. */
static bool starts_with_block(Str s)
{
    return s.len >= 3 && s.ptr[0] == '\xE2' && s.ptr[1] == '\x96' && (s.ptr[2] & 0xC0) == 0x80;
}

static bool is_parameter(char c)
{
    return c >= ' ' && c <= '?';
}

static bool is_in_command(char c)
{
    return c != '\a' && c != ESCAPE;
}

/* Skips what follows an escape character: a colour, a cursor movement, a title or a link. */
static void skip_sequence(Str *rest)
{
    if (str_eat(rest, S("[")))
        eat_while(rest, is_parameter);
    else if (str_eat(rest, S("]")))
        eat_while(rest, is_in_command);
    else
        str_eat(rest, S("("));
    if (is_plain(char_at(*rest, 0)))
        *rest = str_skip(*rest, 1);
}

Str fold_characters(Str line, Buf *scratch)
{
    if (is_all_plain(line))
        return line;
    buf_cut(scratch, 0);
    char *start = buf_reserve(scratch, MOST_GROWTH * line.len), *out = start;
    while (line.len) {
        char c = line.ptr[0];
        if (is_plain(c)) {
            Str run = eat_while(&line, is_plain);
            out = mempcpy(out, run.ptr, run.len);
        } else if (starts_with_block(line)) {
            out = mempcpy(out, line.ptr, 3);
            line = str_skip(line, 3);
        } else if ((uint8_t)c >= 0x80) {
            out = fold_one(&line, out);
        } else {
            line = str_skip(line, 1);
            if (c == ESCAPE)
                skip_sequence(&line);
        }
    }
    buf_cut(scratch, (size_t)(out - start));
    return buf_str(scratch);
}

/* Each group is one entity, in the order of ENTITY_CHARACTERS. */
STATIC_REGEX remnant = {"(?:\\^\\[|[#\\\\]033|\\\\x1[bB]|\\\\u001[bB]|\\\\e|ESC|\xE2\x90\x9B)?"
                        "\\[\\d{1,2}(?:;\\d{1,3}){0,8}m(?![\\]s]\\W)"
                        "|&(?:(quot|#34)|(apos|#39|#x27)|(lt)|(gt)|(amp)|(nbsp));"};
static const char ENTITY_CHARACTERS[] = "\"'<>& ";

Str fold_remnants(Str line, Buf *scratch)
{
    Match match;
    bool is_possible =
        str_find_char(line, '[') != STR_NOT_FOUND || str_find_char(line, '&') != STR_NOT_FOUND;
    if (!is_possible || !regex_find(&remnant, line, &match))
        return line;
    buf_cut(scratch, 0);
    size_t done = 0;
    do {
        buf_add(scratch, str_slice(line, done, start_in(line, match.groups[0])));
        for (size_t i = 0; ENTITY_CHARACTERS[i]; i++)
            if (match.groups[i + 1].ptr)
                buf_add_char(scratch, ENTITY_CHARACTERS[i]);
        done = end_in(line, match.groups[0]);
    } while (regex_find_from(&remnant, line, done, &match));
    buf_add(scratch, str_skip(line, done));
    return buf_str(scratch);
}

#include "trace/input/fold.h"

#include "base/regex.h"
#include "trace/input/block.h"
#include "trace/scan.h"

#include <utf8proc.h>

#define ESCAPE '\x1b'
#define MOST_GROWTH 3 /* one stray byte becomes "..." */

static bool is_plain(char c)
{
    return ((uint8_t)c >= ' ' && (uint8_t)c < 0x7F) || c == '\t';
}

static size_t plain_bytes_of_block(const char *text)
{
    ByteBlock bytes = block_at(text);
    return block_first_set((ByteBlock)((bytes - ' ' >= 0x7F - ' ') & (bytes != '\t')));
}

/* How many bytes at its start need no folding. */
static size_t plain_bytes(Str text)
{
    if (text.len < sizeof(ByteBlock))
        return eat_while(&text, is_plain).len;
    size_t last = text.len - sizeof(ByteBlock); /* it overlaps the one before */
    for (size_t at = 0; at < last; at += sizeof(ByteBlock)) {
        size_t count = plain_bytes_of_block(text.ptr + at);
        if (count < sizeof(ByteBlock))
            return at + count;
    }
    return last + plain_bytes_of_block(text.ptr + last);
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

/* Most of a progress bar is U+2580 to U+25BF, which need no decoding either. */
static size_t bar_bytes(Str text)
{
    size_t count = 0;
    while (count + 3 <= text.len && !memcmp(text.ptr + count, "\xE2\x96", 2) &&
           (text.ptr[count + 2] & 0xC0) == 0x80)
        count += 3;
    return count;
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
    size_t kept = plain_bytes(line);
    if (kept == line.len)
        return line;
    buf_cut(scratch, 0);
    char *start = buf_reserve(scratch, MOST_GROWTH * line.len), *out = start;
    while (line.len) {
        char c = line.ptr[0];
        if (kept) {
            out = mempcpy(out, line.ptr, kept);
            line = str_skip(line, kept);
        } else if ((uint8_t)c >= 0x80) {
            out = fold_one(&line, out);
        } else {
            line = str_skip(line, 1);
            if (c == ESCAPE)
                skip_sequence(&line);
        }
        kept = is_plain(char_at(line, 0)) ? plain_bytes(line) : bar_bytes(line);
    }
    buf_cut(scratch, (size_t)(out - start));
    return buf_str(scratch);
}

/* Each group is one entity, in the order of ENTITY_CHARACTERS. */
STATIC_REGEX remnant = {"(?:\\^\\[|[#\\\\]033|\\\\x1[bB]|\\\\u001[bB]|\\\\e|ESC|\xE2\x90\x9B)?"
                        "\\[\\d{1,2}(?:;\\d{1,3}){0,8}m(?![\\]s]\\W)"
                        "|&(?:(quot|#34)|(apos|#39|#x27)|(lt)|(gt)|(amp)|(nbsp));"};
static const char ENTITY_CHARACTERS[] = "\"'<>& ";

static bool is_in_colour(char c)
{
    return is_digit(c) || c == ';';
}

bool fold_may_find_remnants(Str line)
{
    if (str_find_char(str_skip(line, str_find_char(line, '&')), ';') != STR_NOT_FOUND)
        return true;
    for (size_t at; (at = str_find_char(line, '[')) != STR_NOT_FOUND;) {
        Str rest = str_skip(line, at + 1);
        if (eat_while(&rest, is_in_colour).len && char_at(rest, 0) == 'm')
            return true;
        line = rest;
    }
    return false;
}

Str fold_remnants(Str line, Buf *scratch)
{
    Match match;
    if (!regex_find(&remnant, line, &match))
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

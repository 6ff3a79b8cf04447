#include "base/utf8.h"

#include <utf8proc.h>

/* The length of the character that starts `bytes`, or 0 if none does. */
static size_t decode(Str bytes, int32_t *codepoint)
{
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)bytes.ptr, (utf8proc_ssize_t)bytes.len, codepoint);
    return length > 0 ? (size_t)length : 0;
}

/* Are these eight bytes all ASCII, and none of them NUL? */
static bool is_plain_word(const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return !((word | (word - 0x0101010101010101U)) & 0x8080808080808080U);
}

size_t utf8_clean_prefix(Str bytes)
{
    size_t at = 0;
    while (at < bytes.len) {
        if (bytes.len - at >= 8 && is_plain_word(bytes.ptr + at)) {
            at += 8;
            continue;
        }
        int32_t codepoint = (uint8_t)bytes.ptr[at];
        size_t length = codepoint < 0x80 ? 1 : decode(str_skip(bytes, at), &codepoint);
        if (!length || !codepoint)
            break;
        at += length;
    }
    return at;
}

void utf8_repair(Buf *out, Str bytes)
{
    while (bytes.len) {
        size_t clean = utf8_clean_prefix(bytes);
        buf_add(out, str_take(bytes, clean));
        if (clean < bytes.len)
            buf_add(out, S(UTF8_REPLACEMENT));
        bytes = str_skip(bytes, clean + 1);
    }
}

Str utf8_cleaned(Arena *arena, Str bytes)
{
    if (utf8_is_clean(bytes))
        return bytes;
    Buf repaired = {0};
    utf8_repair(&repaired, bytes);
    return buf_finish(&repaired, arena);
}

Str utf8_truncate(Str text, size_t max_bytes)
{
    if (text.len <= max_bytes)
        return text;
    while (max_bytes && ((uint8_t)text.ptr[max_bytes] & 0xC0) == 0x80)
        max_bytes--;
    return str_take(text, max_bytes);
}

/* These reorder the text around them, or begin a line. */
static bool moves_text(int32_t codepoint)
{
    return codepoint == 0x061C || codepoint == 0x200E || codepoint == 0x200F ||
           (codepoint >= 0x2028 && codepoint <= 0x202E) ||
           (codepoint >= 0x2066 && codepoint <= 0x2069);
}

/* Returns how many of the bytes the character took. */
static size_t add_printable_character(Buf *out, Str bytes, bool keep_layout)
{
    int32_t codepoint = 0;
    size_t length = decode(bytes, &codepoint);
    bool is_layout = codepoint == '\n' || codepoint == '\t';
    if (!length)
        buf_add(out, S(UTF8_REPLACEMENT));
    else if (utf8proc_category(codepoint) == UTF8PROC_CATEGORY_CC && !(keep_layout && is_layout))
        buf_printf(out, "\\x%02x", (unsigned)codepoint);
    else if (moves_text(codepoint))
        buf_printf(out, "\\u%04x", (unsigned)codepoint);
    else
        buf_add(out, str_take(bytes, length));
    return MAX(length, 1);
}

void utf8_add_printable(Buf *out, Str bytes, bool keep_layout)
{
    while (bytes.len) {
        size_t plain = 0;
        while (plain < bytes.len && bytes.ptr[plain] >= ' ' && bytes.ptr[plain] <= '~')
            plain++;
        buf_add(out, str_take(bytes, plain));
        bytes = str_skip(bytes, plain ? plain : add_printable_character(out, bytes, keep_layout));
    }
}

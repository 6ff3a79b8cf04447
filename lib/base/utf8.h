/* Text from outside is repaired once, on entry. Inside, "clean" text is valid UTF-8 with no NUL,
 * which is what jansson and PostgreSQL insist on. */
#pragma once

#include "base/buf.h"

#define UTF8_REPLACEMENT "\xEF\xBF\xBD"
#define UTF8_BOM "\xEF\xBB\xBF"

static inline Str utf8_skip_bom(Str text)
{
    str_eat(&text, S(UTF8_BOM));
    return text;
}

/* The length of the longest clean prefix. */
size_t utf8_clean_prefix(Str bytes);

static inline bool utf8_is_clean(Str bytes)
{
    return utf8_clean_prefix(bytes) == bytes.len;
}

/* Appends `bytes`, with U+FFFD for each NUL and each byte that is not UTF-8. */
void utf8_repair(Buf *out, Str bytes);

/* `bytes` itself when clean, and otherwise a repaired copy. */
Str utf8_cleaned(Arena *arena, Str bytes);

/* At most `max_bytes` of clean text, cut between characters. */
Str utf8_truncate(Str text, size_t max_bytes);

/* Appends text for a terminal or a log: control characters, which could move the cursor, forge a
 * line or reverse the text, become visible escapes. Line feeds and tabs pass if `keep_layout`. */
void utf8_add_printable(Buf *out, Str bytes, bool keep_layout);

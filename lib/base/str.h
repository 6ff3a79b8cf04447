/* Counted strings. A Str borrows its bytes, and need not end in a NUL. The zero Str is empty.
 * Case and character classes are ASCII's, whatever the locale. */
#pragma once

#include "base/core.h"

#include <string.h>

typedef struct {
    const char *ptr;
    size_t len;
} Str;

/* clang-format off */
#define S_INIT(literal) {"" literal, sizeof(literal) - 1} /* for static tables */
/* clang-format on */
#define S(literal) ((Str)S_INIT(literal))
#define STR_FMT "%.*s"
#define STR_ARG(s) (int)(s).len, (s).ptr ? (s).ptr : ""
#define STR_NOT_FOUND SIZE_MAX

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_alpha(char c)
{
    return is_upper(c) || is_lower(c);
}

static inline bool is_alnum(char c)
{
    return is_alpha(c) || is_digit(c);
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char to_lower(char c)
{
    return is_upper(c) ? (char)(c + ('a' - 'A')) : c;
}

/* NULL gives the empty string. */
static inline Str str_from(const char *text)
{
    return (Str){text, text ? strlen(text) : 0};
}

/* The first `count` bytes, or all of them. */
static inline Str str_take(Str s, size_t count)
{
    return (Str){s.ptr, MIN(count, s.len)};
}

/* What follows the first `count` bytes, if anything. */
static inline Str str_skip(Str s, size_t count)
{
    count = MIN(count, s.len);
    return count ? (Str){s.ptr + count, s.len - count} : s;
}

static inline bool str_equal(Str a, Str b)
{
    return a.len == b.len && (!a.len || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_starts_with(Str s, Str prefix)
{
    return str_equal(str_take(s, prefix.len), prefix);
}

static inline bool str_ends_with(Str s, Str suffix)
{
    return s.len >= suffix.len && str_equal(str_skip(s, s.len - suffix.len), suffix);
}

/* Drops `prefix` from `*s` if it is there. */
static inline bool str_eat(Str *s, Str prefix)
{
    if (!str_starts_with(*s, prefix))
        return false;
    *s = str_skip(*s, prefix.len);
    return true;
}

bool str_equal_nocase(Str a, Str b);
int str_compare(Str a, Str b);

/* Offsets, or STR_NOT_FOUND. */
size_t str_find(Str s, Str needle);
size_t str_find_nocase(Str s, Str needle);
size_t str_find_char(Str s, char c);
size_t str_find_last_char(Str s, char c);

static inline bool str_contains(Str s, Str needle)
{
    return str_find(s, needle) != STR_NOT_FOUND;
}

Str str_trim(Str s);
Str str_trim_start(Str s);
Str str_trim_end(Str s);

/* Returns what stands before the next `separator`, and leaves `*rest` after it:
 *     while (rest.len) { Str line = str_cut(&rest, '\n'); ... } */
Str str_cut(Str *rest, char separator);

/* The whole of `s` as a decimal number. False for anything else, overflow included. */
MUST_CHECK bool str_to_int(Str s, int64_t *value);
MUST_CHECK bool str_to_double(Str s, double *value);

/* Takes exactly `digits` hexadecimal digits, at most eight, off the front of `*s`. */
MUST_CHECK bool str_eat_hex(Str *s, size_t digits, uint32_t *value);

/* The position of `s` among `names`, or -1. NULL names are passed over. */
int str_index_in(Str s, const char *const *names, size_t count);

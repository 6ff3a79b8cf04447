#include "base/str.h"

#include <math.h>
#include <stdlib.h>

static size_t offset_in(Str s, const char *found)
{
    return found ? (size_t)(found - s.ptr) : STR_NOT_FOUND;
}

bool str_equal_nocase(Str a, Str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (to_lower(a.ptr[i]) != to_lower(b.ptr[i]))
            return false;
    return true;
}

int str_compare(Str a, Str b)
{
    size_t shared = MIN(a.len, b.len);
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

size_t str_find(Str s, Str needle)
{
    if (!needle.len)
        return 0;
    if (s.len < needle.len)
        return STR_NOT_FOUND;
    return offset_in(s, memmem(s.ptr, s.len, needle.ptr, needle.len));
}

size_t str_find_nocase(Str s, Str needle)
{
    for (size_t i = 0; i + needle.len <= s.len; i++)
        if (str_equal_nocase(str_take(str_skip(s, i), needle.len), needle))
            return i;
    return STR_NOT_FOUND;
}

size_t str_find_char(Str s, char c)
{
    return s.len ? offset_in(s, memchr(s.ptr, c, s.len)) : STR_NOT_FOUND;
}

size_t str_find_last_char(Str s, char c)
{
    return s.len ? offset_in(s, memrchr(s.ptr, c, s.len)) : STR_NOT_FOUND;
}

Str str_trim_start(Str s)
{
    size_t spaces = 0;
    while (spaces < s.len && is_space(s.ptr[spaces]))
        spaces++;
    return str_skip(s, spaces);
}

Str str_trim_end(Str s)
{
    while (s.len && is_space(s.ptr[s.len - 1]))
        s.len--;
    return s;
}

Str str_trim(Str s)
{
    return str_trim_end(str_trim_start(s));
}

Str str_cut(Str *rest, char separator)
{
    Str piece = str_take(*rest, str_find_char(*rest, separator));
    *rest = str_skip(*rest, piece.len + 1);
    return piece;
}

bool str_to_int(Str s, int64_t *value)
{
    int sign = str_eat(&s, S("-")) ? -1 : 1;
    int64_t number = 0;
    if (!s.len)
        return false;
    for (size_t i = 0; i < s.len; i++)
        if (!is_digit(s.ptr[i]) || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, sign * (s.ptr[i] - '0'), &number))
            return false;
    *value = number;
    return true;
}

bool str_to_double(Str s, double *value)
{
    char text[64] = "";
    if (!s.len || s.len >= sizeof text)
        return false;
    memcpy(text, s.ptr, s.len);
    if (strspn(text, "0123456789+-.eE") != s.len)
        return false;
    char *end = NULL;
    double number = strtod(text, &end);
    if (*end || !isfinite(number))
        return false;
    *value = number;
    return true;
}

bool str_eat_hex(Str *s, size_t digits, uint32_t *value)
{
    *value = 0;
    for (size_t i = 0; i < digits; i++) {
        char c = i < s->len ? to_lower(s->ptr[i]) : '\0';
        if (!is_digit(c) && (c < 'a' || c > 'f'))
            return false;
        *value = *value << 4 | (uint32_t)(is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    *s = str_skip(*s, digits);
    return true;
}

int str_index_in(Str s, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (names[i] && str_equal(s, str_from(names[i])))
            return (int)i;
    return -1;
}

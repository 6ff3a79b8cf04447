/* Small steps for reading a line, shared by the stages of the analyser. */
#pragma once

#include "base/str.h"

static inline bool is_word_char(char c)
{
    return is_alnum(c) || c == '_';
}

static inline bool is_visible(char c)
{
    return !is_space(c);
}

static inline bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* NUL beyond either end, so that a look at a neighbour needs no check. */
static inline char char_at(Str s, size_t at)
{
    return at < s.len ? s.ptr[at] : '\0';
}

static inline char last_char(Str s)
{
    return char_at(s, s.len - 1);
}

static inline Str str_slice(Str s, size_t start, size_t end)
{
    return str_skip(str_take(s, end), start);
}

/* The last `count` bytes, or all of them. */
static inline Str str_tail(Str s, size_t count)
{
    return str_skip(s, s.len - MIN(count, s.len));
}

/* Where `part`, which points into `whole`, starts and ends. */
static inline size_t start_in(Str whole, Str part)
{
    return (size_t)(part.ptr - whole.ptr);
}

static inline size_t end_in(Str whole, Str part)
{
    return start_in(whole, part) + part.len;
}

/* A part of a line, by its place. It is then that part of any line with the same template. */
typedef struct {
    uint32_t start, end;
} Span;

/* `part` is empty, or points into `whole`. */
static inline Span span_of(Str whole, Str part)
{
    return part.ptr ? (Span){(uint32_t)start_in(whole, part), (uint32_t)end_in(whole, part)}
                    : (Span){0};
}

/* The same part of what is left when the first `count` bytes are taken off. */
static inline Span span_after(Span span, size_t count)
{
    return (Span){span.start - (uint32_t)MIN(count, span.start),
                  span.end - (uint32_t)MIN(count, span.end)};
}

static inline Str span_text(Str whole, Span span)
{
    return str_slice(whole, span.start, span.end);
}

/* Takes the run of characters that pass `test` off the front of `*s`. */
static inline Str eat_while(Str *s, bool (*test)(char))
{
    size_t len = 0;
    while (len < s->len && test(s->ptr[len]))
        len++;
    Str run = str_take(*s, len);
    *s = str_skip(*s, len);
    return run;
}

/* The run of characters that pass `test` at the end of `s`. */
static inline Str run_at_end(Str s, bool (*test)(char))
{
    size_t start = s.len;
    while (start && test(s.ptr[start - 1]))
        start--;
    return str_skip(s, start);
}

/* -1 unless `digits` is a line number, a rank or a process id that fits. */
static inline int32_t small_number(Str digits)
{
    int64_t number = 0;
    return str_to_int(digits, &number) && number >= 0 && number <= INT32_MAX ? (int32_t)number : -1;
}

static inline bool has_digit(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_digit(text.ptr[i]))
            return true;
    return false;
}

#define IS_AMONG(name, ...)                                 \
    (str_index_in(name, (const char *const[]){__VA_ARGS__}, \
                  COUNT_OF(((const char *const[]){__VA_ARGS__}))) >= 0)

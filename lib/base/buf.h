/* A growing string on the heap. The zero Buf is empty; once it has grown, `data` ends in a NUL.
 * It has no ceiling of its own: whoever fills it from outside checks `len`. */
#pragma once

#include "base/arena.h"

#include <assert.h>

typedef struct {
    char *data;
    size_t len, capacity;
} Buf;

void buf_grow(Buf *buf, size_t extra); /* for buf_reserve */

/* Makes room for `extra` more bytes and a NUL. Write them at the result, then call buf_cut. */
static inline char *buf_reserve(Buf *buf, size_t extra)
{
    if (!buf->data || extra >= buf->capacity - buf->len)
        buf_grow(buf, extra);
    return buf->data + buf->len;
}

/* Sets the length, within what is reserved. Zero empties the buffer and keeps its memory. */
static inline void buf_cut(Buf *buf, size_t len)
{
    assert(len == 0 || len < buf->capacity);
    buf->len = len;
    if (buf->data)
        buf->data[len] = '\0';
}

static inline void buf_add(Buf *buf, Str s)
{
    char *end = buf_reserve(buf, s.len);
    if (s.len)
        memcpy(end, s.ptr, s.len);
    buf->len += s.len;
    end[s.len] = '\0';
}

static inline void buf_add_char(Buf *buf, char c)
{
    buf_add(buf, (Str){&c, 1});
}

PRINTF_LIKE(2, 3) void buf_printf(Buf *buf, const char *format, ...);

/* Valid until the buffer next changes. */
static inline Str buf_str(const Buf *buf)
{
    return (Str){buf->data ? buf->data : "", buf->len};
}

/* Moves the content into `arena`, and frees the buffer. */
Str buf_finish(Buf *buf, Arena *arena);
void buf_free(Buf *buf);

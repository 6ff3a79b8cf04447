#include "base/buf.h"

#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>

void buf_grow(Buf *buf, size_t extra)
{
    buf->capacity = MAX(buf->len + extra + 1, MAX(2 * buf->capacity, 128));
    buf->data = xreallocarray(buf->data, buf->capacity, 1);
}

void buf_printf(Buf *buf, const char *format, ...)
{
    for (size_t room = 128;;) {
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(buf_reserve(buf, room), room + 1, format, arguments);
        va_end(arguments);
        size_t len = (size_t)MAX(length, 0);
        if (len <= room) {
            buf_cut(buf, buf->len + len);
            return;
        }
        room = len;
    }
}

Str buf_finish(Buf *buf, Arena *arena)
{
    Str content = arena_str(arena, buf_str(buf));
    buf_free(buf);
    return content;
}

void buf_free(Buf *buf)
{
    free(buf->data);
    *buf = (Buf){0};
}

#include "base/byte_stream.h"

static Str pull(ByteStream *stream)
{
    Str piece = stream->pull(stream);
    stream->has_ended = !piece.len;
    return piece;
}

/* Pulling ends the life of the last piece, so what is unread of it must be ours first. */
static void keep_unread(ByteStream *stream)
{
    Buf *joined = &stream->joined;
    Str unread = stream->unread;
    if (joined->len) {
        memmove(joined->data, unread.ptr, unread.len);
        buf_cut(joined, unread.len);
    } else {
        buf_add(joined, unread);
    }
}

Str stream_peek(ByteStream *stream, size_t count)
{
    if (!stream->unread.len && !stream->has_ended) {
        buf_cut(&stream->joined, 0);
        stream->unread = pull(stream);
    }
    if (stream->unread.len < count && !stream->has_ended) {
        keep_unread(stream);
        while (stream->joined.len < count && !stream->has_ended)
            buf_add(&stream->joined, pull(stream));
        stream->unread = buf_str(&stream->joined);
    }
    return stream->unread;
}

void stream_skip(ByteStream *stream, size_t count)
{
    stream->unread = str_skip(stream->unread, count);
}

Str stream_read(ByteStream *stream)
{
    Str piece = str_take(stream_peek(stream, 1), STREAM_PIECE);
    stream_skip(stream, piece.len);
    return piece;
}

void stream_drain(ByteStream *stream)
{
    while (stream_read(stream).len)
        continue;
}

Str stream_fail(ByteStream *stream)
{
    stream->has_failed = true;
    return (Str){0};
}

void stream_free(ByteStream *stream)
{
    buf_free(&stream->joined);
}

/* Bytes that are read in order, a piece at a time: a file, a request's body, a part of it, or what
 * a decompressor gives. A reader pulls, so streams stack in constant memory.
 *
 * A failure looks like the end, and sets `has_failed`. Its reason stays with whoever made the
 * stream, so a reader that sees `has_failed` below it has nothing to report. */
#pragma once

#include "base/buf.h"

#define STREAM_PIECE (64 * KIB) /* the usual size of a piece */

typedef struct ByteStream ByteStream;

/* A kind of stream has this as its first field, and sets `pull`. */
struct ByteStream {
    /* The next piece, valid until the next call. Empty at the end, which is asked for only once. */
    Str (*pull)(ByteStream *stream);
    bool has_failed;

    bool has_ended;
    Str unread;
    Buf joined; /* where stream_peek had to join pieces */
};

/* A stream of bytes that are all at hand. It need not be freed. */
static inline ByteStream stream_of(Str bytes)
{
    return (ByteStream){.has_ended = true, .unread = bytes};
}

/* What comes next, without taking it: at least `count` bytes, unless the stream ends sooner. Like
 * stream_read's, the result is valid until the next of either call. */
Str stream_peek(ByteStream *stream, size_t count);

/* Takes `count` of the bytes that were peeked at. */
void stream_skip(ByteStream *stream, size_t count);

/* Takes the next piece, of at most STREAM_PIECE bytes. Empty at the end. */
Str stream_read(ByteStream *stream);

/* Takes all that is left. */
void stream_drain(ByteStream *stream);

/* For `return stream_fail(stream)` in a `pull`. */
Str stream_fail(ByteStream *stream);

void stream_free(ByteStream *stream);

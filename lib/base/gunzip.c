#include "base/gunzip.h"

#include "base/alloc.h"

#define ZLIB_CONST
#include <zlib.h>

#define GZIP_WINDOW_BITS (MAX_WBITS + 16)
#define PIECE_SIZE (64 * KIB)

struct Inflater {
    z_stream stream;
    bool is_between_members;
    bool has_more; /* output that needs no more input */
    char piece[PIECE_SIZE];
};

static Inflater *inflater_new(void)
{
    Inflater *inflater = xcalloc(1, sizeof *inflater);
    return allocated(inflateInit2(&inflater->stream, GZIP_WINDOW_BITS) == Z_OK ? inflater : NULL);
}

/* Takes input off `*bytes` until there is a piece of output, or no input. There is a piece, which
 * may be empty, even if the data then proves damaged. */
static bool inflate_piece(Inflater *inflater, Str *bytes, Str *piece, Error *error)
{
    z_stream *stream = &inflater->stream;
    if (inflater->is_between_members)
        inflateReset(stream);
    stream->next_in = (const Bytef *)bytes->ptr;
    stream->avail_in = (uInt)bytes->len;
    stream->next_out = (Bytef *)inflater->piece;
    stream->avail_out = PIECE_SIZE;
    int status = inflate(stream, Z_NO_FLUSH);
    *bytes = str_skip(*bytes, bytes->len - stream->avail_in);
    *piece = (Str){inflater->piece, PIECE_SIZE - stream->avail_out};
    inflater->is_between_members = status == Z_STREAM_END;
    inflater->has_more = !stream->avail_out && !inflater->is_between_members;
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR ||
           FAIL(error, ERROR_INVALID, "the gzip data is damaged: %s",
                stream->msg ? stream->msg : zError(status));
}

static bool inflate_all(Inflater *inflater, Str bytes, SinkFn *sink, void *context, Error *error)
{
    for (Str piece; bytes.len || inflater->has_more;) {
        bool is_sound = inflate_piece(inflater, &bytes, &piece, error);
        if ((piece.len && !sink(context, piece, error)) || !is_sound)
            return false;
    }
    return true;
}

/* One byte is enough to tell, since no text begins with that control character. */
static bool begins_gzip(Str bytes)
{
    return bytes.len && str_starts_with(S(GZIP_SIGNATURE), str_take(bytes, 2));
}

bool gunzip_feed(Gunzip *gunzip, Str bytes, SinkFn *sink, void *context, Error *error)
{
    if (!gunzip->has_begun && begins_gzip(bytes))
        gunzip->inflater = inflater_new();
    for (; bytes.len; bytes = str_skip(bytes, PIECE_SIZE)) {
        Str piece = str_take(bytes, PIECE_SIZE);
        gunzip->has_begun = true;
        if (gunzip->inflater ? !inflate_all(gunzip->inflater, piece, sink, context, error)
                             : !sink(context, piece, error))
            return false;
    }
    return true;
}

bool gunzip_is_whole(const Gunzip *gunzip, Error *error)
{
    return !gunzip->inflater || gunzip->inflater->is_between_members ||
           FAIL(error, ERROR_INVALID, "the gzip data is cut short");
}

void gunzip_reset(Gunzip *gunzip)
{
    if (gunzip->inflater)
        inflateEnd(&gunzip->inflater->stream);
    free(gunzip->inflater);
    *gunzip = (Gunzip){0};
}

Str gunzip_pull(Gunzip *gunzip, ByteStream *input, bool *is_damaged, Error *error)
{
    if (!gunzip->inflater)
        gunzip->inflater = inflater_new();
    Str piece = {0};
    while (!piece.len && !*is_damaged) {
        Str bytes = str_take(stream_peek(input, 1), PIECE_SIZE), rest = bytes;
        if (!bytes.len && !gunzip->inflater->has_more) {
            *is_damaged = !gunzip_is_whole(gunzip, error);
            break;
        }
        *is_damaged = !inflate_piece(gunzip->inflater, &rest, &piece, error);
        stream_skip(input, bytes.len - rest.len);
    }
    return piece;
}

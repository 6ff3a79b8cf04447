/* Bytes pass three stages: gzip is undone, UTF-16 becomes UTF-8, and the splitter finds the
 * records. */
#include "ingest/topic_stream.h"

#include "base/alloc.h"
#include "base/decode.h"
#include "base/gunzip.h"
#include "ingest/splitter.h"

#define HEAD_SIZE 4 /* enough to tell JSON's encoding, since it starts with ASCII */

struct TopicStream {
    Gunzip gunzip;
    Buf head; /* until the decoder is chosen */
    Decoder decoder;
    Splitter *splitter;
};

TopicStream *topic_stream_new(TopicRecordFn *on_record, void *context)
{
    TopicStream *stream = xcalloc(1, sizeof *stream);
    stream->splitter = splitter_new(on_record, context);
    return stream;
}

void topic_stream_free(TopicStream *stream)
{
    if (!stream)
        return;
    gunzip_reset(&stream->gunzip);
    splitter_free(stream->splitter);
    buf_free(&stream->head);
    decoder_free(&stream->decoder);
    free(stream);
}

static bool split(TopicStream *stream, Str bytes, Error *error)
{
    return splitter_feed(stream->splitter, decoder_convert(&stream->decoder, bytes), error);
}

static bool split_head(TopicStream *stream, Error *error)
{
    stream->decoder = decoder_for(buf_str(&stream->head));
    return split(stream, buf_str(&stream->head), error);
}

static bool decode(void *context, Str bytes, Error *error)
{
    TopicStream *stream = context;
    if (stream->head.len == HEAD_SIZE)
        return split(stream, bytes, error);
    Str wanted = str_take(bytes, HEAD_SIZE - stream->head.len);
    buf_add(&stream->head, wanted);
    return stream->head.len < HEAD_SIZE ||
           (split_head(stream, error) && split(stream, str_skip(bytes, wanted.len), error));
}

bool topic_stream_feed(TopicStream *stream, Str bytes, Error *error)
{
    return gunzip_feed(&stream->gunzip, bytes, decode, stream, error);
}

bool topic_stream_finish(TopicStream *stream, Error *error)
{
    return (stream->head.len == HEAD_SIZE || split_head(stream, error)) &&
           splitter_finish(stream->splitter, error) && gunzip_is_whole(&stream->gunzip, error);
}

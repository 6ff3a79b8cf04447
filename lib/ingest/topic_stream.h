/* Splits a stream of topics into records: one object, an array or JSON Lines, plain or gzipped, in
 * UTF-8 or UTF-16. It holds one record at a time, and a broken record never costs those that start
 * on later lines. */
#pragma once

#include "base/error.h"
#include "base/str.h"

/* Room for a topic of 10,000 posts, at which Discourse closes it. */
#define TOPIC_RECORD_MAX_MIB 64

typedef struct {
    uint64_t number;     /* from 1 */
    uint64_t line;       /* where it starts, from 1 */
    Str json;            /* not yet parsed; valid during the callback */
    const char *problem; /* NULL, or why there is no `json`: too large, cut short, not an object */
} TopicRecord;

/* Returns false, having filled `error`, to end the stream. */
typedef bool TopicRecordFn(void *context, const TopicRecord *record, Error *error);

typedef struct TopicStream TopicStream;

TopicStream *topic_stream_new(TopicRecordFn *on_record, void *context);
void topic_stream_free(TopicStream *stream);

/* Both fail when the callback does, or when the gzip data is damaged or cut short. */
MUST_CHECK bool topic_stream_feed(TopicStream *stream, Str bytes, Error *error);
MUST_CHECK bool topic_stream_finish(TopicStream *stream, Error *error);

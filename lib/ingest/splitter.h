/* Finds where each JSON object in a stream of UTF-8 starts and ends, without parsing it. */
#pragma once

#include "ingest/topic_stream.h"

typedef struct Splitter Splitter;

Splitter *splitter_new(TopicRecordFn *on_record, void *context);
void splitter_free(Splitter *splitter);

/* Both fail only when the callback does. Feed modest pieces: each is copied. */
MUST_CHECK bool splitter_feed(Splitter *splitter, Str text, Error *error);
MUST_CHECK bool splitter_finish(Splitter *splitter, Error *error);

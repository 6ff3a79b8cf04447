/* Any bytes are an import. Each topic or issue that is read from them survives an export unchanged.
 */
#include "fuzz.h"

#include "ingest/record.h"
#include "ingest/topic_stream.h"

/* The text as an export would write it, or empty if it is no topic. */
static Str exported(Arena *arena, Str text)
{
    Error error;
    ImportedRecord record;
    Buf line = {0};
    json_t *json = json_parse(text, &error);
    if (json && record_from_json(arena, json, S("https://example.com/a/b"), &record, &error))
        json_write_line(&line, record_to_json(&record.topic));
    json_decref(json);
    return buf_finish(&line, arena);
}

static bool on_record(void *arena, const TopicRecord *record, Error *error)
{
    (void)error;
    Str once = record->problem ? (Str){0} : exported(arena, record->json);
    assert(!once.len || str_equal(exported(arena, once), once));
    return true;
}

void fuzz(Arena *arena, Str input)
{
    Error error;
    TopicStream *stream = topic_stream_new(on_record, arena);
    bool is_whole = topic_stream_feed(stream, str_take(input, cut_point(input)), &error) &&
                    topic_stream_feed(stream, str_skip(input, cut_point(input)), &error) &&
                    topic_stream_finish(stream, &error);
    assert(is_whole || utf8_is_clean(str_from(error.message)));
    topic_stream_free(stream);
}

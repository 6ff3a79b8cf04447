#include "thread/topic.h"

void topic_read_tags(Arena *arena, const json_t *list, Topic *topic)
{
    Str *tags = ARENA_NEW(arena, Str, json_array_size(list));
    size_t i = 0;
    const json_t *tag = NULL;
    json_array_foreach(list, i, tag) {
        Str name = json_is_object(tag) ? json_str_at(tag, "name") : json_str(tag);
        if (name.len)
            tags[topic->tag_count++] = arena_str(arena, name);
    }
    topic->tags = tags;
}

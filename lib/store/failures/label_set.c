#include "store/failures/label_set.h"

#include "base/json.h"

void labels_add(Labels *labels, FailureLabel label)
{
    for (size_t i = 0; i < labels->count; i++)
        if (str_equal(labels->items[i].name, label.name))
            return;
    if (label.value.len && labels->count < FAILURE_MAX_LABELS)
        labels->items[labels->count++] = label;
}

Str labels_to_json(Arena *arena, const FailureLabel *labels, size_t count)
{
    Buf text = {0};
    json_t *object = json_object();
    for (const FailureLabel *label = labels; label < labels + count; label++)
        if (label->value.len)
            json_object_setn_new(object, label->name.ptr, label->name.len, json_text(label->value));
    json_write(&text, object);
    json_decref(object);
    return buf_finish(&text, arena);
}

Labels labels_from_json(Arena *arena, Str text)
{
    Labels labels = {0};
    const char *name = NULL;
    json_t *value = NULL, *object = json_parse(text, &(Error){0});
    json_object_foreach(object, name, value)
        labels_add(&labels, (FailureLabel){arena_str(arena, str_from(name)),
                                           arena_str(arena, json_str(value))});
    json_decref(object);
    return labels;
}

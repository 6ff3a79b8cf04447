#include "handlers/request/labels.h"

bool is_label_name(Str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!is_alnum(name.ptr[i]) && !strchr("_-./", name.ptr[i]))
            return false;
    return name.len && name.len <= FAILURE_MAX_LABEL_NAME;
}

/* A number or a boolean is taken as it is written. False for a list or an object. */
static bool read_value(Arena *arena, const json_t *json, Str *value)
{
    *value = json_str(json);
    if (json_is_number(json) || json_is_boolean(json)) {
        Buf text = {0};
        json_write(&text, json);
        *value = buf_finish(&text, arena);
    }
    return !json_is_array(json) && !json_is_object(json) && value->len <= FAILURE_MAX_LABEL_VALUE;
}

static bool add_label(Arena *arena, Labels *labels, Str name, const json_t *json)
{
    size_t at = 0;
    while (at < labels->count && !str_equal(labels->items[at].name, name))
        at++;
    if (at == FAILURE_MAX_LABELS || !is_label_name(name))
        return false;
    labels->count = MAX(labels->count, at + 1);
    labels->items[at].name = name;
    return read_value(arena, json, &labels->items[at].value);
}

void read_labels(Params *params, Labels *labels)
{
    const char *key = NULL;
    json_t *value = NULL, *object = json_object_get(params->values, "labels");
    bool are_valid = !object || json_is_null(object) || json_is_object(object);
    json_object_foreach(params->values, key, value) {
        Str name = str_from(key);
        if (str_eat(&name, S("label.")))
            are_valid = are_valid && add_label(params->arena, labels, name, value);
    }
    json_object_foreach(object, key, value)
        are_valid = are_valid && add_label(params->arena, labels, str_from(key), value);
    if (!are_valid)
        params_reject(params, "labels",
                      arena_printf(params->arena,
                                   "at most %d pairs, each a name of up to %d letters, digits and "
                                   "\"_-./\" with a value of up to %d bytes",
                                   FAILURE_MAX_LABELS, FAILURE_MAX_LABEL_NAME,
                                   FAILURE_MAX_LABEL_VALUE));
}

#include "http/params.h"

#include "base/alloc.h"
#include "base/utf8.h"

#include <inttypes.h>

static json_t *values_of(Params *params)
{
    if (!params->values)
        params->values = allocated(json_object());
    return params->values;
}

void params_set(Params *params, Str name, Str value)
{
    Str key = utf8_cleaned(params->arena, name.len ? name : S(""));
    json_object_setn_new_nocheck(values_of(params), key.ptr, key.len, json_text(value));
}

void params_merge(Params *params, json_t *object)
{
    json_object_update(values_of(params), object);
}

void params_free(Params *params)
{
    json_decref(params->values);
    params->values = NULL;
}

void params_reject(Params *params, const char *name, Str expected)
{
    if (params->bad_name)
        return;
    params->bad_name = name;
    params->expected = expected;
}

const json_t *param_json(const Params *params, const char *name)
{
    return json_given_at(params->values, name);
}

int64_t param_int(Params *params, const char *name, int64_t least, int64_t most, int64_t fallback)
{
    const json_t *value = param_json(params, name);
    if (!value)
        return fallback;
    int64_t number = json_integer_value(value);
    bool is_number = json_is_integer(value) || str_to_int(json_str(value), &number);
    if (is_number && number >= least && number <= most)
        return number;
    params_reject(
        params, name,
        arena_printf(params->arena, "a whole number from %" PRId64 " to %" PRId64, least, most));
    return fallback;
}

bool param_bool(Params *params, const char *name, bool fallback)
{
    const json_t *value = param_json(params, name);
    Str text = json_str(value);
    if (json_is_true(value) || str_equal_nocase(text, S("true")) || str_equal(text, S("1")))
        return true;
    if (json_is_false(value) || str_equal_nocase(text, S("false")) || str_equal(text, S("0")))
        return false;
    if (value)
        params_reject(params, name, S("true or false"));
    return fallback;
}

Str param_text(Params *params, const char *name, size_t max_bytes)
{
    const json_t *value = param_json(params, name);
    if (json_is_integer(value))
        return arena_printf(params->arena, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (!value || (json_is_string(value) && json_string_length(value) <= max_bytes))
        return json_str(value);
    params_reject(params, name,
                  arena_printf(params->arena, "text of at most %zu bytes", max_bytes));
    return (Str){0};
}

int param_choice(Params *params, const char *name, const char *const *choices, size_t count,
                 int fallback)
{
    const json_t *value = param_json(params, name);
    if (!value || (json_is_string(value) && !json_string_length(value)))
        return fallback;
    int choice = str_index_in(json_str(value), choices, count);
    if (choice >= 0)
        return choice;

    Buf list = {0};
    for (size_t i = 0; i < count; i++)
        if (choices[i])
            buf_printf(&list, "%s%s", list.len ? ", " : "one of ", choices[i]);
    params_reject(params, name, buf_finish(&list, params->arena));
    return fallback;
}

static Instant read_instant(Params *params, const char *name, Instant fallback,
                            int64_t added_to_a_date)
{
    Str text = param_text(params, name, 64);
    Instant instant = 0;
    if (instant_parse(text, &instant))
        return instant + (text.len == strlen("YYYY-MM-DD") ? added_to_a_date : 0);
    if (text.len)
        params_reject(params, name, S("a date (2024-03-01) or a time (2024-03-01T12:00:00Z)"));
    return fallback;
}

Instant param_instant(Params *params, const char *name, Instant fallback)
{
    return read_instant(params, name, fallback, 0);
}

Period param_period(Params *params)
{
    Period period = ALL_TIME;
    period.since = read_instant(params, "since", period.since, 0);
    period.until = read_instant(params, "until", period.until, MS_PER_DAY);
    if (period.until < period.since)
        params_reject(params, "until", S("no earlier than `since`"));
    return period;
}

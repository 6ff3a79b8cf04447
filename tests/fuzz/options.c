/* Any bytes are a request's options: as JSON, as a form, and as a query's names and values. */
#include "fuzz.h"

#include "handlers/request/classify_options.h"
#include "handlers/request/filters.h"
#include "handlers/request/form.h"
#include "http/problem.h"

static void read_everything(Params *params)
{
    ClassifyOptions question = read_classify_options(params);
    ThreadFilter filter = read_thread_filter(params);
    assert(question.rank.limit <= 50 && question.labels.count <= FAILURE_MAX_LABELS);
    assert(utf8_is_clean(question.job_id) && utf8_is_clean(filter.source));
    assert(read_interval(params) <= INTERVAL_MONTH);
    assert(params->bad_name ? utf8_is_clean(params_complaint(params))
                            : filter.since <= filter.until);
    params_free(params);
}

void fuzz(Arena *arena, Str input)
{
    Error error;
    Params object = {.arena = arena}, form = object, query = object;
    json_t *json = json_parse(input, &error);
    params_merge(&object, json);
    json_decref(json);
    read_everything(&object);

    assert(!looks_like_broken_object(input) || str_contains(input, S("traceback")));
    if (looks_like_form(input))
        assert(form_read(&form, input).len < input.len);
    read_everything(&form);

    while (input.len) {
        Str value = str_cut(&input, '&'), name = str_cut(&value, '=');
        params_set(&query, name, value);
    }
    read_everything(&query);
}

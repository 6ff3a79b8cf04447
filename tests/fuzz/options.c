/* Any bytes are a request's options: as JSON, as a form, and as a query's names and values. They
 * are also an agent's message. */
#include "fuzz.h"

#include "handlers/mcp/message.h"
#include "handlers/request/classify_options.h"
#include "handlers/request/filters.h"
#include "handlers/request/form.h"
#include "handlers/request/job_filters.h"
#include "http/problem.h"

static void read_everything(Params *params)
{
    ClassifyOptions question = read_classify_options(params);
    ThreadFilter filter = read_thread_filter(params);
    assert(question.rank.limit <= 50 && question.labels.count <= FAILURE_MAX_LABELS);
    assert(utf8_is_clean(question.job_id) && utf8_is_clean(filter.source));
    assert(utf8_is_clean(read_job_filter(params).host));
    assert(read_interval(params) <= INTERVAL_MONTH);
    assert(params->bad_name ? utf8_is_clean(params_complaint(params))
                            : filter.since <= filter.until);
    params_free(params);
}

static void read_message(Str input)
{
    Exchange exchange = {0};
    McpMessage message;
    buf_add(&exchange.body, input);
    bool is_request = mcp_open(&exchange, &message);
    json_t *refusal = json_parse(buf_str(&exchange.content), &(Error){0});
    assert(is_request ? message.id && message.method.len : refusal || exchange.status == 202);
    json_decref(refusal);
    mcp_close(&message);
    buf_free(&exchange.body);
    buf_free(&exchange.content);
    vec_free(&exchange.headers);
    arena_free(&exchange.arena);
}

void fuzz(Arena *arena, Str input)
{
    read_message(input);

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

#include "handlers/mcp/tools.h"

#include "base/log.h"
#include "handlers/mcp/thread_text.h"
#include "handlers/render/json.h"
#include "handlers/render/markdown.h"
#include "handlers/request/classify_options.h"
#include "http/limits.h"
#include "http/problem.h"
#include "search/rank/search.h"

#define FOUND_THREADS 5
#define MAX_QUERY_BYTES (32 * KIB)
#define MAX_SOURCE_BYTES 256

static bool arguments_are_valid(const ToolCall *call, Error *error)
{
    return !call->arguments.bad_name ||
           FAIL(error, ERROR_INVALID, "%s", params_complaint(&call->arguments).ptr);
}

static bool run_diagnose(ToolCall *call, Error *error)
{
    Str log = param_text(&call->arguments, "log", MAX_WHOLE_BODY);
    ClassifyOptions options = read_classify_options(&call->arguments);
    options.is_recorded = false; /* an agent's attempts are not the team's failed jobs */
    Paste paste = {.has_text = !is_blank_paste(log)};
    if (!is_answerable(&options, &paste))
        params_reject(&call->arguments, "log", S("the output of the command that failed"));
    if (!arguments_are_valid(call, error))
        return false;

    paste_open(&paste, note_follower_acquire(call->service->notes));
    analyser_feed(paste.analyser, log);
    ClassifyResult result =
        classify_paste(call->service, call->arena, call->index, &options, &paste);
    write_markdown(&call->text, &result);
    if (result.ranking.count)
        write_thread_names(&call->text, result.ranking);
    emit_object(&call->structured, NULL);
    render_result(&call->structured, &result);
    emit_end_object(&call->structured);
    paste_close(&paste);
    return true;
}

static bool run_search(ToolCall *call, Error *error)
{
    Str words = str_trim(param_text(&call->arguments, "query", MAX_QUERY_BYTES));
    RankOptions options = read_rank_options(&call->arguments, FOUND_THREADS);
    if (!words.len)
        params_reject(&call->arguments, "query", S("the words to search for"));
    if (!arguments_are_valid(call, error))
        return false;
    write_found_threads(
        &call->text, search_words(call->arena, call->index.snapshot, words, options, NULL).ranking);
    return true;
}

static bool run_get_thread(ToolCall *call, Error *error)
{
    Str source = param_text(&call->arguments, "source", MAX_SOURCE_BYTES);
    int64_t id = param_int(&call->arguments, "id", 0, INT64_MAX, -1);
    if (!arguments_are_valid(call, error))
        return false;
    const Thread *thread = snapshot_find(call->index.snapshot, source, id);
    if (!thread)
        return FAIL(error, ERROR_NOT_FOUND,
                    "There is no such thread. Give the `source` and `id` of one that diagnose or "
                    "search_threads listed.");
    Topic topic;
    if (!load_topic(call->service, call->arena, call->index, thread, &topic, error)) {
        log_warning("store_failed", "reason", error->message);
        return FAIL(error, ERROR_UNAVAILABLE, "The thread could not be read. Try again shortly.");
    }
    write_thread(&call->text, thread, post_texts(call->arena, &topic), topic.post_count);
    return true;
}

#define SCHEMA(...) #__VA_ARGS__

/* clang-format off */
static const Tool tools[] = {
    {"diagnose",
     "Find the root cause in the output of a failed PyTorch or CUDA job, what to do about it, and "
     "forum threads that solved it. Send the whole output: the cause is often far from its end. "
     STRANGERS_WORDS,
     SCHEMA({"type": "object", "required": ["log"], "properties": {
         "log": {"type": "string", "description": "Standard error and standard output"},
         "exit_code": {"type": "integer"}}}),
     run_diagnose},
    {"search_threads",
     "Search solved PyTorch and CUDA forum threads by keywords. For an error, use diagnose. "
     STRANGERS_WORDS,
     SCHEMA({"type": "object", "required": ["query"], "properties": {"query": {"type": "string"}}}),
     run_search},
    {"get_thread",
     "Read a thread that diagnose or search_threads listed. " STRANGERS_WORDS,
     SCHEMA({"type": "object", "required": ["source", "id"], "properties": {
         "source": {"type": "string"}, "id": {"type": "integer"}}}),
     run_get_thread, .needs_database = true},
};
/* clang-format on */

const Tool *tool_find(Str name)
{
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (str_equal(name, str_from(tools[i].name)))
            return &tools[i];
    return NULL;
}

void render_tools(Buf *out)
{
    emit_list(out, "tools");
    for (const Tool *tool = tools; tool < tools + COUNT_OF(tools); tool++) {
        emit_object(out, NULL);
        emit_name(out, "name", tool->name);
        emit_name(out, "description", tool->description);
        buf_printf(out, ",\"inputSchema\":%s", tool->input_schema);
        emit_object(out, "annotations");
        emit_bool(out, "readOnlyHint", true);
        emit_end_object(out);
        emit_end_object(out);
    }
    emit_end_list(out);
}

static void render_content(Buf *out, Str text, bool is_error)
{
    emit_list(out, "content");
    emit_object(out, NULL);
    emit_name(out, "type", "text");
    emit_text(out, "text", text);
    emit_end_object(out);
    emit_end_list(out);
    emit_bool(out, "isError", is_error);
}

void render_tool_failure(Buf *out, const char *reason)
{
    render_content(out, str_from(reason), true);
}

void render_tool_result(Buf *out, const Tool *tool, Exchange *exchange, json_t *arguments)
{
    Service *service = exchange->service;
    ToolCall call = {service, &exchange->arena, {.values = arguments, .arena = &exchange->arena}};
    call.index.status = follower_status(service->follower);
    if (!call.index.status.is_ready) {
        render_tool_failure(out, "The threads are still loading. Try again shortly.");
        return;
    }
    call.index.snapshot = index_acquire(service->index);
    Error error;
    if (tool->run(&call, &error))
        render_content(out, buf_str(&call.text), false);
    else
        render_tool_failure(out, error.message);
    if (call.structured.len)
        buf_printf(out, ",\"structuredContent\":%s", call.structured.data);
    snapshot_release(call.index.snapshot);
    buf_free(&call.text);
    buf_free(&call.structured);
}

/* POST /mcp */
#include "handlers/mcp/message.h"
#include "handlers/mcp/tools.h"
#include "handlers/routes/handlers.h"

#define CACHE_MS MS_PER_HOUR /* only an upgrade changes what we offer */

static void render_capabilities(Buf *out)
{
    emit_object(out, "capabilities");
    emit_object(out, "tools");
    emit_end_object(out);
    emit_end_object(out);
}

static void render_cache_rules(Buf *out)
{
    emit_int(out, "ttlMs", CACHE_MS);
    emit_name(out, "cacheScope", "public");
}

static void initialize(const McpMessage *message)
{
    Buf *out = mcp_result_begin(message);
    emit_name(out, "protocolVersion",
              mcp_agreed_version(json_str_at(message->params, "protocolVersion")));
    render_capabilities(out);
    render_mcp_server(out, "serverInfo");
    mcp_result_end(message);
}

static void ping(const McpMessage *message)
{
    mcp_result_begin(message);
    mcp_result_end(message);
}

static void discover(const McpMessage *message)
{
    Buf *out = mcp_result_begin(message);
    render_mcp_versions(out, "supportedVersions");
    render_capabilities(out);
    render_cache_rules(out);
    mcp_result_end(message);
}

static void list_tools(const McpMessage *message)
{
    Buf *out = mcp_result_begin(message);
    render_tools(out);
    if (!message->has_handshake)
        render_cache_rules(out);
    mcp_result_end(message);
}

static const Tool *named_tool(const McpMessage *message)
{
    return tool_find(json_str_at(message->params, "name"));
}

static void answer_call(const McpMessage *message, bool may_run)
{
    Buf *out = mcp_result_begin(message);
    if (may_run)
        render_tool_result(out, named_tool(message), message->exchange,
                           json_object_get(message->params, "arguments"));
    else
        render_tool_failure(out, "The database is busy. Try again shortly.");
    mcp_result_end(message);
}

static void call_with_database(Exchange *exchange, bool may_wait)
{
    McpMessage message;
    if (mcp_open(exchange, &message))
        answer_call(&message, may_wait);
    mcp_close(&message);
}

static void call_tool(const McpMessage *message)
{
    const Tool *tool = named_tool(message);
    if (!tool)
        mcp_refuse(message, 200, RPC_INVALID_PARAMS, "There is no such tool. See tools/list.");
    else if (tool->needs_database)
        message->exchange->finish_with_database = call_with_database;
    else
        answer_call(message, true);
}

static const struct {
    const char *name;
    void (*answer)(const McpMessage *message);
    bool with_handshake, without_handshake;
} methods[] = {
    {"initialize", initialize, .with_handshake = true},
    {"ping", ping, .with_handshake = true},
    {"server/discover", discover, .without_handshake = true},
    {"tools/list", list_tools, true, true},
    {"tools/call", call_tool, true, true},
};

static void answer(const McpMessage *message)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (str_equal(message->method, str_from(methods[i].name)) &&
            (message->has_handshake ? methods[i].with_handshake : methods[i].without_handshake)) {
            methods[i].answer(message);
            return;
        }
    /* To a client that shook hands, a 404 would say that its session is over. */
    mcp_refuse(message, message->has_handshake ? 200 : 404, RPC_NO_SUCH_METHOD, "Method not found");
}

void handle_mcp(Exchange *exchange)
{
    McpMessage message;
    if (mcp_open(exchange, &message))
        answer(&message);
    mcp_close(&message);
}

#include "handlers/mcp/message.h"

#include "http/body.h"

#include <openssl/evp.h>

#define MAX_ENCODED_NAME_BYTES 256

/* Newest first. All but the first have a handshake, and are alike in what we use of them. */
static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26"};

const char *mcp_agreed_version(Str asked)
{
    return versions[MAX(str_index_in(asked, versions, COUNT_OF(versions)), 1)];
}

void render_mcp_versions(Buf *out, const char *key)
{
    emit_list(out, key);
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        emit_name(out, NULL, versions[i]);
    emit_end_list(out);
}

void render_mcp_server(Buf *out, const char *key)
{
    emit_object(out, key);
    emit_name(out, "name", "precedent");
    emit_name(out, "version", PRECEDENT_VERSION);
    emit_end_object(out);
}

static Buf *begin_reply(const McpMessage *message, const char *key)
{
    Buf *out = &message->exchange->content;
    emit_object(out, NULL);
    emit_name(out, "jsonrpc", "2.0");
    emit_value(out, "id", message->id);
    emit_object(out, key);
    return out;
}

static void end_reply(const McpMessage *message, unsigned status)
{
    emit_end_object(&message->exchange->content);
    emit_end_document(&message->exchange->content);
    reply(message->exchange, status, "application/json");
}

Buf *mcp_result_begin(const McpMessage *message)
{
    Buf *out = begin_reply(message, "result");
    if (!message->has_handshake) {
        emit_name(out, "resultType", "complete");
        emit_object(out, "_meta");
        render_mcp_server(out, MCP_META "serverInfo");
        emit_end_object(out);
    }
    return out;
}

void mcp_result_end(const McpMessage *message)
{
    end_reply(message, 200);
}

static Buf *begin_error(const McpMessage *message, RpcCode code, const char *reason)
{
    Buf *out = begin_reply(message, "error");
    emit_int(out, "code", code);
    emit_name(out, "message", reason);
    return out;
}

void mcp_refuse(const McpMessage *message, unsigned status, RpcCode code, const char *reason)
{
    begin_error(message, code, reason);
    end_reply(message, status);
}

static void refuse_version(const McpMessage *message, Str asked)
{
    Buf *out = begin_error(message, RPC_UNSUPPORTED_VERSION, "Unsupported protocol version");
    emit_object(out, "data");
    render_mcp_versions(out, "supported");
    emit_text(out, "requested", asked);
    emit_end_object(out);
    end_reply(message, 400);
}

/* Mcp-Name holds the tool's name as it is, or as =?base64?...?= */
static bool header_names_tool(const McpMessage *message)
{
    Str header = request_header(message->exchange, "Mcp-Name");
    Str name = json_str_at(message->params, "name");
    if (name.len > MAX_ENCODED_NAME_BYTES || !str_ends_with(header, S("?=")) ||
        !str_eat(&header, S("=?base64?")))
        return str_equal(header, name);
    char encoded[2 * MAX_ENCODED_NAME_BYTES];
    int size =
        EVP_EncodeBlock((unsigned char *)encoded, (const unsigned char *)name.ptr, (int)name.len);
    return str_equal(str_cut(&header, '?'), (Str){encoded, (size_t)size});
}

static bool headers_agree(const McpMessage *message)
{
    return str_equal(request_header(message->exchange, "Mcp-Method"), message->method) &&
           (!str_equal(message->method, S("tools/call")) || header_names_tool(message));
}

static void check_revision(McpMessage *message)
{
    const json_t *meta = json_object_get(message->params, "_meta");
    Str claimed = json_str_at(meta, MCP_META "protocolVersion");
    Str header = request_header(message->exchange, "MCP-Protocol-Version");
    int revision = str_index_in(header, versions, COUNT_OF(versions));
    message->has_handshake = !claimed.len && revision != 0;

    if (claimed.len && !str_equal(claimed, header))
        mcp_refuse(message, 400, RPC_HEADER_MISMATCH,
                   "The header MCP-Protocol-Version must equal the version in `_meta`.");
    else if (header.len && revision < 0)
        refuse_version(message, header);
    else if (message->has_handshake || !message->id)
        return;
    else if (!claimed.len || !json_is_object(json_object_get(meta, MCP_META "clientCapabilities")))
        mcp_refuse(message, 400, RPC_INVALID_PARAMS,
                   "`_meta` must hold " MCP_META "protocolVersion and " MCP_META
                   "clientCapabilities.");
    else if (!headers_agree(message))
        mcp_refuse(
            message, 400, RPC_HEADER_MISMATCH,
            "The headers Mcp-Method and Mcp-Name must equal the method and the tool's name.");
}

bool mcp_open(Exchange *exchange, McpMessage *message)
{
    Error error;
    json_t *document = body_parse_json(exchange, &error), *id = json_object_get(document, "id");
    *message = (McpMessage){.exchange = exchange,
                            .document = document,
                            .id = json_is_string(id) || json_is_integer(id) ? id : NULL,
                            .params = json_object_get(document, "params"),
                            .method = json_str_at(document, "method")};
    if (!document)
        mcp_refuse(message, 400, RPC_NOT_JSON,
                   arena_printf(&exchange->arena, "The body is %s.", error.message).ptr);
    else if (!str_equal(json_str_at(document, "jsonrpc"), S("2.0")) || !message->method.len ||
             id != message->id || (message->params && !json_is_object(message->params)))
        mcp_refuse(message, 400, RPC_INVALID_REQUEST,
                   "The body must be one JSON-RPC 2.0 request or notification.");
    else
        check_revision(message);
    if (!exchange->status && !id)
        reply(exchange, 202, NULL);
    return !exchange->status;
}

void mcp_close(McpMessage *message)
{
    json_decref(message->document);
}

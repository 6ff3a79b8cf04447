/* One JSON-RPC message of the Model Context Protocol, as Streamable HTTP carries it.
 *
 * Up to 2025-11-25 a client shakes hands once. From 2026-07-28 each request names its revision in
 * `_meta`, and repeats its method in the headers. We keep no state, so each is judged by itself. */
#pragma once

#include "http/exchange.h"

#define MCP_META "io.modelcontextprotocol/"

typedef enum {
    RPC_NOT_JSON = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_NO_SUCH_METHOD = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_HEADER_MISMATCH = -32020,
    RPC_UNSUPPORTED_VERSION = -32022,
} RpcCode;

typedef struct {
    Exchange *exchange;
    json_t *document;
    json_t *id, *params; /* NULL if it has none */
    Str method;
    bool has_handshake; /* it is of a revision up to 2025-11-25 */
} McpMessage;

/* False if that has answered it already: it is faulty, or a notification. Close it either way. */
MUST_CHECK bool mcp_open(Exchange *exchange, McpMessage *message);
void mcp_close(McpMessage *message);

/* Write the result's fields into the buffer between the two calls. */
Buf *mcp_result_begin(const McpMessage *message);
void mcp_result_end(const McpMessage *message);

void mcp_refuse(const McpMessage *message, unsigned status, RpcCode code, const char *reason);

/* The revision for a handshake: the one asked for if we speak it, or else our newest. */
const char *mcp_agreed_version(Str asked);
void render_mcp_versions(Buf *out, const char *key);
void render_mcp_server(Buf *out, const char *key);

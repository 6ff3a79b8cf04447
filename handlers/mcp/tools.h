/* What a coding agent can ask of us. Every word here is spent from the agent's context, so the
 * descriptions and the replies are short. */
#pragma once

#include "handlers/service.h"

/* One call of a tool, and its reply. */
typedef struct {
    Service *service;
    Arena *arena;
    Params arguments;
    IndexState index;

    Buf text;
    Buf structured; /* a JSON object, or empty */
} ToolCall;

typedef struct {
    const char *name, *description;
    const char *input_schema; /* JSON */
    bool (*run)(ToolCall *call, Error *error);
    bool needs_database;
} Tool;

const Tool *tool_find(Str name); /* NULL if there is none */

/* The field `tools` of a reply to tools/list. */
void render_tools(Buf *out);

/* Runs the tool, and writes the fields of its result. A failure is a result too, which the agent
 * can read and act on. `arguments` may be NULL. */
void render_tool_result(Buf *out, const Tool *tool, Exchange *exchange, json_t *arguments);
void render_tool_failure(Buf *out, const char *reason);

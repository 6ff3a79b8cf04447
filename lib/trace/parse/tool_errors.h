/* An error that a tool marks as one, in words that the catalogue need not know, and the chain of
 * reasons that may follow it:
 *
 *     error: Failed to install `torch`
 *       Caused by: No space left on device */
#pragma once

#include "trace/parse/line_state.h"

bool is_tool_error(const LineState *state, Str text);

/* Begins an error if `text`, a whole line that is nothing else, is marked as one. */
void read_tool_error(LineState *state, Str text);

/* True if `text`, a whole line with its indent, goes on with the open error's chain. */
bool read_reason(LineState *state, Str text);

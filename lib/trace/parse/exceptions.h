/* An exception's name may end a traceback, stand alone, be quoted by another error, or mean
 * nothing. Unless it is taken as an error, the state stays as it was. */
#pragma once

#include "trace/parse/line_state.h"

void read_exception(LineState *state, const Marker *marker);

/* What only its position at the start of a line marks: a comparison that pytest reports without an
 * exception, a message that another process parted from its type, an exception of any name after
 * frames. */
void read_unmarked_error(LineState *state);

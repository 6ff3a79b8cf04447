/* An exception that a report gives as fields, on one line or on several:
 *
 *     Exception Type: KeyError
 *     Exception Message: 'label' */
#pragma once

#include "trace/parse/line_state.h"

/* A type's field holds one of these. */
extern LiteralSet type_labels;

/* True if `text`, a whole line, held the type or the message of such an error. */
bool read_labelled_error(LineState *state, Str text);

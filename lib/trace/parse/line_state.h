/* One line while it is being read: what the parts of the grammar share. */
#pragma once

#include "trace/parse/context.h"
#include "trace/parse/grammar.h"
#include "trace/parse/markers.h"

typedef struct {
    Assembler *assembler;
    const Line *line;
    Str body;
    size_t done;      /* everything before this has been dealt with */
    bool has_message; /* an error began on this line, and the text at `done` is its message */
    Str quotation;    /* what stood before that error */
    unsigned quoted;  /* errors inside one another's message so far */
    bool is_used;     /* it was part of an error */
} LineState;

/* As assembler_begin_error, on this line. */
ErrorEntry *line_state_begin_error(LineState *state, Str type, Evidence evidence, bool ends_stack);

/* What follows `marker` is the message of the error just begun. */
void line_state_begin_message(LineState *state, const Marker *marker, Str lead);

/* What its context and the line's level make of an error after `lead`. False if it is none at all.
 */
bool line_state_weigh(const LineState *state, Context context, Str lead, Evidence *evidence);

/* Reads the text from `done` to `end`, which holds no marker. */
void line_state_text_until(LineState *state, size_t end);

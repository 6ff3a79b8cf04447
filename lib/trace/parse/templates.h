/* A line's template is its text with every digit made a 0. A log repeats a few templates over and
 * over, so what can be told from the template alone is worked out once, when it is first needed.
 * It is worked out from that text, never from a line, and so what is remembered changes no result.
 */
#pragma once

#include "base/map.h"
#include "base/vec.h"
#include "trace/hooks.h"
#include "trace/input/prefix.h"
#include "trace/job/output.h"
#include "trace/parse/clues.h"

typedef struct {
    Clues clues;
    bool is_plain;      /* nothing in it can begin an error or tell of a process */
    bool may_be_packed; /* it starts as JSON does, or has a backslash */
    bool may_have_remnants;
    bool may_be_callers_error;
    const PrefixForm *prefix;
    const OutputForm *output;
} LineTemplate;

/* The zero value is empty. */
typedef struct {
    Buf text; /* of the template that was found last */
    Map places;
    VEC(LineTemplate) items;
    Arena forms;
} LineTemplates;

/* Valid until the next call. */
LineTemplate *templates_find(LineTemplates *templates, Str line, const AnalyserHooks *hooks);
void templates_free(LineTemplates *templates);

/* Both are for the template that was found last. */
const PrefixForm *template_prefix(LineTemplates *templates, LineTemplate *template);
const OutputForm *template_output(LineTemplates *templates, LineTemplate *template);

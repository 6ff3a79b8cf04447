#include "trace/parse/tool_errors.h"

#include "base/regex.h"
#include "trace/ceilings.h"
#include "trace/scan.h"

/* Rust's and Go's "Caused by", and a branch of a tree as fold_characters leaves it. */
STATIC_REGEX reason = {"^\\s*+(?:(?i:caused by):|Cause: |(?:├|\\+)-+▶|\\|->|`->)"};

/* The readers of exceptions and labels have passed over these, and a level does not overrule them.
 */
STATIC_REGEX named_error = {"Error(?: type| message)?: "};

static size_t indentation(const LineState *state)
{
    return state->body.len - str_trim_start(state->body).len;
}

static ToolError spot(const Line *line, Str text)
{
    if (!text.len)
        return (ToolError){0};
    Str prefix = str_take(line->text, start_in(line->text, text));
    bool has_level = line->prefix.level == LEVEL_ERROR && !regex_find(&named_error, text, NULL);
    return catalogue_spots_tool_error(has_level ? prefix : (Str){0}, text, line->clues->rules);
}

bool is_tool_error(const LineState *state, Str text)
{
    return spot(state->line, text).words.len > 0;
}

void read_tool_error(LineState *state, Str text)
{
    Assembler *assembler = state->assembler;
    ToolError found = assembler->stack_kind ? (ToolError){0} : spot(state->line, text);
    if (!found.words.len)
        return;
    Evidence evidence = EVIDENCE_LINE;
    Str lead = str_take(text, start_in(text, found.words));
    if (context_of_phrase(lead, found.words) != CONTEXT_REPORT ||
        !line_state_weigh(state, found.says_why ? CONTEXT_REPORT : CONTEXT_PROSE, (Str){0},
                          &evidence) ||
        evidence == EVIDENCE_WARNING)
        return;
    line_state_begin_error(state, (Str){0}, evidence, false);
    message_append(&assembler->message, within_quotation(lead, found.words));
    assembler->takes_lines = false;
    assembler->message.is_chain = true;
    assembler->message.indentation = indentation(state);
}

/* Indented further than the error, and neither an error of its own nor a record of another level.
 */
static bool is_detail(const LineState *state, Str text)
{
    const Assembler *assembler = state->assembler;
    const Prefix *prefix = &state->line->prefix;
    size_t start;
    return indentation(state) > assembler->message.indentation &&
           (!prefix->level || prefix->shape == assembler->shape) &&
           !catalogue_spots_error(str_trim(text), state->line->clues->rules, &start);
}

bool read_reason(LineState *state, Str text)
{
    Assembler *assembler = state->assembler;
    Message *message = &assembler->message;
    if (!assembler->has_error || assembler->type.len || assembler->stack_kind || !text.len ||
        message->lines >= MESSAGE_LINES || !(message->is_chain || assembler->takes_lines))
        return false;
    bool is_reason = regex_find(&reason, text, NULL);
    if (is_reason && !message->is_chain)
        message->indentation = indentation(state);
    message->is_chain = is_reason || (message->is_chain && is_detail(state, text));
    if (!message->is_chain)
        return false;
    message_append(message, is_reason ? S("\n") : S(" "));
    message_append(message, str_trim(text));
    message->lines++;
    assembler->takes_lines = false;
    if (is_reason && assembler->entry.evidence == EVIDENCE_PROSE)
        assembler->entry.evidence = EVIDENCE_LINE;
    return true;
}

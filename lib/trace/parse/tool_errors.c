#include "trace/parse/tool_errors.h"

#include "base/regex.h"
#include "trace/ceilings.h"
#include "trace/scan.h"

/* Rust's and Go's "Caused by", and a branch of a tree as fold_characters leaves it. */
STATIC_REGEX reason = {"^\\s*+(?:(?i:caused by):|Cause: |(?:├|\\+)-+▶|\\|->|`->)"};

static ToolError spot(const Line *line, Str text)
{
    if (!text.len)
        return (ToolError){0};
    Str prefix = str_take(line->text, start_in(line->text, text));
    return catalogue_spots_tool_error(line->prefix.level == LEVEL_ERROR ? prefix : (Str){0}, text);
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
}

/* Indented, and neither an error of its own nor a new record whose level was padded. */
static bool is_detail(const Line *line, Str text)
{
    size_t start;
    return is_space(text.ptr[0]) && !line->prefix.level &&
           !catalogue_spots_error(str_trim(text), &start);
}

bool read_reason(LineState *state, Str text)
{
    Assembler *assembler = state->assembler;
    Message *message = &assembler->message;
    if (!assembler->has_error || assembler->type.len || assembler->stack_kind || !text.len ||
        message->lines >= MESSAGE_LINES)
        return false;
    uint64_t last_line = assembler->entry.position.line + message->lines;
    uint64_t gap = state->line->timeline->position.line - last_line;
    bool is_reason = gap <= 2 && regex_find(&reason, text, NULL);
    if (!is_reason && !(message->is_chain && gap == 1 && is_detail(state->line, text)))
        return false;
    message_append(message, is_reason ? S("\n") : S(" "));
    message_append(message, str_trim(text));
    message->lines += (unsigned)gap;
    message->is_chain = true;
    assembler->takes_lines = false;
    if (is_reason && assembler->entry.evidence == EVIDENCE_PROSE)
        assembler->entry.evidence = EVIDENCE_LINE;
    return true;
}

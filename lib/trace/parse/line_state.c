/* Text between markers is read in the light of the assembler's state: as a message, as a frame's
 * statement, or as a failure that only the catalogue can recognise. */
#include "trace/parse/line_state.h"

#include "trace/parse/labels.h"
#include "trace/parse/tool_errors.h"
#include "trace/scan.h"

ErrorEntry *line_state_begin_error(LineState *state, Str type, Evidence evidence, bool ends_stack)
{
    state->is_used = true;
    return assembler_begin_error(state->assembler, type, evidence, ends_stack,
                                 timeline_next_position(state->line->timeline),
                                 &state->line->prefix);
}

void line_state_begin_message(LineState *state, const Marker *marker, Str lead)
{
    state->done = marker->end;
    state->quotation = lead;
    state->has_message = state->assembler->takes_lines = marker->kind != MARKER_BARE_NAME;
}

bool line_state_weigh(const LineState *state, Context context, Str lead, Evidence *evidence)
{
    Level level = state->line->prefix.level;
    bool is_aside = level == LEVEL_INFO && str_trim(lead).len;
    if (context == CONTEXT_RECOVERY || level == LEVEL_WARNING || is_aside)
        *evidence = EVIDENCE_WARNING;
    else
        *evidence = context == CONTEXT_PROSE ? EVIDENCE_PROSE : EVIDENCE_LINE;
    return context != CONTEXT_MENTION;
}

/* The catalogue may know a line only with its level word: "ERROR: No space left on device". */
static bool spot(const LineState *state, Str text, size_t *start)
{
    const Line *line = state->line;

    if (catalogue_spots_error(text, line->clues->rules, start))
        return true;
    Str lead = str_trim_end(str_take(line->text, start_in(line->text, text)));
    if (!str_ends_with(lead, S("ERROR:")))
        return false;
    Str stated = str_slice(line->text, lead.len - strlen("ERROR:"), end_in(line->text, text));
    size_t level_bytes = stated.len - text.len;
    if (!catalogue_spots_error(stated, line->clues->rules, start))
        return false;
    *start -= MIN(*start, level_bytes);
    return true;
}

static const Kind *kind_of(Str type, Str message)
{
    return catalogue_classify(&(LoggedError){.type = type, .message = message}).kind;
}

/* NCCL and the launchers explain an error in lines that would be errors on their own. */
static bool elaborates(const Assembler *assembler, Str wording)
{
    if (message_is_wrapped(&assembler->message, name_text(&assembler->type), wording))
        return true;
    if (!assembler->type.len)
        return false;
    if (str_starts_with(wording, S("where "))) /* pytest explains an assertion */
        return true;
    if (message_is_expectant(&assembler->message) || message_is_report(name_text(&assembler->type)))
        return true;
    return kind_of((Str){0}, wording) ==
           kind_of(name_text(&assembler->type), message_text(&assembler->message));
}

/* After an error that is no exception, the next that a tool marks is not more of its message. */
static bool follows_as_own_record(const LineState *state, Str text)
{
    const Assembler *assembler = state->assembler;
    return assembler->takes_lines && !assembler->type.len &&
           !message_is_expectant(&assembler->message) && is_tool_error(state, text) &&
           !kind_has(kind_of((Str){0}, text), TRAIT_UNRECOGNISED);
}

static bool continue_message(LineState *state, Str text)
{
    Assembler *assembler = state->assembler;
    const Prefix *prefix = &state->line->prefix;
    bool is_same_record =
        prefix->shape == assembler->shape || prefix->pieces < assembler->pieces ||
        (prefix->is_pytest_error && str_starts_with(str_trim(text), S("where "))) ||
        (!prefix->level && message_is_report(name_text(&assembler->type)));
    assembler->takes_lines =
        is_same_record && message_continue(&assembler->message, name_text(&assembler->type), text);
    return assembler->takes_lines;
}

static void read_phrase(LineState *state, Str text, size_t start)
{
    Str lead = str_take(text, start), wording = str_skip(text, start);
    Evidence evidence = EVIDENCE_LINE;
    if (!line_state_weigh(state, context_of_phrase(lead, wording), lead, &evidence))
        return;
    line_state_begin_error(state, (Str){0}, evidence, false);
    message_append(&state->assembler->message, within_quotation(lead, wording));
    state->assembler->takes_lines = evidence == EVIDENCE_LINE;
}

/* The line after a frame, or a line that IPython or rich shows around it. */
static bool read_source(LineState *state, Str text)
{
    Stack *stack = &state->assembler->stack;
    if (!stack->frames.count || state->assembler->stack_kind == STACK_DUMP)
        return false;
    bool lacked_statement = !stack->frames.items[stack->frames.count - 1].statement.len;
    stack_offer_statement(stack, text);
    return is_numbered_source(text) || (lacked_statement && is_space(char_at(text, 0)));
}

/* Text that is no part of a message begun on this line. `is_whole` if it is all of the line. */
static void read_loose_text(LineState *state, Str text, bool is_whole)
{
    Assembler *assembler = state->assembler;
    if (((is_whole || state->done) && read_source(state, text)) ||
        (is_whole && (read_reason(state, text) || read_labelled_error(state, text)))) {
        state->is_used = true;
        return;
    }
    size_t start = 0;
    Str trimmed = str_trim(text);
    bool is_spotted = trimmed.len && spot(state, trimmed, &start);
    if (is_whole && !is_spotted && follows_as_own_record(state, trimmed))
        assembler->takes_lines = false;
    if (is_whole && assembler->takes_lines && (!is_spotted || elaborates(assembler, trimmed)) &&
        continue_message(state, text))
        state->is_used = true;
    else if (is_spotted)
        read_phrase(state, trimmed, start);
    else if (is_whole)
        read_tool_error(state, trimmed);
}

void line_state_text_until(LineState *state, size_t end)
{
    Str text = str_slice(state->body, state->done, end);
    if (state->has_message) {
        Str own = within_quotation(state->quotation, text);
        message_append(&state->assembler->message, own);
        state->assembler->takes_lines &= own.len == text.len;
    } else if (text.len == state->body.len || str_trim(text).len) {
        read_loose_text(state, text, text.len == state->body.len);
    }
    state->has_message = false;
}

#include "trace/parse/exceptions.h"

#include "trace/scan.h"

#define MOST_QUOTED 3 /* errors inside one another's message, on one line */

/* Is the exception at `marker` part of the message that is open? */
static bool is_quoted(const LineState *state, Str lead)
{
    const Assembler *assembler = state->assembler;
    lead = str_trim(lead);
    if (assembler->has_error && assembler->entry.evidence == EVIDENCE_WARNING)
        return !lead.len && !assembler->stack_kind &&
               last_char(message_text(&assembler->message)) == ':';
    if (!assembler->takes_lines)
        return false;
    if (state->has_message)
        return !lead.len || is_one_of(last_char(lead), ":(") || str_ends_with(lead, S(" error"));
    Str message = message_text(&assembler->message), first_line = message;
    bool is_in_block = last_char(str_cut(&first_line, '\n')) == ':' && is_space(state->body.ptr[0]);
    return !lead.len && (is_in_block || last_char(message) == ':');
}

static void read_quoted(LineState *state, const Marker *marker)
{
    Assembler *assembler = state->assembler;
    Evidence evidence = assembler->entry.evidence;
    if (!state->has_message)
        message_append(&assembler->message, S("\n"));
    message_append(&assembler->message, str_skip(state->body, state->done));
    bool is_noise = assembler->entry.is_shutdown_noise;
    assembler->next_link = LINK_QUOTED;
    line_state_begin_error(state, marker->name, evidence, false)->is_shutdown_noise = is_noise;
    line_state_begin_message(state, marker, (Str){0});
}

static bool ends_traceback(const LineState *state, const Marker *marker, Str lead)
{
    const Assembler *assembler = state->assembler;
    Str rest = str_skip(state->body, marker->end);
    if (!assembler_awaits_error(assembler) || is_source_code(lead))
        return false;
    if (marker->kind == MARKER_BARE_NAME)
        return state->done ? (!rest.len || is_upper(char_at(rest, 1))) && !is_numbered_source(lead)
                           : !rest.len && !str_trim(lead).len;
    if (str_ends_with(marker->name, S("Warning")) &&
        (str_trim(lead).len || assembler->stack_kind != STACK_TRACEBACK ||
         !assembler->stack.frames.count))
        return false;
    return state->done || !is_numbered_source(lead) || !assembler->announced_type.len ||
           str_ends_with(marker->name, name_text(&assembler->announced_type));
}

/* How much an exception's name proves where no traceback leads up to it. False for nothing. */
static bool weigh_lone_exception(const LineState *state, const Marker *marker, Str lead,
                                 Evidence *evidence)
{
    const Line *line = state->line;
    Str message = str_skip(state->body, marker->end);
    bool is_warning = str_ends_with(marker->name, S("Warning"));
    if (line->prefix.is_pytest_error && !str_trim(lead).len) {
        *evidence = EVIDENCE_RUNTIME;
        return true;
    }
    if (marker->kind == MARKER_BARE_NAME)
        return !marker->start && !message.len && is_usually_silent(marker->name) &&
               line_state_weigh(state, CONTEXT_PROSE, lead, evidence);
    if ((assembler_awaits_error(state->assembler) && is_numbered_source(lead)) ||
        line->timeline->position.line <= state->assembler->docstring_ends)
        return false;
    Context context = context_of_exception(lead, marker->name, message);
    return line_state_weigh(state,
                            is_warning && context != CONTEXT_MENTION ? CONTEXT_RECOVERY : context,
                            lead, evidence);
}

void read_exception(LineState *state, const Marker *marker)
{
    Assembler *assembler = state->assembler;
    Str lead = str_slice(state->body, state->done, marker->start);
    Str message = str_skip(state->body, marker->end);
    if (marker->kind == MARKER_EXCEPTION && is_quoted(state, lead)) {
        if (state->quoted++ < MOST_QUOTED)
            read_quoted(state, marker);
        return;
    }
    bool ends_stack = ends_traceback(state, marker, lead);
    bool shows_recovery =
        state->line->prefix.level == LEVEL_WARNING || assembler->header_shows_recovery;
    Evidence evidence = shows_recovery ? EVIDENCE_WARNING : EVIDENCE_RUNTIME;
    if (!ends_stack && !weigh_lone_exception(state, marker, lead, &evidence))
        return;

    if (state->done)
        line_state_text_until(state, marker->start);
    line_state_begin_error(state, marker->name, evidence, ends_stack);
    line_state_begin_message(state, marker, lead);
    assembler->takes_lines &= evidence > EVIDENCE_PROSE || !str_trim(message).len;
    if (evidence == EVIDENCE_WARNING) { /* whatever a warning quotes is part of the warning */
        message_append(&assembler->message, message);
        state->done = state->body.len;
        state->has_message = false;
    }
}

void read_unmarked_error(LineState *state)
{
    Assembler *assembler = state->assembler;
    Str text = str_trim_start(state->body), announced = name_text(&assembler->announced_type);
    Str rest = text;
    Marker marker;
    if (state->line->prefix.is_pytest_error && !assembler->takes_lines &&
        str_starts_with(text, S("assert "))) {
        line_state_begin_error(state, S("AssertionError"), EVIDENCE_RUNTIME,
                               assembler_awaits_error(assembler));
        state->has_message = true;
        return;
    }
    if (assembler->has_error && !assembler->message.text.len && str_starts_with(text, S(": "))) {
        state->done = start_in(state->body, text) + 1; /* Python writes the colon separately */
        state->has_message = state->is_used = assembler->takes_lines = true;
        return;
    }
    if (!assembler_awaits_error(assembler))
        return;
    if (announced.len && str_eat(&rest, announced) && str_eat(&rest, S(":")))
        marker = (Marker){MARKER_EXCEPTION, 0, start_in(text, rest), str_take(text, announced.len)};
    else if (announced.len || !assembler->stack.frames.count ||
             !marker_read_any_exception(text, &marker))
        return;
    marker.start += start_in(state->body, text);
    marker.end += start_in(state->body, text);
    read_exception(state, &marker);
}

/* A line is a row of markers with text between them, and each marker moves the assembler on. An
 * ordinary line has one marker or none, but nothing here depends on that. */
#include "trace/parse/grammar.h"

#include "trace/parse/exceptions.h"
#include "trace/scan.h"

#define DOCSTRING_LINES 16 /* under "Raises:" */

/* A traceback inside a message: a worker's, a replica's, a remote task's. */
static void link_if_nested(LineState *state, bool is_inside)
{
    Assembler *assembler = state->assembler;
    if (assembler->has_error && str_ends_with(name_text(&assembler->type), S("ExceptionGroup")) &&
        state->line->prefix.pieces)
        assembler->next_link = LINK_QUOTED;
    if (!assembler->takes_lines || assembler->entry.evidence == EVIDENCE_WARNING)
        return;
    Str message = message_text(&assembler->message);
    bool is_announced = last_char(message) == ':' || str_ends_with(message, S(" Original"));
    if (is_inside || is_announced || str_contains(message, S("(pid=")))
        assembler->next_link = LINK_QUOTED;
}

static void read_header(LineState *state, const Marker *marker, bool follows_message)
{
    Str text = str_slice(state->body, marker->start, marker->end);
    Str lead = str_take(state->body, marker->start);
    link_if_nested(state, follows_message || str_starts_with(text, S("Original")) ||
                              str_contains(text, S("Script")));
    assembler_begin_stack(state->assembler, STACK_TRACEBACK, marker->name,
                          timeline_next_position(state->line->timeline), &state->line->prefix);
    state->assembler->header_shows_recovery = !state->done && lead.len && announces_recovery(lead);
}

static void read_assertion(LineState *state, const Marker *marker)
{
    ErrorEntry *entry = line_state_begin_error(state, (Str){0}, EVIDENCE_RUNTIME, false);
    entry->is_assertion = true;
    if (marker->frame.file.len)
        stack_push(&entry->stack, marker->frame);
    message_append(&state->assembler->message, marker->name);
    state->assembler->takes_lines = false;
}

/* "terminate called after throwing" names the type, and leaves the message to what(). A watchdog
 * then puts its own words before the error's. */
static void read_native_error(LineState *state, const Marker *marker, bool follows_message)
{
    Assembler *assembler = state->assembler;
    bool is_named = assembler->has_error && !marker->name.len &&
                    (follows_message || !assembler->message.text.len) &&
                    assembler->entry.evidence == EVIDENCE_RUNTIME &&
                    !assembler->entry.stack.frames.count;
    if (is_named) {
        assembler->entry.position.line = state->line->timeline->position.line;
        message_clear(&assembler->message);
    } else {
        line_state_begin_error(state, (Str){0}, EVIDENCE_RUNTIME, false);
    }
    message_append(&assembler->message, marker->name);
    line_state_begin_message(state, marker, (Str){0});
    assembler->takes_lines = !marker->name.len;
}

static void read_native_frame(LineState *state, const Marker *marker)
{
    Assembler *assembler = state->assembler;
    if (assembler->has_error && marker->frame.file.len && !assembler->entry.stack.frames.count)
        stack_push(&assembler->entry.stack, marker->frame);
    assembler->takes_lines = false;
}

static void read_link(Assembler *assembler, ErrorLink link)
{
    bool is_noise = assembler->has_error && assembler->entry.is_shutdown_noise;
    assembler_close(assembler);
    assembler->next_link = link;
    assembler->next_is_noise = is_noise;
}

/* Source code quotes markers, and "RuntimeError: Assertion `n > 0' failed" is one error, not two.
 */
static bool is_mere_text(const LineState *state, const Marker *marker)
{
    Str through_marker = str_slice(state->body, state->done, marker->end);
    if (marker->kind == MARKER_ASSERTION && state->has_message &&
        !str_contains(through_marker, S("thread: [")))
        return true;
    return marker->kind != MARKER_FRAME &&
           is_source_code(str_slice(state->body, state->done, marker->start));
}

static void read_structure(LineState *state, const Marker *marker)
{
    Assembler *assembler = state->assembler;
    bool follows_message = state->has_message;
    line_state_text_until(state, marker->start);
    switch (marker->kind) {
    case MARKER_TRACEBACK:
        read_header(state, marker, follows_message);
        break;
    case MARKER_OTHER_STACK:
        assembler_begin_stack(assembler, STACK_DUMP, (Str){0},
                              timeline_next_position(state->line->timeline), &state->line->prefix);
        break;
    case MARKER_FRAME:
        link_if_nested(state, false);
        assembler_add_frame(assembler, marker->frame);
        break;
    case MARKER_NATIVE_FRAME:
        read_native_frame(state, marker);
        break;
    case MARKER_ASSERTION:
        read_assertion(state, marker);
        break;
    case MARKER_TERMINATE:
        line_state_begin_error(state, marker->name, EVIDENCE_RUNTIME, false);
        assembler->takes_lines = false;
        break;
    case MARKER_NATIVE_ERROR:
        read_native_error(state, marker, follows_message);
        break;
    case MARKER_CAUSED:
        read_link(assembler, LINK_CAUSED);
        break;
    case MARKER_HANDLING:
        read_link(assembler, LINK_HANDLING);
        break;
    case MARKER_IGNORED:
        assembler_close(assembler);
        assembler->next_is_noise = true;
        break;
    case MARKER_DOCSTRING:
        assembler->docstring_ends = state->line->timeline->position.line + DOCSTRING_LINES;
        break;
    default:
        break;
    }
    state->done = marker->end;
    state->is_used = true;
}

/* If the next lines start as this one did, that start is a prefix. If not, no harm is done. */
static void learn_prefix(const LineState *state, const Marker *marker)
{
    Str body = state->line->prefix.body;
    if (str_trim(str_take(state->body, marker->start)).len)
        prefix_learn(state->line->learnt,
                     str_take(body, start_in(body, state->body) + marker->start));
}

bool grammar_read(Assembler *assembler, const Line *line)
{
    LineState state = {assembler, line, prefix_drop_learnt(line->learnt, line->prefix.body)};
    read_unmarked_error(&state);
    Marker marker;
    Span anchors = span_after(line->clues->anchors, start_in(line->text, state.body));
    for (size_t at = state.done; marker_find_within(state.body, at, anchors, &marker);) {
        bool is_first = !state.done;
        if (marker.kind == MARKER_EXCEPTION || marker.kind == MARKER_BARE_NAME)
            read_exception(&state, &marker);
        else if (!is_mere_text(&state, &marker))
            read_structure(&state, &marker);
        if (is_first && state.done)
            learn_prefix(&state, &marker);
        at = MAX(marker.end, state.done);
    }
    line_state_text_until(&state, state.body.len);
    return state.is_used;
}

#include "trace/parse/labels.h"

#include "base/regex.h"
#include "trace/scan.h"

#define MOST_FIELDS_BETWEEN 4 /* a type and its message */

/* A label may be bold or quoted, and so may its value. */
#define AFTER_LABEL "[*\"']*+ ?[:=]\\**+ *+"

/* clang-format off */
STATIC_REGEX type_field = {
    "(?i:\\b(?:(?:exception|error|exc)[ _.]?(?:type|class|name)|ename))" AFTER_LABEL
    "(?:<class )?[*`\"']*+([\\w.]++)"};

#define JOINED(first, second) \
    {S_INIT(first second), true}, {S_INIT(first " " second), true}, \
    {S_INIT(first "_" second), true}, {S_INIT(first "." second), true}
#define LABELS_OF(thing) JOINED(thing, "type"), JOINED(thing, "class"), JOINED(thing, "name")
static const Literal TYPE_LABELS[] = {
    LABELS_OF("exception"), LABELS_OF("error"), LABELS_OF("exc"), {S_INIT("ename"), true}};
LiteralSet type_labels = {TYPE_LABELS, COUNT_OF(TYPE_LABELS)};

STATIC_REGEX message_field = {
    "(?i:\\b(?:exception|error|exc)[ _.]?(?:message|msg|value|details?)|\\b(?:evalue|message|details)"
    "|^\\W*+error)" AFTER_LABEL
    "(?:\"((?:[^\"\\\\]|\\\\.)*+)\"(?=[,}]|$)|(.+))"};
/* clang-format on */

static bool read_message(LineState *state, Str text)
{
    Match match;
    if (!regex_find(&message_field, text, &match))
        return false;
    message_append(&state->assembler->message, match.groups[match.groups[1].ptr ? 1 : 2]);
    return true;
}

static bool read_type(LineState *state, Str text)
{
    Match match;
    Marker marker;
    if (!state->line->clues->has_label || !regex_find(&type_field, text, &match) ||
        !marker_read_any_exception(match.groups[1], &marker))
        return false;
    Str lead = str_take(text, start_in(text, match.groups[0]));
    Evidence evidence = EVIDENCE_LINE;
    if (is_source_code(lead) || !line_state_weigh(state, CONTEXT_REPORT, (Str){0}, &evidence))
        return false;
    line_state_begin_error(state, marker.name, evidence, false);
    state->assembler->takes_lines = false;
    read_message(state, text);
    return true;
}

static bool awaits_message(const LineState *state)
{
    const Assembler *assembler = state->assembler;
    uint64_t since = state->line->timeline->position.line - assembler->entry.position.line;
    return assembler->has_error && assembler->type.len && !assembler->message.text.len &&
           !assembler->takes_lines && since <= MOST_FIELDS_BETWEEN + 1;
}

bool read_labelled_error(LineState *state, Str text)
{
    const Assembler *assembler = state->assembler;
    if (assembler->takes_lines && assembler->type.len) /* an exception's message may have fields */
        return false;
    return read_type(state, text) || (awaits_message(state) && read_message(state, text));
}

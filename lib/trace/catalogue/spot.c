/* Failures that no exception type announces. A line states one in two ways:
 *   - it matches an alarm, which is written to be enough by itself;
 *   - it holds some kind's exact wording, and that follows a cue ("error:"), or opens the line, or
 *     comes with a program's details ("[3, 4]"), or is too long to have been said in passing.
 * Failing that, it is a tool's error if it has a mark, or an error's level and either exact wording
 * or a word for failure.
 * In no case may it be harmless: a warning, source code, a test's name. */
#include "trace/catalogue/asides.h"
#include "trace/catalogue/tables.h"
#include "trace/scan.h"

/* Lengths of wording. "CUDA out of memory" turns up in any prose; a whole sentence does not. */
#define TELLING_IN_CONTEXT 18
#define TELLING_ALONE 36

/* How far before a wording its cue, and how far around it the signs of harmlessness, may stand. */
#define NEIGHBOURHOOD 240

static Str neighbourhood(Str line, size_t at)
{
    return str_take(str_skip(line, at - MIN(at, NEIGHBOURHOOD)), 2 * NEIGHBOURHOOD);
}

/* Moves `*start` from a wording back to the end of the cue before it, if there is one. */
static bool back_up_to_cue(Str line, size_t *start)
{
    Str before = neighbourhood(str_take(line, *start), *start);
    for (size_t i = 0; i < catalogue_tables.cues.count; i++) {
        Match cue;
        if (regex_find(catalogue_tables.cues.items[i], before, &cue)) {
            *start = (size_t)(cue.groups[0].ptr - line.ptr) + cue.groups[0].len;
            return true;
        }
    }
    return false;
}

/* The name of an exception or a function, which is the parser's to judge. A library's status, such
 * as CUDNN_STATUS_BAD_PARAM, is not one. */
static bool is_identifier(Str wording)
{
    bool has_lower_case = false;
    for (size_t i = 0; i < wording.len; i++)
        has_lower_case |= is_lower(wording.ptr[i]);
    return str_find_char(wording, ' ') == STR_NOT_FOUND &&
           (has_lower_case || str_find_char(wording, '_') == STR_NOT_FOUND);
}

static bool is_stated(Str line, Str wording, size_t *start)
{
    if (is_identifier(wording))
        return false;
    if (back_up_to_cue(line, start))
        return true;
    size_t indent = line.len - str_trim_start(line).len;
    bool has_context =
        *start == indent || any_matches(catalogue_tables.details, neighbourhood(line, *start));
    if (wording.len < (has_context ? TELLING_IN_CONTEXT : TELLING_ALONE))
        return false;
    *start = *start <= NEIGHBOURHOOD ? indent : *start;
    return true;
}

const Prefilter *catalogue_line_prefilter(void)
{
    return &catalogue_tables.line_prefilter;
}

bool catalogue_spots_error(Str line, const RuleSet *candidates, size_t *start)
{
    size_t boilerplate = catalogue_tables.line_rule_count + catalogue_tables.marks.count +
                         catalogue_tables.levels.count;
    if (rule_set_seek(candidates, &boilerplate))
        line = before_boilerplate(line);
    for (size_t i = 0; rule_set_seek(candidates, &i) && i < catalogue_tables.line_rule_count; i++) {
        const Rule *rule = &catalogue_tables.line_rules[i];
        Match match;
        if (!find_outside_asides(rule->text, line, &match))
            continue;
        size_t at = (size_t)(match.groups[0].ptr - line.ptr);
        Str around = neighbourhood(line, at);
        if (rule->unless && regex_find(rule->unless, around, NULL))
            continue;
        if (i >= catalogue_tables.alarm_count && !is_stated(line, match.groups[0], &at))
            continue;
        if (any_matches(catalogue_tables.harmless, around))
            return false;
        *start = at;
        return true;
    }
    return false;
}

/* From the first mark in `line` on; or empty. */
static Str marked_words(Str line, const RuleSet *candidates)
{
    size_t first = catalogue_tables.line_rule_count, end = first + catalogue_tables.marks.count;
    for (size_t i = first; rule_set_seek(candidates, &i) && i < end; i++) {
        Match match;
        if (regex_find(catalogue_tables.marks.items[i - first], line, &match))
            return str_skip(line, start_in(line, match.groups[0]));
    }
    return (Str){0};
}

ToolError catalogue_spots_tool_error(Str prefix, Str line, const RuleSet *candidates)
{
    Str opening = str_take(line, NEIGHBOURHOOD), words = marked_words(line, candidates);
    bool is_marked = words.len > 0;
    if ((!is_marked && !(prefix.len && any_matches(catalogue_tables.levels, prefix))) ||
        any_matches(catalogue_tables.harmless, opening))
        return (ToolError){0};
    words = is_marked ? words : line;
    LoggedError error = {.message = str_take(words, NEIGHBOURHOOD)};
    Classification found = catalogue_classify(&error);
    if (!is_marked && found.confidence < CONFIDENCE_HIGH &&
        !any_matches(catalogue_tables.failures, opening))
        return (ToolError){0};
    bool says_why = found.confidence > CONFIDENCE_LOW && !kind_has(found.kind, TRAIT_EXIT);
    return (ToolError){words, says_why};
}

#include "handlers/render/text.h"

#include "base/utf8.h"
#include "base/wrap.h"

#include <inttypes.h>

#define MESSAGE_LINES 4
#define MESSAGE_BYTES 600
#define OTHER_ERRORS 4
#define OTHER_ERROR_BYTES 100
#define EXCERPTS 2 /* the threads after these get a title and a link */

static Str first_lines(Str text, size_t lines)
{
    Str rest = text;
    while (lines--)
        str_cut(&rest, '\n');
    return str_trim_end(str_take(text, text.len - rest.len));
}

/* "Type: message", cut to size. */
static Str brief(Arena *arena, const LoggedError *error, size_t lines, size_t bytes)
{
    Str shown = utf8_truncate(first_lines(error->message, lines), bytes);
    return arena_printf(arena, STR_FMT "%s" STR_FMT "%s", STR_ARG(error->type),
                        error->type.len && shown.len ? ": " : "", STR_ARG(shown),
                        shown.len < str_trim_end(error->message).len ? " ..." : "");
}

static void add_place(Buf *out, const LoggedError *error)
{
    if (!error->input_line) {
        buf_add(out, S("from the exit code"));
        return;
    }
    buf_printf(out, "line %" PRIu64, error->input_line);
    if (error->input_file.len) {
        buf_add(out, S(" of "));
        utf8_add_printable(out, error->input_file, false);
    }
    if (error->process.rank >= 0)
        buf_printf(out, ", rank %d", error->process.rank);
    if (error->count > 1)
        buf_printf(out, ", %" PRIu64 " times", error->count);
}

static void add_frame(Buf *out, const Frame *frame)
{
    buf_add(out, S("  in your code at "));
    utf8_add_printable(out, frame->file, false);
    if (frame->line)
        buf_printf(out, ":%" PRIu32, frame->line);
    buf_add(out, frame->function.len ? S(", in ") : S(""));
    utf8_add_printable(out, frame->function, false);
    buf_add_char(out, '\n');
}

static void add_cause(Buf *out, Arena *arena, const Diagnosis *diagnosis)
{
    const LoggedError *cause = diagnosis->cause;
    buf_add(out, diagnosis->cause_in_paste ? S("\nCause (")
                                           : S("\nSymptom; its cause is not in the paste ("));
    add_place(out, cause);
    buf_add(out, S(")\n"));
    indent_lines(out, "  ", brief(arena, cause, MESSAGE_LINES, MESSAGE_BYTES));
    if (cause->users_frame)
        add_frame(out, cause->users_frame);
}

static void add_other_errors(Buf *out, Arena *arena, const Diagnosis *diagnosis)
{
    uint64_t shown = 0, others = diagnosis->errors_omitted;
    for (size_t i = 0; i < diagnosis->error_count; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        if (error == diagnosis->cause || error->role == ROLE_WARNING)
            continue;
        others++;
        if (shown == OTHER_ERRORS)
            continue;
        buf_printf(out, "%s  %s, ", shown++ ? "" : "\nAlso in the paste\n", role_name(error->role));
        add_place(out, error);
        indent_lines(out, ": ", brief(arena, error, 1, OTHER_ERROR_BYTES));
    }
    if (shown && others > shown)
        buf_printf(out, "  and %" PRIu64 " more\n", others - shown);
}

static void add_hit(Buf *out, const Hit *hit, size_t place)
{
    static const char *const matches[] = {[MATCH_SAME_ERROR] = "same error",
                                          [MATCH_SAME_KIND] = "same kind",
                                          [MATCH_RELATED] = "related"};
    const Thread *thread = hit->thread;
    buf_printf(out, "%3zu. ", place + 1);
    utf8_add_printable(out, thread->title, false);
    buf_printf(out, " [%s, %s]\n", matches[hit->match], resolution_name(thread->resolution));
    indent_lines(out, "     ", thread->answer.url.len ? thread->answer.url : thread->url);
    if (place < EXCERPTS && thread->answer.excerpt.len) {
        indent_lines(out, "     | ", thread->answer.excerpt);
        buf_add_char(out, '\n');
    }
}

static void add_threads(Buf *out, const ClassifyResult *result)
{
    Ranking ranking = result->ranking;
    if (ranking.count)
        buf_add(out, S("\nThreads\n"));
    for (size_t i = 0; i < ranking.count; i++)
        add_hit(out, &ranking.hits[i], i);
    buf_cut(out, str_trim_end(buf_str(out)).len);
    buf_add_char(out, '\n');

    /* No thread is ever promised to be about a mere symptom, so there it would be no news. */
    if (result->diagnosis->cause && result->diagnosis->cause_in_paste && !ranking.resolved_matches)
        buf_add(out, S("\nNo solved thread is known to be about this very error.\n"));
    if (ranking.unresolved_matches)
        buf_printf(out, "\nUnsolved threads with the same error: %zu.\n",
                   ranking.unresolved_matches);
    if (result->index.status.has_examples)
        buf_add(
            out,
            S("\nThere is no forum yet, only built-in examples: mirror one with --forum URL.\n"));
    else if (!result->index.status.is_complete)
        buf_add(out, S("\nA first crawl is still running, so more threads will come.\n"));
}

void write_report(Buf *out, const ClassifyResult *result)
{
    const Diagnosis *diagnosis = result->diagnosis;
    Arena arena = {0};
    buf_printf(out, "%s\nkind %s, confidence %s, action %s\n", diagnosis->kind->title,
               diagnosis->kind->id, confidence_name(diagnosis->confidence),
               action_name(diagnosis->action));
    if (diagnosis->cause) {
        add_cause(out, &arena, diagnosis);
        add_other_errors(out, &arena, diagnosis);
    }
    if (diagnosis->advice_count)
        buf_add(out, S("\nWhat to do\n"));
    for (size_t i = 0; i < diagnosis->advice_count; i++)
        wrap_paragraph(out, "  - ", diagnosis->advice[i]);
    add_threads(out, result);
    arena_free(&arena);
}

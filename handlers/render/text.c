#include "handlers/render/text.h"

#include "base/utf8.h"
#include "base/wrap.h"
#include "handlers/render/report.h"

static void add_line(Buf *out, const char *before, Str text, const char *after)
{
    buf_add(out, str_from(before));
    utf8_add_printable(out, text, false);
    buf_add(out, str_from(after));
}

static void add_culprit(Buf *out, Arena *arena, const Culprit *culprit)
{
    add_line(out, "\nCulprit: ", report_culprit(arena, culprit), "\n");
    for (size_t i = 0; i < culprit->evidence_count; i++)
        wrap_paragraph(out, "  ", culprit->evidence[i]);
}

static void add_cause(Buf *out, Arena *arena, const Diagnosis *diagnosis)
{
    const LoggedError *cause = diagnosis->cause;
    add_line(out,
             diagnosis->cause_in_paste ? "\nCause (" : "\nSymptom; its cause is not in the paste (",
             report_position(arena, cause), ")\n");
    indent_lines(out, "  ", report_message(arena, cause));
    if (cause->users_frame)
        add_line(out, "  in your code at ", report_frame(arena, cause->users_frame), "\n");

    ReportLines others = report_other_errors(arena, diagnosis);
    for (size_t i = 0; i < others.count; i++)
        add_line(out, i ? "  " : "\nAlso in the paste\n  ", others.items[i], "\n");
}

static void add_note(Buf *out, const Note *note)
{
    add_line(out, "\nYour team's note: ", note->title, "\n");
    indent_lines(out, "  ", note->text);
    indent_lines(out, "  ", note->url);
}

static void add_hit(Buf *out, const Hit *hit, size_t place)
{
    const Thread *thread = hit->thread;
    buf_printf(out, "%3zu. ", place + 1);
    utf8_add_printable(out, thread->title, false);
    buf_printf(out, " [%s, %s]\n", report_match(hit->match), resolution_name(thread->resolution));
    indent_lines(out, "     ", thread->answer.url.len ? thread->answer.url : thread->url);
    if (place < REPORT_EXCERPTS && thread->answer.excerpt.len) {
        indent_lines(out, "     | ", thread->answer.excerpt);
        buf_add_char(out, '\n');
    }
}

void write_report(Buf *out, const ClassifyResult *result)
{
    const Diagnosis *diagnosis = result->diagnosis;
    Arena arena = {0};
    add_line(out, "", report_headline(&arena, diagnosis), "\n");
    buf_printf(out, "kind %s, confidence %s, action %s\n", diagnosis->kind->id,
               confidence_name(diagnosis->confidence), action_name(diagnosis->action));
    if (diagnosis->culprit)
        add_culprit(out, &arena, diagnosis->culprit);
    if (diagnosis->cause)
        add_cause(out, &arena, diagnosis);
    for (size_t i = 0; i < result->notes.count; i++)
        add_note(out, result->notes.items[i].note);
    buf_add(out, diagnosis->advice_count ? S("\nWhat to do\n") : S(""));
    for (size_t i = 0; i < diagnosis->advice_count; i++)
        wrap_paragraph(out, "  - ", diagnosis->advice[i]);

    buf_add(out, result->ranking.count ? S("\nThreads\n") : S(""));
    for (size_t i = 0; i < result->ranking.count; i++)
        add_hit(out, &result->ranking.hits[i], i);
    buf_cut(out, str_trim_end(buf_str(out)).len);
    buf_add_char(out, '\n');
    ReportLines remarks = report_remarks(&arena, result);
    for (size_t i = 0; i < remarks.count; i++)
        add_line(out, "\n", remarks.items[i], "\n");
    if (result->job)
        add_line(out, "\nKept as ", result->job_url, "\n");
    arena_free(&arena);
}

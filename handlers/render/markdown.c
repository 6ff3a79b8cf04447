#include "handlers/render/markdown.h"

#include "base/utf8.h"
#include "base/wrap.h"
#include "handlers/render/report.h"

/* Invisible, but an @name or an address does not go on across it. */
#define WORD_JOINER "\xE2\x81\xA0"

/* Would this character, here, mean something to a reader of Markdown? */
static bool is_markup(Str text, size_t at)
{
    char c = text.ptr[at];
    if (c == '_') /* inside a word it starts no emphasis */
        return !at || at + 1 == text.len || !is_alnum(text.ptr[at - 1]) ||
               !is_alnum(text.ptr[at + 1]);
    return strchr("\\`*[]<>&|~#$", c) || (!at && strchr("+-=", c));
}

static void add_text(Buf *out, Str text)
{
    Buf printable = {0};
    utf8_add_printable(&printable, text, false);
    text = buf_str(&printable);
    for (size_t i = 0; i < text.len; i++) {
        if (is_markup(text, i))
            buf_add_char(out, '\\');
        buf_add_char(out, text.ptr[i]);
        Str before = str_take(text, i + 1);
        if (text.ptr[i] == '@' || str_ends_with(before, S(":/")) || str_ends_with(before, S("www")))
            buf_add(out, S(WORD_JOINER));
    }
    buf_free(&printable);
}

static void add_line(Buf *out, const char *before, Str text, const char *after)
{
    buf_add(out, str_from(before));
    add_text(out, text);
    buf_add(out, str_from(after));
}

/* The fence is longer than any run of backticks inside it. */
static void add_code_block(Buf *out, const char *margin, Str text)
{
    size_t longest = 2;
    for (size_t i = 0, run = 0; i < text.len; i++) {
        run = text.ptr[i] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    Buf fence = {0};
    for (size_t i = 0; i <= longest; i++)
        buf_add_char(&fence, '`');
    buf_printf(out, "\n%s%stext\n", margin, fence.data);
    indent_lines(out, margin, text);
    buf_printf(out, "%s%s\n", margin, fence.data);
    buf_free(&fence);
}

/* `url` is http(s), or empty. */
static void add_link(Buf *out, Str title, Str url)
{
    add_line(out, url.len ? "[" : "", title, url.len ? "](" : "");
    for (size_t i = 0; i < url.len; i++) {
        uint8_t byte = (uint8_t)url.ptr[i];
        if (byte <= ' ' || byte >= 0x7F || strchr("()<>\\\"`", byte))
            buf_printf(out, "%%%02X", byte);
        else
            buf_add_char(out, url.ptr[i]);
    }
    buf_add(out, url.len ? S(")") : S(""));
}

static void add_culprit(Buf *out, Arena *arena, const Culprit *culprit)
{
    add_line(out, "\n**Culprit:** ", report_culprit(arena, culprit), "\n\n");
    for (size_t i = 0; i < culprit->evidence_count; i++)
        add_line(out, "- ", culprit->evidence[i], "\n");
}

static void add_cause(Buf *out, Arena *arena, const Diagnosis *diagnosis)
{
    const LoggedError *cause = diagnosis->cause;
    add_line(out,
             diagnosis->cause_in_paste ? "\n**Cause** ("
                                       : "\n**Symptom**; its cause is not in the paste (",
             report_position(arena, cause), ")\n");
    add_code_block(out, "", report_message(arena, cause));
    if (cause->users_frame)
        add_line(out, "\nIn your code at ", report_frame(arena, cause->users_frame), ".\n");

    ReportLines others = report_other_errors(arena, diagnosis);
    for (size_t i = 0; i < others.count; i++)
        add_line(out, i ? "- " : "\n**Also in the paste**\n\n- ", others.items[i], "\n");
}

static void add_note(Buf *out, const Note *note)
{
    buf_add(out, S("\n**Your team's note:** "));
    add_link(out, note->title, note->url);
    buf_add_char(out, '\n');
    if (note->text.len)
        add_code_block(out, "", note->text);
}

static void add_hit(Buf *out, const Hit *hit, size_t place)
{
    const Thread *thread = hit->thread;
    buf_add(out, S("\n- "));
    add_link(out, thread->title, thread->answer.url.len ? thread->answer.url : thread->url);
    buf_printf(out, " (%s, %s)\n", report_match(hit->match), resolution_name(thread->resolution));
    if (place < REPORT_EXCERPTS && thread->answer.excerpt.len)
        add_code_block(out, "  ", thread->answer.excerpt);
}

void write_markdown(Buf *out, const ClassifyResult *result)
{
    const Diagnosis *diagnosis = result->diagnosis;
    Arena arena = {0};
    add_line(out, "## ", report_headline(&arena, diagnosis), "\n");
    buf_printf(out, "\nKind `%s`, confidence %s, action `%s`.\n", diagnosis->kind->id,
               confidence_name(diagnosis->confidence), action_name(diagnosis->action));
    if (diagnosis->culprit)
        add_culprit(out, &arena, diagnosis->culprit);
    if (diagnosis->cause)
        add_cause(out, &arena, diagnosis);
    for (size_t i = 0; i < result->notes.count; i++)
        add_note(out, result->notes.items[i].note);
    buf_add(out, diagnosis->advice_count ? S("\n### What to do\n\n") : S(""));
    for (size_t i = 0; i < diagnosis->advice_count; i++)
        add_line(out, "- ", diagnosis->advice[i], "\n");

    buf_add(out, result->ranking.count ? S("\n### Threads\n") : S(""));
    for (size_t i = 0; i < result->ranking.count; i++)
        add_hit(out, &result->ranking.hits[i], i);
    ReportLines remarks = report_remarks(&arena, result);
    for (size_t i = 0; i < remarks.count; i++)
        add_line(out, "\n", remarks.items[i], "\n");
    if (result->job) {
        buf_add_char(out, '\n');
        add_link(out, S("Open this job in precedent"), result->job_url);
        buf_add_char(out, '\n');
    }
    arena_free(&arena);
}

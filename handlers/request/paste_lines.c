#include "handlers/request/paste_lines.h"

static bool may_hold_a_phrase(void *context, Str template)
{
    const PasteLines *lines = context;
    return phrase_set_may_match(lines->phrases, template);
}

static bool holds_a_phrase(void *context, Str line)
{
    const PasteLines *lines = context;
    return phrase_set_search(lines->phrases, line, NULL);
}

static void pick_line(void *context, const SeenLine *line)
{
    PasteLines *lines = context;
    if (lines->around_errors)
        excerpter_add_line(lines->around_errors, line->file, line->number, line->text,
                           line->is_in_error);
    if (!line->is_in_error || !line->may_be_error || !holds_a_phrase(lines, line->text))
        return;
    lines->with_phrases = lines->with_phrases ? lines->with_phrases : excerpter_new();
    excerpter_add_line(lines->with_phrases, line->file, line->number, line->text, true);
}

AnalyserHooks paste_lines_hooks(PasteLines *lines)
{
    return (AnalyserHooks){lines->phrases ? may_hold_a_phrase : NULL, holds_a_phrase,
                           lines->phrases || lines->around_errors ? pick_line : NULL, lines};
}

void paste_lines_free(PasteLines *lines)
{
    excerpter_free(lines->with_phrases);
    excerpter_free(lines->around_errors);
}

JobExcerpt paste_lines_with_phrases(const PasteLines *lines, Arena *arena)
{
    return lines->with_phrases ? excerpter_finish(lines->with_phrases, arena, S(""))
                               : (JobExcerpt){0};
}

JobExcerpt paste_lines_excerpt(const PasteLines *lines, Arena *arena, Str host,
                               const Diagnosis *diagnosis)
{
    if (!lines->around_errors)
        return (JobExcerpt){0};
    JobExcerpt excerpt = excerpter_finish(lines->around_errors, arena, host);
    excerpt_trim(&excerpt, diagnosis);
    excerpt_mask(arena, &excerpt);
    excerpt_trim(&excerpt, diagnosis); /* a mask may be longer than its secret */
    return excerpt;
}

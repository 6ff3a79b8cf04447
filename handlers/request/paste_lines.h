/* The lines that are picked out of a paste while the analyser reads it: those that hold a note's
 * phrase and, on request, those around its errors. */
#pragma once

#include "jobs/excerpter.h"
#include "notes/phrase_set.h"
#include "trace/hooks.h"

/* Any of these may be NULL. */
typedef struct {
    const PhraseSet *phrases;
    Excerpter *with_phrases;
    Excerpter *around_errors;
} PasteLines;

/* With neither phrases nor an excerpt there are no hooks, and so no cost. */
AnalyserHooks paste_lines_hooks(PasteLines *lines);
void paste_lines_free(PasteLines *lines);

/* Both borrow from `lines`. The excerpt is trimmed and masked. */
JobExcerpt paste_lines_with_phrases(const PasteLines *lines, Arena *arena);
JobExcerpt paste_lines_excerpt(const PasteLines *lines, Arena *arena, Str host,
                               const Diagnosis *diagnosis);

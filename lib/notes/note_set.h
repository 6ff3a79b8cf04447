/* All notes at one moment, arranged to find those that apply to a diagnosis. A set never changes,
 * so any number of threads may share it. NULL is the empty set. */
#pragma once

#include "jobs/excerpt.h"
#include "notes/note.h"
#include "thread/markup/rich_text.h"

#define MAX_APPLIED_NOTES 10

typedef struct NoteSet NoteSet;

/* Takes over `arena`, in which `notes` live, the newest first. The caller holds one reference. */
NoteSet *note_set_new(Arena *arena, const Note *notes, size_t count);
NoteSet *note_set_share(NoteSet *set);
void note_set_release(NoteSet *set);

size_t note_set_count(const NoteSet *set);
const PhraseSet *note_set_phrases(const NoteSet *set); /* NULL if no note has one */

/* It points into the set. */
typedef struct {
    const Note *note;
    RichText shown;
    bool has_action; /* the note has one, and it is about what ended this job */
} AppliedNote;

typedef struct {
    const AppliedNote *items; /* the most specific first */
    size_t count;
    const Note *decisive; /* the first that has an action, or NULL */
} AppliedNotes;

/* A phrase may also be in a part of an error that its message leaves out: a frame, or the start of
 * its line. `lines` has the errors' lines as they were written, or those that matter. */
AppliedNotes note_set_apply(Arena *arena, const NoteSet *set, const Diagnosis *diagnosis,
                            JobExcerpt lines);

/* The note's Markdown as typed blocks. */
RichText note_rich_text(Arena *arena, const Note *note);

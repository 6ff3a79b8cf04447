/* Notes, as JSON and in the reports. */
#pragma once

#include "notes/note_set.h"

/* Both write fields into the object that is open: a whole note's; `action_from` and `notes`. */
void render_note(Buf *out, Arena *arena, const Note *note);
void render_applied_notes(Buf *out, AppliedNotes notes);

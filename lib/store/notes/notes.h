/* The notes in the store. Every call waits for the database. */
#pragma once

#include "notes/note_set.h"
#include "store/store.h"

typedef enum {
    NOTE_PUT,     /* creates or replaces; a note that is stored just so is left alone */
    NOTE_REPLACE, /* ERROR_NOT_FOUND if there is none of that id */
} NoteWrite;

/* Writes all of `notes`, whose ids differ, or none. A time that is unknown becomes now. `changed`
 * tells how many were new or different. ERROR_INVALID past MAX_NOTES. */
MUST_CHECK bool notes_write(Store *store, NoteWrite how, const Note *notes, size_t count,
                            size_t *changed, Error *error);
MUST_CHECK bool note_delete(Store *store, Str id, Error *error);

MUST_CHECK bool note_load(Store *store, Arena *arena, Str id, Note *note, Error *error);

typedef struct {
    const Note *items; /* the newest first */
    size_t count;
} NoteList;

/* The notes that follow `after` in the list; of that, only the id and `created_at` are read. NULL
 * starts at the newest. */
MUST_CHECK bool notes_list(Store *store, Arena *arena, const Note *after, size_t limit,
                           NoteList *list, Error *error);

/* Changes whenever a note does, and when a backup is restored. Never 0. */
MUST_CHECK bool notes_revision(Store *store, int64_t *revision, Error *error);

/* All of them. The caller releases the set. */
NoteSet *notes_load(Store *store, Error *error);

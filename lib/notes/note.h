/* A note: what a team knows about an error. */
#pragma once

#include "base/json.h"
#include "notes/phrase_set.h"
#include "trace/diagnosis.h"

#define MAX_NOTES MAX_PHRASES /* every server holds all of them in memory */

typedef struct {
    Str id;
    Str title;
    Str text; /* Markdown */
    Str url;
    bool has_action;
    Action action;
    Instant created_at, updated_at;

    /* When it applies: exactly one of these is set. */
    const LoggedError *cause; /* see stored_cause.h */
    Str phrase;
    Str kind; /* its id, which a later release may have added */
} Note;

/* Checks a note as the API takes it and an export gives it, and fails with ERROR_INVALID. It leaves
 * the id and the times alone. A `traceback` is diagnosed, unless `cause` holds its parts already.
 * `job_cause` stands for the field `job`, and may be NULL. The note borrows nothing from `json`. */
MUST_CHECK bool note_from_json(Arena *arena, const json_t *json, const LoggedError *job_cause,
                               Note *note, Error *error);

/* All that is stored of it, in a form that note_from_json reads. */
json_t *note_to_json(const Note *note);

/* Up to 64 letters, digits and "_-", so that it can stand in a path as it is. */
bool is_note_id(Str id);

/* Follows the store's notes into memory, from a thread of its own. While the database is away, the
 * last that were read stay. */
#pragma once

#include "store/notes/notes.h"

typedef struct NoteFollower NoteFollower;

/* Returns once the notes are loaded. */
NoteFollower *note_follower_start(Store *store, Error *error);
void note_follower_stop(NoteFollower *follower); /* and frees it; NULL is fine */

/* Never waits for the database. The caller releases the set. */
NoteSet *note_follower_acquire(NoteFollower *follower);

/* Reads a change now, so that whoever made it sees it at once. If this fails, the thread will. */
void note_follower_catch_up(NoteFollower *follower);

/* Which analyser versions are in use. Each has its own rows of derived threads. */
#pragma once

#include "store/db/db.h"

/* Notes that this version is in use, and deletes a few of the threads of versions that long have
 * not been. Sets `*has_more` if it should soon be called again. */
MUST_CHECK bool retire_unused_versions(Db *db, bool *has_more, Error *error);

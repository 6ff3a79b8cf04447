/* Brings the schema up to date from the numbered files in migrations/, which are compiled in. */
#pragma once

#include "store/db/db.h"

/* Applies all that are missing, or none. Refuses a schema that is newer than this program. */
MUST_CHECK bool migrate(Db *db, Error *error);

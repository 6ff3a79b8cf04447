/* A duplicate issue shows the answer of the issue that it repeats. That is the one thing that a
 * thread takes from another topic, so it is written here, whenever either of the two changes. */
#pragma once

#include "store/topics/topics_write.h"

/* With the lock of changes.h held, after these topics were written or erased. */
MUST_CHECK bool duplicates_update(Db *db, const Source *source, const DbArray *ids, Error *error);

/* The writing side of the change feed; feed.h reads it.
 *
 * Every writer of sources and topics holds one lock from its first write to its commit. So changes
 * are numbered in commit order, as a sequence's values are not, and writers never deadlock over
 * topics. Writers derive before they take it, and so hold it only while they write. */
#pragma once

#include "store/db/db.h"

#define CHANGES_CHANNEL "precedent_changes"

/* Inside a transaction, which it makes patient. May be taken again. */
MUST_CHECK bool changes_lock(Db *db, Error *error);

/* With the lock held: these topics were written or erased, or without any, the source itself. */
MUST_CHECK bool changes_append(Db *db, int32_t source_id, const DbArray *topic_ids, Error *error);

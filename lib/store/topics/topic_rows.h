/* Topics as rows: one statement for each table, whatever their number. For lib/store alone, and
 * with the lock of changes.h held. */
#pragma once

#include "store/topics/topics_write.h"

/* Puts the topics in place of any of the same ids, which are distinct. The threads that other
 * analyser versions derived go too: they are stale, and may quote a post that is now gone. */
MUST_CHECK bool topic_rows_replace(Db *db, const Source *source, const PreparedTopic *topics,
                                   size_t count, Error *error);

/* Stores this version's threads, for those of the topics that still have the same digest. */
MUST_CHECK bool topic_rows_put_threads(Db *db, const Source *source, const PreparedTopic *topics,
                                       size_t count, Error *error);

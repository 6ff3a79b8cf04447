/* Writing topics, each with the thread derived from it.
 *
 * Each call belongs inside db_transact. It takes the lock of changes.h, which every writer of
 * topics holds until it commits: so derive before the transaction, and call these first in it. */
#pragma once

#include "store/db/db.h"
#include "store/topics/sources.h"

/* A topic, ready to be stored. */
typedef struct {
    const Topic *topic;
    uint64_t digest; /* of all that the forum said */
    Str thread;      /* derived and encoded */
    bool is_resolved;
    int64_t duplicate_of;
} PreparedTopic;

/* The costly part, which needs no database. The result borrows `topic`, and lives in `arena`. */
PreparedTopic topic_prepare(Arena *arena, SourceAddress address, const Topic *topic);

/* The same, for a thread that is derived already. */
PreparedTopic topic_with_thread(Arena *arena, const Topic *topic, const Thread *thread);

typedef enum { BROUGHT_BY_IMPORT, BROUGHT_BY_CRAWL } BroughtBy;

typedef struct {
    uint64_t added, changed, unchanged;
} WriteCounts;

/* Adds or replaces whole topics; of two with one id, the later stays. A topic counts as crawled
 * from the first time that a crawl brings it. A crawl also takes each post that it brings out of
 * any other crawled topic: the post has moved. Sets `*counts`. ERROR_NOT_FOUND if the source is
 * gone. */
MUST_CHECK bool topics_write(Db *db, const Source *source, BroughtBy by,
                             const PreparedTopic *topics, size_t count, WriteCounts *counts,
                             Error *error);

/* Erases those of the topics that a crawl brought, and sets `*withdrawn` to their number. */
MUST_CHECK bool topics_withdraw(Db *db, const Source *source, const int64_t *ids, size_t count,
                                uint64_t *withdrawn, Error *error);

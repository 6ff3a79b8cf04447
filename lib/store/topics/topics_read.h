/* Reading topics back as their source said them. */
#pragma once

#include "store/db/db.h"
#include "store/topics/sources.h"

typedef struct {
    Topic topic;
    uint64_t digest;
} StoredTopic;

typedef struct {
    const StoredTopic *items;
    size_t count;
} StoredTopics;

/* Those of the topics that exist, by ascending id. */
MUST_CHECK bool topics_read(Db *db, Arena *arena, const Source *source, const DbArray *ids,
                            StoredTopics *topics, Error *error);

/* As topics_read, of the ids in the first column of what `sql` returns. */
MUST_CHECK bool topics_read_selected(Db *db, Arena *arena, const Source *source, const Sql *sql,
                                     StoredTopics *topics, Error *error);

/* ERROR_NOT_FOUND if it is not stored, or was withdrawn. */
MUST_CHECK bool topic_load(Store *store, Arena *arena, Str source_name, int64_t id, Topic *topic,
                           Error *error);

/* Returns false, having filled `error`, to end the walk. The topic is valid during the call. */
typedef bool TopicFn(void *context, const Topic *topic, Error *error);

/* Streams one consistent view of a source, by ascending id. */
MUST_CHECK bool topics_each(Store *store, const Source *source, TopicFn *visit, void *context,
                            Error *error);

/* The forums, repositories and archives that threads come from. */
#pragma once

#include "store/store.h"
#include "store/topics/source_address.h"
#include "thread/derived/thread.h"

typedef struct {
    int32_t id;
    SourceAddress address; /* both strings end in a NUL */
} Source;

/* Finds the source of that name, or creates it. */
MUST_CHECK bool source_ensure(Store *store, Arena *arena, SourceAddress address, Source *source,
                              Error *error);

/* ERROR_NOT_FOUND if there is none. */
MUST_CHECK bool source_find(Store *store, Arena *arena, Str name, Source *source, Error *error);

typedef struct {
    Source source;
    int64_t threads, resolved;
} SourceCounts;

/* By name. */
MUST_CHECK bool sources_list(Store *store, Arena *arena, const SourceCounts **sources,
                             size_t *count, Error *error);

/* Erases the source and all that came from it. ERROR_NOT_FOUND if there is none. */
MUST_CHECK bool source_remove(Store *store, Str name, Error *error);

/* From a row that begins with id, name, url and type. */
Source source_at(Arena *arena, const DbRows *row);

/* ERROR_NOT_FOUND if there is none. */
MUST_CHECK bool source_read(Db *db, Arena *arena, Str name, Source *source, Error *error);

/* Inside a transaction. Replicas call their index incomplete while any source is so marked. */
MUST_CHECK bool source_mark_first_crawl(Db *db, const Source *source, bool is_under_way,
                                        Error *error);

/* The sources that an import writes to. A forum's topic goes where the operator says, and an issue
 * to its own repository's source. Each is created when its first record comes. */
#pragma once

#include "base/vec.h"
#include "store/topics/topics_write.h"

typedef struct {
    Source source;
    WriteCounts counts;
} Destination;

typedef struct {
    SourceAddress given; /* by the operator; its URL may be empty */
    Str given_name;      /* for that source, or without one for the first repository; or empty */
    VEC(Destination) all;
    Arena arena;
    bool lacks_forum; /* a forum's topic came, and no source was given */
} Destinations;

/* The place in `all` of the source for a record with this home, which is empty for a forum's. */
MUST_CHECK bool destination_find(Store *store, Destinations *destinations, SourceAddress home,
                                 size_t *index, Error *error);
void destinations_free(Destinations *destinations);

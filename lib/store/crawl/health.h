/* Which sources are failing. Unlike status.h it counts no threads, so it can be asked often. */
#pragma once

#include "store/store.h"

typedef struct {
    Str name;
    bool is_failing;
} SourceHealth;

typedef struct {
    const SourceHealth *items; /* of each source that has ever been crawled, by name */
    size_t count;
} SourceHealths;

MUST_CHECK bool sources_health(Store *store, Arena *arena, SourceHealths *sources, Error *error);

/* Which threads a listing or a statistic is about. This layer reads a snapshot, not the database: a
 * pass over 100,000 threads takes a few milliseconds, and works while PostgreSQL is away. */
#pragma once

#include "search/index/index.h"

typedef enum { GPU_ANY, GPU_ONLY, GPU_EXCLUDED } GpuFilter;

typedef struct {
    const Kind *kind;     /* NULL for any */
    const char *family;   /* NULL for any */
    Str source;           /* empty for any */
    unsigned resolutions; /* a bit for each Resolution that passes */
    GpuFilter gpu;
    Instant since, until; /* a thread without a date passes only while both are open */
} ThreadFilter;

#define SOLVED_RESOLUTIONS (~(1U << RESOLUTION_UNRESOLVED))
#define ALL_THREADS ((ThreadFilter){.resolutions = ~0U, .since = INT64_MIN, .until = INT64_MAX})

/* As snapshot_next, over the threads that pass. */
const Thread *next_passing(const Snapshot *snapshot, const ThreadFilter *filter, size_t *cursor);

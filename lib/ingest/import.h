/* Loads a stream of topics into a source. It commits as it goes, keeps the good records and reports
 * the bad ones. Loading the same stream again changes nothing. */
#pragma once

#include "store/topics/sources.h"

typedef struct {
    uint64_t added, changed, unchanged;
    uint64_t skipped; /* private messages and deleted topics */
    uint64_t rejected;
} ImportCounts;

typedef struct {
    const Source *source;
    Stop stop;
    /* Called on the importing thread, in the stream's order. */
    void (*on_rejected)(void *context, uint64_t record, uint64_t line, const char *reason);
    void (*on_progress)(void *context, const ImportCounts *counts);
    void *context;
} ImportConfig;

/* Reads `fd` to its end, and adds to `counts`. Fails when reading or storing does, or on a stop. */
MUST_CHECK bool import_topics(Store *store, const ImportConfig *config, int fd,
                              ImportCounts *counts, Error *error);

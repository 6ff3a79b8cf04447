/* Loads a stream of topics and issues. It commits as it goes, keeps the good records and reports
 * the bad ones. Loading the same stream again changes nothing. */
#pragma once

#include "ingest/destinations.h"

typedef struct {
    Destinations destinations;
    uint64_t stored;  /* added, changed or unchanged, in all the destinations */
    uint64_t skipped; /* private messages, deleted topics and pull requests */
    uint64_t rejected;
    uint64_t undated; /* stored without a date that could not be read */
} ImportCounts;

typedef struct {
    Stop stop;
    /* Called on the importing thread, in the stream's order: for each record that is rejected, and
     * for the first that is undated. */
    void (*on_problem)(void *context, uint64_t record, uint64_t line, const char *problem);
    void (*on_progress)(void *context, const ImportCounts *counts);
    void *context;
} ImportConfig;

/* Reads `fd` to its end, and adds to `counts`. Fails when reading or storing does, or on a stop. */
MUST_CHECK bool import_topics(Store *store, const ImportConfig *config, int fd,
                              ImportCounts *counts, Error *error);

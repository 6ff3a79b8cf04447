/* How far each source's mirror has come. It is read from the store, so any replica can tell. */
#pragma once

#include "store/topics/sources.h"

typedef enum {
    SOURCE_IMPORTED, /* never crawled */
    SOURCE_CRAWLING, /* a process is at work on the first crawl */
    SOURCE_PAUSED,   /* topics are still to come, and no process is fetching them */
    SOURCE_SYNCING,  /* the first crawl is done, and changes are being fetched */
    SOURCE_IDLE,     /* whole, as of `last_sync_at` */
    SOURCE_FAILING,  /* the last pass failed; `last_error` says why */
} SourceState;

/* "imported", "crawling" and so on. */
const char *source_state_name(SourceState state);

typedef struct {
    SourceCounts counts;
    SourceState state;
    bool is_complete; /* false until a forum's first crawl is done */
    int64_t queued;
    double eta_seconds;    /* to fetch what is queued; negative if unknown */
    Instant last_sync_at;  /* the end of the last pass that left nothing undone */
    Instant waiting_until; /* the end of a rate limit's pause; unknown unless there is one now */
    bool is_stale;         /* nobody keeps it current, and the last sync was days ago */
    Str last_error;        /* empty if the last pass went well */
} SourceStatus;

/* Every source, by name. */
MUST_CHECK bool sources_status(Store *store, Arena *arena, const SourceStatus **sources,
                               size_t *count, Error *error);

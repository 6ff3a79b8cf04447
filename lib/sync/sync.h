/* Mirrors Discourse forums and GitHub repositories into the store. */
#pragma once

#include "sync/source_config.h"

typedef struct {
    const char *source;
    const char *phase;
    int64_t fetched, withdrawn, failed; /* topics, in this pass */
    int64_t queued;
    double eta_seconds;  /* negative if unknown */
    double wait_seconds; /* that a rate limit still asks for */
    bool is_last;        /* of this pass */
} SyncProgress;

typedef struct {
    int64_t max_topics;     /* fetched in one pass of one source; 0 for no limit */
    bool refresh;           /* fetch every topic again */
    const char *contact;    /* for the User-Agent; may be NULL */
    double timeout_seconds; /* for one request and its whole reply */
    Stop stop;
    /* About once a second and at the end, one call at a time. NULL to log progress instead. */
    void (*on_progress)(const SyncProgress *progress);
} SyncOptions;

/* One pass over every source. False if any of them failed or left something undone; `error` then
 * gives each one's reason. Here and after syncer_join, a source that has never answered is removed
 * again, since its address may have been mistyped. */
MUST_CHECK bool sync_once(Store *store, SourceConfigs configs, const SyncOptions *options,
                          Error *error);

/* Passes in the background, one every `interval_seconds`, until `options->stop`. Of the processes
 * that share a store, one crawls each source. The sources exist by the time it returns. */
typedef struct Syncer Syncer;
Syncer *syncer_start(Store *store, SourceConfigs configs, const SyncOptions *options,
                     double interval_seconds, Error *error);
void syncer_join(Syncer *syncer); /* after the stop is requested; frees it; NULL is fine */

/* One source's crawler: what the steps of a pass share.
 *
 *     pass -> sweep -> the driver's lists -> drain -> fetch -> the driver's download
 *
 * All but the driver are the same for every type of source. A step that returns false ends the
 * pass. That is a failure unless the pass `is_paused`. */
#pragma once

#include "store/crawl/queue.h"
#include "sync/client.h"

/* What lasts for one pass. Its times are on the steady clock. */
typedef struct {
    const char *phase;
    double started, pause_at;
    double report_at, log_at;
    Instant failed_before; /* topics that have failed since wait for the next round */
    int64_t fetched, withdrawn, failed, failed_in_a_row;
    bool is_paused;     /* its time or its quota of topics is used up; the next pass goes on */
    bool is_halted;     /* nothing more is to be asked of the source */
    Error last_failure; /* of a topic */
} Pass;

typedef struct Driver Driver;

typedef struct {
    const Driver *driver;
    const SourceConfig *config;
    const SyncOptions *options;
    Pacer *pacer;
    Client *client;
    Crawl *crawl; /* locked by us */
    CrawlState state;
    void *memory;     /* the driver's own */
    bool is_prepared; /* topics may be fetched */
    Pass pass;
} Crawler;

/* Borrows all five. */
Crawler *crawler_new(const Driver *driver, const SourceConfig *config, const SyncOptions *options,
                     Pacer *pacer, Crawl *crawl);
void crawler_free(Crawler *crawler);

/* As client_get, for a page of a list: the longer the pass has run, the longer it keeps trying. */
MUST_CHECK Reply crawler_get_list(Crawler *crawler, Request request, Error *error);

/* Reports progress and saves the state, if it is time to. */
MUST_CHECK bool crawler_tick(Crawler *crawler, Error *error);
void crawler_report(Crawler *crawler, QueueSize size, bool is_last);

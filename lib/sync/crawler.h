/* One forum's crawler: what the steps of a pass share. They call one another in one direction:
 *
 *     pass -> sweep -> discover -> drain -> fetch -> crawler
 *
 * A step that returns false ends the pass. That is a failure unless the pass `is_paused`. */
#pragma once

#include "sync/discourse/categories.h"
#include "sync/discourse/topic_list.h"

#define LATEST_PATH "/latest.json?order=activity"

/* What lasts for one pass. Its times are on the steady clock. */
typedef struct {
    const char *phase;
    double started, pause_at;
    double report_at, log_at;
    Instant failed_before; /* topics that have failed since wait for the next round */
    int64_t fetched, withdrawn, failed, failed_in_a_row;
    bool is_paused; /* its time or its quota of topics is used up; the next pass goes on */
    bool is_halted; /* nothing more is to be asked of the forum */
    bool saw_many_pages;
    Error last_failure; /* of a topic */
} Pass;

typedef struct {
    const SourceConfig *config;
    const SyncOptions *options;
    Pacer *pacer;
    Client *client;
    Crawl *crawl; /* locked by us */
    CrawlState state;
    Categories categories;
    bool is_prepared; /* robots.txt and the categories have been read */
    char *home_list;  /* a list known to show topics; NULL for LATEST_PATH */
    Pass pass;
} Crawler;

/* Borrows all four. */
Crawler crawler_new(const SourceConfig *config, const SyncOptions *options, Pacer *pacer,
                    Crawl *crawl);
void crawler_free(Crawler *crawler);

/* Gets one page of a list, whose `path` has a query. `listing` is empty unless that succeeds. */
MUST_CHECK Reply crawler_get_listing(Crawler *crawler, Arena *arena, const char *path, int64_t page,
                                     TopicList *listing, Error *error);

/* Reports progress and saves the state, if it is time to. */
MUST_CHECK bool crawler_tick(Crawler *crawler, Error *error);
void crawler_report(Crawler *crawler, QueueSize size, bool is_last);

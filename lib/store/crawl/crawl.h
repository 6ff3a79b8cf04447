/* The right to crawl one source, and the place that its crawl has reached.
 *
 * The right is an advisory lock on a connection of its own, and every write of the crawl goes
 * through that connection. So the lock is freed when its holder dies, and a holder that has lost it
 * can write nothing more. One thread at a time. */
#pragma once

#include "store/topics/sources.h"

typedef struct Crawl Crawl;

/* Makes the source a crawled one, whose first crawl is under way unless it was ever finished. */
MUST_CHECK bool crawl_announce(Store *store, SourceAddress address, Error *error);

/* Finds or creates the source, and connects. It takes no lock yet. */
Crawl *crawl_open(Store *store, SourceAddress address, Error *error);
void crawl_close(Crawl *crawl); /* NULL is fine */

/* Does not wait: `*is_ours` is false while another process holds the lock. */
MUST_CHECK bool crawl_try_lock(Crawl *crawl, bool *is_ours, Error *error);

/* The columns of `crawls`, which the migration explains. */
typedef struct {
    uint64_t scope;
    Instant watermark;
    int64_t sweep;
    bool is_sweeping;
    int64_t sweeps_owed;
    int64_t sweep_pages;
    bool has_gap;
    Instant swept_at, sitemap_read_at, refreshed_at, completed_at, synced_at;
    double seconds_per_topic;
} CrawlState;

/* Both give ERROR_NOT_FOUND once the source has been removed. */
MUST_CHECK bool crawl_load(Crawl *crawl, CrawlState *state, Error *error);
MUST_CHECK bool crawl_save(Crawl *crawl, const CrawlState *state, Error *error);

/* Records why the last pass failed. An empty `message` says that it did not. */
MUST_CHECK bool crawl_set_last_error(Crawl *crawl, Str message, Error *error);

/* Records that a rate limit holds the crawl until then. */
MUST_CHECK bool crawl_set_waiting(Crawl *crawl, Instant until, Error *error);

/* Removes the source if it has no topic, and no sweep of it has ever begun. */
MUST_CHECK bool crawl_remove_if_unused(Crawl *crawl, Error *error);

/* Tells replicas whether to call their index incomplete. */
MUST_CHECK bool crawl_mark_first(Crawl *crawl, bool is_under_way, Error *error);

/* These numbers are stored. */
typedef enum { WALK_UNDER_WAY = 0, WALK_WHOLE = 1, WALK_CUT_SHORT = 2 } WalkOutcome;

/* How far one listing has been read in the current sweep. */
typedef struct {
    int64_t next_page;
    int64_t last_topic_id;
    WalkOutcome outcome;
    Str next_path;         /* for a list that pages by cursor */
    int64_t comment_count; /* of all that it has listed, where the list tells */
} Walk;

/* A walk that was never saved is under way, at page 0. */
MUST_CHECK bool walk_load(Crawl *crawl, Arena *arena, Str path, Walk *walk, Error *error);
MUST_CHECK bool walk_save(Crawl *crawl, Str path, const Walk *walk, Error *error);
MUST_CHECK bool walks_forget(Crawl *crawl, Error *error);

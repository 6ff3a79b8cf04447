/* All that differs between the types of source. */
#pragma once

#include "sync/crawler.h"

typedef struct {
    Instant newest_change;
    bool is_caught_up; /* it read back as far as the watermark */
} Poll;

typedef enum {
    DOWNLOAD_DONE,
    DOWNLOAD_UNWANTED, /* the topic is not for us to keep */
    DOWNLOAD_REFUSED,  /* the source says that it is gone, which an outage may say too */
    DOWNLOAD_FAILED,
    DOWNLOAD_HALTED, /* the pass cannot go on */
} DownloadResult;

#define MAX_WITNESSES 6

/* Some topics that the source lists just now. */
typedef struct {
    int64_t ids[MAX_WITNESSES];
    size_t count;
} Witnesses;

struct Driver {
    const Protocol *protocol;
    int64_t first_sweeps;             /* how many a first crawl needs, to miss nothing */
    const char *gap_text;             /* why a sweep could not list every topic, and the remedy */
    int64_t min_rest_ms, max_rest_ms; /* before a topic's refresh */
    int64_t max_refreshes;            /* in one pass */

    size_t memory_size; /* of `crawler->memory`, which starts as zeros */
    void (*free_memory)(void *memory);

    /* Comes first in each pass. */
    bool (*prepare)(Crawler *crawler, Error *error);

    /* Queues what has changed since the watermark. It may stop short if a sweep follows.
     * `poll` starts as zeros. */
    bool (*poll)(Crawler *crawler, bool is_before_sweep, Poll *poll, Error *error);

    /* Should a new sweep begin? `is_asked` is true for a pass that the operator started. */
    bool (*wants_sweep)(const Crawler *crawler, bool is_asked);

    /* Takes the sweep under way to its end, and to sweep_end. `is_fresh` if this pass began it. */
    bool (*sweep)(Crawler *crawler, bool is_fresh, Error *error);

    /* Gets in bulk what the queued topics will need. May be NULL. */
    bool (*fetch_ahead)(Crawler *crawler, Error *error);

    /* Reads the topic `fetched->queued` into `arena`. It may set the time of its refresh. */
    DownloadResult (*download)(Crawler *crawler, Arena *arena, FetchedTopic *fetched, Error *error);

    /* The two halves of the proof that a source still works. */
    bool (*list_witnesses)(Crawler *crawler, Witnesses *witnesses, Error *error);
    ReplyKind (*probe)(Crawler *crawler, int64_t id, Error *error);
};

/* The topics that a crawl knows, and the queue of those to fetch.
 *
 * Discovery only ever queues. A topic leaves the queue in the transaction that stores or withdraws
 * it, so a stop at any moment leaves neither a hole nor a duplicate. */
#pragma once

#include "store/crawl/crawl.h"

/* The lowest goes first. These numbers are stored, and leave room between them. */
typedef enum {
    PRIORITY_HINTED = 10,  /* named by a webhook */
    PRIORITY_CHANGED = 20, /* we hold it, and it has changed or left the listings */
    PRIORITY_SOLVED_ERROR = 30,
    PRIORITY_SOLVED = 40,
    PRIORITY_ERROR = 50,
    PRIORITY_OTHER = 60,
    PRIORITY_REFRESH = 70,
    PRIORITY_RETRY = 80,
} CrawlPriority;

/* Confines all the calls below to these categories, and to topics whose category is not yet known.
 * With none, they cover the whole forum. */
void queue_set_scope(Crawl *crawl, const int64_t *category_ids, size_t count);

/* What a listing says of a topic. */
typedef struct {
    int64_t id;
    int64_t category_id; /* 0 if it does not say */
    uint64_t digest;
    bool tells_solved, is_resolved;
    CrawlPriority priority; /* if the topic is new to us */
} ListedTopic;

/* Notes that `sweep` saw these topics, and queues the new and the changed. No id may repeat. */
MUST_CHECK bool queue_listed(Crawl *crawl, int64_t sweep, const ListedTopic *topics, size_t count,
                             Error *error);

/* Queues those of the ids that are new to us. Unless `sweep` is 0, notes that it saw them all. */
MUST_CHECK bool queue_ids(Crawl *crawl, int64_t sweep, const int64_t *ids, size_t count,
                          Error *error);

/* Queues the topics that an earlier sweep saw and this one did not: once, until they return. */
MUST_CHECK bool queue_unseen(Crawl *crawl, int64_t sweep, Error *error);

/* Queues at most `limit` of the stored topics whose refresh is due by then, the oldest first. */
MUST_CHECK bool queue_stale(Crawl *crawl, Instant due_by, int64_t limit, Error *error);
MUST_CHECK bool queue_everything(Crawl *crawl, Error *error);

/* Puts a topic at the head of the queue. Any process may: it needs no lock. */
MUST_CHECK bool queue_hint(Store *store, Str source_name, int64_t topic_id, Error *error);

typedef struct {
    int64_t queued;
    int64_t failed; /* of the queued */
} QueueSize;

MUST_CHECK bool queue_size(Crawl *crawl, QueueSize *size, Error *error);
MUST_CHECK bool queue_has_stored_any(Crawl *crawl, bool *has_stored, Error *error);

/* How many topics `sweep` has seen in a category, or in all of them for category 0. */
MUST_CHECK bool queue_count_seen(Crawl *crawl, int64_t sweep, int64_t category_id, int64_t *count,
                                 Error *error);

typedef struct {
    int64_t id;
    CrawlPriority priority;
    bool is_listed;
    int64_t hints;
} QueuedTopic;

#define QUEUE_MAX_BATCH 32

typedef struct {
    QueuedTopic topics[QUEUE_MAX_BATCH];
    size_t count;
} QueueHead;

/* Looks at the first `count` topics, down to priority `lowest`. A topic that has failed is passed
 * over unless it did so before `failed_before`. */
MUST_CHECK bool queue_peek(Crawl *crawl, CrawlPriority lowest, Instant failed_before, size_t count,
                           QueueHead *head, Error *error);

/* Each of the calls below ends a fetch. A topic hinted at in the meantime stays at the head. */

typedef struct {
    QueuedTopic queued;
    Topic topic;
    bool is_resolved;
    Instant refresh_at;
} FetchedTopic;

/* All of them or none. */
MUST_CHECK bool queue_store(Crawl *crawl, const FetchedTopic *topics, size_t count, Error *error);

/* Erases and forgets the topic. `*was_stored` says whether there was anything to erase. */
MUST_CHECK bool queue_withdraw(Crawl *crawl, const QueuedTopic *queued, bool *was_stored,
                               Error *error);

/* Sends it to the back of the queue. */
MUST_CHECK bool queue_fail(Crawl *crawl, const QueuedTopic *queued, Error *error);

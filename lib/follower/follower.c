#include "follower/follower.h"

#include "base/alloc.h"
#include "base/log.h"
#include "base/spawn.h"
#include "ingest/rederive.h"
#include "store/topics/feed.h"
#include "thread/examples.h"

#include <malloc.h>
#include <stdatomic.h>

#define POLL_SECONDS 1.0    /* for where notifications do not arrive, as behind a pooler */
#define GATHER_SECONDS 0.05 /* after a publish, so that a busy writer's changes come in bunches */
#define RETRY_FIRST_SECONDS 0.05
#define RETRY_MOST_SECONDS 1.0

struct Follower {
    Index *index;
    Feed *feed;
    Stop stop;
    pthread_t thread;
    _Atomic bool is_ready, has_examples, is_complete, is_connected;
    _Atomic double current_at;
};

static void clear_index(void *index)
{
    index_clear(index);
}

static void put_in_index(void *index, const Thread *thread)
{
    index_put(index, thread);
}

static void remove_from_index(void *index, Str source, int64_t id)
{
    index_remove(index, source, id);
}

/* They need no removing: the feed clears the index when the first source comes. */
static void put_examples(Index *index)
{
    Arena arena = {0};
    size_t count;
    const Topic *topics = example_topics(&arena, &count);
    for (size_t i = 0; i < count; i++)
        index_put(index, thread_derive(&arena, (SourceAddress){S(EXAMPLES_SOURCE)}, &topics[i]));
    arena_free(&arena);
}

static bool catch_up(Follower *follower, FeedNews *news, Error *error)
{
    double asked_at = steady_seconds();
    if (!feed_catch_up(follower->feed, news, error))
        return false;
    if (news->has_changed && !news->has_sources)
        put_examples(follower->index);
    /* With no change too: it frees the snapshots that readers left. */
    index_publish(follower->index);
    follower->has_examples = !news->has_sources;
    follower->is_complete = news->is_complete;
    follower->current_at = asked_at;
    follower->is_connected = true;
    follower->is_ready = true;
    return true;
}

static void log_ready(Follower *follower, double started_at)
{
    const Snapshot *snapshot = index_acquire(follower->index);
    log_info("index_ready", "threads", LOG_INT(snapshot_count(snapshot)), "seconds",
             LOG_REAL(steady_seconds() - started_at));
    snapshot_release(snapshot);
}

/* Tries until it works, and logs an outage once. False if the stop came first. */
static bool catch_up_eventually(Follower *follower, FeedNews *news)
{
    Error error;
    bool has_failed = false;
    for (double pause = RETRY_FIRST_SECONDS; !catch_up(follower, news, &error);
         pause = MIN(2 * pause, RETRY_MOST_SECONDS)) {
        follower->is_connected = false;
        if (!stop_sleep(follower->stop, pause))
            return false;
        if (!has_failed)
            log_warning("database_away", "reason", error.message);
        has_failed = true;
    }
    if (has_failed)
        log_info("database_back");
    return true;
}

static void *follow(void *context)
{
    Follower *follower = context;
    double started_at = steady_seconds();
    FeedNews news;
    if (!catch_up_eventually(follower, &news))
        return NULL;
    malloc_trim(0); /* what only the building of the index needed */
    log_ready(follower, started_at);
    while (stop_sleep(follower->stop, news.has_changed ? GATHER_SECONDS : 0)) {
        feed_wait(follower->feed, POLL_SECONDS);
        if (stop_requested(follower->stop) || !catch_up_eventually(follower, &news))
            break;
    }
    return NULL;
}

static Follower *follower_new(Store *store, Index *index)
{
    Follower *follower = xcalloc(1, sizeof *follower);
    FeedSink sink = {clear_index, put_in_index, remove_from_index, index, rederive};
    follower->index = index;
    follower->stop = stop_new();
    follower->feed = feed_new(store, sink, follower->stop);
    follower->current_at = steady_seconds();
    return follower;
}

static void follower_free(Follower *follower)
{
    feed_free(follower->feed);
    stop_free(follower->stop);
    free(follower);
}

Follower *follower_start(Store *store, Index *index)
{
    Follower *follower = follower_new(store, index);
    follower->thread = thread_spawn("follower", follow, follower);
    return follower;
}

void follower_stop(Follower *follower)
{
    if (!follower)
        return;
    stop_request(follower->stop);
    pthread_join(follower->thread, NULL);
    follower_free(follower);
}

FollowerStatus follower_status(Follower *follower)
{
    double current_at = follower->current_at;
    return (FollowerStatus){.is_ready = follower->is_ready,
                            .has_examples = follower->has_examples,
                            .is_complete = follower->is_complete,
                            .is_connected = follower->is_connected,
                            .lag_seconds = steady_seconds() - current_at};
}

bool follower_load_once(Store *store, Index *index, FollowerStatus *status, Error *error)
{
    FeedNews news;
    Follower *follower = follower_new(store, index);
    bool ok = catch_up(follower, &news, error);
    *status = follower_status(follower);
    follower_free(follower);
    return ok;
}

FollowerStatus follower_load_examples(Index *index)
{
    put_examples(index);
    index_publish(index);
    return (FollowerStatus){.is_ready = true, .has_examples = true, .is_complete = true};
}

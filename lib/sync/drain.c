/* At a polite rate each topic is stored as it comes. With the limit lifted, a transaction costs
 * more than a fetch, so topics share one. The batches grow with the pass and are soon cut off,
 * which keeps small what a kill can leave to be fetched again. */
#include "sync/drain.h"

#include "sync/counters.h"
#include "sync/fetch.h"

#define MAX_GAP_FOR_BATCHES 0.005 /* 200 requests a second */
#define TOPICS_PER_BATCH_STEP 16
#define MAX_BATCH_SECONDS 0.25
#define MAX_BATCH_BYTES (4 * MIB)
#define HEAD_START_SECONDS 3.0
#define PACE_SMOOTHING 0.05 /* the weight of the latest batch in the estimate of time left */

/* Is it the topic that the store refuses? Otherwise the store is away, or the source removed. */
static bool is_topic_at_fault(const Error *error)
{
    return error->code != ERROR_UNAVAILABLE && error->code != ERROR_NOT_FOUND;
}

static bool store_together(Crawler *crawler, const FetchedTopic *topics, size_t count, Error *error)
{
    if (!queue_store(crawler->crawl, topics, count, error))
        return false;
    crawler->pass.fetched += (int64_t)count;
    for (size_t i = 0; i < count; i++)
        count_one(COUNTER_TOPICS_FETCHED);
    return true;
}

/* A topic that the store refuses does not cost the others. */
static bool store_batch(Crawler *crawler, const Batch *batch, Error *error)
{
    if (store_together(crawler, batch->topics, batch->count, error))
        return true;
    bool ok = is_topic_at_fault(error);
    for (size_t i = 0; ok && i < batch->count; i++)
        ok = store_together(crawler, &batch->topics[i], 1, error) ||
             (is_topic_at_fault(error) && fetch_give_up(crawler, &batch->topics[i].queued, error));
    return ok;
}

/* Takes as many of `head` as fit in a batch, and adds their number to `*taken`. */
static bool take_batch(Crawler *crawler, const QueueHead *head, int64_t *taken, Error *error)
{
    double started = steady_seconds();
    Batch batch = {0};
    size_t count = 0;
    bool ok = true;
    do {
        ok = fetch_topic(crawler, &head->topics[count++], &batch, error);
    } while (ok && count < head->count && batch.arena.allocated < MAX_BATCH_BYTES &&
             steady_seconds() < started + MAX_BATCH_SECONDS);

    Error secondary; /* what has been fetched is stored even if the pass is ending */
    ok = store_batch(crawler, &batch, ok ? error : &secondary) && ok;
    arena_free(&batch.arena);
    double *pace = &crawler->state.seconds_per_topic;
    *pace += PACE_SMOOTHING * ((steady_seconds() - started) / (double)count - *pace);
    *taken += (int64_t)count;
    return ok;
}

static int64_t batch_size(const Crawler *crawler)
{
    bool is_paced = pacer_gap(crawler->pacer) > MAX_GAP_FOR_BATCHES;
    return is_paced ? 1 : 1 + crawler->pass.fetched / TOPICS_PER_BATCH_STEP;
}

bool drain_queue(Crawler *crawler, CrawlPriority lowest, int64_t limit, Error *error)
{
    Pass *pass = &crawler->pass;
    int64_t quota = crawler->options->max_topics ? crawler->options->max_topics : DRAIN_ALL;
    for (int64_t taken = 0; taken < limit;) {
        int64_t allowed = MIN(limit - taken, quota - pass->fetched);
        int64_t size = MIN(batch_size(crawler), MAX(allowed, 1));
        QueueHead head;
        if (!queue_peek(crawler->crawl, lowest, pass->failed_before, (size_t)size, &head, error))
            return false;
        if (!head.count)
            break;
        pass->is_paused = !allowed || steady_seconds() >= pass->pause_at;
        if (pass->is_paused || !take_batch(crawler, &head, &taken, error) ||
            !crawler_tick(crawler, error))
            return false;
    }
    return true;
}

bool drain_between_pages(Crawler *crawler, int64_t limit, Error *error)
{
    Pass *pass = &crawler->pass;
    return crawler_tick(crawler, error) && (steady_seconds() < pass->started + HEAD_START_SECONDS ||
                                            drain_queue(crawler, PRIORITY_OTHER, limit, error));
}

/* Erasing needs more proof than storing. A source that is misconfigured, or has shut us out, says
 * of every topic just what a sound one says of a deleted topic. So a refusal is believed only if
 * the source, asked straight afterwards, still lists topics; and, unless the topic is one of a few
 * that have also left the listings, only if the source still serves one of those that it lists. */
#include "sync/fetch.h"

#include "base/log.h"
#include "sync/counters.h"
#include "sync/driver.h"

#define UNWITNESSED_WITHDRAWALS 5  /* in one pass */
#define FAILURES_BEFORE_CHECKING 2 /* in a row, whether the source is still there */
#define MAX_FAILURES_IN_A_ROW 10

#define HINT_REFRESH_MS (2 * MS_PER_MINUTE)

/* `what` is said of the source, and put before `error`. */
static bool halt(Crawler *crawler, const char *what, Error *error)
{
    crawler->pass.is_halted = true;
    error_add_context(error, "the %s %s", crawler->driver->protocol->noun, what);
    return false;
}

static bool source_still_serves(Crawler *crawler, const Witnesses *witnesses, int64_t except_id,
                                Error *error)
{
    bool has_tried = false;
    for (size_t i = 0; i < witnesses->count; i++) {
        if (witnesses->ids[i] == except_id)
            continue;
        ReplyKind kind = crawler->driver->probe(crawler, witnesses->ids[i], error);
        if (kind == REPLY_OK || kind == REPLY_HALTED)
            return kind == REPLY_OK;
        has_tried = true;
    }
    return !has_tried;
}

static bool source_still_works(Crawler *crawler, int64_t refused_id, bool needs_witness,
                               Error *error)
{
    Witnesses witnesses = {0};
    return crawler->driver->list_witnesses(crawler, &witnesses, error) &&
           (witnesses.count || FAIL(error, ERROR_UNAVAILABLE, "it lists no topics")) &&
           (!needs_witness || source_still_serves(crawler, &witnesses, refused_id, error));
}

bool fetch_give_up(Crawler *crawler, const QueuedTopic *queued, Error *error)
{
    Pass *pass = &crawler->pass;
    pass->last_failure = *error;
    pass->failed++;
    log_warning("sync_topic_failed", "source", crawler->config->address.name.ptr, "topic",
                LOG_INT(queued->id), "reason", error->message);
    if (!queue_fail(crawler->crawl, queued, error))
        return false;
    if (++pass->failed_in_a_row == MAX_FAILURES_IN_A_ROW) {
        *error = pass->last_failure;
        return halt(crawler, "fails for one topic after another, and they stay queued", error);
    }
    return pass->failed_in_a_row != FAILURES_BEFORE_CHECKING ||
           source_still_works(crawler, queued->id, false, error) ||
           halt(crawler, "has stopped answering", error);
}

static bool withdraw(Crawler *crawler, const QueuedTopic *queued, Error *error)
{
    bool was_stored = false;
    if (!queue_withdraw(crawler->crawl, queued, &was_stored, error))
        return false;
    crawler->pass.failed_in_a_row = 0;
    if (was_stored) {
        crawler->pass.withdrawn++;
        count_one(COUNTER_TOPICS_WITHDRAWN);
    }
    return true;
}

static bool withdraw_if_confirmed(Crawler *crawler, const QueuedTopic *queued, Error *error)
{
    bool needs_witness = queued->is_listed || crawler->pass.withdrawn >= UNWITNESSED_WITHDRAWALS;
    if (source_still_works(crawler, queued->id, needs_witness, error))
        return withdraw(crawler, queued, error);
    return halt(crawler, "refuses everything, so its topics are kept", error);
}

/* Edits come soon after writing, or seldom: so a topic rests for as long as it has been quiet.
 * One that has just changed is read again soon, since the source may serve a copy a minute old. */
static Instant next_refresh(const Driver *driver, const FetchedTopic *fetched)
{
    const Topic *topic = &fetched->topic;
    Instant now = instant_now(), last_activity = topic->created_at;
    if (fetched->queued.priority == PRIORITY_HINTED)
        return now + HINT_REFRESH_MS;
    if (fetched->queued.priority == PRIORITY_CHANGED)
        return now + driver->min_rest_ms;
    for (size_t i = 0; i < topic->post_count; i++)
        last_activity = MAX(last_activity, topic->posts[i].created_at);
    return now + MIN(MAX(now - last_activity, driver->min_rest_ms), driver->max_rest_ms);
}

bool fetch_topic(Crawler *crawler, const QueuedTopic *queued, Batch *batch, Error *error)
{
    FetchedTopic fetched = {*queued};
    switch (crawler->driver->download(crawler, &batch->arena, &fetched, error)) {
    case DOWNLOAD_DONE:
        if (!fetched.refresh_at)
            fetched.refresh_at = next_refresh(crawler->driver, &fetched);
        batch->topics[batch->count++] = fetched;
        crawler->pass.failed_in_a_row = 0;
        return true;
    case DOWNLOAD_UNWANTED:
        return withdraw(crawler, queued, error);
    case DOWNLOAD_REFUSED:
        return withdraw_if_confirmed(crawler, queued, error);
    case DOWNLOAD_FAILED:
        return fetch_give_up(crawler, queued, error);
    default:
        crawler->pass.is_halted = true;
        return false;
    }
}

/* Erasing needs more proof than storing. A forum that is misconfigured, or has shut us out, says of
 * every topic just what a sound one says of a deleted topic. So a refusal is believed only if the
 * forum, asked straight afterwards, still lists topics; and, unless the topic is one of a few that
 * have also left the listings, only if the forum still serves one of those that it lists. */
#include "sync/fetch.h"

#include "base/log.h"
#include "sync/counters.h"
#include "sync/discourse/download.h"
#include "sync/discourse/topic_json.h"

#define WITNESSES 5                /* other topics to try, before deciding that all are refused */
#define UNWITNESSED_WITHDRAWALS 5  /* in one pass */
#define FAILURES_BEFORE_CHECKING 2 /* in a row, whether the forum is still there */
#define MAX_FAILURES_IN_A_ROW 10

#define MIN_REFRESH_MS MS_PER_HOUR
#define MAX_REFRESH_MS (30 * MS_PER_DAY)
#define HINT_REFRESH_MS (2 * MS_PER_MINUTE)

/* `why` is NULL if there is nothing to add to `error`. */
static bool halt(Crawler *crawler, const char *why, Error *error)
{
    crawler->pass.is_halted = true;
    if (why)
        error_add_context(error, "%s", why);
    return false;
}

static bool forum_still_serves(Crawler *crawler, const TopicList *listing, int64_t except_id,
                               Error *error)
{
    size_t tried = 0;
    /* From the end: what is gone, and still listed, is most often new spam. */
    for (size_t i = listing->count; i-- > 0 && tried < WITNESSES;) {
        if (listing->topics[i].id == except_id)
            continue;
        Reply reply = download_topic(crawler->client, listing->topics[i].id, error);
        json_decref(reply.json);
        if (reply.kind == REPLY_OK || reply.kind == REPLY_HALTED)
            return reply.kind == REPLY_OK;
        tried++;
    }
    return !tried;
}

static bool forum_still_works(Crawler *crawler, int64_t refused_id, bool needs_witness,
                              Error *error)
{
    const char *path = crawler->home_list ? crawler->home_list : LATEST_PATH;
    Arena arena = {0};
    TopicList listing;
    bool ok = crawler_get_listing(crawler, &arena, path, 0, &listing, error).kind == REPLY_OK &&
              (listing.count || FAIL(error, ERROR_UNAVAILABLE, "it lists no topics")) &&
              (!needs_witness || forum_still_serves(crawler, &listing, refused_id, error));
    arena_free(&arena);
    return ok;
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
        return halt(crawler, "one topic after another fails, and they stay queued", error);
    }
    return pass->failed_in_a_row != FAILURES_BEFORE_CHECKING ||
           forum_still_works(crawler, queued->id, false, error) ||
           halt(crawler, "the forum has stopped answering", error);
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
    if (forum_still_works(crawler, queued->id, needs_witness, error))
        return withdraw(crawler, queued, error);
    return halt(crawler, "the forum refuses everything, so its topics are kept", error);
}

/* Edits come soon after writing, or seldom: so a topic rests for as long as it has been quiet.
 * One that has just changed is read again soon, since the forum may serve a copy a minute old. */
static Instant next_refresh(const QueuedTopic *queued, const Topic *topic)
{
    Instant now = instant_now(), last_activity = topic->created_at;
    if (queued->priority == PRIORITY_HINTED)
        return now + HINT_REFRESH_MS;
    if (queued->priority == PRIORITY_CHANGED)
        return now + MIN_REFRESH_MS;
    for (size_t i = 0; i < topic->post_count; i++)
        last_activity = MAX(last_activity, topic->posts[i].created_at);
    return now + MIN(MAX(now - last_activity, MIN_REFRESH_MS), MAX_REFRESH_MS);
}

/* As a listing would have it: the answer may be a post that we do not keep. */
static bool is_marked_solved(const json_t *json, const Topic *topic)
{
    for (size_t i = 0; i < topic->post_count; i++)
        if (topic->posts[i].is_accepted)
            return true;
    return json_object_size(json_object_get(json, "accepted_answer")) ||
           json_array_size(json_object_get(json, "accepted_answers"));
}

static bool keep(Crawler *crawler, Batch *batch, const QueuedTopic *queued, json_t *json,
                 Error *error)
{
    ReplyKind kind = download_remaining_posts(crawler->client, json, error);
    if (kind != REPLY_OK)
        return kind == REPLY_HALTED ? halt(crawler, NULL, error)
                                    : fetch_give_up(crawler, queued, error);
    Topic topic;
    if (!topic_from_json(&batch->arena, json, &topic, error))
        return error->code == ERROR_NOT_FOUND ? withdraw(crawler, queued, error)
                                              : fetch_give_up(crawler, queued, error);
    batch->topics[batch->count++] = (FetchedTopic){*queued, topic, is_marked_solved(json, &topic),
                                                   next_refresh(queued, &topic)};
    crawler->pass.failed_in_a_row = 0;
    return true;
}

static bool keep_if_wanted(Crawler *crawler, Batch *batch, const QueuedTopic *queued, json_t *json,
                           Error *error)
{
    int64_t category_id = json_int_at(json, "category_id");
    CategoryChoice choice = categories_choose(&crawler->categories, crawler->config, category_id);
    if (choice == CATEGORY_UNKNOWN) { /* it may be newer than this pass */
        Categories latest = {0};
        if (categories_fetch(crawler->client, crawler->config, &latest, error) && latest.all.count)
            choice = categories_choose(&latest, crawler->config, category_id);
        categories_free(&latest);
    }
    if (choice == CATEGORY_WANTED)
        return keep(crawler, batch, queued, json, error);
    if (choice == CATEGORY_UNWANTED)
        return withdraw(crawler, queued, error);
    error_set(error, ERROR_FAILED,
              "the forum does not say whether category %jd is restricted; set include_restricted "
              "to mirror it regardless",
              (intmax_t)category_id);
    return fetch_give_up(crawler, queued, error);
}

static bool settle(Crawler *crawler, Batch *batch, const QueuedTopic *queued, Reply reply,
                   Error *error)
{
    int64_t served_id = json_int_at(reply.json, "id");
    switch (reply.kind) {
    case REPLY_OK:
        if (served_id == queued->id)
            return keep_if_wanted(crawler, batch, queued, reply.json, error);
        error_set(error, ERROR_FAILED, "asked for topic %jd, the forum gives another",
                  (intmax_t)queued->id);
        __attribute__((fallthrough));
    case REPLY_ELSEWHERE: /* a permalink may stand where a removed topic stood */
        return queued->is_listed ? fetch_give_up(crawler, queued, error)
                                 : withdraw_if_confirmed(crawler, queued, error);
    case REPLY_MISSING:
    case REPLY_PRIVATE:
        return withdraw_if_confirmed(crawler, queued, error);
    case REPLY_DISALLOWED:
        log_info("sync_topic_disallowed", "source", crawler->config->address.name.ptr, "topic",
                 LOG_INT(queued->id), "reason", error->message);
        return withdraw(crawler, queued, error);
    case REPLY_HALTED:
        return halt(crawler, NULL, error);
    default:
        return fetch_give_up(crawler, queued, error);
    }
}

bool fetch_topic(Crawler *crawler, const QueuedTopic *queued, Batch *batch, Error *error)
{
    Reply reply = download_topic(crawler->client, queued->id, error);
    bool ok = settle(crawler, batch, queued, reply, error);
    json_decref(reply.json);
    return ok;
}

/* The poll reads the top of /latest.json, and sees new topics and replies. A sweep sees accepted
 * answers, deletions, moves and new titles. Only the refresh sees edits. */
#include "sync/discourse/driver.h"

#include "base/log.h"
#include "sync/discourse/discover.h"
#include "sync/discourse/download.h"
#include "sync/discourse/protocol.h"
#include "sync/discourse/sweep.h"
#include "sync/discourse/topic_json.h"
#include "sync/sweep.h"

#define MAX_POLL_PAGES 10 /* further behind than that, we sweep */
#define SMALL_SWEEP_PAGES 10

static void free_memory(void *memory)
{
    ForumMemory *forum = memory;
    categories_free(&forum->categories);
    free(forum->home_list);
}

/* Also confines the queue to the chosen ones. */
static bool read_categories(Crawler *crawler, Error *error)
{
    Categories *categories = &forum_of(crawler)->categories;
    if (!categories_fetch(crawler->client, crawler->config, categories, error)) {
        Error plainer; /* there is often a plainer cause, such as a login */
        if (!discover_is_forum(crawler, &plainer))
            *error = plainer;
        return false;
    }
    VEC(int64_t) chosen = {0};
    vec_each(category, &categories->all)
        if (crawler->config->category_count && category->is_chosen)
            vec_push(&chosen, category->id);
    queue_set_scope(crawler->crawl, chosen.items, chosen.count);
    vec_free(&chosen);
    return true;
}

static bool prepare(Crawler *crawler, Error *error)
{
    forum_of(crawler)->saw_many_pages = false;
    if (!client_read_robots(crawler->client, error))
        return false;
    if (!download_is_allowed(crawler->client))
        return FAIL(error, ERROR_FAILED,
                    "robots.txt disallows fetching topics; ask the forum's administrators to allow "
                    "the agent \"precedent\" at /admin/customize/robots");
    return read_categories(crawler, error);
}

static bool poll_latest(Crawler *crawler, bool is_before_sweep, Poll *poll, Error *error)
{
    return discover_recent(crawler, is_before_sweep ? 1 : MAX_POLL_PAGES, poll, error);
}

static bool wants_sweep(const Crawler *crawler, bool is_asked)
{
    const CrawlState *state = &crawler->state;
    /* What the first of a first crawl's sweeps has passed over, the second will see. */
    if (state->is_sweeping)
        return is_asked && state->sweeps_owed < SWEEPS_OF_A_FIRST_CRAWL;
    return is_asked || state->sweep_pages <= SMALL_SWEEP_PAGES ||
           sweep_is_affordable(crawler, pacer_gap(crawler->pacer));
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

static DownloadResult complete(Crawler *crawler, Arena *arena, json_t *json, FetchedTopic *fetched,
                               Error *error)
{
    ReplyKind kind = download_remaining_posts(crawler->client, json, error);
    if (kind != REPLY_OK)
        return kind == REPLY_HALTED ? DOWNLOAD_HALTED : DOWNLOAD_FAILED;
    if (!topic_from_json(arena, json, &fetched->topic, error))
        return error->code == ERROR_NOT_FOUND ? DOWNLOAD_UNWANTED : DOWNLOAD_FAILED;
    fetched->is_resolved = is_marked_solved(json, &fetched->topic);
    return DOWNLOAD_DONE;
}

static DownloadResult complete_if_wanted(Crawler *crawler, Arena *arena, json_t *json,
                                         FetchedTopic *fetched, Error *error)
{
    int64_t category_id = json_int_at(json, "category_id");
    CategoryChoice choice =
        categories_choose(&forum_of(crawler)->categories, crawler->config, category_id);
    if (choice == CATEGORY_UNKNOWN) { /* it may be newer than this pass */
        Categories latest = {0};
        if (categories_fetch(crawler->client, crawler->config, &latest, error) && latest.all.count)
            choice = categories_choose(&latest, crawler->config, category_id);
        categories_free(&latest);
    }
    if (choice == CATEGORY_WANTED)
        return complete(crawler, arena, json, fetched, error);
    if (choice == CATEGORY_UNWANTED)
        return DOWNLOAD_UNWANTED;
    error_set(error, ERROR_FAILED,
              "the forum does not say whether category %jd is restricted; set include_restricted "
              "to mirror it regardless",
              (intmax_t)category_id);
    return DOWNLOAD_FAILED;
}

static DownloadResult read_reply(Crawler *crawler, Arena *arena, Reply reply, FetchedTopic *fetched,
                                 Error *error)
{
    const QueuedTopic *queued = &fetched->queued;
    switch (reply.kind) {
    case REPLY_OK:
        if (json_int_at(reply.json, "id") == queued->id)
            return complete_if_wanted(crawler, arena, reply.json, fetched, error);
        error_set(error, ERROR_FAILED, "asked for topic %jd, the forum gives another",
                  (intmax_t)queued->id);
        __attribute__((fallthrough));
    case REPLY_ELSEWHERE: /* a permalink may stand where a removed topic stood */
        return queued->is_listed && reply.status != 301 ? DOWNLOAD_FAILED : DOWNLOAD_REFUSED;
    case REPLY_MISSING:
    case REPLY_PRIVATE:
        return DOWNLOAD_REFUSED;
    case REPLY_DISALLOWED:
        log_info("sync_topic_disallowed", "source", crawler->config->address.name.ptr, "topic",
                 LOG_INT(queued->id), "reason", error->message);
        return DOWNLOAD_UNWANTED;
    case REPLY_HALTED:
        return DOWNLOAD_HALTED;
    default:
        return DOWNLOAD_FAILED;
    }
}

static DownloadResult download(Crawler *crawler, Arena *arena, FetchedTopic *fetched, Error *error)
{
    Reply reply = download_topic(crawler->client, fetched->queued.id, error);
    DownloadResult result = read_reply(crawler, arena, reply, fetched, error);
    json_decref(reply.json);
    return result;
}

static bool list_witnesses(Crawler *crawler, Witnesses *witnesses, Error *error)
{
    const char *path = forum_of(crawler)->home_list;
    Arena arena = {0};
    TopicList listing;
    Reply reply = forum_get_listing(crawler, &arena, path ? path : LATEST_PATH, 0, &listing, error);
    /* From the end: what is gone, and still listed, is most often new spam. */
    while (listing.count && witnesses->count < MAX_WITNESSES)
        witnesses->ids[witnesses->count++] = listing.topics[--listing.count].id;
    arena_free(&arena);
    return reply.kind == REPLY_OK;
}

static ReplyKind probe(Crawler *crawler, int64_t id, Error *error)
{
    Reply reply = download_topic(crawler->client, id, error);
    json_decref(reply.json);
    return reply.kind;
}

const Driver discourse_driver = {
    .protocol = &discourse_protocol,
    .first_sweeps = SWEEPS_OF_A_FIRST_CRAWL,
    .gap_text = "the forum caps or ignores paging, and neither its categories nor a sitemap reach "
                "the remaining topics; ask its administrators to enable the sitemap",
    .min_rest_ms = MS_PER_HOUR,
    .max_rest_ms = 30 * MS_PER_DAY,
    .max_refreshes = INT32_MAX,
    .memory_size = sizeof(ForumMemory),
    .free_memory = free_memory,
    .prepare = prepare,
    .poll = poll_latest,
    .wants_sweep = wants_sweep,
    .sweep = sweep_forum,
    .download = download,
    .list_witnesses = list_witnesses,
    .probe = probe,
};

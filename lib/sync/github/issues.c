/* A page of the list is all that we need of a hundred issues, but for their comments. It also has
 * the descriptions of pull requests, which say what they fix. Both are kept for the download. */
#include "sync/github/issues.h"

#include "base/regex.h"
#include "sync/drain.h"
#include "sync/github/fixes.h"
#include "sync/github/issue_json.h"
#include "sync/priority.h"
#include "sync/sweep.h"

#define WALK_NAME S("issues")

/* An issue that is fetched before the comments are listed costs a request of its own. So only the
 * first pages are generous, for the first answers to come soon. */
#define GENEROUS_PAGES 25
#define TOPICS_AFTER_GENEROUS_PAGE 4
#define PAGES_PER_TOPIC 4

/* Stored: a change to what goes in has every issue of every mirror fetched again. */
static uint64_t digest_of(const json_t *item)
{
    uint64_t digest = hash_pair((uint64_t)json_instant_at(item, "updated_at"),
                                (uint64_t)json_int_at(item, "comments"));
    digest = hash_str(json_str_at(item, "title"), hash_pair(digest, issue_state(item)));
    return hash_str(json_str_at(item, "body"), digest);
}

static CrawlPriority priority_of(const json_t *item)
{
    STATIC_REGEX pasted_error = {
        "Traceback \\(most recent|\\w(?:Error|Exception): |\\b(?:ERROR|error): "
        "|Segmentation fault|core dumped"};
    bool has_error = regex_find(&pasted_error, json_str_at(item, "body"), NULL) ||
                     title_suggests_error(json_str_at(item, "title"));
    IssueState state = issue_state(item);
    return priority_of_new(has_error, state != ISSUE_OPEN && state != ISSUE_NOT_PLANNED);
}

/* What a page of the list holds. */
typedef struct {
    Arena arena;
    VEC(ListedTopic) topics;
    VEC(TopicPart) parts;
    MergedFixes fixes;
    Map numbers;
} IssuePage;

static void read_item(IssuePage *page, const json_t *item)
{
    int64_t number = json_int_at(item, "number");
    if (number <= 0 || map_get(&page->numbers, (uint64_t)number) != MAP_ABSENT)
        return;
    map_put(&page->numbers, (uint64_t)number, 0);
    if (is_pull_request(item)) {
        fixes_of_pull(&page->arena, item, issue_repository(item), &page->fixes);
        return;
    }
    vec_push(&page->topics,
             (ListedTopic){number, .digest = digest_of(item), .priority = priority_of(item)});
    vec_push(&page->parts, (TopicPart){number, 0, json_int_at(item, "comments"),
                                       issue_json_pared(&page->arena, item)});
}

static bool queue_page(Crawler *crawler, const json_t *items, Error *error)
{
    IssuePage page = {0};
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(items, i, item)
        read_item(&page, item);
    Crawl *crawl = crawler->crawl;
    bool ok =
        queue_listed(crawl, crawler->state.sweep, page.topics.items, page.topics.count, error) &&
        fixes_keep(crawl, page.fixes.items, page.fixes.count, true, error) &&
        parts_keep(crawl, page.parts.items, page.parts.count, error);
    vec_free(&page.topics);
    vec_free(&page.parts);
    vec_free(&page.fixes);
    map_free(&page.numbers);
    arena_free(&page.arena);
    return ok;
}

/* The latest come first, so one that changes meanwhile only has another listed twice. */
static bool poll_pages(Crawler *crawler, Pager *pager, Instant since, Poll *poll, Error *error)
{
    Instant newest = json_instant_at(json_array_get(pager->items, 0), "updated_at");
    poll->newest_change = MIN(newest, instant_now());
    for (;;) {
        if (!queue_page(crawler, pager->items, error) || !crawler_tick(crawler, error))
            return false;
        const json_t *last = json_array_get(pager->items, json_array_size(pager->items) - 1);
        poll->is_caught_up = !pager->path.len || json_instant_at(last, "updated_at") < since;
        if (poll->is_caught_up || !since)
            return true;
        ReplyKind kind = pager_next(crawler, pager, error);
        if (kind != REPLY_OK)
            return pager->status == 422; /* the cap on paging: a sweep will catch up */
    }
}

bool issues_poll(Crawler *crawler, Instant since, Poll *poll, Error *error)
{
    Pager pager = {0};
    Str query = arena_printf(&pager.arena, "sort=updated&direction=desc&" PER_PAGE "%s%s",
                             since ? "&since=" : "", since ? instant_text(since).text : "");
    bool ok = pager_open_issues(crawler, &pager, query.ptr, error) &&
              poll_pages(crawler, &pager, since, poll, error);
    pager_free(&pager);
    return ok;
}

static bool read_page(Crawler *crawler, Pager *pager, Walk *walk, Error *error)
{
    bool is_resuming = walk->next_page && !pager->count;
    if (walk->next_page && pager_next(crawler, pager, error) != REPLY_OK) {
        if (pager->status != 422)
            return false;
        /* The cap on paging; or else a cursor that has grown too old, so we start again. */
        *walk = is_resuming ? (Walk){0} : (Walk){walk->next_page, .outcome = WALK_CUT_SHORT};
        return true;
    }
    if (!walk->next_page &&
        !pager_open_issues(crawler, pager, "sort=created&direction=desc&" PER_PAGE, error))
        return false;
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(pager->items, i, item)
        walk->comment_count += MIN(MAX(json_int_at(item, "comments"), 0), INT32_MAX);
    walk->next_page++;
    walk->next_path = pager->path;
    walk->outcome = pager->path.len ? WALK_UNDER_WAY : WALK_WHOLE;
    return queue_page(crawler, pager->items, error);
}

static int64_t topics_after(int64_t page)
{
    return page <= GENEROUS_PAGES ? TOPICS_AFTER_GENEROUS_PAGE : page % PAGES_PER_TOPIC == 0;
}

bool issues_sweep(Crawler *crawler, bool is_fresh, Error *error)
{
    (void)is_fresh;
    Pager pager = {0};
    Walk walk = {0};
    crawler->pass.phase = "listing";
    bool ok = walk_load(crawler->crawl, &pager.arena, WALK_NAME, &walk, error);
    pager.path = walk.next_path;
    while (ok && walk.outcome == WALK_UNDER_WAY)
        ok = read_page(crawler, &pager, &walk, error) &&
             walk_save(crawler->crawl, WALK_NAME, &walk, error) &&
             drain_between_pages(crawler, topics_after(walk.next_page), error);
    pager_free(&pager);
    return ok && sweep_check_not_emptied(crawler, error) &&
           sweep_end(crawler, (SweepResult){walk.next_page, walk.outcome == WALK_WHOLE}, error);
}

bool issues_count_comments(Crawler *crawler, int64_t *count, Error *error)
{
    Arena arena = {0};
    Walk walk = {0};
    bool ok = walk_load(crawler->crawl, &arena, WALK_NAME, &walk, error);
    *count = walk.comment_count;
    arena_free(&arena);
    return ok;
}

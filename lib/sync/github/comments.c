/* This list has a cap on paging, which a large repository passes many times over. So it is read in
 * the order of last change, and each request starts afresh at the time where the last one ended.
 *
 * Nothing rests on this list alone. An issue whose comments do not add up to its count of them is
 * asked for by itself, and the refresh finds the edits that a poll did not. */
#include "sync/github/comments.h"

#include "base/log.h"
#include "base/regex.h"
#include "store/crawl/parts.h"
#include "sync/drain.h"
#include "sync/github/issue_json.h"
#include "sync/github/issues.h"

#define WALK_NAME S("comments")
#define PAGES_PER_TOPIC 8 /* the best issues are fetched meanwhile, a request each */

static Str path_since(const Crawler *crawler, Arena *arena, Instant since)
{
    return arena_printf(arena, "%s/issues/comments?sort=updated&direction=asc&" PER_PAGE "%s%s",
                        repository_path(crawler, arena).ptr, since ? "&since=" : "",
                        since ? instant_text(since).text : "");
}

/* 0 if the comment does not say. */
static int64_t issue_of(const json_t *comment)
{
    STATIC_REGEX issue_url = {"/issues/(\\d+)\\z"};
    Match match;
    int64_t number = 0;
    return regex_find(&issue_url, json_str_at(comment, "issue_url"), &match) &&
                   str_to_int(match.groups[1], &number)
               ? number
               : 0;
}

/* The store passes over those of pull requests, which it does not know. */
static bool queue_page(Crawler *crawler, const json_t *comments, Error *error)
{
    Arena arena = {0};
    ListedPost *posts = ARENA_NEW(&arena, ListedPost, json_array_size(comments));
    TopicPart *parts = ARENA_NEW(&arena, TopicPart, json_array_size(comments));
    size_t i = 0, count = 0;
    const json_t *comment = NULL;
    json_array_foreach(comments, i, comment) {
        int64_t issue = issue_of(comment), id = json_int_at(comment, "id");
        if (id <= 0)
            continue;
        posts[count] =
            (ListedPost){issue, id, comment_is_hidden(comment), json_str_at(comment, "body")};
        parts[count++] = (TopicPart){issue, id, .json = issue_json_pared(&arena, comment)};
    }
    bool ok = queue_changed_posts(crawler->crawl, posts, count, error) &&
              parts_keep(crawler->crawl, parts, count, error);
    arena_free(&arena);
    return ok;
}

/* The next request starts a second early, whether or not `since` includes its own second. Where a
 * page is too short in time for that to move on, its link is followed. */
static void restart_after_page(const Crawler *crawler, Pager *pager)
{
    const json_t *items = pager->items;
    Instant first = json_instant_at(json_array_get(items, 0), "updated_at");
    Instant last = json_instant_at(json_array_get(items, json_array_size(items) - 1), "updated_at");
    Str restart = path_since(crawler, &pager->arena, last - MS_PER_SECOND);
    if (pager->path.len && last - MS_PER_SECOND > first &&
        map_get(&pager->seen, hash_str(restart, 0)) == MAP_ABSENT)
        pager->path = restart;
}

typedef enum { PAGE_READ, PAGE_LOST, PAGE_FAILED } PageResult;

/* A list that GitHub refuses just ends. A page that it fails to give is lost for now: the issues
 * themselves may still be had, so that does not end the pass. */
static PageResult read_page(Crawler *crawler, Pager *pager, Error *error)
{
    ReplyKind kind = pager_next(crawler, pager, error);
    if (kind == REPLY_OK) {
        restart_after_page(crawler, pager);
        return queue_page(crawler, pager->items, error) ? PAGE_READ : PAGE_FAILED;
    }
    if (kind == REPLY_HALTED)
        return PAGE_FAILED;
    log_warning("sync_comments_unlisted", "source", crawler->config->address.name.ptr, "reason",
                error->message);
    pager->path = S("");
    return reply_is_a_no(kind) ? PAGE_READ : PAGE_LOST;
}

bool comments_poll(Crawler *crawler, Instant since, bool *is_whole, Error *error)
{
    Pager pager = {0};
    pager.path = path_since(crawler, &pager.arena, since);
    PageResult result = PAGE_READ;
    while (result == PAGE_READ && pager.path.len)
        result = crawler_tick(crawler, error) ? read_page(crawler, &pager, error) : PAGE_FAILED;
    pager_free(&pager);
    *is_whole = result == PAGE_READ;
    return result != PAGE_FAILED;
}

static bool is_worth_reading(Crawler *crawler, const Walk *walk, bool *is_worth, Error *error)
{
    int64_t issues = 0, comments = 0, quota = crawler->options->max_topics;
    if (!parts_count_commented(crawler->crawl, &issues, error) ||
        !issues_count_comments(crawler, &comments, error))
        return false;
    int64_t pages_left = MAX(comments / GITHUB_PAGE_SIZE - walk->next_page, 0) + 1;
    *is_worth = comments && (quota ? MIN(issues, quota) : issues) > pages_left;
    return true;
}

static bool walk_on(Crawler *crawler, Pager *pager, Walk *walk, Error *error)
{
    crawler->pass.phase = "listing comments";
    pager->path = walk->next_page ? walk->next_path : path_since(crawler, &pager->arena, 0);
    while (walk->outcome == WALK_UNDER_WAY) {
        PageResult result = read_page(crawler, pager, error);
        if (result != PAGE_READ)
            return result == PAGE_LOST;
        walk->next_page++;
        walk->next_path = pager->path;
        walk->outcome = pager->path.len ? WALK_UNDER_WAY : WALK_WHOLE;
        if (!walk_save(crawler->crawl, WALK_NAME, walk, error) ||
            !drain_between_pages(crawler, walk->next_page % PAGES_PER_TOPIC == 0, error))
            return false;
    }
    return true;
}

bool comments_fetch_ahead(Crawler *crawler, Error *error)
{
    Pager pager = {0};
    Walk walk = {0};
    bool is_worth = false;
    bool ok = walk_load(crawler->crawl, &pager.arena, WALK_NAME, &walk, error) &&
              is_worth_reading(crawler, &walk, &is_worth, error) &&
              (!is_worth || walk_on(crawler, &pager, &walk, error));
    pager_free(&pager);
    return ok;
}

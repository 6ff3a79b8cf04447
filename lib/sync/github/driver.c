/* A token is good for 5,000 requests an hour, and a large repository has ten times as many issues.
 * So issues and comments come from the repository's lists, a hundred at a time, and seldom singly.
 *
 * The poll sees all that moves a time of last update: new issues and comments, edits, closings and
 * reopenings. A sweep sees deletions and transfers. The refresh sees reactions. */
#include "sync/github/driver.h"

#include "base/log.h"
#include "sync/github/comments.h"
#include "sync/github/download.h"
#include "sync/github/issue_json.h"
#include "sync/github/issues.h"
#include "sync/github/protocol.h"
#include "sync/sweep.h"

#define WATERMARK_MARGIN_MS MS_PER_MINUTE /* for caches, and for commits out of order */
#define SMALL_SWEEP_PAGES 5
#define QUOTA_SECONDS_PER_REQUEST (3600.0 / 5000)

static void free_memory(void *memory)
{
    free(((RepositoryMemory *)memory)->moved_to);
}

static bool prepare(Crawler *crawler, Error *error)
{
    (void)error;
    if (!crawler->config->api_key && strcmp(crawler->config->api_url, GITHUB_API) == 0 &&
        !crawler->state.sweep)
        log_warning("sync_without_token", "source", crawler->config->address.name.ptr, "reason",
                    "github.com allows 60 requests an hour; set PRECEDENT_GITHUB_TOKEN for 5,000");
    return true;
}

/* A sweep does not see a comment's edit, so this never stops short. */
static bool poll_lists(Crawler *crawler, bool is_before_sweep, Poll *poll, Error *error)
{
    (void)is_before_sweep;
    Instant watermark = crawler->state.watermark;
    Instant since = watermark ? watermark - WATERMARK_MARGIN_MS : INSTANT_UNKNOWN;
    bool is_whole = true;
    bool ok = issues_poll(crawler, since, poll, error) &&
              (!since || comments_poll(crawler, since, &is_whole, error));
    if (!is_whole)
        poll->newest_change = watermark; /* so the next poll covers this one's time again */
    return ok;
}

/* Not even for the operator's own pass: that may run every few minutes, from a timer. */
static bool wants_sweep(const Crawler *crawler, bool is_asked)
{
    (void)is_asked;
    double request_seconds = MAX(pacer_gap(crawler->pacer), QUOTA_SECONDS_PER_REQUEST);
    return !crawler->state.is_sweeping && (crawler->state.sweep_pages <= SMALL_SWEEP_PAGES ||
                                           sweep_is_affordable(crawler, request_seconds));
}

static void add_witnesses(Witnesses *witnesses, const json_t *items, bool wants_pulls)
{
    for (size_t i = json_array_size(items); i-- > 0 && witnesses->count < MAX_WITNESSES;)
        if (is_pull_request(json_array_get(items, i)) == wants_pulls)
            witnesses->ids[witnesses->count++] = json_int_at(json_array_get(items, i), "number");
}

/* Once a repository is renamed, each of its issues answers 301, just as a transferred one does. */
static bool list_witnesses(Crawler *crawler, Witnesses *witnesses, Error *error)
{
    Pager pager = {0};
    Str home = repository_path(crawler, &pager.arena);
    bool ok =
        pager_open_issues(crawler, &pager, "per_page=30", error) &&
        (str_equal(home, repository_path(crawler, &pager.arena)) ||
         FAIL(error, ERROR_UNAVAILABLE, "it has just been renamed; the next pass follows it"));
    add_witnesses(witnesses, pager.items, false);
    if (!witnesses->count)
        add_witnesses(witnesses, pager.items, true);
    pager_free(&pager);
    return ok;
}

const Driver github_driver = {
    .protocol = &github_protocol,
    .first_sweeps = 1,
    .gap_text =
        "GitHub caps the paging of this repository's issues, and gives no cursor to pass it",
    .min_rest_ms = MS_PER_DAY,
    .max_rest_ms = 365 * MS_PER_DAY,
    .max_refreshes = 2,
    .memory_size = sizeof(RepositoryMemory),
    .free_memory = free_memory,
    .prepare = prepare,
    .poll = poll_lists,
    .wants_sweep = wants_sweep,
    .sweep = issues_sweep,
    .fetch_ahead = comments_fetch_ahead,
    .download = issue_download,
    .list_witnesses = list_witnesses,
    .probe = issue_probe,
};

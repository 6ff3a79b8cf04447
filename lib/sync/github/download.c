/* An issue is put together from what the lists have brought, and only what is missing is asked for.
 * In a first crawl that is mostly nothing. */
#include "sync/github/download.h"

#include "sync/github/fixes.h"
#include "sync/github/issue_json.h"
#include "thread/derived/thread.h"

#define MAX_ISSUE_BYTES (128 * MIB) /* GitHub allows 2,500 comments */
#define MAX_TIMELINE_PAGES 5

/* A timeline costs a request for one issue, so a first crawl reads few. Those that it passes over
 * come first in the refresh. */
#define FREE_TIMELINES 20
#define DOWNLOADS_PER_TIMELINE 10

static Str issue_path(const Crawler *crawler, Arena *arena, int64_t number, const char *tail)
{
    return arena_printf(arena, "%s/issues/%jd%s", repository_path(crawler, arena).ptr,
                        (intmax_t)number, tail);
}

/* GitHub answers 301 for an issue that was transferred to another repository. */
static Reply get_issue(Crawler *crawler, int64_t number, Error *error)
{
    Arena arena = {0};
    Request request = {issue_path(crawler, &arena, number, "").ptr, EXPECT_OBJECT,
                       .move_rule = MOVE_IS_THE_ANSWER};
    Reply reply = client_get(crawler->client, &request, error);
    arena_free(&arena);
    if (reply.kind != REPLY_OK || json_int_at(reply.json, "number") == number)
        return reply;
    json_decref(reply.json);
    error_set(error, ERROR_FAILED, "asked for issue %jd, GitHub gives another", (intmax_t)number);
    return (Reply){REPLY_GARBLED};
}

ReplyKind issue_probe(Crawler *crawler, int64_t number, Error *error)
{
    Reply reply = get_issue(crawler, number, error);
    json_decref(reply.json);
    return reply.kind;
}

static DownloadResult result_of(ReplyKind kind, int status)
{
    if (kind == REPLY_OK)
        return DOWNLOAD_DONE;
    if (kind == REPLY_MISSING || (kind == REPLY_ELSEWHERE && status == 301))
        return DOWNLOAD_REFUSED;
    return kind == REPLY_HALTED ? DOWNLOAD_HALTED : DOWNLOAD_FAILED;
}

/* Adds to `all` the items of one of an issue's own lists. */
static DownloadResult get_list(Crawler *crawler, int64_t number, const char *tail,
                               int64_t max_pages, json_t *all, Error *error)
{
    Pager pager = {.is_of_one_issue = true};
    pager.path = issue_path(crawler, &pager.arena, number, tail);
    ReplyKind kind = REPLY_OK;
    while (kind == REPLY_OK && pager.path.len && pager.count < max_pages) {
        kind = pager_next(crawler, &pager, error);
        json_array_extend(all, pager.items);
        if (pager.bytes > MAX_ISSUE_BYTES) {
            error_set(error, ERROR_FAILED, "the issue is larger than %zu MiB",
                      MAX_ISSUE_BYTES / MIB);
            kind = REPLY_FAILED;
        }
    }
    pager_free(&pager);
    return result_of(kind, pager.status);
}

static DownloadResult attach_comments(Crawler *crawler, json_t *issue, const TopicParts *parts,
                                      Error *error)
{
    int64_t count = json_int_at(issue, "comments");
    json_t *comments = allocated(json_array());
    json_object_set_new(issue, "comments", comments);
    if (count && count != (int64_t)parts->comment_count)
        return get_list(crawler, json_int_at(issue, "number"), "/comments?" PER_PAGE, INT64_MAX,
                        comments, error);
    for (int64_t i = 0; i < count; i++)
        json_array_append_new(comments, json_parse(parts->comments[i], error));
    return DOWNLOAD_DONE;
}

static DownloadResult assemble(Crawler *crawler, Arena *arena, FetchedTopic *fetched, Error *error)
{
    /* An issue that has left the list may be gone, whatever the list once said of it. */
    Arena scratch = {0};
    TopicParts parts = {0};
    if (fetched->queued.is_listed &&
        !parts_load(crawler->crawl, &scratch, fetched->queued.id, &parts, error))
        return DOWNLOAD_HALTED;
    Reply issue = {REPLY_OK, .json = parts.issue.len ? json_parse(parts.issue, error) : NULL};
    if (!issue.json)
        issue = get_issue(crawler, fetched->queued.id, error);
    DownloadResult result = result_of(issue.kind, issue.status);
    if (result == DOWNLOAD_DONE)
        result = attach_comments(crawler, issue.json, &parts, error);
    if (result == DOWNLOAD_DONE &&
        !issue_from_json(arena, issue.json, crawler->config->address.url, &fetched->topic, error))
        result = error->code == ERROR_NOT_FOUND ? DOWNLOAD_UNWANTED : DOWNLOAD_FAILED;
    json_decref(issue.json);
    arena_free(&scratch);
    return result;
}

/* Could the timeline turn an unresolved error into a fixed one? Not if a visitor closed it. */
static bool needs_timeline(const Crawler *crawler, const Topic *topic)
{
    const Post *report = &topic->posts[0];
    if (topic->issue.change_url.len || (report->role == AUTHOR_VISITOR && report->author.len &&
                                        str_equal(topic->issue.closed_by, report->author)))
        return false;
    Arena arena = {0};
    const Thread *thread = thread_derive(&arena, crawler->config->address, topic);
    bool is_needed =
        thread->kind != kind_find(S("none")) && thread->resolution == RESOLUTION_UNRESOLVED;
    arena_free(&arena);
    return is_needed;
}

/* An issue is worth having without its timeline, so only a halt is a failure. */
static bool consult_timeline(Crawler *crawler, Arena *arena, FetchedTopic *fetched, Error *error)
{
    RepositoryMemory *memory = repository_of(crawler);
    Topic *topic = &fetched->topic;
    bool is_affordable =
        fetched->queued.priority == PRIORITY_CHANGED ||
        (fetched->queued.priority == PRIORITY_REFRESH && !crawler->options->refresh) ||
        memory->timelines < FREE_TIMELINES + memory->downloads / DOWNLOADS_PER_TIMELINE;
    json_t *events = allocated(json_array());
    DownloadResult result = DOWNLOAD_FAILED;
    if (is_affordable) {
        memory->timelines++;
        result =
            get_list(crawler, topic->id, "/timeline?" PER_PAGE, MAX_TIMELINE_PAGES, events, error);
    }
    if (result == DOWNLOAD_FAILED)
        fetched->refresh_at = instant_now() + crawler->driver->min_rest_ms;
    MergedFixes fixes = {0};
    fixes_of_timeline(arena, events, topic, &fixes);
    issue_choose_fix(&topic->issue, fixes.items, fixes.count);
    bool ok = result != DOWNLOAD_HALTED &&
              fixes_keep(crawler->crawl, fixes.items, fixes.count, false, error);
    vec_free(&fixes);
    json_decref(events);
    return ok;
}

DownloadResult issue_download(Crawler *crawler, Arena *arena, FetchedTopic *fetched, Error *error)
{
    Topic *topic = &fetched->topic;
    DownloadResult result = assemble(crawler, arena, fetched, error);
    repository_of(crawler)->downloads++;
    if (result != DOWNLOAD_DONE || !issue_may_be_fixed(&topic->issue))
        return result;
    const MergedFix *fixes = NULL;
    size_t count = 0;
    if (!fixes_load(crawler->crawl, arena, topic->id, &fixes, &count, error))
        return DOWNLOAD_HALTED;
    issue_choose_fix(&topic->issue, fixes, count);
    return !needs_timeline(crawler, topic) || consult_timeline(crawler, arena, fetched, error)
               ? DOWNLOAD_DONE
               : DOWNLOAD_HALTED;
}

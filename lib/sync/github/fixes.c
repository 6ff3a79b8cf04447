/* A change counts only if the issue closed when it was merged. So one after which the issue was
 * reopened does not, and nor does the "Fixes #123" that a template gives as an example. */
#include "sync/github/fixes.h"

#include "base/regex.h"
#include "sync/github/issue_json.h"
#include "thread/markup/block.h"

/* GitHub closes the issue within seconds. For another branch than the default, a person does. */
#define CLOSES_BEFORE_MERGE_MS (10 * MS_PER_MINUTE)
#define CLOSES_AFTER_MERGE_MS MS_PER_DAY
#define LINKED_CLOSE_MS (10 * MS_PER_SECOND) /* for one linked by hand, which has no keyword */
#define MAX_FIXES_OF_PULL 50
#define MAX_URL_BYTES 500

/* Some projects' bots push the commits themselves, close the pull request, and label it. */
static Instant merged_at(const json_t *pull)
{
    Instant merged = json_instant_at(json_object_get(pull, "pull_request"), "merged_at");
    size_t i = 0;
    const json_t *label = NULL;
    json_array_foreach(json_object_get(pull, "labels"), i, label)
        if (!merged && str_equal_nocase(json_str_at(label, "name"), S("merged")))
            merged = json_instant_at(pull, "closed_at");
    return merged;
}

static void add_fix(Arena *arena, MergedFixes *fixes, MergedFix fix)
{
    if (!fix.merged_at || !is_web_address(fix.url) || fix.url.len > MAX_URL_BYTES)
        return;
    fix.url = arena_str(arena, fix.url);
    fix.title = arena_str(arena, fix.title);
    vec_push(fixes, fix);
}

static MergedFix fix_by_pull(const json_t *pull, int64_t topic_id)
{
    return (MergedFix){topic_id, json_str_at(pull, "html_url"), json_str_at(pull, "title"),
                       merged_at(pull)};
}

/* `name` is OWNER/REPO. */
static bool is_named(Str repository, Str name)
{
    return repository.len > name.len && repository.ptr[repository.len - name.len - 1] == '/' &&
           str_equal_nocase(str_skip(repository, repository.len - name.len), name);
}

void fixes_of_pull(Arena *arena, const json_t *pull, Str repository, MergedFixes *fixes)
{
    /* GitHub's own keywords, before #1, OWNER/REPO#1 or the issue's URL. */
    STATIC_REGEX closing = {
        "(?i)\\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?|([\\w.-]+/[\\w.-]+)?#"
        "|https?://[\\w.:-]+/([\\w.-]+/[\\w.-]+)/issues/)([1-9]\\d{0,9})\\b"};
    bool is_at_home = str_equal_nocase(issue_repository(pull), repository);
    Str rest = merged_at(pull) ? json_str_at(pull, "body") : S("");
    Match match;
    for (int found = 0; found < MAX_FIXES_OF_PULL && regex_find(&closing, rest, &match); found++) {
        int64_t number = 0;
        if ((match.groups[1].len ? is_named(repository, match.groups[1]) : is_at_home) &&
            str_to_int(match.groups[2], &number))
            add_fix(arena, fixes, fix_by_pull(pull, number));
        rest = str_skip(rest, (size_t)(match.groups[0].ptr - rest.ptr) + match.groups[0].len);
    }
}

/* The event gives the API's address of the commit, which may be another repository's. */
static Str commit_page(Arena *arena, const json_t *event, Str repository)
{
    STATIC_REGEX hash = {"^[0-9a-f]{7,64}\\z"}, site = {"^(.+)/[^/]+/[^/]+\\z"},
                 api_url = {"/repos/([\\w.-]+/[\\w.-]+)/commits/"};
    Str id = json_str_at(event, "commit_id");
    Match name, home;
    if (!regex_find(&hash, id, NULL))
        return S("");
    if (regex_find(&api_url, json_str_at(event, "commit_url"), &name) &&
        regex_find(&site, repository, &home))
        repository = arena_printf(arena, STR_FMT "/" STR_FMT, STR_ARG(home.groups[1]),
                                  STR_ARG(name.groups[1]));
    return arena_printf(arena, STR_FMT "/commit/%s", STR_ARG(repository), id.ptr);
}

static void add_mention(Arena *arena, const json_t *pull, const Topic *topic, Str repository,
                        MergedFixes *fixes)
{
    MergedFixes named = {0};
    fixes_of_pull(arena, pull, repository, &named);
    bool is_fix = llabs(topic->issue.closed_at - merged_at(pull)) <= LINKED_CLOSE_MS;
    vec_each(fix, &named)
        is_fix |= fix->topic_id == topic->id;
    if (is_fix)
        add_fix(arena, fixes, fix_by_pull(pull, topic->id));
    vec_free(&named);
}

void fixes_of_timeline(Arena *arena, const json_t *events, const Topic *topic, MergedFixes *fixes)
{
    STATIC_REGEX issue_url = {"^(.+)/issues/\\d+/?\\z"};
    Match url;
    if (!regex_find(&issue_url, topic->url, &url))
        return;
    size_t i = 0;
    const json_t *event = NULL;
    json_array_foreach(events, i, event) {
        Str name = json_str_at(event, "event");
        const json_t *source = json_object_get(json_object_get(event, "source"), "issue");
        if (str_equal(name, S("closed")))
            add_fix(arena, fixes,
                    (MergedFix){topic->id, commit_page(arena, event, url.groups[1]), S(""),
                                json_instant_at(event, "created_at")});
        else if (str_equal(name, S("cross-referenced")) && is_pull_request(source))
            add_mention(arena, source, topic, url.groups[1], fixes);
    }
}

bool issue_may_be_fixed(const Issue *issue)
{
    return issue->state == ISSUE_CLOSED || issue->state == ISSUE_COMPLETED;
}

/* A pull request has a title, and tells a reader more than the commit that it became. */
static bool is_better(const MergedFix *fix, const MergedFix *best)
{
    if (!best || !fix->title.len == !best->title.len)
        return !best || fix->merged_at > best->merged_at;
    return fix->title.len > 0;
}

void issue_choose_fix(Issue *issue, const MergedFix *fixes, size_t count)
{
    const MergedFix *best = NULL;
    for (size_t i = 0; i < count; i++) {
        int64_t delay = issue->closed_at - fixes[i].merged_at;
        if (delay >= -CLOSES_BEFORE_MERGE_MS && delay <= CLOSES_AFTER_MERGE_MS &&
            is_better(&fixes[i], best))
            best = &fixes[i];
    }
    if (best && issue_may_be_fixed(issue)) {
        issue->change_url = best->url;
        issue->change_title = best->title;
    }
}

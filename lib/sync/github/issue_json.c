/* Reads issues. gh gives GraphQL's names, such as `author` and `createdAt`, where the REST API has
 * `user` and `created_at`; each field is looked for under both. */
#include "sync/github/issue_json.h"

#include "base/regex.h"
#include "sync/github/fixes.h"
#include "thread/markup/block.h"

#include <inttypes.h>

/* NULL if neither is there, or is null. */
static const json_t *either(const json_t *object, const char *rest_name, const char *gh_name)
{
    const json_t *value = json_given_at(object, rest_name);
    return value ? value : json_given_at(object, gh_name);
}

/* The REST API's `url` leads to the API, and gh's to the page. */
static Str page_url(const json_t *json)
{
    STATIC_REGEX api_url = {"/repos/[^/]+/[^/]+/issues/"};
    Str url = json_str(either(json, "html_url", "url"));
    return is_web_address(url) && !regex_find(&api_url, url, NULL) ? url : S("");
}

bool is_issue_json(const json_t *json)
{
    return json_object_get(json, "number") && !json_object_get(json, "post_stream");
}

bool is_pull_request(const json_t *json)
{
    STATIC_REGEX pull_url = {"/pull/\\d+\\z"};
    return either(json, "pull_request", "headRefName") ||
           regex_find(&pull_url, page_url(json), NULL);
}

Str issue_repository(const json_t *json)
{
    STATIC_REGEX issue_url = {"^(.+)/(?:issues|pull)/\\d+/?\\z"};
    Match match;
    return regex_find(&issue_url, page_url(json), &match) ? match.groups[1] : S("");
}

IssueState issue_state(const json_t *json)
{
    Str state = json_str_at(json, "state");
    Str reason = json_str(either(json, "state_reason", "stateReason"));
    bool is_closed =
        state.len ? str_equal_nocase(state, S("closed")) : json_true_at(json, "closed");
    if (!is_closed)
        return ISSUE_OPEN;
    if (str_equal_nocase(reason, S("completed")))
        return ISSUE_COMPLETED;
    if (str_equal_nocase(reason, S("not_planned")))
        return ISSUE_NOT_PLANNED;
    return str_equal_nocase(reason, S("duplicate")) ? ISSUE_DUPLICATE : ISSUE_CLOSED;
}

bool comment_is_hidden(const json_t *json)
{
    const json_t *mark = either(json, "minimized", "isMinimized");
    return mark && !json_is_false(mark);
}

/* Every deleted account is "ghost", so that name tells nothing of who spoke. */
static Str login_of(Arena *arena, const json_t *user)
{
    Str login = json_is_object(user) ? json_str_at(user, "login") : json_str(user);
    return arena_str(arena, str_equal(login, S("ghost")) ? S("") : login);
}

static AuthorRole role_of(const json_t *json, const json_t *user)
{
    STATIC_REGEX maintainer = {"(?i)^(?:owner|member|collaborator)\\z"};
    Str association = json_str(either(json, "author_association", "authorAssociation"));
    if (str_equal(json_str_at(user, "type"), S("Bot")) || json_true_at(user, "is_bot"))
        return AUTHOR_BOT;
    if (regex_find(&maintainer, association, NULL))
        return AUTHOR_MAINTAINER;
    if (str_equal_nocase(association, S("contributor")))
        return AUTHOR_CONTRIBUTOR;
    return association.len ? AUTHOR_VISITOR : AUTHOR_UNKNOWN;
}

static void add_count(int32_t *total, int64_t count)
{
    *total += (int32_t)MIN(MAX(count, 0), INT32_MAX - *total);
}

static void read_reactions(const json_t *json, Post *post)
{
    static const struct {
        const char *rest_name, *gh_name;
        bool is_liking;
    } kinds[] = {
        {"+1", "THUMBS_UP", true},  {"heart", "HEART", true},     {"hooray", "HOORAY", true},
        {"rocket", "ROCKET", true}, {"-1", "THUMBS_DOWN", false}, {"confused", "CONFUSED", false},
    };
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        int32_t *total = kinds[k].is_liking ? &post->likes : &post->dislikes;
        add_count(total, json_int_at(json_object_get(json, "reactions"), kinds[k].rest_name));
        size_t i = 0;
        const json_t *group = NULL;
        json_array_foreach(json_object_get(json, "reactionGroups"), i, group)
            if (str_equal(json_str_at(group, "content"), str_from(kinds[k].gh_name)))
                add_count(total, json_int_at(json_object_get(group, "users"), "totalCount"));
    }
}

static bool read_post(Arena *arena, const json_t *json, int32_t number, Post *post, Error *error)
{
    const json_t *user = either(json, "user", "author"), *body = json_given_at(json, "body");
    if (!json_is_object(json))
        return FAIL(error, ERROR_INVALID, "not an object");
    if (body && !json_is_string(body))
        return FAIL(error, ERROR_INVALID, "\"body\" must be a string, or null");
    *post = (Post){
        .number = number,
        .created_at = json_instant(either(json, "created_at", "createdAt")),
        .author = login_of(arena, user),
        .raw = arena_str(arena, json_str(body)),
        .url = arena_str(arena, page_url(json)),
        .role = role_of(json, user),
    };
    read_reactions(json, post);
    return true;
}

/* gh gives a comment's number only within its link. */
static void identify_comment(Arena *arena, const json_t *issue, const json_t *json, Str issue_url,
                             Post *post)
{
    STATIC_REGEX anchor = {"#issuecomment-(\\d{1,18})\\z"};
    Match match;
    post->id = MAX(json_int_at(json, "id"), 0);
    if (!post->id && regex_find(&anchor, post->url, &match) &&
        !str_to_int(match.groups[1], &post->id))
        post->id = 0;
    if (!post->url.len)
        post->url = post->id
                        ? arena_printf(arena, "%s#issuecomment-%" PRId64, issue_url.ptr, post->id)
                        : issue_url;
    int64_t pinned_id = json_int_at(json_object_get(issue, "pinned_comment"), "id");
    post->is_pinned =
        json_is_object(json_object_get(json, "pin")) || (post->id && post->id == pinned_id);
}

static bool read_posts(Arena *arena, const json_t *json, Topic *topic, Error *error)
{
    const json_t *comments = json_given_at(json, "comments"), *comment = NULL;
    if (comments && !json_is_array(comments) &&
        (!json_is_integer(comments) || json_integer_value(comments)))
        return FAIL(error, ERROR_INVALID,
                    "\"comments\" must be the list of its comments, and not their number");
    Post *posts = ARENA_NEW(arena, Post, 1 + json_array_size(comments));
    if (!read_post(arena, json, 1, &posts[0], error))
        return false;
    posts[0].url = topic->url;
    size_t i = 0, count = 1;
    json_array_foreach(comments, i, comment) {
        if (comment_is_hidden(comment))
            continue;
        if (!read_post(arena, comment, (int32_t)i + 2, &posts[count], error)) {
            error_add_context(error, "comments[%zu]", i);
            return false;
        }
        identify_comment(arena, json, comment, topic->url, &posts[count++]);
    }
    topic->posts = posts;
    topic->post_count = count;
    return true;
}

/* From our own export, from gh, or from the events that somebody has attached. */
static void read_closing(Arena *arena, const json_t *json, Topic *topic)
{
    Issue *issue = &topic->issue;
    issue->closed_at = json_instant(either(json, "closed_at", "closedAt"));
    issue->closed_by = login_of(arena, json_object_get(json, "closed_by"));
    const json_t *change = json_object_get(json, "closing_change");
    if (!change && issue_may_be_fixed(issue))
        change = json_array_get(json_object_get(json, "closedByPullRequestsReferences"), 0);
    if (page_url(change).len) {
        issue->change_url = arena_str(arena, page_url(change));
        issue->change_title = arena_str(arena, json_str_at(change, "title"));
        return;
    }
    MergedFixes fixes = {0};
    fixes_of_timeline(arena, either(json, "timeline", "events"), topic, &fixes);
    issue_choose_fix(issue, fixes.items, fixes.count);
    vec_free(&fixes);
}

static bool read_issue(Arena *arena, const json_t *json, Str repository, Topic *topic, Error *error)
{
    if (is_pull_request(json))
        return FAIL(error, ERROR_NOT_FOUND, "it is a pull request");
    if (!json_is_string(json_object_get(json, "title")))
        return FAIL(error, ERROR_INVALID, "\"title\" must be a string");
    topic->title = arena_str(arena, json_str_at(json, "title"));
    topic->url = page_url(json).len ? arena_str(arena, page_url(json))
                                    : arena_printf(arena, STR_FMT "/issues/%" PRId64,
                                                   STR_ARG(repository), topic->id);
    if (!read_posts(arena, json, topic, error))
        return false;
    topic->created_at = topic->posts[0].created_at;
    topic_read_tags(arena, json_object_get(json, "labels"), topic);
    topic->issue.state = issue_state(json);
    if (topic->issue.state != ISSUE_OPEN)
        read_closing(arena, json, topic);
    return true;
}

bool issue_from_json(Arena *arena, const json_t *json, Str repository, Topic *topic, Error *error)
{
    *topic = (Topic){.id = json_int_at(json, "number")};
    if (topic->id <= 0)
        return FAIL(error, ERROR_INVALID, "an issue's \"number\" must be a positive integer");
    if (read_issue(arena, json, repository, topic, error))
        return true;
    error_add_context(error, "issue %" PRId64, topic->id);
    return false;
}

static json_t *pared(const json_t *json)
{
    static const char *const fields[] = {
        "id",           "number",    "title",    "html_url", "created_at", "state",
        "state_reason", "closed_at", "comments", "body",     "reactions",  "author_association",
    };
    if (comment_is_hidden(json))
        return json_pack("{s{}}", "minimized");
    json_t *copy = allocated(json_object()), *labels = allocated(json_array());
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_object_set(copy, fields[i], json_object_get(json, fields[i]));
    static const char *const people[] = {"user", "closed_by"};
    for (size_t i = 0; i < COUNT_OF(people); i++) {
        const json_t *user = json_object_get(json, people[i]);
        json_object_set_new(copy, people[i],
                            json_pack("{sO* sO*}", "login", json_object_get(user, "login"), "type",
                                      json_object_get(user, "type")));
    }
    size_t i = 0;
    json_t *label = NULL;
    json_array_foreach(json_object_get(json, "labels"), i, label)
        json_array_append(labels, json_is_object(label) ? json_object_get(label, "name") : label);
    json_object_set_new(copy, "labels", labels);
    if (json_is_object(json_object_get(json, "pin")))
        json_object_set_new(copy, "pin", json_object());
    return copy;
}

Str issue_json_pared(Arena *arena, const json_t *json)
{
    Buf text = {0};
    json_write_line(&text, pared(json));
    return buf_finish(&text, arena);
}

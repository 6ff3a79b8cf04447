#include "ingest/record.h"

#include "base/utf8.h"
#include "sync/discourse/topic_json.h"
#include "sync/github/issue_export.h"
#include "sync/github/issue_json.h"

#define MAX_QUOTED_BYTES 40

static Str bad_date_of(const json_t *object)
{
    static const char *const keys[] = {"created_at", "createdAt", "closed_at", "closedAt"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Str text = json_str_at(object, keys[i]);
        Instant when;
        if (text.len && !instant_parse_loosely(text, &when))
            return text;
    }
    return S("");
}

static Str first_bad_date(const json_t *json, const json_t *posts)
{
    Str date = bad_date_of(json);
    for (size_t i = 0; !date.len && i < json_array_size(posts); i++)
        date = bad_date_of(json_array_get(posts, i));
    return utf8_truncate(date, MAX_QUOTED_BYTES);
}

static bool read_issue(Arena *arena, const json_t *json, Str fallback_url, ImportedRecord *record,
                       Error *error)
{
    Str repository = issue_repository(json).len ? issue_repository(json) : fallback_url;
    if (!issue_from_json(arena, json, repository, &record->topic, error))
        return false;
    return source_address_from_repository(arena, repository, S(""), &record->home, error) ||
           FAIL(error, ERROR_INVALID,
                "issue %jd does not name its repository; keep its \"html_url\" or gh's \"url\", or "
                "give --source https://github.com/OWNER/REPO",
                (intmax_t)record->topic.id);
}

bool record_from_json(Arena *arena, const json_t *json, Str fallback_url, ImportedRecord *record,
                      Error *error)
{
    bool is_issue = is_issue_json(json);
    const json_t *posts = is_issue ? json_object_get(json, "comments")
                                   : json_object_get(json_object_get(json, "post_stream"), "posts");
    *record = (ImportedRecord){.bad_date = arena_str(arena, first_bad_date(json, posts))};
    return is_issue ? read_issue(arena, json, fallback_url, record, error)
                    : topic_from_json(arena, json, &record->topic, error);
}

json_t *record_to_json(const Topic *topic)
{
    return topic_is_issue(topic) ? issue_to_json(topic) : topic_to_json(topic);
}

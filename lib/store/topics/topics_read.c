
#include "store/topics/topics_read.h"
#include "store/db/pool.h"

#define WALK_PAGE_TOPICS 200

/* One row for each post. The ids stand twice so that the planner looks up both sides by key. */
static const char topics_sql[] =
    "SELECT t.id, t.digest, t.category_id, t.views, t.created_at, t.title, t.slug, t.url,"
    "  t.tags::text, t.issue_state, t.closed_at, t.closed_by, t.change_url, t.change_title,"
    "  p.number, p.id, p.reply_to, p.likes, p.is_accepted, p.created_at, p.author,"
    "  p.cooked, p.raw, p.url, p.author_role, p.dislikes, p.is_pinned"
    " FROM topics t LEFT JOIN posts p"
    "  ON p.topic_id = t.id AND p.source_id = $1 AND p.topic_id = ANY($2::bigint[])"
    " WHERE t.source_id = $1 AND t.id = ANY($2::bigint[]) ORDER BY t.id, p.number";

/* clang-format off */
enum {
    TOPIC_ID, TOPIC_DIGEST, TOPIC_CATEGORY, TOPIC_VIEWS, TOPIC_CREATED, TOPIC_TITLE, TOPIC_SLUG,
    TOPIC_URL, TOPIC_TAGS, TOPIC_STATE, TOPIC_CLOSED, TOPIC_CLOSED_BY, TOPIC_CHANGE_URL,
    TOPIC_CHANGE_TITLE,
    POST_NUMBER, POST_ID, POST_REPLY_TO, POST_LIKES, POST_ACCEPTED, POST_CREATED, POST_AUTHOR,
    POST_COOKED, POST_RAW, POST_URL, POST_ROLE, POST_DISLIKES, POST_PINNED,
};
/* clang-format on */

static const Str *tags_from_json(Arena *arena, Str text, size_t *count)
{
    json_t *list = json_parse(text, &(Error){0});
    *count = json_array_size(list);
    Str *tags = ARENA_NEW(arena, Str, *count);
    for (size_t i = 0; i < *count; i++)
        tags[i] = arena_str(arena, json_str(json_array_get(list, i)));
    json_decref(list);
    return tags;
}

static Topic topic_at(Arena *arena, const DbRows *row)
{
    Topic topic = {
        .id = db_int_at(row, TOPIC_ID),
        .category_id = db_int_at(row, TOPIC_CATEGORY),
        .views = db_int_at(row, TOPIC_VIEWS),
        .created_at = db_instant_at(row, TOPIC_CREATED),
        .title = arena_str(arena, db_text_at(row, TOPIC_TITLE)),
        .slug = arena_str(arena, db_text_at(row, TOPIC_SLUG)),
        .url = arena_str(arena, db_text_at(row, TOPIC_URL)),
        .issue.state = (IssueState)db_int_at(row, TOPIC_STATE),
        .issue.closed_at = db_instant_at(row, TOPIC_CLOSED),
        .issue.closed_by = arena_str(arena, db_text_at(row, TOPIC_CLOSED_BY)),
        .issue.change_url = arena_str(arena, db_text_at(row, TOPIC_CHANGE_URL)),
        .issue.change_title = arena_str(arena, db_text_at(row, TOPIC_CHANGE_TITLE)),
    };
    topic.tags = tags_from_json(arena, db_text_at(row, TOPIC_TAGS), &topic.tag_count);
    return topic;
}

static Post post_at(Arena *arena, const DbRows *row)
{
    return (Post){
        .id = db_int_at(row, POST_ID),
        .number = (int32_t)db_int_at(row, POST_NUMBER),
        .reply_to = (int32_t)db_int_at(row, POST_REPLY_TO),
        .likes = (int32_t)db_int_at(row, POST_LIKES),
        .is_accepted = db_bool_at(row, POST_ACCEPTED),
        .created_at = db_instant_at(row, POST_CREATED),
        .author = arena_str(arena, db_text_at(row, POST_AUTHOR)),
        .cooked = arena_str(arena, db_text_at(row, POST_COOKED)),
        .raw = arena_str(arena, db_text_at(row, POST_RAW)),
        .url = arena_str(arena, db_text_at(row, POST_URL)),
        .role = (AuthorRole)db_int_at(row, POST_ROLE),
        .dislikes = (int32_t)db_int_at(row, POST_DISLIKES),
        .is_pinned = db_bool_at(row, POST_PINNED),
    };
}

bool topics_read(Db *db, Arena *arena, const Source *source, const DbArray *ids,
                 StoredTopics *topics, Error *error)
{
    DbRows rows;
    if (!db_query(db, SQL(topics_sql, db_int(source->id), db_array(ids)), &rows, error))
        return false;
    StoredTopic *found = ARENA_NEW(arena, StoredTopic, ids->count), *last = NULL;
    Post *next_post = ARENA_NEW(arena, Post, rows.count);
    size_t count = 0;
    while (db_next(&rows)) {
        if (!last || last->topic.id != db_int_at(&rows, TOPIC_ID)) {
            last = &found[count++];
            *last = (StoredTopic){topic_at(arena, &rows), (uint64_t)db_int_at(&rows, TOPIC_DIGEST)};
            last->topic.posts = next_post;
        }
        if (!db_is_null_at(&rows, POST_NUMBER)) {
            *next_post++ = post_at(arena, &rows);
            last->topic.post_count++;
        }
    }
    *topics = (StoredTopics){found, count};
    return true;
}

bool topics_read_selected(Db *db, Arena *arena, const Source *source, const Sql *sql,
                          StoredTopics *topics, Error *error)
{
    DbRows rows;
    DbArray ids = {0};
    if (!db_query(db, sql, &rows, error))
        return false;
    while (db_next(&rows))
        db_array_add(&ids, db_int(db_int_at(&rows, 0)));
    *topics = (StoredTopics){0};
    bool ok = !ids.count || topics_read(db, arena, source, &ids, topics, error);
    db_arrays_free(&ids, 1);
    return ok;
}

bool topic_load(Store *store, Arena *arena, Str source_name, int64_t id, Topic *topic, Error *error)
{
    Source source;
    StoredTopics found;
    DbArray ids = db_array_of_ints(&id, 1);
    Db *db = db_borrow(store, error);
    bool ok = db && source_read(db, arena, source_name, &source, error) &&
              topics_read(db, arena, &source, &ids, &found, error);
    db_release(db);
    db_arrays_free(&ids, 1);
    if (!ok)
        return false;
    if (!found.count)
        return FAIL(error, ERROR_NOT_FOUND, "%s has no topic %lld", source.address.name.ptr,
                    (long long)id);
    *topic = found.items[0].topic;
    return true;
}

typedef struct {
    const Source *source;
    TopicFn *visit;
    void *context;
} TopicScan;

static bool walk_pages(Db *db, void *context, Error *error)
{
    const TopicScan *walk = context;
    int64_t last_id = INT64_MIN;
    bool ok = true;
    db_be_patient(db);
    for (StoredTopics page = {.count = 1}; ok && page.count;) {
        Arena arena = {0};
        ok = topics_read_selected(
            db, &arena, walk->source,
            SQL("SELECT id FROM topics WHERE source_id = $1 AND id > $2 ORDER BY id LIMIT $3",
                db_int(walk->source->id), db_int(last_id), db_int(WALK_PAGE_TOPICS)),
            &page, error);
        for (size_t i = 0; ok && i < page.count; i++) {
            ok = walk->visit(walk->context, &page.items[i].topic, error);
            last_id = page.items[i].topic.id;
        }
        arena_free(&arena);
    }
    return ok;
}

bool topics_each(Store *store, const Source *source, TopicFn *visit, void *context, Error *error)
{
    Db *db = db_borrow(store, error);
    bool ok = db && db_read_snapshot(db, walk_pages, &(TopicScan){source, visit, context}, error);
    db_release(db);
    return ok;
}

#include "store/topics/topics_write.h"

#include "base/map.h"
#include "store/topics/changes.h"
#include "store/topics/duplicates.h"
#include "store/topics/topic_rows.h"
#include "store/topics/topics_read.h"
#include "thread/derived/encoding.h"

#include <endian.h>

static uint64_t hash_fields(uint64_t hash, const int64_t *numbers, size_t number_count,
                            const Str *texts, size_t text_count)
{
    for (size_t i = 0; i < number_count; i++) {
        uint64_t bytes = htole64((uint64_t)numbers[i]);
        hash = hash_str((Str){(const char *)&bytes, sizeof bytes}, hash);
    }
    for (size_t i = 0; i < text_count; i++)
        hash = hash_str(texts[i], hash);
    return hash;
}

static uint64_t hash_post(uint64_t hash, const Post *post)
{
    const int64_t numbers[] = {post->id,    post->number,      post->reply_to,
                               post->likes, post->is_accepted, post->created_at};
    const Str texts[] = {post->author, post->cooked, post->raw, post->url};
    return hash_fields(hash, numbers, COUNT_OF(numbers), texts, COUNT_OF(texts));
}

static uint64_t hash_issue(uint64_t hash, const Topic *topic)
{
    const Issue *issue = &topic->issue;
    const int64_t numbers[] = {issue->state, issue->closed_at};
    const Str texts[] = {issue->closed_by, issue->change_url, issue->change_title};
    hash = hash_fields(hash, numbers, COUNT_OF(numbers), texts, COUNT_OF(texts));
    for (const Post *post = topic->posts; post < topic->posts + topic->post_count; post++) {
        const int64_t marks[] = {post->role, post->dislikes, post->is_pinned};
        hash = hash_fields(hash, marks, COUNT_OF(marks), NULL, 0);
    }
    return hash;
}

/* Stored: a forum's topic must keep the digest that earlier releases gave it. */
static uint64_t digest_of(const Topic *topic)
{
    const int64_t numbers[] = {topic->id, topic->category_id, topic->views, topic->created_at};
    const Str texts[] = {topic->title, topic->slug, topic->url};
    uint64_t hash = hash_fields(0, numbers, COUNT_OF(numbers), texts, COUNT_OF(texts));
    hash = hash_fields(hash, NULL, 0, topic->tags, topic->tag_count);
    for (size_t i = 0; i < topic->post_count; i++)
        hash = hash_post(hash, &topic->posts[i]);
    return topic_is_issue(topic) ? hash_issue(hash, topic) : hash;
}

PreparedTopic topic_with_thread(Arena *arena, const Topic *topic, const Thread *thread)
{
    Buf encoded = {0};
    thread_encode(&encoded, thread);
    return (PreparedTopic){topic, digest_of(topic), buf_finish(&encoded, arena),
                           thread->resolution != RESOLUTION_UNRESOLVED, thread->duplicate_of};
}

PreparedTopic topic_prepare(Arena *arena, SourceAddress address, const Topic *topic)
{
    Arena scratch = {0};
    PreparedTopic prepared =
        topic_with_thread(arena, topic, thread_derive(&scratch, address, topic));
    arena_free(&scratch);
    return prepared;
}

static bool lock_source(Db *db, const Source *source, Error *error)
{
    DbRows rows;
    return changes_lock(db, error) &&
           db_query(db, SQL("SELECT FROM sources WHERE id = $1", db_int(source->id)), &rows,
                    error) &&
           (rows.count || FAIL(error, ERROR_NOT_FOUND, "the source %s has been removed",
                               source->address.name.ptr));
}

/* Copies to `fresh` the last of the topics with each id, unless it is stored just so already. */
static bool pick_fresh(Db *db, const Source *source, const PreparedTopic *topics, size_t count,
                       const DbArray *ids, PreparedTopic *fresh, WriteCounts *counts, Error *error)
{
    DbRows rows;
    if (!db_query(db,
                  SQL("SELECT id, digest FROM topics WHERE id = ANY($2) AND source_id = $1",
                      db_int(source->id), db_array(ids)),
                  &rows, error))
        return false;
    Map last_place = {0}, stored_row = {0};
    for (size_t i = 0; i < count; i++)
        map_put(&last_place, (uint64_t)topics[i].topic->id, (uint32_t)i);
    while (db_next(&rows))
        map_put(&stored_row, (uint64_t)db_int_at(&rows, 0), (uint32_t)rows.at);

    for (size_t i = 0; i < count; i++) {
        uint64_t id = (uint64_t)topics[i].topic->id;
        bool is_stored = map_get(&stored_row, id) != MAP_ABSENT;
        rows.at = (int)map_get(&stored_row, id);
        if (map_get(&last_place, id) != i ||
            (is_stored && (uint64_t)db_int_at(&rows, 1) == topics[i].digest)) {
            counts->unchanged++;
            continue;
        }
        *fresh++ = topics[i];
        ++*(is_stored ? &counts->changed : &counts->added);
    }
    map_free(&last_place);
    map_free(&stored_row);
    return true;
}

/* Stores the topics again as they now stand; one that has no post left is withdrawn. */
static bool rewrite(Db *db, Arena *arena, const Source *source, StoredTopics topics, Error *error)
{
    for (size_t i = 0; i < topics.count; i++) {
        const Topic *topic = &topics.items[i].topic;
        uint64_t withdrawn;
        if (!topic->post_count) {
            if (!topics_withdraw(db, source, &topic->id, 1, &withdrawn, error))
                return false;
            continue;
        }
        PreparedTopic prepared = topic_prepare(arena, source->address, topic);
        if (!topic_rows_replace(db, source, &prepared, 1, error))
            return false;
    }
    return true;
}

/* A post's home is the last topic that it was seen in. */
static const char evict_sql[] =
    "DELETE FROM posts p USING ("
    "  SELECT DISTINCT ON (id) id, topic_id"
    "  FROM unnest($2::bigint[], $3::bigint[]) WITH ORDINALITY AS seen (id, topic_id, place)"
    "  ORDER BY id, place DESC) home"
    " WHERE p.id = ANY($2::bigint[]) AND p.id = home.id AND p.source_id = $1"
    "  AND p.topic_id <> home.topic_id"
    "  AND (SELECT is_crawled FROM topics WHERE id = p.topic_id AND source_id = $1)"
    " RETURNING p.topic_id";

static bool evict_moved_posts(Db *db, Arena *arena, const Source *source,
                              const PreparedTopic *topics, size_t count, Error *error)
{
    DbArray seen[2] = {0}; /* posts, and their topics */
    for (size_t i = 0; i < count; i++) {
        const Topic *topic = topics[i].topic;
        for (size_t k = 0; k < topic->post_count; k++)
            if (topic->posts[k].id) {
                db_array_add(&seen[0], db_int(topic->posts[k].id));
                db_array_add(&seen[1], db_int(topic->id));
            }
    }
    const Sql *evict = SQL(evict_sql, db_int(source->id), db_array(&seen[0]), db_array(&seen[1]));
    StoredTopics left;
    bool ok = topics_read_selected(db, arena, source, evict, &left, error) &&
              rewrite(db, arena, source, left, error);
    db_arrays_free(seen, COUNT_OF(seen));
    return ok;
}

static bool mark_crawled(Db *db, const Source *source, const DbArray *ids, Error *error)
{
    return db_run(db,
                  SQL("UPDATE topics SET is_crawled = true"
                      " WHERE id = ANY($2) AND source_id = $1 AND NOT is_crawled",
                      db_int(source->id), db_array(ids)),
                  error);
}

bool topics_write(Db *db, const Source *source, BroughtBy by, const PreparedTopic *topics,
                  size_t count, WriteCounts *counts, Error *error)
{
    *counts = (WriteCounts){0};
    if (!count)
        return true;
    Arena arena = {0};
    DbArray ids = {0};
    for (size_t i = 0; i < count; i++)
        db_array_add(&ids, db_int(topics[i].topic->id));
    PreparedTopic *fresh = ARENA_NEW(&arena, PreparedTopic, count);
    bool ok = lock_source(db, source, error) &&
              pick_fresh(db, source, topics, count, &ids, fresh, counts, error) &&
              topic_rows_replace(db, source, fresh, counts->added + counts->changed, error);
    if (ok && by == BROUGHT_BY_CRAWL)
        ok = mark_crawled(db, source, &ids, error) &&
             evict_moved_posts(db, &arena, source, fresh, counts->added + counts->changed, error);
    db_arrays_free(&ids, 1);
    arena_free(&arena);
    return ok;
}

bool topics_withdraw(Db *db, const Source *source, const int64_t *ids, size_t count,
                     uint64_t *withdrawn, Error *error)
{
    *withdrawn = 0;
    if (!count)
        return true;
    DbArray listed = db_array_of_ints(ids, count);
    bool ok = changes_lock(db, error) &&
              db_run(db,
                     SQL("DELETE FROM topics WHERE id = ANY($2) AND source_id = $1 AND is_crawled",
                         db_int(source->id), db_array(&listed)),
                     error);
    if (ok && (*withdrawn = (uint64_t)db_affected(db)))
        ok = changes_append(db, source->id, &listed, error) &&
             duplicates_update(db, source, &listed, error);
    db_arrays_free(&listed, 1);
    return ok;
}

#include "store/topics/topic_rows.h"

#include "store/db/table.h"
#include "store/topics/changes.h"
#include "store/topics/duplicates.h"

static void write_tags(Buf *out, const Topic *topic)
{
    json_t *list = json_array();
    for (size_t i = 0; i < topic->tag_count; i++)
        json_array_append_new(list, json_text(topic->tags[i]));
    buf_cut(out, 0);
    json_write(out, list);
    json_decref(list);
}

static bool put_topics(Db *db, const Source *source, const PreparedTopic *topics, size_t count,
                       Error *error)
{
    DbTable table = {0};
    Buf tags = {0};
    for (size_t i = 0; i < count; i++) {
        const Topic *topic = topics[i].topic;
        write_tags(&tags, topic);
        DB_TABLE_ADD(&table, db_int(topic->id), db_int((int64_t)topics[i].digest),
                     db_int(topic->category_id), db_int(topic->views),
                     db_instant(topic->created_at), db_text(topic->title), db_text(topic->slug),
                     db_text(topic->url), db_text(buf_str(&tags)), db_int(topic->issue.state),
                     db_instant(topic->issue.closed_at), db_text(topic->issue.closed_by),
                     db_text(topic->issue.change_url), db_text(topic->issue.change_title));
    }
    buf_free(&tags);
    return db_table_flush(
        db, &table,
        SQL("INSERT INTO topics (source_id, is_crawled, id, digest, category_id, views, created_at,"
            "  title, slug, url, tags, issue_state, closed_at, closed_by, change_url, change_title)"
            " SELECT $1, false, * FROM unnest($2, $3, $4, $5, $6, $7, $8, $9, $10::jsonb[],"
            "  $11, $12, $13, $14, $15)"
            " ON CONFLICT (id, source_id) DO UPDATE SET digest = excluded.digest,"
            "  category_id = excluded.category_id, views = excluded.views,"
            "  created_at = excluded.created_at, title = excluded.title, slug = excluded.slug,"
            "  url = excluded.url, tags = excluded.tags, issue_state = excluded.issue_state,"
            "  closed_at = excluded.closed_at, closed_by = excluded.closed_by,"
            "  change_url = excluded.change_url, change_title = excluded.change_title",
            db_int(source->id)),
        error);
}

static bool put_posts(Db *db, const Source *source, const PreparedTopic *topics, size_t count,
                      Error *error)
{
    DbTable table = {0};
    for (size_t i = 0; i < count; i++) {
        const Topic *topic = topics[i].topic;
        for (size_t k = 0; k < topic->post_count; k++) {
            const Post *post = &topic->posts[k];
            DB_TABLE_ADD(&table, db_int(topic->id), db_int(post->number), db_int(post->id),
                         db_int(post->reply_to), db_int(post->likes), db_bool(post->is_accepted),
                         db_instant(post->created_at), db_text(post->author), db_text(post->cooked),
                         db_text(post->raw), db_text(post->url), db_int(post->role),
                         db_int(post->dislikes), db_bool(post->is_pinned));
        }
    }
    return db_table_flush(
        db, &table,
        SQL("INSERT INTO posts (source_id, topic_id, number, id, reply_to, likes, is_accepted,"
            "  created_at, author, cooked, raw, url, author_role, dislikes, is_pinned)"
            " SELECT $1, * FROM unnest($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13,"
            "  $14, $15)",
            db_int(source->id)),
        error);
}

bool topic_rows_put_threads(Db *db, const Source *source, const PreparedTopic *topics, size_t count,
                            Error *error)
{
    DbTable table = {0};
    for (size_t i = 0; i < count; i++)
        DB_TABLE_ADD(&table, db_int(topics[i].topic->id), db_int((int64_t)topics[i].digest),
                     db_int(ANALYSER_VERSION), db_bool(topics[i].is_resolved),
                     db_bytes(topics[i].thread), db_int(topics[i].duplicate_of));
    return db_table_flush(
        db, &table,
        SQL("INSERT INTO threads (source_id, topic_id, analyser_version, is_resolved, encoded,"
            "  duplicate_of)"
            " SELECT $1, id, version, is_resolved, encoded, nullif(original, 0)"
            " FROM unnest($2, $3, $4, $5, $6, $7)"
            "  AS new (id, digest, version, is_resolved, encoded, original)"
            " WHERE digest = (SELECT digest FROM topics WHERE id = new.id AND source_id = $1)"
            " ON CONFLICT (topic_id, source_id, analyser_version)"
            " DO UPDATE SET is_resolved = excluded.is_resolved, encoded = excluded.encoded,"
            "  duplicate_of = excluded.duplicate_of",
            db_int(source->id)),
        error);
}

bool topic_rows_replace(Db *db, const Source *source, const PreparedTopic *topics, size_t count,
                        Error *error)
{
    if (!count)
        return true;
    DbArray ids = {0};
    for (size_t i = 0; i < count; i++)
        db_array_add(&ids, db_int(topics[i].topic->id));
    bool ok =
        db_run(db,
               SQL("WITH gone AS (DELETE FROM posts WHERE topic_id = ANY($2) AND source_id = $1)"
                   " DELETE FROM threads WHERE topic_id = ANY($2) AND source_id = $1",
                   db_int(source->id), db_array(&ids)),
               error) &&
        put_topics(db, source, topics, count, error) &&
        put_posts(db, source, topics, count, error) &&
        topic_rows_put_threads(db, source, topics, count, error) &&
        changes_append(db, source->id, &ids, error) && duplicates_update(db, source, &ids, error);
    db_arrays_free(&ids, 1);
    return ok;
}

/* The statements on crawl_parts and crawl_fixes. In each, $1 is the source. */
#include "store/crawl/parts.h"

#include "store/crawl/queue.h"
#include "store/crawl/session.h"
#include "store/db/table.h"

bool parts_keep(Crawl *crawl, const TopicPart *parts, size_t count, Error *error)
{
    DbTable table = {0};
    for (const TopicPart *part = parts; part < parts + count; part++)
        DB_TABLE_ADD(&table, db_int(part->topic_id), db_int(part->id), db_int(part->comment_count),
                     db_text(part->json));
    return db_table_flush(
        crawl->db, &table,
        SQL("INSERT INTO crawl_parts (source_id, topic_id, id, comment_count, json)"
            " SELECT DISTINCT ON (topic, id) $1, *"
            " FROM unnest($2, $3, $4, $5) AS part (topic, id, comment_count, json)"
            " WHERE (SELECT priority IS NOT NULL FROM crawl_topics"
            "        WHERE topic_id = topic AND source_id = $1)"
            " ON CONFLICT (topic_id, source_id, id)"
            " DO UPDATE SET comment_count = excluded.comment_count, json = excluded.json",
            db_int(crawl->source.id)),
        error);
}

bool parts_load(Crawl *crawl, Arena *arena, int64_t topic_id, TopicParts *parts, Error *error)
{
    DbRows rows;
    if (!db_query(crawl->db,
                  SQL("SELECT id, json FROM crawl_parts"
                      " WHERE source_id = $1 AND topic_id = $2 ORDER BY id",
                      db_int(crawl->source.id), db_int(topic_id)),
                  &rows, error))
        return false;
    Str *comments = ARENA_NEW(arena, Str, rows.count);
    *parts = (TopicParts){.comments = comments};
    while (db_next(&rows)) {
        Str *place = db_int_at(&rows, 0) ? &comments[parts->comment_count++] : &parts->issue;
        *place = arena_str(arena, db_text_at(&rows, 1));
    }
    return true;
}

bool parts_count_commented(Crawl *crawl, int64_t *count, Error *error)
{
    DbRows row;
    if (!db_query_row(crawl->db,
                      SQL("SELECT count(*) FROM crawl_parts"
                          " WHERE source_id = $1 AND comment_count > 0",
                          db_int(crawl->source.id)),
                      &row, error))
        return false;
    *count = db_int_at(&row, 0);
    return true;
}

bool queue_changed_posts(Crawl *crawl, const ListedPost *posts, size_t count, Error *error)
{
    DbTable table = {0};
    for (const ListedPost *post = posts; post < posts + count; post++)
        DB_TABLE_ADD(&table, db_int(post->topic_id), db_int(post->id), db_bool(post->is_hidden),
                     db_text(post->raw));
    return db_table_flush(
        crawl->db, &table,
        SQL("UPDATE crawl_topics SET priority = least(priority, $2)"
            " WHERE source_id = $1 AND refresh_at IS NOT NULL AND topic_id = ANY(ARRAY("
            "  SELECT topic FROM unnest($3, $4, $5, $6) AS listed (topic, post, is_hidden, text)"
            "  WHERE CASE WHEN NOT is_hidden THEN text END IS DISTINCT FROM"
            "   (SELECT raw FROM posts WHERE topic_id = topic AND source_id = $1 AND id = post"
            "    LIMIT 1)))",
            db_int(crawl->source.id), db_int(PRIORITY_CHANGED)),
        error);
}

bool fixes_keep(Crawl *crawl, const MergedFix *fixes, size_t count, bool queues, Error *error)
{
    DbTable table = {0};
    for (const MergedFix *fix = fixes; fix < fixes + count; fix++)
        DB_TABLE_ADD(&table, db_int(fix->topic_id), db_text(fix->url), db_text(fix->title),
                     db_instant(fix->merged_at));
    return db_table_flush(
        crawl->db, &table,
        SQL("WITH added AS ("
            "  INSERT INTO crawl_fixes (source_id, topic_id, url, title, merged_at)"
            "  SELECT $1, * FROM unnest($4, $5, $6, $7) ON CONFLICT DO NOTHING RETURNING topic_id)"
            " UPDATE crawl_topics SET priority = least(priority, $3)"
            " WHERE $2 AND source_id = $1 AND refresh_at IS NOT NULL"
            "  AND topic_id = ANY(ARRAY(SELECT topic_id FROM added))",
            db_int(crawl->source.id), db_bool(queues), db_int(PRIORITY_CHANGED)),
        error);
}

bool fixes_load(Crawl *crawl, Arena *arena, int64_t topic_id, const MergedFix **fixes,
                size_t *count, Error *error)
{
    DbRows rows;
    if (!db_query(crawl->db,
                  SQL("SELECT url, title, merged_at FROM crawl_fixes"
                      " WHERE source_id = $1 AND topic_id = $2 ORDER BY url",
                      db_int(crawl->source.id), db_int(topic_id)),
                  &rows, error))
        return false;
    MergedFix *next = ARENA_NEW(arena, MergedFix, rows.count);
    *fixes = next;
    *count = rows.count;
    while (db_next(&rows))
        *next++ = (MergedFix){topic_id, arena_str(arena, db_text_at(&rows, 0)),
                              arena_str(arena, db_text_at(&rows, 1)), db_instant_at(&rows, 2)};
    return true;
}

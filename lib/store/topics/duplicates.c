#include "store/topics/duplicates.h"

#include "store/topics/changes.h"
#include "store/topics/topic_rows.h"
#include "store/topics/topics_read.h"

#define MAX_HOPS 4 /* from a duplicate to a duplicate, which may also go in a circle */

static const char affected_sql[] =
    "WITH RECURSIVE affected (id) AS ("
    "  SELECT topic_id FROM threads WHERE source_id = $1 AND analyser_version = $2"
    "   AND duplicate_of IS NOT NULL"
    "   AND (topic_id = ANY($3::bigint[]) OR duplicate_of = ANY($3::bigint[]))"
    "  UNION SELECT topic_id FROM threads JOIN affected ON duplicate_of = id"
    "   WHERE source_id = $1 AND analyser_version = $2)"
    " SELECT id FROM affected";

/* Takes the answer from the far end of the chain, or from as near to it as there is one. Each link
 * is derived afresh, since its stored thread may hold an answer that is itself inherited. */
static bool inherit(Db *db, Arena *arena, const Source *source, Thread *thread, Error *error)
{
    int64_t next = thread->duplicate_of;
    for (int hop = 0; hop < MAX_HOPS && next && next != thread->id; hop++) {
        StoredTopics found;
        if (!topics_read_selected(db, arena, source, SQL("SELECT $1", db_int(next)), &found, error))
            return false;
        if (!found.count)
            break;
        const Thread *original = thread_derive(arena, source->address, &found.items[0].topic);
        if (original->resolution != RESOLUTION_UNRESOLVED) {
            thread->resolution = original->resolution;
            thread->answer = original->answer;
            thread->answered_in = original->id;
        }
        next = original->duplicate_of;
    }
    return true;
}

static bool update(Db *db, const Source *source, const StoredTopic *stored, Error *error)
{
    Arena arena = {0};
    Thread thread = *thread_derive(&arena, source->address, &stored->topic);
    bool ok = inherit(db, &arena, source, &thread, error);
    PreparedTopic prepared = topic_with_thread(&arena, &stored->topic, &thread);
    prepared.digest = stored->digest;
    ok = ok && topic_rows_put_threads(db, source, &prepared, 1, error);
    arena_free(&arena);
    return ok;
}

bool duplicates_update(Db *db, const Source *source, const DbArray *ids, Error *error)
{
    if (source->address.type != SOURCE_GITHUB)
        return true;
    Arena arena = {0};
    DbArray updated = {0};
    StoredTopics affected = {0};
    bool ok = topics_read_selected(
        db, &arena, source,
        SQL(affected_sql, db_int(source->id), db_int(ANALYSER_VERSION), db_array(ids)), &affected,
        error);
    for (size_t i = 0; ok && i < affected.count; i++) {
        ok = update(db, source, &affected.items[i], error);
        db_array_add(&updated, db_int(affected.items[i].topic.id));
    }
    ok = ok && (!updated.count || changes_append(db, source->id, &updated, error));
    db_arrays_free(&updated, 1);
    arena_free(&arena);
    return ok;
}

#include "store/notes/notes.h"

#include "notes/stored_cause.h"

#define COLUMNS "id, title, text, url, action, cause::text, phrase, kind, created_at, updated_at"
#define NO_SUCH_NOTE "There is no such note. Use the `id` of one that /notes lists."

static Note note_at(Arena *arena, const DbRows *row)
{
    Note note = {.id = arena_str(arena, db_text_at(row, 0)),
                 .title = arena_str(arena, db_text_at(row, 1)),
                 .text = arena_str(arena, db_text_at(row, 2)),
                 .url = arena_str(arena, db_text_at(row, 3)),
                 .phrase = arena_str(arena, db_text_at(row, 6)),
                 .kind = arena_str(arena, db_text_at(row, 7)),
                 .created_at = db_instant_at(row, 8),
                 .updated_at = db_instant_at(row, 9)};
    note.has_action = action_find(db_text_at(row, 4), &note.action);
    note.cause = db_is_null_at(row, 5) ? NULL : stored_cause_parse(arena, db_text_at(row, 5));
    return note;
}

static bool read_notes(Store *store, Arena *arena, const Sql *sql, NoteList *list, Error *error)
{
    DbRows rows;
    Db *db = db_borrow(store, error);
    bool ok = db && db_query(db, sql, &rows, error);
    if (ok) {
        Note *notes = ARENA_NEW(arena, Note, rows.count);
        for (Note *note = notes; db_next(&rows); note++)
            *note = note_at(arena, &rows);
        *list = (NoteList){notes, rows.count};
    }
    db_release(db);
    return ok;
}

bool note_load(Store *store, Arena *arena, Str id, Note *note, Error *error)
{
    NoteList list = {0};
    if (is_note_id(id) &&
        !read_notes(store, arena, SQL("SELECT " COLUMNS " FROM notes WHERE id = $1", db_text(id)),
                    &list, error))
        return false;
    if (!list.count)
        return FAIL(error, ERROR_NOT_FOUND, NO_SUCH_NOTE);
    *note = list.items[0];
    return true;
}

bool notes_list(Store *store, Arena *arena, const Note *after, size_t limit, NoteList *list,
                Error *error)
{
    Note last = after ? *after : (Note){0};
    return read_notes(store, arena,
                      SQL("SELECT " COLUMNS " FROM notes"
                          " WHERE $1 IS NULL OR (created_at, id) < ($1, $2)"
                          " ORDER BY created_at DESC, id DESC LIMIT $3",
                          db_instant(last.created_at), db_text(last.id), db_int((int64_t)limit)),
                      list, error);
}

NoteSet *notes_load(Store *store, Error *error)
{
    Arena arena = {0};
    NoteList list;
    return notes_list(store, &arena, NULL, MAX_NOTES, &list, error)
               ? note_set_new(&arena, list.items, list.count)
               : NULL;
}

bool notes_revision(Store *store, int64_t *revision, Error *error)
{
    DbRows row;
    Db *db = db_borrow(store, error);
    /* The key comes last in a restore: naming it fails for as long as notes may be missing. */
    bool ok =
        db && db_query_row(db, SQL("SELECT token, 'notes_pkey'::regclass FROM notes_revision"),
                           &row, error);
    *revision = ok ? db_int_at(&row, 0) : 0;
    db_release(db);
    return ok;
}

/* Its lock also makes writers take turns, which keeps the ceiling exact. */
static bool begin_revision(Db *db, Error *error)
{
    return db_run(db, SQL("UPDATE notes_revision SET token = 1 + random() * 2 ^ 62"), error);
}

static bool write_note(Db *db, NoteWrite how, const Note *note, Error *error)
{
    static const char insert_sql[] =
        "INSERT INTO notes AS old"
        " VALUES ($1, $2, $3, $4, $5, $6::jsonb, $7, $8, coalesce($10, $9), coalesce($11, $9))"
        " ON CONFLICT (id) DO UPDATE SET (title, text, url, action, cause, phrase, kind, "
        "updated_at)"
        "  = ($2, $3, $4, $5, $6::jsonb, $7, $8, $9)"
        " WHERE (old.title, old.text, old.url, old.action, old.cause, old.phrase, old.kind)"
        "  IS DISTINCT FROM ($2, $3, $4, $5, $6::jsonb, $7, $8)";
    static const char update_sql[] =
        "UPDATE notes SET (title, text, url, action, cause, phrase, kind, updated_at)"
        "  = ($2, $3, $4, $5, $6::jsonb, $7, $8, $9) WHERE id = $1";
    Buf cause = {0};
    if (note->cause)
        json_write_line(&cause, stored_cause_to_json(note->cause));
    bool ok =
        db_run(db,
               SQL(how == NOTE_REPLACE ? update_sql : insert_sql, db_text(note->id),
                   db_text(note->title), db_text(note->text), db_text_or_null(note->url),
                   db_text_or_null(str_from(note->has_action ? action_name(note->action) : NULL)),
                   db_text_or_null(buf_str(&cause)), db_text_or_null(note->phrase),
                   db_text_or_null(note->kind), db_instant(instant_now()),
                   db_instant(note->created_at), db_instant(note->updated_at)),
               error);
    buf_free(&cause);
    return ok &&
           (how != NOTE_REPLACE || db_affected(db) || FAIL(error, ERROR_NOT_FOUND, NO_SUCH_NOTE));
}

typedef struct {
    NoteWrite how;
    NoteList notes;
    size_t changed;
} NotesWrite;

static bool write_notes(Db *db, void *context, Error *error)
{
    NotesWrite *write = context;
    write->changed = 0;
    if (!begin_revision(db, error))
        return false;
    for (size_t i = 0; i < write->notes.count; i++) {
        if (!write_note(db, write->how, &write->notes.items[i], error))
            return false;
        write->changed += (size_t)db_affected(db);
    }
    DbRows row;
    return db_query_row(db, SQL("SELECT count(*) FROM notes"), &row, error) &&
           (db_int_at(&row, 0) <= MAX_NOTES ||
            FAIL(error, ERROR_INVALID, "There can be at most %d notes. Delete some first.",
                 MAX_NOTES));
}

bool notes_write(Store *store, NoteWrite how, const Note *notes, size_t count, size_t *changed,
                 Error *error)
{
    NotesWrite write = {how, {notes, count}};
    bool ok = store_transact(store, write_notes, &write, error);
    *changed = write.changed;
    return ok;
}

static bool delete_note(Db *db, void *context, Error *error)
{
    const Str *id = context;
    return begin_revision(db, error) &&
           db_run(db, SQL("DELETE FROM notes WHERE id = $1", db_text(*id)), error) &&
           (db_affected(db) || FAIL(error, ERROR_NOT_FOUND, NO_SUCH_NOTE));
}

bool note_delete(Store *store, Str id, Error *error)
{
    return is_note_id(id) ? store_transact(store, delete_note, &id, error)
                          : FAIL(error, ERROR_NOT_FOUND, NO_SUCH_NOTE);
}

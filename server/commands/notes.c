/* precedent notes export|import: JSON Lines, so that a team's notes can live in git. */
#include "store/notes/notes.h"
#include "base/map.h"
#include "handlers/result.h"
#include "ingest/topic_stream.h"
#include "server/command.h"
#include "server/input.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

/* The oldest first, so that a new note is a new last line. */
static bool export_notes(Run *run)
{
    NoteList list;
    if (!notes_list(run->store, &run->arena, NULL, MAX_NOTES, &list, &run->error))
        return false;
    Buf out = {0};
    for (size_t i = list.count; i--;)
        json_write_line(&out, note_to_json(&list.items[i]));
    return print(buf_finish(&out, &run->arena), &run->error);
}

typedef struct {
    Arena *arena;
    Input input;
    VEC(Note) notes;
    Map ids;
    size_t rejected;
} NoteImport;

/* For a note that was written without one. It stays the same when the text or the action changes.
 */
static Str derived_id(Arena *arena, const Note *note)
{
    uint64_t hash = hash_str(note->kind, hash_str(note->phrase, hash_str(note->title, 0)));
    hash = note->cause ? hash_pair(hash, note->cause->fingerprint) : hash;
    return arena_str(arena, str_from(hash_text(hash).text));
}

static bool read_id(NoteImport *import, const json_t *json, Note *note, Error *error)
{
    const json_t *id = json_given_at(json, "id");
    note->id = id ? arena_str(import->arena, json_str(id)) : derived_id(import->arena, note);
    if (!is_note_id(note->id))
        return FAIL(error, ERROR_INVALID, "`id` must be text of up to 64 letters, digits and _-");
    if (map_get(&import->ids, hash_str(note->id, 0)) != MAP_ABSENT)
        return FAIL(error, ERROR_INVALID,
                    "an earlier note has this `id` or, with none, this title and match");
    map_put(&import->ids, hash_str(note->id, 0), true);
    return true;
}

static bool read_note(NoteImport *import, const TopicRecord *record, Error *error)
{
    if (record->problem)
        return FAIL(error, ERROR_INVALID, "%s", record->problem);
    json_t *json = json_parse(record->json, error);
    Note note = {.created_at = json_instant_at(json, "created_at"),
                 .updated_at = json_instant_at(json, "updated_at")};
    bool is_read = json && note_from_json(import->arena, json, NULL, &note, error) &&
                   read_id(import, json, &note, error);
    if (is_read)
        vec_push(&import->notes, note);
    json_decref(json);
    return is_read;
}

static bool take_record(void *context, const TopicRecord *record, Error *error)
{
    NoteImport *import = context;
    if (!read_note(import, record, error)) {
        say("precedent: %s: line %" PRIu64 ": %s", import->input.name, record->line,
            error->message);
        import->rejected++;
    }
    return import->notes.count <= MAX_NOTES ||
           FAIL(error, ERROR_INVALID, "there can be at most %d notes", MAX_NOTES);
}

static bool read_file(NoteImport *import, const char *path, Error *error)
{
    if (!input_open(path, &import->input, error))
        return false;
    TopicStream *stream = topic_stream_new(take_record, import);
    char piece[64 * KIB];
    bool ok = true;
    for (ssize_t size; ok && (size = read(import->input.fd, piece, sizeof piece));)
        ok = size < 0 ? FAIL(error, ERROR_FAILED, "%s", strerror(errno))
                      : topic_stream_feed(stream, (Str){piece, (size_t)size}, error);
    ok = ok && topic_stream_finish(stream, error);
    if (!ok)
        error_add_context(error, "%s", import->input.name);
    topic_stream_free(stream);
    input_close(import->input);
    return ok;
}

static bool import_notes(Run *run, const char *path)
{
    NoteImport import = {&run->arena};
    size_t changed = 0;
    bool ok = read_file(&import, path, &run->error) && run_open_store(run) &&
              notes_write(run->store, NOTE_PUT, import.notes.items, import.notes.count, &changed,
                          &run->error);
    if (ok)
        say("%zu notes added or changed, %zu unchanged", changed, import.notes.count - changed);
    vec_free(&import.notes);
    map_free(&import.ids);
    return ok && (!import.rejected ||
                  FAIL(&run->error, ERROR_INVALID, "%zu could not be read", import.rejected));
}

ExitStatus command_notes(Run *run)
{
    Strings words = run->settings.operands;
    if (words.count == 1 && strcmp(words.items[0], "export") == 0)
        return run_open_store(run) && export_notes(run) ? STATUS_DONE : STATUS_FAILED;
    if (words.count == 2 && strcmp(words.items[0], "import") == 0)
        return import_notes(run, words.items[1]) ? STATUS_DONE : STATUS_FAILED;
    return WRONG_USAGE(run, "notes takes `export`, or `import FILE`");
}

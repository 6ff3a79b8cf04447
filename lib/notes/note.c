#include "notes/note.h"

#include "notes/stored_cause.h"
#include "thread/markup/block.h"
#include "trace/analyser.h"

#define MAX_ID_BYTES 64
#define MAX_TITLE_BYTES 200
#define MAX_TEXT_BYTES (16 * KIB)
#define MAX_URL_BYTES 2000
#define MAX_NAME_BYTES 64

bool is_note_id(Str id)
{
    for (size_t i = 0; i < id.len; i++)
        if (!is_alnum(id.ptr[i]) && id.ptr[i] != '_' && id.ptr[i] != '-')
            return false;
    return id.len && id.len <= MAX_ID_BYTES;
}

/* A form's empty field is not set. */
static bool is_set(const json_t *json, const char *name)
{
    const json_t *value = json_given_at(json, name);
    return value && !(json_is_string(value) && !json_string_length(value));
}

static bool read_text(Arena *arena, const json_t *json, const char *name, size_t max_bytes,
                      Str *text, Error *error)
{
    *text = arena_str(arena, json_str_at(json, name));
    return !is_set(json, name) || (text->len && text->len <= max_bytes) ||
           FAIL(error, ERROR_INVALID, "`%s` must be text of at most %zu bytes", name, max_bytes);
}

static bool is_one_line(Str text)
{
    return str_find_char(text, '\n') == STR_NOT_FOUND && str_find_char(text, '\r') == STR_NOT_FOUND;
}

static bool read_action(Arena *arena, const json_t *json, Note *note, Error *error)
{
    Str name;
    if (!read_text(arena, json, "action", MAX_NAME_BYTES, &name, error))
        return false;
    note->has_action = action_find(name, &note->action);
    return note->has_action || !name.len ||
           FAIL(error, ERROR_INVALID,
                "`action` must be one of fix_code, fix_environment, check_node, retry, unknown");
}

static bool read_content(Arena *arena, const json_t *json, Note *note, Error *error)
{
    if (!read_text(arena, json, "title", MAX_TITLE_BYTES, &note->title, error) ||
        !read_text(arena, json, "text", MAX_TEXT_BYTES, &note->text, error) ||
        !read_text(arena, json, "url", MAX_URL_BYTES, &note->url, error))
        return false;
    if (!str_trim(note->title).len)
        return FAIL(error, ERROR_INVALID, "`title` is needed");
    if (!str_trim(note->text).len)
        return FAIL(error, ERROR_INVALID, "`text` is needed: say what to do about the error");
    if (note->url.len && (!is_web_address(note->url) || !is_one_line(note->url)))
        return FAIL(error, ERROR_INVALID, "`url` must be an http or https address");
    return read_action(arena, json, note, error);
}

static const LoggedError *as_stored(Arena *arena, const LoggedError *error)
{
    json_t *json = error ? stored_cause_to_json(error) : NULL;
    const LoggedError *stored = stored_cause_from_json(arena, json);
    json_decref(json);
    return stored;
}

/* Not every cause survives being printed and diagnosed again, so its parts travel beside its text.
 * If the two differ, somebody has edited the text. */
static bool read_traceback(Arena *arena, const json_t *json, Note *note, Error *error)
{
    Str text = json_str_at(json, "traceback");
    const LoggedError *cause = stored_cause_from_json(arena, json_object_get(json, "cause"));
    if (!text.len)
        return FAIL(error, ERROR_INVALID, "`traceback` must be text");
    if (!cause || !str_equal(text, stored_cause_text(arena, cause)))
        cause = diagnose(arena, text)->cause;
    note->cause = as_stored(arena, cause);
    return note->cause ||
           FAIL(error, ERROR_INVALID,
                "`traceback` shows no error; to make a line of it one, give a `phrase` instead");
}

static bool read_phrase(Arena *arena, const json_t *json, Note *note, Error *error)
{
    return read_text(arena, json, "phrase", PHRASE_MAX_BYTES, &note->phrase, error) &&
           ((phrase_characters(note->phrase) >= PHRASE_MIN_CHARACTERS &&
             is_one_line(note->phrase)) ||
            FAIL(error, ERROR_INVALID,
                 "`phrase` must be one line, with %d characters or more besides any *",
                 PHRASE_MIN_CHARACTERS));
}

static bool read_kind(Arena *arena, const json_t *json, Note *note, Error *error)
{
    return read_text(arena, json, "kind", MAX_NAME_BYTES, &note->kind, error) &&
           (kind_find(note->kind) ||
            FAIL(error, ERROR_INVALID, "`kind` must be one of the kinds that /kinds lists"));
}

bool note_from_json(Arena *arena, const json_t *json, const LoggedError *job_cause, Note *note,
                    Error *error)
{
    if (!read_content(arena, json, note, error))
        return false;
    bool has_traceback = is_set(json, "traceback"), has_phrase = is_set(json, "phrase"),
         has_kind = is_set(json, "kind");
    if (has_traceback + has_phrase + has_kind + is_set(json, "job") != 1)
        return FAIL(error, ERROR_INVALID,
                    "exactly one of `traceback`, `job`, `phrase` and `kind` is needed");
    if (has_traceback)
        return read_traceback(arena, json, note, error);
    if (has_phrase)
        return read_phrase(arena, json, note, error);
    if (has_kind)
        return read_kind(arena, json, note, error);
    note->cause = as_stored(arena, job_cause);
    return note->cause ||
           FAIL(error, ERROR_INVALID, "`job` must be the id of a kept job that has an error");
}

static void put_text(json_t *object, const char *key, Str text)
{
    json_object_set_new(object, key, json_text_or_null(text));
}

json_t *note_to_json(const Note *note)
{
    Arena arena = {0};
    json_t *json = json_object();
    put_text(json, "id", note->id);
    put_text(json, "title", note->title);
    put_text(json, "text", note->text);
    put_text(json, "action", str_from(note->has_action ? action_name(note->action) : NULL));
    put_text(json, "url", note->url);
    put_text(json, "phrase", note->phrase);
    put_text(json, "kind", note->kind);
    put_text(json, "traceback", note->cause ? stored_cause_text(&arena, note->cause) : S(""));
    json_object_set_new(json, "cause",
                        note->cause ? stored_cause_to_json(note->cause) : json_null());
    put_text(json, "created_at", str_from(instant_text_ms(note->created_at).text));
    put_text(json, "updated_at", str_from(instant_text_ms(note->updated_at).text));
    arena_free(&arena);
    return json;
}

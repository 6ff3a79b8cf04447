/* /notes and /notes/{id} */
#include "handlers/render/notes.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/body.h"
#include "http/problem.h"
#include "notes/stored_cause.h"
#include "store/jobs/jobs.h"

#define DEFAULT_PAGE 50
#define MAX_PAGE 200
#define MAX_CURSOR_BYTES 100

/* A cursor is the last note's time and id. NULL for the first page. */
static const Note *read_cursor(Params *params)
{
    Str cursor = param_text(params, "cursor", MAX_CURSOR_BYTES);
    Note *last = ARENA_NEW(params->arena, Note, 1);
    if (!cursor.len)
        return NULL;
    if (!instant_parse(str_cut(&cursor, '~'), &last->created_at) || !is_note_id(cursor))
        params_reject(params, "cursor", S("the `next` of an earlier page"));
    last->id = cursor;
    return last;
}

void handle_notes(Exchange *exchange)
{
    const Service *service = exchange->service;
    Arena *arena = &exchange->arena;
    size_t limit = (size_t)param_int(&exchange->params, "limit", 1, MAX_PAGE, DEFAULT_PAGE);
    const Note *after = read_cursor(&exchange->params);
    if (!options_are_valid(exchange))
        return;
    NoteList list;
    Error error;
    if (!notes_list(service->store, arena, after, limit + 1, &list, &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    Buf *out = reply_json_begin(exchange);
    emit_list(out, "notes");
    for (size_t i = 0; i < MIN(list.count, limit); i++) {
        emit_object(out, NULL);
        render_note(out, arena, &list.items[i]);
        emit_end_object(out);
    }
    emit_end_list(out);
    const Note *last = list.count > limit ? &list.items[limit - 1] : NULL;
    emit_text_or_null(
        out, "next",
        last ? arena_printf(arena, "%s~%s", instant_text_ms(last->created_at).text, last->id.ptr)
             : S(""));
    reply_json_end(exchange);
}

static void reply_with_note(Exchange *exchange, unsigned status, const Note *note)
{
    render_note(reply_json_begin(exchange), &exchange->arena, note);
    emit_end_document(&exchange->content);
    reply(exchange, status, "application/json");
}

static bool load_note(Exchange *exchange, Note *note)
{
    const Service *service = exchange->service;
    Error error;
    if (note_load(service->store, &exchange->arena, exchange->path_arguments[0], note, &error))
        return true;
    refuse_for_store(exchange, &error);
    return false;
}

void handle_note(Exchange *exchange)
{
    Note note;
    if (load_note(exchange, &note))
        reply_with_note(exchange, 200, &note);
}

/* Leaves `cause` NULL if there is no such job, or it has none. */
static bool load_cause_of_job(Exchange *exchange, Str id, const LoggedError **cause, Error *error)
{
    const Service *service = exchange->service;
    KeptJob job;
    if (!job_load(service->store, &exchange->arena, id, &job, error))
        return error->code == ERROR_NOT_FOUND;
    *cause = stored_cause_parse(&exchange->arena, job.cause);
    return true;
}

/* Takes the note's id and times as they are, and the rest from the body. */
static bool write_note(Exchange *exchange, NoteWrite how, Note *note, const LoggedError *old_cause)
{
    const Service *service = exchange->service;
    json_t *body = body_require_object(exchange);
    if (!body)
        return false;
    if (old_cause)
        json_object_set_new(body, "cause", stored_cause_to_json(old_cause));
    Str job = json_str_at(body, "job");
    const LoggedError *job_cause = NULL;
    size_t changed;
    Error error;
    bool is_written = (!job.len || load_cause_of_job(exchange, job, &job_cause, &error)) &&
                      note_from_json(&exchange->arena, body, job_cause, note, &error) &&
                      notes_write(service->store, how, note, 1, &changed, &error);
    json_decref(body);
    if (is_written)
        note_follower_catch_up(service->notes);
    else
        refuse_for_store(exchange, &error);
    return is_written;
}

void handle_note_creation(Exchange *exchange)
{
    uint64_t id;
    arc4random_buf(&id, sizeof id);
    Note note = {arena_str(&exchange->arena, str_from(hash_text(id).text))};
    note.created_at = note.updated_at = instant_now();
    if (!write_note(exchange, NOTE_PUT, &note, NULL))
        return;
    reply_header(exchange, "Location",
                 arena_printf(&exchange->arena, "/notes/%s", note.id.ptr).ptr);
    reply_with_note(exchange, 201, &note);
}

void handle_note_replacement(Exchange *exchange)
{
    Note old;
    if (!load_note(exchange, &old))
        return;
    Note note = {old.id, .created_at = old.created_at, .updated_at = instant_now()};
    if (write_note(exchange, NOTE_REPLACE, &note, old.cause))
        reply_with_note(exchange, 200, &note);
}

void handle_note_deletion(Exchange *exchange)
{
    const Service *service = exchange->service;
    Error error;
    if (!note_delete(service->store, exchange->path_arguments[0], &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    note_follower_catch_up(service->notes);
    reply(exchange, 204, NULL);
}

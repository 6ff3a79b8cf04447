#include "notes/stored_cause.h"

#include "base/secrets.h"
#include "base/utf8.h"
#include "trace/ceilings.h"
#include "trace/identity/error_key.h"
#include "trace/identity/fingerprint.h"
#include "trace/input/prefix.h"

json_t *stored_cause_to_json(const LoggedError *error)
{
    json_t *json = json_object();
    const Frame *frame = error->raised_at;
    json_set_unless_empty(json, "type", error->type);
    json_set_unless_empty(json, "message", error->message);
    if (frame) {
        json_set_unless_empty(json, "file", frame->file);
        json_object_set_new(json, "line", json_integer(frame->line));
        json_set_unless_empty(json, "function", frame->function);
        json_set_unless_empty(json, "statement", frame->statement);
    }
    mask_secrets_in_json(json);
    return json;
}

static Str text_at(Arena *arena, const json_t *json, const char *key, size_t max_bytes)
{
    return arena_str(arena, utf8_truncate(json_str_at(json, key), max_bytes));
}

LoggedError *stored_cause_from_json(Arena *arena, const json_t *json)
{
    LoggedError *error = ARENA_NEW(arena, LoggedError, 1);
    *error = (LoggedError){.type = text_at(arena, json, "type", NAME_BYTES),
                           .message = text_at(arena, json, "message", MESSAGE_BYTES),
                           .input_line = 1,
                           .count = 1,
                           .process = NO_PROCESS};
    if (!error->type.len && !error->message.len)
        return NULL;
    if (json_object_get(json, "line")) {
        Frame frame = {.file = text_at(arena, json, "file", PATH_BYTES),
                       .function = text_at(arena, json, "function", NAME_BYTES),
                       .statement = text_at(arena, json, "statement", STATEMENT_BYTES),
                       .line = (uint32_t)json_int_at(json, "line")};
        error->frames = error->raised_at = arena_copy(arena, &frame, sizeof frame);
        error->frame_count = 1;
    }
    Buf masked = {0};
    fingerprint_error(error, &masked);
    error->masked = buf_finish(&masked, arena);
    Classification classification = catalogue_classify(error);
    error->kind = classification.kind;
    error->confidence = classification.confidence;
    return error;
}

LoggedError *stored_cause_parse(Arena *arena, Str json)
{
    json_t *parsed = json_parse(json, &(Error){0});
    LoggedError *cause = stored_cause_from_json(arena, parsed);
    json_decref(parsed);
    return cause;
}

Str stored_cause_text(Arena *arena, const LoggedError *cause)
{
    Buf text = {0};
    const Frame *frame = cause->raised_at;
    if (frame)
        buf_printf(&text,
                   "Traceback (most recent call last):\n  File \"" STR_FMT "\", line %u%s" STR_FMT
                   "\n",
                   STR_ARG(frame->file), frame->line, frame->function.len ? ", in " : "",
                   STR_ARG(frame->function));
    if (frame && frame->statement.len)
        buf_printf(&text, "    " STR_FMT "\n", STR_ARG(frame->statement));
    buf_add(&text, cause->type);
    buf_add(&text, cause->type.len && cause->message.len ? S(": ") : S(""));
    buf_add(&text, cause->message);
    return buf_finish(&text, arena);
}

uint64_t stored_cause_key(const LoggedError *error)
{
    Arena arena = {0};
    json_t *json = stored_cause_to_json(error);
    const LoggedError *stored = stored_cause_from_json(&arena, json);
    uint64_t key = error_key(stored ? stored : error);
    json_decref(json);
    arena_free(&arena);
    return key;
}

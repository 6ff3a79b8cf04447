#include "handlers/request/paste.h"

#include "archive/content.h"
#include "base/utf8.h"
#include "handlers/request/form.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/body.h"
#include "http/limits.h"
#include "http/multipart.h"
#include "http/problem.h"

#define SNIFFED_BYTES (16 * KIB)

typedef enum {
    SENT_RAW,
    SENT_OBJECT,
    SENT_MAYBE_OBJECT, /* begins as one, under another type: it may be a logger's JSON */
    SENT_FORM,
    SENT_MULTIPART,
} Sent;

typedef struct {
    Paste paste;
    Sent sent;
    Str boundary;
    Unpacking files;
} Reader;

void paste_open(Paste *paste, NoteSet *notes)
{
    paste->analyser = analyser_new();
    paste->notes = notes;
    paste->lines.phrases = note_set_phrases(notes);
    analyser_set_hooks(paste->analyser, paste_lines_hooks(&paste->lines));
}

void paste_collect_excerpt(Paste *paste)
{
    if (!paste->lines.around_errors)
        paste->lines.around_errors = excerpter_new();
    analyser_set_hooks(paste->analyser, paste_lines_hooks(&paste->lines));
}

void paste_close(Paste *paste)
{
    queued_report_close(paste->queued);
    analyser_free(paste->analyser);
    paste_lines_free(&paste->lines);
    note_set_release(paste->notes);
}

static void feed_text(Paste *paste, Str bytes)
{
    double began_at = steady_seconds();
    paste->has_text = paste->has_text || !is_blank_paste(bytes);
    analyser_feed(paste->analyser, bytes);
    paste->seconds += steady_seconds() - began_at;
}

static void begin_file(void *paste, Str name)
{
    analyser_begin_file(((Paste *)paste)->analyser, name);
}

static void feed_file(void *paste, Str bytes)
{
    feed_text(paste, bytes);
}

static void skip_file(void *paste, Str name, Str reason)
{
    analyser_skip_file(((Paste *)paste)->analyser, name, reason);
}

FileSink paste_sink(Paste *paste)
{
    return (FileSink){paste, begin_file, feed_file, skip_file};
}

Paste *paste_of(Exchange *exchange)
{
    return &((Reader *)exchange->reader)->paste;
}

/* By the options that have come so far. In a multipart body, `keep` may still follow the files. */
static void collect_excerpt_if_needed(Exchange *exchange)
{
    const Service *service = exchange->service;
    Reader *reader = exchange->reader;
    KeepWish wish = read_keep_wish(&exchange->params);
    if (should_keep(service->keep_jobs,
                    wish == KEEP_UNSAID && reader->sent == SENT_MULTIPART ? KEEP_WANTED : wish) ||
        param_bool(&exchange->params, "excerpt", false))
        paste_collect_excerpt(&reader->paste);
}

static bool open_reader(Exchange *exchange)
{
    Reader *reader = exchange->reader = ARENA_NEW(&exchange->arena, Reader, 1);
    const Service *service = exchange->service;
    paste_open(&reader->paste, note_follower_acquire(service->notes));
    if (str_equal_nocase(request_media_type(exchange), S("application/json"))) {
        reader->sent = SENT_OBJECT;
    } else if (request_is_multipart(exchange)) {
        reader->sent = SENT_MULTIPART;
        reader->boundary = arena_str(&exchange->arena,
                                     multipart_boundary(request_header(exchange, "Content-Type")));
    }
    collect_excerpt_if_needed(exchange);
    return reader->sent != SENT_OBJECT;
}

static void close_reader(Exchange *exchange)
{
    paste_close(paste_of(exchange));
}

/* Every part's content follows an empty line. */
static bool may_grow(const Exchange *exchange, Str body)
{
    if (((const Reader *)exchange->reader)->sent != SENT_MULTIPART)
        return is_packed(body);
    for (size_t at; (at = str_find(body, S("\r\n\r\n"))) != STR_NOT_FOUND;) {
        if (is_packed(str_skip(body, at + strlen("\r\n\r\n"))))
            return true;
        body = str_skip(body, at + strlen("\r\n"));
    }
    return false;
}

static void read_option(Exchange *exchange, Str name, ByteStream *content)
{
    Str value = stream_peek(content, MAX_OPTION_BYTES + 1);
    if (value.len > MAX_OPTION_BYTES || json_object_size(exchange->params.values) > MAX_FORM_FIELDS)
        refuse(
            exchange, PROBLEM_INVALID_OPTION,
            "The form has too many options, or too long a one. Send the log as the field `file`.");
    else if (value.len)
        params_set(&exchange->params, name, value);
}

static bool read_part(void *context, const PartHeader *header, ByteStream *content)
{
    Exchange *exchange = context;
    Reader *reader = exchange->reader;
    if (!header->is_file && is_option_name(header->field))
        read_option(exchange, header->field, content);
    else
        unpack(&reader->files, header->file_name, content);
    return !reader->files.is_stopped && request_may_go_on(exchange);
}

static Sent sniff(Str start)
{
    start = utf8_skip_bom(start);
    if (looks_like_form(start))
        return SENT_FORM;
    bool is_json_lines = str_starts_with(start, S("{")) && str_contains(start, S("}\n{"));
    return str_starts_with(str_trim_start(start), S("{")) && !is_json_lines ? SENT_MAYBE_OBJECT
                                                                            : SENT_RAW;
}

/* False if it gave up, because what may be an object has grown too large for one. */
static bool hold(Exchange *exchange, ByteStream *body)
{
    const Reader *reader = exchange->reader;
    for (Str piece; !exchange->status && (piece = stream_peek(body, 1)).len;) {
        if (reader->sent == SENT_MAYBE_OBJECT && exchange->body.len + piece.len > MAX_WHOLE_BODY)
            return false;
        body_hold(exchange, stream_read(body));
    }
    return true;
}

static void feed_stream(Exchange *exchange, ByteStream *stream)
{
    Reader *reader = exchange->reader;
    for (Str piece; request_may_go_on(exchange) && (piece = stream_read(stream)).len;)
        feed_text(&reader->paste, piece);
}

static void take_held_as_raw(Exchange *exchange)
{
    ByteStream held = stream_of(buf_str(&exchange->body));
    feed_stream(exchange, &held);
    body_release(exchange);
    ((Reader *)exchange->reader)->sent = SENT_RAW;
}

static void read_raw(Exchange *exchange, ByteStream *body)
{
    Reader *reader = exchange->reader;
    Str start = str_take(stream_peek(body, SNIFFED_BYTES), STREAM_PIECE);
    reader->sent = is_packed(start) ? SENT_RAW : sniff(start);
    if (reader->sent == SENT_RAW) {
        unpack(&reader->files, (Str){0}, body);
    } else if (!hold(exchange, body)) {
        take_held_as_raw(exchange);
        feed_stream(exchange, body);
    }
}

static void check_files(Exchange *exchange, const Unpacking *files)
{
    Error why;
    switch (unpack_outcome(files, &why)) {
    case UNPACK_DONE:
        break;
    case UNPACK_NO_LOG:
        refuse(exchange, PROBLEM_NOT_A_LOG,
               "There is no log to read: %s. Send the job's output as text, by itself or in a zip "
               "or tar archive.",
               why.message);
        break;
    case UNPACK_DAMAGED:
        refuse(exchange, PROBLEM_INVALID_BODY,
               "There is no log that can be read whole: %s. Pack the logs again, without a "
               "password, or send them as they are (curl --data-binary, not -d).",
               why.message);
        break;
    case UNPACK_TOO_LARGE:
        refuse(exchange, PROBLEM_TOO_LARGE,
               "The job is too large: %s. Leave out what is no log, or send the end of each log. "
               "The operator sets the limit on bytes with --max-body.",
               why.message);
        break;
    }
}

static bool may_go_on(void *exchange)
{
    return request_may_go_on(exchange);
}

static void read_body(Exchange *exchange, ByteStream *body)
{
    Reader *reader = exchange->reader;
    reader->files =
        (Unpacking){paste_sink(&reader->paste), exchange->body_limit, may_go_on, exchange};
    if (reader->sent != SENT_MULTIPART)
        read_raw(exchange, body);
    else if (!multipart_read(body, reader->boundary, read_part, exchange) &&
             !reader->files.is_stopped)
        refuse(exchange, PROBLEM_INVALID_BODY,
               "The multipart body is malformed or cut short, or its Content-Type has no boundary. "
               "Let the client build it, as `curl -F file=@job.log` does.");
    check_files(exchange, &reader->files);
}

const BodyReader paste_reader = {open_reader, may_grow, read_body, close_reader};

void paste_feed_option(Paste *paste, Params *params)
{
    const json_t *value = param_json(params, "traceback");
    size_t lines = json_array_size(value), fed = 0;
    for (; fed < lines && json_typeof(json_array_get(value, fed)) == JSON_STRING; fed++) {
        Str line = json_str(json_array_get(value, fed));
        feed_text(paste, line);
        if (!str_ends_with(line, S("\n")))
            feed_text(paste, S("\n"));
    }
    if (json_is_string(value))
        feed_text(paste, json_str(value));
    else if (value && (!json_is_array(value) || fed < lines))
        params_reject(params, "traceback", S("text, or a list of lines"));
}

static void take_object(Exchange *exchange, json_t *object)
{
    Reader *reader = exchange->reader;
    params_merge(&exchange->params, object);
    json_decref(object);
    collect_excerpt_if_needed(exchange);
    paste_feed_option(&reader->paste, &exchange->params);
}

static void settle_maybe_object(Exchange *exchange)
{
    Error error;
    json_t *object = body_parse_json(exchange, &error);
    const json_t *traceback = json_object_get(object, "traceback");
    if (json_is_string(traceback) || json_is_array(traceback)) {
        take_object(exchange, object);
    } else if (!object && !str_equal_nocase(request_media_type(exchange), S("text/plain")) &&
               looks_like_broken_object(buf_str(&exchange->body))) {
        json_decref(body_require_object(exchange)); /* for its refusal */
    } else {
        json_decref(object);
        take_held_as_raw(exchange);
    }
}

bool paste_complete(Exchange *exchange)
{
    Reader *reader = exchange->reader;
    if (reader->sent == SENT_MAYBE_OBJECT) {
        settle_maybe_object(exchange);
    } else if (reader->sent == SENT_OBJECT && exchange->body.len) {
        take_object(exchange, body_require_object(exchange));
    } else if (reader->sent == SENT_FORM) {
        Str text = form_read(&exchange->params, buf_str(&exchange->body));
        collect_excerpt_if_needed(exchange);
        feed_text(&reader->paste, text);
    }
    return !exchange->status;
}

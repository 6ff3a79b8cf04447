#include "handlers/request/paste.h"

#include "base/utf8.h"
#include "handlers/request/form.h"
#include "handlers/result.h"
#include "handlers/routes/handlers.h"
#include "http/body.h"
#include "http/limits.h"
#include "http/multipart.h"
#include "http/problem.h"

typedef enum {
    SENT_UNKNOWN, /* until its first bytes show */
    SENT_RAW,
    SENT_OBJECT,
    SENT_MAYBE_OBJECT, /* begins as one, under another type: it may be a logger's JSON */
    SENT_FORM,
    SENT_MULTIPART,
} Sent;

typedef struct {
    Paste paste;
    Sent sent;
    Multipart *multipart;
    Str option_name; /* of the part at hand, if it is an option rather than a file */
    Buf option_value;
} Reader;

static void feed_text(Paste *paste, Str bytes)
{
    double began_at = steady_seconds();
    paste->has_text = paste->has_text || !is_blank_paste(bytes);
    analyser_feed(paste->analyser, bytes);
    paste->seconds += steady_seconds() - began_at;
}

static void begin_part(Exchange *exchange, Str field, const char *file_name)
{
    Reader *reader = exchange->reader;
    bool is_option = !file_name && is_option_name(field);
    reader->option_name = is_option ? arena_str(&exchange->arena, field) : (Str){0};
    buf_cut(&reader->option_value, 0);
    if (!is_option)
        analyser_begin_file(reader->paste.analyser, str_from(file_name));
}

static void feed_part(Exchange *exchange, Str bytes)
{
    Reader *reader = exchange->reader;
    if (!reader->option_name.len) {
        feed_text(&reader->paste, bytes);
    } else if (reader->option_value.len + bytes.len > MAX_OPTION_BYTES ||
               json_object_size(exchange->params.values) > MAX_FORM_FIELDS) {
        refuse(
            exchange, PROBLEM_INVALID_OPTION,
            "The form has too many options, or too long a one. Send the log as the field `file`.");
    } else {
        buf_add(&reader->option_value, bytes);
        params_set(&exchange->params, reader->option_name, buf_str(&reader->option_value));
    }
}

static bool open_reader(Exchange *exchange)
{
    static const PartReader parts = {begin_part, feed_part};
    Reader *reader = exchange->reader = ARENA_NEW(&exchange->arena, Reader, 1);
    reader->paste.analyser = analyser_new();
    if (str_equal_nocase(request_media_type(exchange), S("application/json"))) {
        reader->sent = SENT_OBJECT;
    } else if (request_is_multipart(exchange)) {
        reader->sent = SENT_MULTIPART;
        reader->multipart = multipart_open(exchange, &parts);
    }
    return reader->sent != SENT_OBJECT;
}

static void close_reader(Exchange *exchange)
{
    Reader *reader = exchange->reader;
    if (reader->multipart)
        multipart_close(reader->multipart);
    analyser_free(reader->paste.analyser);
    buf_free(&reader->option_value);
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

static void take_held_as_raw(Exchange *exchange)
{
    Reader *reader = exchange->reader;
    feed_text(&reader->paste, buf_str(&exchange->body));
    body_release(exchange);
    reader->sent = SENT_RAW;
}

static void feed_reader(Exchange *exchange, Str bytes)
{
    Reader *reader = exchange->reader;
    if (reader->sent == SENT_UNKNOWN)
        reader->sent = sniff(bytes);
    if (reader->sent == SENT_MAYBE_OBJECT && exchange->body.len + bytes.len > MAX_WHOLE_BODY)
        take_held_as_raw(exchange);

    if (reader->sent == SENT_RAW)
        feed_text(&reader->paste, bytes);
    else if (reader->sent == SENT_MULTIPART)
        multipart_feed(reader->multipart, bytes);
    else
        body_hold(exchange, bytes);
}

const BodyReader paste_reader = {open_reader, feed_reader, close_reader};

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
    paste_feed_option(&reader->paste, &exchange->params);
}

static void settle_maybe_object(Exchange *exchange)
{
    Error error;
    json_t *object = body_parse_json(exchange, &error);
    const json_t *traceback = json_object_get(object, "traceback");
    if (json_is_string(traceback) || json_is_array(traceback)) {
        take_object(exchange, object);
    } else {
        json_decref(object);
        take_held_as_raw(exchange);
    }
}

Paste *paste_complete(Exchange *exchange)
{
    Reader *reader = exchange->reader;
    if (reader->sent == SENT_MULTIPART) {
        multipart_end(reader->multipart);
    } else if (reader->sent == SENT_MAYBE_OBJECT) {
        settle_maybe_object(exchange);
    } else if (reader->sent == SENT_OBJECT && exchange->body.len) {
        take_object(exchange, body_require_object(exchange));
    } else if (reader->sent == SENT_FORM) {
        feed_text(&reader->paste, form_read(&exchange->params, buf_str(&exchange->body)));
    }
    return exchange->status ? NULL : &reader->paste;
}

#include "http/body.h"

#include "base/decode.h"
#include "http/limits.h"
#include "http/memory.h"
#include "http/problem.h"

#include <inttypes.h>

static void refuse_size(Exchange *exchange, uint64_t limit)
{
    refuse(exchange, PROBLEM_TOO_LARGE, "The body is over the limit of %" PRIu64 " bytes. %s",
           limit,
           limit == MAX_WHOLE_BODY
               ? "Send a long log to /classify as the raw body or as multipart, which stream."
               : "Send the end of the log, or have the operator raise --max-body.");
}

uint64_t body_announced_size(const Exchange *exchange)
{
    Str header = request_header(exchange, "Content-Length");
    int64_t size = 0;
    if (!header.len)
        return 0;
    return str_to_int(header, &size) ? (uint64_t)size : UINT64_MAX;
}

void body_open(Body *body, Exchange *exchange, uint64_t max_streamed)
{
    const BodyReader *reader = exchange->route->reader;
    bool streams = reader && reader->open(exchange);
    *body = (Body){.exchange = exchange, .streams = streams};
    exchange->body_limit = streams ? max_streamed : MIN(max_streamed, MAX_WHOLE_BODY);

    Str encoding = request_header(exchange, "Content-Encoding");
    if (str_equal_nocase(encoding, S("gzip")) || str_equal_nocase(encoding, S("x-gzip"))) {
        body->is_gzip = true;
    } else if (encoding.len && !str_equal_nocase(encoding, S("identity"))) {
        reply_header(exchange, "Accept-Encoding", "gzip");
        refuse(exchange, PROBLEM_UNSUPPORTED_ENCODING,
               "That Content-Encoding is not supported. Use gzip, or none.");
    }
    if (body_announced_size(exchange) > exchange->body_limit)
        refuse_size(exchange, exchange->body_limit);
}

void body_close(Body *body)
{
    Exchange *exchange = body->exchange;
    if (!exchange)
        return;
    if (exchange->route->reader)
        exchange->route->reader->close(exchange);
    body_release(exchange);
    body->exchange = NULL;
}

static bool is_gzip(const Body *body, Str start)
{
    return start.len && (body->is_gzip || str_starts_with(start, S(GZIP_SIGNATURE)));
}

bool body_may_grow(const Body *body, Str wire)
{
    const Exchange *exchange = body->exchange;
    return is_gzip(body, wire) ||
           (body->streams && exchange->route->reader->may_grow(exchange, wire));
}

static Str pull_body(ByteStream *stream)
{
    Body *body = (Body *)stream;
    Exchange *exchange = body->exchange;
    Error error;
    Str piece = body->is_gzip ? gunzip_pull(&body->gunzip, body->wire, &body->is_damaged, &error)
                              : stream_read(body->wire);
    body->size += piece.len;
    if (body->wire->has_failed)
        refuse_for_hang_up(exchange);
    else if (body->is_damaged)
        refuse(exchange, PROBLEM_INVALID_BODY,
               "The body cannot be read: %s. Send it whole, and announce gzip only for gzip.",
               error.message);
    else if (body->size > exchange->body_limit)
        refuse_size(exchange, exchange->body_limit);
    return request_may_go_on(exchange) ? piece : stream_fail(stream);
}

void body_read(Body *body, ByteStream *wire)
{
    Exchange *exchange = body->exchange;
    body->stream = (ByteStream){pull_body};
    body->wire = wire;
    body->is_gzip = is_gzip(body, stream_peek(wire, strlen(GZIP_SIGNATURE)));
    if (body->streams)
        exchange->route->reader->read(exchange, &body->stream);
    for (Str piece; !exchange->status && (piece = stream_read(&body->stream)).len;)
        if (!body->streams)
            body_hold(exchange, piece);
    gunzip_reset(&body->gunzip);
    stream_free(&body->stream);
}

void body_inflate_held(Body *body)
{
    Exchange *exchange = body->exchange;
    if (!is_gzip(body, buf_str(&exchange->body)))
        return;
    Buf sent = exchange->body;
    exchange->body = (Buf){0};
    ByteStream wire = stream_of(buf_str(&sent));
    body_read(body, &wire);
    buf_free(&sent);
}

void body_hold(Exchange *exchange, Str bytes)
{
    size_t size = exchange->body.len + bytes.len;
    if (size > MAX_WHOLE_BODY) {
        refuse_size(exchange, MAX_WHOLE_BODY);
        return;
    }
    if (memory_hold(exchange, MAX(size, exchange->held)))
        buf_add(&exchange->body, bytes);
    else
        refuse_for_memory(exchange);
}

void body_release(Exchange *exchange)
{
    memory_hold(exchange, 0);
    buf_free(&exchange->body);
}

/* Each value but the outermost follows a comma or an opening bracket. */
static bool has_too_many_values(Str json)
{
    size_t values = 0;
    bool in_string = false;
    if (json.len <= MAX_JSON_VALUES)
        return false;
    for (size_t i = 0; i < json.len; i++) {
        char c = json.ptr[i];
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            i += c == '\\';
        else
            values += c == ',' || c == '[' || c == '{';
    }
    return values > MAX_JSON_VALUES;
}

json_t *body_parse_json(const Exchange *exchange, Error *error)
{
    Arena scratch = {0};
    Str text = decode_whole(&scratch, buf_str(&exchange->body));
    json_t *json = NULL;
    if (has_too_many_values(text))
        error_set(error, ERROR_FAILED, "JSON with more than %d values", MAX_JSON_VALUES);
    else
        json = json_parse(text, error);
    arena_free(&scratch);
    return json;
}

json_t *body_require_object(Exchange *exchange)
{
    Error error;
    json_t *json = body_parse_json(exchange, &error);
    body_release(exchange);
    if (json_is_object(json))
        return json;
    if (json)
        refuse(exchange, PROBLEM_INVALID_JSON,
               "The body is a JSON array. Send the object that /openapi.yaml describes.");
    else if (error.code == ERROR_INVALID)
        refuse(exchange, PROBLEM_INVALID_JSON,
               "The body is %s. Build it with a JSON library, or send the log to /classify as it "
               "is, with Content-Type: text/plain.",
               error.message);
    else
        refuse(exchange, PROBLEM_TOO_LARGE, "The body is %s. Split it over several requests.",
               error.message);
    json_decref(json);
    return NULL;
}

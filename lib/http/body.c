#include "http/body.h"

#include "base/decode.h"
#include "http/limits.h"
#include "http/problem.h"

#include <inttypes.h>
#include <stdatomic.h>

static atomic_size_t held_bytes; /* by all requests together */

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
    *body = (Body){exchange, reader ? reader->feed : body_hold};
    exchange->body_limit = streams ? max_streamed : MIN(max_streamed, MAX_WHOLE_BODY);

    Str encoding = request_header(exchange, "Content-Encoding");
    if (str_equal_nocase(encoding, S("gzip")) || str_equal_nocase(encoding, S("x-gzip"))) {
        body->gunzip.is_announced = true;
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
    gunzip_reset(&body->gunzip);
}

bool body_may_grow(const Body *body, Str bytes)
{
    return gunzip_would_inflate(&body->gunzip, bytes) || request_is_multipart(body->exchange);
}

static bool count_and_deliver(void *context, Str piece, Error *error)
{
    (void)error;
    Body *body = context;
    body->size += piece.len;
    if (body->size > body->exchange->body_limit)
        refuse_size(body->exchange, body->exchange->body_limit);
    else
        body->deliver(body->exchange, piece);
    return !body->exchange->status;
}

static void refuse_gzip(Exchange *exchange, const Error *error)
{
    refuse(exchange, PROBLEM_INVALID_BODY,
           "The body cannot be read: %s. Send it whole, and announce gzip only for gzip.",
           error->message);
}

void body_feed(Body *body, Str bytes)
{
    Error error;
    if (!gunzip_feed(&body->gunzip, bytes, count_and_deliver, body, &error) &&
        !body->exchange->status)
        refuse_gzip(body->exchange, &error);
}

void body_end(const Body *body)
{
    Error error;
    if (!gunzip_is_whole(&body->gunzip, &error))
        refuse_gzip(body->exchange, &error);
}

void body_hold(Exchange *exchange, Str bytes)
{
    size_t size = exchange->body.len + bytes.len;
    if (size > MAX_WHOLE_BODY) {
        refuse_size(exchange, MAX_WHOLE_BODY);
        return;
    }
    buf_add(&exchange->body, bytes);
    size_t held = atomic_fetch_add(&held_bytes, bytes.len) + bytes.len;
    if (held > MAX_HELD_BYTES && size > BODY_SLICE)
        refuse(exchange, PROBLEM_OVERLOADED,
               "Too many large JSON bodies are arriving at once. Try again shortly, or send the "
               "log as the raw body.");
}

void body_release(Exchange *exchange)
{
    atomic_fetch_sub(&held_bytes, exchange->body.len);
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

#include "sync/reply.h"

#include "base/utf8.h"

#define MAX_QUOTED_BYTES 200

Str reply_quote(Arena *arena, const SourceConfig *config, Str words)
{
    Buf out = {0};
    if (config->api_key && str_contains(words, str_from(config->api_key)))
        words = S("(words that hold the API key)");
    utf8_add_printable(&out, str_take(str_trim(words), MAX_QUOTED_BYTES), false);
    return buf_finish(&out, arena);
}

static bool is_as_expected(const Request *request, const json_t *json)
{
    if (request->outer_key)
        return json_is_array(
            json_object_get(json_object_get(json, request->outer_key), request->inner_key));
    return request->expects == EXPECT_LIST ? json_is_array(json) : json_is_object(json);
}

Reply reply_of_success(const Protocol *protocol, const Request *request, const Response *response,
                       Error *error)
{
    Reply reply = {REPLY_OK, response->status, response->body};
    if (request->expects == EXPECT_TEXT)
        return reply;
    if (request->expects == EXPECT_LIST)
        reply.next_path = link_header_next(response_header(response, "Link"));
    reply.json = json_parse(response->body, error);
    if (is_as_expected(request, reply.json))
        return reply;

    if (reply.json)
        error_set(error, ERROR_UNAVAILABLE, "the reply is JSON, but not %s's", protocol->product);
    else if (str_starts_with(str_trim_start(response->body), S("<")))
        error_set(error, ERROR_UNAVAILABLE, "the reply is an HTML page, not JSON");
    else
        error_set(error, ERROR_UNAVAILABLE, "the reply is not valid JSON, or was cut short");
    json_decref(reply.json);
    return (Reply){REPLY_GARBLED, response->status};
}

Reply reply_of_refusal(const Protocol *protocol, const SourceConfig *config,
                       const Response *response, Error *error)
{
    int status = response->status;
    json_t *body = json_parse(response->body, error);
    Refusal refusal = protocol->refusal(status, body);
    bool is_plain_text = !body && !str_contains(response->body, S("<"));
    Arena arena = {0};
    Str words = reply_quote(&arena, config, is_plain_text ? response->body : refusal.words);
    error_set(error, ERROR_FAILED, "%sHTTP %d%s%s%s",
              refusal.needs_login ? "a login is required: " : "", status, words.len ? " (" : "",
              words.ptr, words.len ? ")" : "");
    arena_free(&arena);
    json_decref(body);

    if (status == 404 || status == 410)
        return (Reply){REPLY_MISSING, status};
    if (refusal.is_private)
        return (Reply){REPLY_PRIVATE, status};
    return (Reply){status / 100 == 4 && status != 408 ? REPLY_REFUSED : REPLY_FAILED, status};
}

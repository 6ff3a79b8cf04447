/* Three loops, one inside the other: client_get follows redirects, persist tries again after a
 * failure, and exchange waits out rate limits. */
#include "sync/client.h"

#include "base/alloc.h"
#include "base/log.h"
#include "base/utf8.h"
#include "sync/counters.h"
#include "sync/robots.h"
#include "sync/transport.h"

#include <math.h>

#define MAX_REDIRECTS 5
#define MAX_QUOTED_BYTES 200

/* Five attempts take three seconds in all. One that times out has been slow, and counts as three.
 */
#define ATTEMPTS 5
#define ATTEMPTS_PER_TIMEOUT 3
#define FIRST_BACKOFF_SECONDS 0.2
#define MAX_BACKOFF_SECONDS 60.0

#define MAX_RATE_LIMITS_IN_A_ROW 12
#define FIRST_UNSTATED_PAUSE_SECONDS 5.0 /* doubles, for a 429 that does not say how long */
#define MAX_AWAITED_PAUSE_SECONDS 900.0  /* a longer one is kept to as well, but ends the pass */
#define MAX_PAUSE_SECONDS 86400.0
#define MAX_CRAWL_DELAY_SECONDS 600.0

struct Client {
    const SourceConfig *config;
    Stop stop;
    Pacer *pacer;
    Transport *transport;
    Arena arena;
    Str site, folder; /* the folder is empty, or such as /forum */
    Arena robots_arena;
    Robots robots;
};

Client *client_new(const SourceConfig *config, const SyncOptions *options, Pacer *pacer)
{
    Client *client = xmalloc(sizeof *client);
    *client = (Client){config, options->stop, pacer, transport_new(config, options)};
    Address home = address_of(&client->arena, config->address.url.ptr);
    client->site = home.site;
    client->folder = str_equal(home.target, S("/")) ? S("") : home.target;
    return client;
}

void client_free(Client *client)
{
    transport_free(client->transport);
    arena_free(&client->arena);
    arena_free(&client->robots_arena);
    free(client);
}

/* The forum's words, made fit for a message: short, printable, and without our key in them. */
static Str quote(const Client *client, Arena *arena, Str words)
{
    Buf out = {0};
    if (client->config->api_key && str_contains(words, str_from(client->config->api_key)))
        words = S("(words that hold the API key)");
    utf8_add_printable(&out, str_take(str_trim(words), MAX_QUOTED_BYTES), false);
    return buf_finish(&out, arena);
}

/* Up to a tenth longer, so that clients turned away together do not return together. */
static double with_jitter(double seconds)
{
    return seconds * (1 + 0.1 * arc4random() / UINT32_MAX);
}

/* How long a 429 asks us to wait: by its header, else by its body, else by our guess. */
static double pause_asked(const Response *response, int limits_before)
{
    double seconds = response->retry_after;
    if (seconds == 0) {
        Error not_json;
        json_t *body = json_parse(response->body, &not_json);
        seconds =
            json_number_value(json_object_get(json_object_get(body, "extras"), "wait_seconds"));
        json_decref(body);
    }
    if (seconds == 0)
        seconds = fmin(ldexp(FIRST_UNSTATED_PAUSE_SECONDS, limits_before), MAX_BACKOFF_SECONDS);
    return fmin(fmax(seconds, 1), MAX_PAUSE_SECONDS);
}

/* One request, in its turn, sent again for as long as it meets a rate limit. */
static FetchResult exchange(Client *client, const char *url, bool sends_key, Response *response,
                            Error *error)
{
    for (int limits = 0; limits < MAX_RATE_LIMITS_IN_A_ROW; limits++) {
        double pause = pacer_pause_left(client->pacer);
        if (pause > MAX_AWAITED_PAUSE_SECONDS) {
            error_set(error, ERROR_UNAVAILABLE,
                      "the forum's rate limit (429) holds for another %.0f minutes", pause / 60);
            return FETCH_STOPPED;
        }
        if (!pacer_await_turn(client->pacer, client->stop)) {
            error_set(error, ERROR_UNAVAILABLE, "stopped");
            return FETCH_STOPPED;
        }
        count_one(COUNTER_REQUESTS);
        FetchResult transfer = transport_get(client->transport, url, sends_key, response, error);
        if (transfer != FETCH_DONE || response->status != 429)
            return transfer;

        count_one(COUNTER_RATE_LIMITED);
        pause = with_jitter(pause_asked(response, limits));
        pacer_pause(client->pacer, pause);
        log_warning("sync_rate_limited", "source", client->config->address.name.ptr, "wait_seconds",
                    LOG_INT(pause));
    }
    error_set(error, ERROR_UNAVAILABLE, "the forum answers 429 however long we wait; lower --rate");
    return FETCH_STOPPED;
}

static Reply read_success(const Request *request, const Response *response, Error *error)
{
    Reply reply = {REPLY_OK, response->status, response->body};
    if (!request->is_json)
        return reply;
    reply.json = json_parse(response->body, error);
    const json_t *list =
        request->outer_key
            ? json_object_get(json_object_get(reply.json, request->outer_key), request->inner_key)
            : NULL;
    if (request->outer_key ? json_is_array(list) : json_is_object(reply.json))
        return reply;

    if (reply.json)
        error_set(error, ERROR_UNAVAILABLE, "the reply is JSON, but not Discourse's");
    else if (str_starts_with(str_trim_start(response->body), S("<")))
        error_set(error, ERROR_UNAVAILABLE, "the reply is an HTML page, not JSON");
    else
        error_set(error, ERROR_UNAVAILABLE, "the reply is not valid JSON, or was cut short");
    json_decref(reply.json);
    return (Reply){REPLY_GARBLED, response->status};
}

/* A status that is neither a success nor a redirect. */
static Reply read_refusal(const Client *client, const Response *response, Error *error)
{
    int status = response->status;
    json_t *body = json_parse(response->body, error);
    bool is_discourse = json_object_get(body, "errors") || json_object_get(body, "error_type");
    Str words = json_str(json_array_get(json_object_get(body, "errors"), 0));
    if (!body && !str_contains(response->body, S("<")))
        words = response->body;
    Arena arena = {0};
    words = quote(client, &arena, words);
    bool needs_login = str_equal(json_str_at(body, "error_type"), S("not_logged_in"));
    error_set(error, ERROR_FAILED, "%sHTTP %d%s%s%s", needs_login ? "a login is required: " : "",
              status, words.len ? " (" : "", words.ptr, words.len ? ")" : "");
    arena_free(&arena);
    json_decref(body);

    if (status == 404 || status == 410)
        return (Reply){REPLY_MISSING, status};
    if (status == 403 && is_discourse)
        return (Reply){REPLY_PRIVATE, status};
    return (Reply){status / 100 == 4 && status != 408 ? REPLY_REFUSED : REPLY_FAILED, status};
}

static Reply read_response(const Client *client, const Request *request, const Response *response,
                           Error *error)
{
    if (response->status / 100 == 2)
        return read_success(request, response, error);
    if (response->location)
        return (Reply){REPLY_ELSEWHERE, response->status, str_from(response->location)};
    if (response->status == 503 && response->retry_after > 0)
        pacer_pause(client->pacer, fmin(response->retry_after, MAX_BACKOFF_SECONDS));
    return read_refusal(client, response, error);
}

/* Asks for one URL until there is an answer. For a redirect, the body is where it leads. */
static Reply persist(Client *client, const Request *request, const char *url, bool sends_key,
                     Error *error)
{
    double deadline = steady_seconds() + request->patience_seconds;
    double backoff = FIRST_BACKOFF_SECONDS;
    for (int attempts = 0;;) {
        Response response = {0};
        FetchResult transfer = exchange(client, url, sends_key, &response, error);
        if (transfer == FETCH_STOPPED)
            return (Reply){REPLY_HALTED};
        Reply reply = transfer == FETCH_DONE ? read_response(client, request, &response, error)
                                             : (Reply){REPLY_FAILED};
        if (reply.kind == REPLY_OK || reply_is_a_no(reply.kind))
            return reply;

        count_one(COUNTER_REQUEST_FAILURES);
        log_debug("sync_request_failed", "source", client->config->address.name.ptr, "path",
                  request->path, "reason", error->message);
        attempts += transfer == FETCH_TIMED_OUT ? ATTEMPTS_PER_TIMEOUT : 1;
        if (transfer == FETCH_HOPELESS || (attempts >= ATTEMPTS && steady_seconds() > deadline))
            return reply;
        if (!stop_sleep(client->stop, with_jitter(backoff)))
            return (Reply){REPLY_HALTED};
        backoff = fmin(2 * backoff, MAX_BACKOFF_SECONDS);
    }
}

static bool is_within(Str target, Str folder)
{
    return str_eat(&target, folder) && str_starts_with(target, S("/"));
}

/* Gets `request->path` under `folder`, following only the redirects that stay there. */
static Reply follow(Client *client, Arena *arena, Str folder, const Request *request,
                    bool sends_key, Error *error)
{
    Str target = arena_printf(arena, "%s%s", folder.ptr, request->path);
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        if (!robots_allow(&client->robots, target)) {
            error_set(error, ERROR_FAILED, "robots.txt disallows it");
            return (Reply){REPLY_DISALLOWED};
        }
        Str url = arena_printf(arena, STR_FMT "%s", STR_ARG(client->site), target.ptr);
        Reply reply = persist(client, request, url.ptr, sends_key, error);
        if (reply.kind != REPLY_ELSEWHERE)
            return reply;

        Address next = address_of(arena, reply.body.ptr);
        Str place = str_cut(&reply.body, '?');
        bool is_login =
            str_ends_with(place, S("/login")) || str_ends_with(place, S("/session/sso"));
        if (is_login || !str_equal(next.site, client->site) || !is_within(next.target, folder)) {
            error_set(error, ERROR_FAILED, "it redirects to %s, %s",
                      quote(client, arena, place).ptr,
                      is_login ? "so a login is required" : "outside the forum's URL");
            return (Reply){is_login ? REPLY_REFUSED : REPLY_ELSEWHERE, reply.status};
        }
        target = next.target;
    }
    error_set(error, ERROR_FAILED, "it redirects more than %d times", MAX_REDIRECTS);
    return (Reply){REPLY_ELSEWHERE};
}

static Reply get_under(Client *client, Str folder, const Request *request, bool sends_key,
                       Error *error)
{
    Arena arena = {0};
    Reply reply = follow(client, &arena, folder, request, sends_key, error);
    arena_free(&arena);
    Str path = str_from(request->path);
    path = str_cut(&path, '?');
    if (reply.kind != REPLY_OK)
        error_add_context(error, "GET %s" STR_FMT, folder.ptr, STR_ARG(path));
    return reply;
}

Reply client_get(Client *client, const Request *request, Error *error)
{
    return get_under(client, client->folder, request, true, error);
}

bool client_may_get(const Client *client, const char *path)
{
    char *target = xasprintf("%s%s", client->folder.ptr, path);
    bool is_allowed = robots_allow(&client->robots, str_from(target));
    free(target);
    return is_allowed;
}

bool client_read_robots(Client *client, Error *error)
{
    arena_free(&client->robots_arena);
    client->robots = (Robots){0};
    /* The file belongs to the host, which need not all be the forum: so no key goes with this. */
    Reply reply = get_under(client, S(""), &(Request){"/robots.txt"}, false, error);
    if (reply.kind != REPLY_OK)
        return reply_is_a_no(reply.kind);
    client->robots = robots_parse(&client->robots_arena, reply.body, S(AGENT_NAME));
    pacer_keep_apart(client->pacer, fmin(client->robots.delay_seconds, MAX_CRAWL_DELAY_SECONDS));
    return true;
}

/* Three loops, one inside the other: client_get follows redirects, persist tries again after a
 * failure, and exchange waits out rate limits. */
#include "sync/client.h"

#include "base/alloc.h"
#include "base/log.h"
#include "sync/counters.h"
#include "sync/reply.h"
#include "sync/robots.h"

#include <math.h>

#define MAX_REDIRECTS 5

/* Five attempts take three seconds. One that times out has been slow, and counts as three. */
#define ATTEMPTS 5
#define ATTEMPTS_PER_TIMEOUT 3
#define FIRST_BACKOFF_SECONDS 0.2
#define MAX_BACKOFF_SECONDS 60.0

#define MAX_RATE_LIMITS_IN_A_ROW 12
#define MAX_JITTER_SECONDS 10.0
#define MAX_PAUSE_SECONDS 86400.0
#define MAX_CRAWL_DELAY_SECONDS 600.0

struct Client {
    const Protocol *protocol;
    const SourceConfig *config;
    Stop stop;
    Pacer *pacer;
    PauseListener listener;
    Transport *transport;
    Arena arena;
    Str site, folder;    /* the folder is empty, or such as /forum */
    Arena request_arena; /* until the next request */
    Arena robots_arena;
    Robots robots;
};

Client *client_new(const Protocol *protocol, const SourceConfig *config, const SyncOptions *options,
                   Pacer *pacer, PauseListener listener)
{
    Client *client = xmalloc(sizeof *client);
    *client = (Client){protocol, config, options->stop, pacer, listener};
    client->transport = transport_new(config, options, protocol->headers(&client->arena, config));
    Address home = address_of(&client->arena, config->api_url);
    client->site = home.site;
    client->folder = str_equal(home.target, S("/")) ? S("") : home.target;
    return client;
}

void client_free(Client *client)
{
    transport_free(client->transport);
    arena_free(&client->arena);
    arena_free(&client->request_arena);
    arena_free(&client->robots_arena);
    free(client);
}

/* Up to a tenth longer, so that clients turned away together do not return together. */
static double with_jitter(double seconds)
{
    return seconds + fmin(seconds / 10, MAX_JITTER_SECONDS) * arc4random() / UINT32_MAX;
}

static void begin_pause(Client *client, double seconds)
{
    seconds = with_jitter(fmin(seconds, MAX_PAUSE_SECONDS));
    pacer_pause(client->pacer, seconds);
    count_one(COUNTER_RATE_LIMITED);
    log_warning("sync_rate_limited", "source", client->config->address.name.ptr, "wait_seconds",
                LOG_INT(seconds));
}

static bool await_turn(Client *client, Error *error)
{
    double pause = pacer_pause_left(client->pacer);
    if (pause > 0)
        client->listener.on_pause(client->listener.context, pause);
    if (pause > client->protocol->max_pause_seconds)
        return FAIL(error, ERROR_UNAVAILABLE,
                    "the %s's rate limit (429) holds for another %.0f minutes",
                    client->protocol->noun, pause / 60);
    return pacer_await_turn(client->pacer, client->stop) ||
           FAIL(error, ERROR_UNAVAILABLE, "stopped");
}

/* One request, in its turn, sent again for as long as it meets a rate limit. */
static FetchResult exchange(Client *client, const char *url, bool sends_key, Response *response,
                            Error *error)
{
    for (int refusals = 0; refusals < MAX_RATE_LIMITS_IN_A_ROW; refusals++) {
        if (!await_turn(client, error))
            return FETCH_STOPPED;
        count_one(COUNTER_REQUESTS);
        FetchResult transfer = transport_get(client->transport, url, sends_key, response, error);
        if (transfer != FETCH_DONE)
            return transfer;
        RateLimit limit = client->protocol->rate_limit(response, refusals);
        if (limit.pause_seconds > 0)
            begin_pause(client, limit.pause_seconds);
        if (!limit.is_refusal)
            return FETCH_DONE;
    }
    error_set(error, ERROR_UNAVAILABLE, "the %s answers 429 however long we wait; lower --rate",
              client->protocol->noun);
    return FETCH_STOPPED;
}

static Reply read_response(const Client *client, const Request *request, const Response *response,
                           Error *error)
{
    if (response->status / 100 == 2)
        return reply_of_success(client->protocol, request, response, error);
    if (response->location)
        return (Reply){REPLY_ELSEWHERE, response->status, str_from(response->location)};
    if (response->status == 503 && response->retry_after > 0)
        pacer_pause(client->pacer, fmin(response->retry_after, MAX_BACKOFF_SECONDS));
    return reply_of_refusal(client->protocol, client->config, response, error);
}

/* Asks for one URL until there is an answer, or `attempts` times. For a redirect, the body is where
 * it leads. */
static Reply persist(Client *client, const Request *request, const char *url, bool sends_key,
                     int attempts, Error *error)
{
    double deadline = steady_seconds() + request->patience_seconds;
    double backoff = FIRST_BACKOFF_SECONDS;
    for (;;) {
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
        attempts -= transfer == FETCH_TIMED_OUT ? ATTEMPTS_PER_TIMEOUT : 1;
        if (transfer == FETCH_HOPELESS || (attempts <= 0 && steady_seconds() > deadline))
            return reply;
        if (!stop_sleep(client->stop, with_jitter(backoff)))
            return (Reply){REPLY_HALTED};
        backoff = fmin(2 * backoff, MAX_BACKOFF_SECONDS);
    }
}

/* The path of `url` under the API's URL. Empty if it lies elsewhere, where no key may go. */
static Str path_within(Client *client, Str url)
{
    Address address =
        address_of(&client->request_arena, arena_str(&client->request_arena, url).ptr);
    bool is_within = str_equal(address.site, client->site) &&
                     str_eat(&address.target, client->folder) &&
                     str_starts_with(address.target, S("/"));
    return is_within ? address.target : S("");
}

static Str without_query(Str url)
{
    return str_cut(&url, '?');
}

static bool is_login(Str url)
{
    url = without_query(url);
    return str_ends_with(url, S("/login")) || str_ends_with(url, S("/session/sso"));
}

static Reply stop_at_redirect(Client *client, Str url, int status, const char *why, Error *error)
{
    Str place = reply_quote(&client->request_arena, client->config, without_query(url));
    error_set(error, ERROR_FAILED, "it redirects to %s, %s", place.ptr,
              is_login(url) ? "so a login is required" : why);
    return (Reply){is_login(url) ? REPLY_REFUSED : REPLY_ELSEWHERE, status};
}

/* To end a list at a link that we will not follow would pass part of it off as the whole. */
static Reply with_paths(Client *client, Reply reply, Str path, Error *error)
{
    Str link = reply.next_path;
    reply.path = path;
    reply.next_path = path_within(client, link);
    if (!link.len || reply.next_path.len)
        return reply;
    json_decref(reply.json);
    error_set(error, ERROR_FAILED, "its next page is at %s, outside the API's URL",
              reply_quote(&client->request_arena, client->config, without_query(link)).ptr);
    return (Reply){REPLY_FAILED, reply.status};
}

static Reply follow(Client *client, const Request *request, Error *error)
{
    Arena *arena = &client->request_arena;
    Str path = arena_str(arena, str_from(request->path));
    bool is_permalink = false;
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        if (!client_may_get(client, path.ptr)) {
            error_set(error, ERROR_FAILED, "robots.txt disallows it");
            return (Reply){REPLY_DISALLOWED};
        }
        Str url = arena_printf(arena, STR_FMT "%s%s", STR_ARG(client->site), client->folder.ptr,
                               path.ptr);
        Reply reply = persist(client, request, url.ptr, true, is_permalink ? 1 : ATTEMPTS, error);
        if (reply.kind == REPLY_OK)
            return with_paths(client, reply, path, error);
        if (reply.kind != REPLY_ELSEWHERE)
            return is_permalink && reply.kind != REPLY_HALTED
                       ? stop_at_redirect(client, url, 301, "which is another page", error)
                       : reply;

        bool is_move = reply.status == 301 || reply.status == 308;
        path = path_within(client, reply.body);
        if (is_move && request->move_rule == MOVE_IS_THE_ANSWER)
            return stop_at_redirect(client, reply.body, 301, "for good", error);
        if (!path.len || is_login(reply.body))
            return stop_at_redirect(client, reply.body, reply.status, "outside the source's URL",
                                    error);
        is_permalink |= is_move && request->move_rule == MOVE_MAY_BE_PERMALINK &&
                        !str_ends_with(without_query(path), S(".json"));
    }
    error_set(error, ERROR_FAILED, "it redirects more than %d times", MAX_REDIRECTS);
    return (Reply){REPLY_ELSEWHERE};
}

Reply client_get(Client *client, const Request *request, Error *error)
{
    arena_free(&client->request_arena);
    Reply reply = follow(client, request, error);
    if (reply.kind != REPLY_OK)
        error_add_context(error, "GET %s" STR_FMT, client->folder.ptr,
                          STR_ARG(without_query(str_from(request->path))));
    return reply;
}

bool client_may_get(const Client *client, const char *path)
{
    char *target = xasprintf("%s%s", client->folder.ptr, path);
    bool is_allowed = robots_allow(&client->robots, str_from(target));
    free(target);
    return is_allowed;
}

/* RFC 9309 has us follow five redirects, to whichever host. The file belongs to the host, which
 * need not all be the source: so no key goes with any of these requests. */
static Reply get_robots(Client *client, Error *error)
{
    Arena *arena = &client->request_arena;
    Str url = arena_printf(arena, STR_FMT "/robots.txt", STR_ARG(client->site));
    for (int redirects = 0;; redirects++) {
        Reply reply = persist(client, &(Request){"/robots.txt"}, url.ptr, false, ATTEMPTS, error);
        if (reply.kind != REPLY_ELSEWHERE || redirects == MAX_REDIRECTS)
            return reply;
        url = arena_str(arena, reply.body);
        if (!address_of(arena, url.ptr).site.len)
            return reply;
    }
}

bool client_read_robots(Client *client, Error *error)
{
    arena_free(&client->robots_arena);
    client->robots = (Robots){0};
    Reply reply = get_robots(client, error);
    if (reply_is_a_no(reply.kind))
        return true;
    if (reply.kind != REPLY_OK) {
        error_add_context(error, "GET /robots.txt");
        return false;
    }
    client->robots = robots_parse(&client->robots_arena, reply.body, S(AGENT_NAME));
    pacer_keep_apart(client->pacer, fmin(client->robots.delay_seconds, MAX_CRAWL_DELAY_SECONDS));
    return true;
}

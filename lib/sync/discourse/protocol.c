#include "sync/discourse/protocol.h"

#include <math.h>

/* For a 429 that does not say how long to wait. It doubles. */
#define FIRST_UNSTATED_PAUSE_SECONDS 5.0
#define MAX_UNSTATED_PAUSE_SECONDS 60.0

static HeaderSet headers(Arena *arena, const SourceConfig *config)
{
    (void)arena;
    return (HeaderSet){{
        {"Accept", "application/json, */*"},
        {"Api-Key", config->api_key, .is_secret = true},
        {"Api-Username", config->api_key ? config->api_username : NULL, .is_secret = true},
    }};
}

/* A 429 tells how long to wait in its header, else in its body, else not at all. */
static RateLimit rate_limit(const Response *response, int refusals)
{
    if (response->status != 429)
        return (RateLimit){0};
    double seconds = response->retry_after;
    if (seconds == 0) {
        Error not_json;
        json_t *body = json_parse(response->body, &not_json);
        seconds =
            json_number_value(json_object_get(json_object_get(body, "extras"), "wait_seconds"));
        json_decref(body);
    }
    if (seconds == 0)
        seconds = fmin(ldexp(FIRST_UNSTATED_PAUSE_SECONDS, refusals), MAX_UNSTATED_PAUSE_SECONDS);
    return (RateLimit){fmax(seconds, 1), .is_refusal = true};
}

/* A 403 that is not in Discourse's JSON comes from a firewall, or from the block on crawlers. */
static Refusal refusal(int status, const json_t *body)
{
    const json_t *errors = json_object_get(body, "errors");
    return (Refusal){
        .words = json_str(json_array_get(errors, 0)),
        .is_private = status == 403 && (errors || json_object_get(body, "error_type")),
        .needs_login = str_equal(json_str_at(body, "error_type"), S("not_logged_in")),
    };
}

const Protocol discourse_protocol = {"Discourse", "forum", 900, headers, rate_limit, refusal};

/* GitHub has two kinds of rate limit. The primary one is a quota for each hour, whose state every
 * reply gives. The secondary ones are not announced, and show only by a refusal. Both refuse with
 * 403 or 429, so a 403 alone does not mean "private". */
#include "sync/github/protocol.h"

#include "base/regex.h"

#include <math.h>

#define FIRST_UNSTATED_PAUSE_SECONDS 60.0 /* it doubles, as GitHub asks */
#define MAX_PAUSE_SECONDS 3900.0          /* the quota's hour, and a margin */
#define MAX_MESSAGE_BYTES KIB

static HeaderSet headers(Arena *arena, const SourceConfig *config)
{
    const char *token = config->api_key;
    return (HeaderSet){{
        {"Accept", "application/vnd.github+json"},
        {"X-GitHub-Api-Version", "2022-11-28"},
        {"Authorization", token ? arena_printf(arena, "Bearer %s", token).ptr : NULL,
         .is_secret = true},
    }};
}

/* 0 while some of the quota is left. It goes by the server's clock, since ours may be wrong. */
static double seconds_until_reset(const Response *response)
{
    int64_t reset = 0;
    if (!str_equal(response_header(response, "X-RateLimit-Remaining"), S("0")) ||
        !str_to_int(response_header(response, "X-RateLimit-Reset"), &reset))
        return 0;
    return fmax((double)reset - (double)response_date(response) / MS_PER_SECOND, 0) + 1;
}

static RateLimit rate_limit(const Response *response, int refusals)
{
    STATIC_REGEX limit_words = {"(?i)rate limit|abuse detection"};
    double until_reset = seconds_until_reset(response);
    if (response->status != 403 && response->status != 429)
        return (RateLimit){until_reset};
    if (response->retry_after != 0 || until_reset > 0)
        return (RateLimit){fmax(fmax(response->retry_after, until_reset), 1), .is_refusal = true};
    if (response->status == 429 ||
        regex_find(&limit_words, str_take(response->body, MAX_MESSAGE_BYTES), NULL))
        return (RateLimit){ldexp(FIRST_UNSTATED_PAUSE_SECONDS, refusals), .is_refusal = true};
    return (RateLimit){0};
}

/* GitHub hides what is private behind a 404, so no 403 is a reason to erase. */
static Refusal refusal(int status, const json_t *body)
{
    (void)status;
    return (Refusal){json_str_at(body, "message")};
}

const Protocol github_protocol = {"GitHub", "repository", MAX_PAUSE_SECONDS,
                                  headers,  rate_limit,   refusal};

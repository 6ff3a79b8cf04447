#include "sync/source_config.h"

#include "base/regex.h"

#define FORUM_RATE 1.0
#define GITHUB_RATE 1.25 /* 4,500 of a token's 5,000 requests an hour */

bool source_config_of_forum(Arena *arena, const SourceDefaults *defaults, Str url,
                            SourceConfig *config, Error *error)
{
    *config = (SourceConfig){.rate = defaults->rate > 0 ? defaults->rate : FORUM_RATE,
                             .categories = defaults->categories,
                             .category_count = defaults->category_count};
    bool ok = source_address_from_url(arena, url, S(""), &config->address, error);
    config->api_url = config->address.url.ptr;
    return ok;
}

bool source_config_of_repository(Arena *arena, const SourceDefaults *defaults, Str repository,
                                 SourceConfig *config, Error *error)
{
    STATIC_REGEX shape = {
        "^(?:(?:https://)?github\\.com/)?(\\w[\\w-]{0,99}/(?!\\.+/?\\z)[\\w.-]{1,100}?)"
        "(?:\\.git|/issues)?/?\\z"};
    Match match;
    if (!regex_find(&shape, repository, &match))
        return FAIL(error, ERROR_INVALID, "a repository is OWNER/REPO, as in pytorch/pytorch");
    *config = (SourceConfig){.api_url = GITHUB_API,
                             .repository = arena_str(arena, match.groups[1]).ptr,
                             .rate = defaults->rate > 0 ? defaults->rate : GITHUB_RATE,
                             .api_key = defaults->github_token};
    Str page = arena_printf(arena, "https://github.com/%s", config->repository);
    return source_address_from_repository(arena, page, S(""), &config->address, error);
}

/* Such an API is at HOST/api/v3, or at api.HOST. */
bool source_config_set_server(Arena *arena, Str api_url, SourceConfig *config, Error *error)
{
    STATIC_REGEX parts = {"^(?|(\\w+://)(.*)/api/v3|(\\w+://)(?:api\\.)?(.*))\\z"};
    SourceAddress api;
    Match match;
    if (!source_address_from_url(arena, api_url, S("api"), &api, error) ||
        !regex_find(&parts, api.url, &match))
        return FAIL(error, ERROR_INVALID,
                    "must be a URL with no password, such as https://git.example.com/api/v3");
    if (!str_equal(api.url, S(GITHUB_API)))
        config->api_key = NULL;
    config->api_url = api.url.ptr;
    Str page = arena_printf(arena, STR_FMT STR_FMT "/%s", STR_ARG(match.groups[1]),
                            STR_ARG(match.groups[2]), config->repository);
    return source_address_from_repository(arena, page, S(""), &config->address, error);
}

/* Any bytes are a sources file, a forum's list of topics, and its sitemap. */
#include "fuzz.h"

#include "store/topics/source_address.h"
#include "sync/discourse/sitemap.h"
#include "sync/discourse/topic_list.h"
#include "sync/sources_file.h"
#include "thread/markup/block.h"

#define GITHUB_TOKEN "for github.com alone"

static bool any_secret(Arena *arena, const char *name, const char **secret, Error *error)
{
    (void)arena, (void)name, (void)error;
    *secret = "named in the file";
    return true;
}

static void read_sources(Arena *arena, Str input)
{
    Error error;
    SourceConfigs configs;
    SourceDefaults defaults = {.github_token = GITHUB_TOKEN};
    if (!source_configs_from_json(arena, input, &defaults, any_secret, &configs, &error)) {
        assert(error.code == ERROR_INVALID && error.message[0]);
        return;
    }
    for (size_t i = 0; i < configs.count; i++) {
        const SourceConfig *config = &configs.items[i];
        assert(config->rate > 0 && is_web_address(str_from(config->api_url)));
        assert(source_name_check(config->address.name, &error));
        assert(!str_equal(str_from(config->api_key), S(GITHUB_TOKEN)) ||
               strcmp(config->api_url, GITHUB_API) == 0);
    }
}

void fuzz(Arena *arena, Str input)
{
    read_sources(arena, input);

    json_t *json = json_parse(input, &(Error){0});
    TopicList listing = topic_list_from_json(arena, json);
    for (size_t i = 0; i < listing.count; i++)
        assert(listing.topics[i].id > 0);
    json_decref(json);

    Sitemap sitemap;
    if (sitemap_parse(arena, input, &sitemap))
        for (size_t i = 0; i < sitemap.part_count; i++)
            assert(!str_contains(sitemap.parts[i], S("/")));
}

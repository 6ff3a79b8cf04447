#include "ingest/destinations.h"

static bool choose_address(Destinations *destinations, SourceAddress home, SourceAddress *address,
                           Error *error)
{
    SourceAddress given = destinations->given;
    if (!home.url.len) {
        *address = given;
        destinations->lacks_forum = !given.url.len;
        return given.url.len ||
               FAIL(error, ERROR_INVALID,
                    "import needs --source URL, the forum that the topics came from");
    }
    bool is_named =
        given.url.len ? str_equal_nocase(given.url, home.url) : !destinations->all.count;
    return source_address_from_repository(&destinations->arena, home.url,
                                          is_named ? destinations->given_name : S(""), address,
                                          error);
}

bool destination_find(Store *store, Destinations *destinations, SourceAddress home, size_t *index,
                      Error *error)
{
    Str url = home.url.len ? home.url : destinations->given.url;
    for (*index = 0; *index < destinations->all.count; ++*index)
        if (str_equal(destinations->all.items[*index].source.address.url, url))
            return true;
    SourceAddress address;
    Destination added = {0};
    if (!choose_address(destinations, home, &address, error) ||
        !source_ensure(store, &destinations->arena, address, &added.source, error))
        return false;
    vec_push(&destinations->all, added);
    return true;
}

void destinations_free(Destinations *destinations)
{
    vec_free(&destinations->all);
    arena_free(&destinations->arena);
}

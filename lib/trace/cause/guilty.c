#include "trace/cause/guilty.h"

size_t guilty_gather(CulpritSearch *search, bool (*passes)(const CulpritSearch *, const Rank *))
{
    search->guilty.count = 0;
    vec_each(rank, &search->job->ranks.ranks)
        if (passes(search, rank))
            vec_push(&search->guilty, rank);
    return search->guilty.count;
}

const char *guilty_text(const CulpritSearch *search)
{
    Arena *arena = search->job->arena;
    size_t count = search->guilty.count;
    int32_t *numbers = ARENA_NEW(arena, int32_t, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = search->guilty.items[i]->number;
    Str list = rank_list_text(arena, numbers, MIN(count, 64));
    return arena_printf(arena, "%s " STR_FMT, count > 1 ? "ranks" : "rank", STR_ARG(list)).ptr;
}

bool guilty_are_one_host(const CulpritSearch *search)
{
    Str host = search->guilty.items[0]->host;
    size_t on_host = 0;
    vec_each(rank, &search->job->ranks.ranks)
        on_host += is_same_host(rank->host, host);
    vec_each(rank, &search->guilty)
        if ((*rank)->has_cause || !is_same_host((*rank)->host, host))
            return false;
    return on_host == search->guilty.count;
}

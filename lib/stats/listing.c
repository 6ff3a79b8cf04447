#include "stats/listing.h"

#include "base/vec.h"

/* Helpfulness in tenths, so that among answers of about equal worth the most read comes first. */
static int64_t helpfulness_key(const Thread *thread)
{
    return (int64_t)(thread->answer.helpfulness * 10) << 32 | MIN(MAX(thread->views, 0), INT32_MAX);
}

SortKey sort_key_of(const Thread *thread, ThreadSort sort)
{
    /* The complement reverses an order, and unlike negation cannot overflow. */
    int64_t key = sort == SORT_OLDEST   ? thread->created_at
                  : sort == SORT_NEWEST ? ~thread->created_at
                  : sort == SORT_VIEWS  ? ~thread->views
                                        : ~helpfulness_key(thread);
    return (SortKey){key, thread->source, thread->id};
}

static int sort_key_compare(const SortKey *a, const SortKey *b)
{
    if (a->value != b->value)
        return ORDER(a->value, b->value);
    int by_source = str_compare(a->source, b->source);
    return by_source ? by_source : ORDER(a->id, b->id);
}

static bool comes_before(const SortKey *place, const Thread *thread, ThreadSort sort)
{
    SortKey other = sort_key_of(thread, sort);
    return sort_key_compare(place, &other) < 0;
}

void keep_best(const Thread **best, size_t *count, size_t room, const Thread *thread,
               ThreadSort sort)
{
    SortKey place = sort_key_of(thread, sort);
    if (*count == room && !comes_before(&place, best[room - 1], sort))
        return;
    *count = MIN(*count + 1, room);
    size_t low = 0, high = *count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (comes_before(&place, best[middle], sort))
            high = middle;
        else
            low = middle + 1;
    }
    memmove(best + low + 1, best + low, (*count - 1 - low) * sizeof *best);
    best[low] = thread;
}

Listing list_threads(Arena *arena, const Snapshot *snapshot, const ThreadFilter *filter,
                     ThreadSort sort, const SortKey *after, size_t limit)
{
    Listing listing = {.threads = ARENA_NEW(arena, const Thread *, limit + 1)};
    size_t cursor = 0;
    for (const Thread *thread; (thread = next_passing(snapshot, filter, &cursor)); listing.total++)
        if (!after || comes_before(after, thread, sort))
            keep_best(listing.threads, &listing.count, limit + 1, thread, sort);
    listing.has_more = listing.count > limit;
    listing.count = MIN(listing.count, limit);
    return listing;
}

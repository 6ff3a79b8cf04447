#include "search/rank/accumulator.h"

#include "search/index/merge.h"

#define GRADES 256

Accumulator accumulator_new(Arena *arena, size_t most)
{
    unsigned shift = (unsigned)__builtin_clz((uint32_t)(2 * most) | 1);
    return (Accumulator){
        .items = ARENA_NEW(arena, ScoredRef, most + 1) + 1,
        .slots = ARENA_NEW(arena, uint32_t, (size_t)(UINT32_MAX >> shift) + 1),
        .shift = shift,
    };
}

/* Whether a record is new is a coin's toss, so nothing branches on it: an empty slot leads to a
 * spare item before the first, which is given the record's name and so ends the search as a match
 * would. */
static inline void add(Accumulator *accumulator, Ref ref, float points)
{
    ScoredRef *from_one = accumulator->items - 1;
    from_one[0].ref = ref;
    uint32_t at = (ref * 0x9E3779B1U) >> accumulator->shift; /* Fibonacci hashing */
    while (from_one[accumulator->slots[at]].ref != ref)
        at = (at + 1) & UINT32_MAX >> accumulator->shift;
    uint32_t is_new = !accumulator->slots[at];
    accumulator->count += is_new;
    uint32_t place = accumulator->slots[at] += is_new * (uint32_t)accumulator->count;
    from_one[place].ref = ref;
    from_one[place].points += points;
}

void accumulator_add(Accumulator *accumulator, Ref ref, float points)
{
    add(accumulator, ref, points);
}

size_t accumulator_list(Accumulator *accumulator, const View *view, Key key, size_t most,
                        float weight)
{
    PostingMerge merge;
    posting_merge_start(&merge, view, key, accumulator->filter, most);
    Accumulator local = *accumulator; /* which the compiler can keep in registers */
    size_t count = 0;
    for (; count < most && merge.open > 1; count++) {
        ImpactRef taken = posting_merge_next(&merge, most - count);
        add(&local, taken.ref, weight * (float)taken.impact);
    }
    for (; count < most && merge.open && cursor_find_next(merge.cursors, most - count); count++) {
        ImpactRef taken = cursor_take(merge.cursors);
        add(&local, taken.ref, weight * (float)taken.impact);
    }
    *accumulator = local;
    return count;
}

void accumulator_prefetch(const Accumulator *accumulator, const View *view, size_t size)
{
    for (size_t i = 0; i < accumulator->count; i++)
        prefetch(view_record(view, accumulator->items[i].ref), size);
}

/* Points are compared by coarse grades, which needs no sort. Whoever calls scores what is kept. */
void accumulator_keep_best(Accumulator *accumulator, size_t most)
{
    if (accumulator->count <= most)
        return;
    float highest = 0;
    for (size_t i = 0; i < accumulator->count; i++)
        highest = MAX(highest, accumulator->items[i].points);
    float scale = highest > 0 ? (GRADES - 1) / highest : 0;

    uint32_t in_grade[GRADES] = {0};
    for (size_t i = 0; i < accumulator->count; i++)
        in_grade[(size_t)(accumulator->items[i].points * scale)]++;
    size_t pass = GRADES - 1, room = most;
    for (; in_grade[pass] < room; pass--)
        room -= in_grade[pass];

    size_t kept = 0;
    for (size_t i = 0; i < accumulator->count; i++) {
        size_t grade = (size_t)(accumulator->items[i].points * scale);
        bool scrapes_in = (grade == pass) & (room > 0);
        room -= scrapes_in;
        accumulator->items[kept] = accumulator->items[i];
        kept += (grade > pass) | scrapes_in;
    }
    accumulator->count = kept;
}

/* Points for some of a view's records. It is sized by the postings that a query will read, not by
 * the view, and keeps the records in the order of their first points. */
#pragma once

#include "base/arena.h"
#include "search/index/view.h"

typedef struct {
    Ref ref;
    float points;
} ScoredRef;

typedef struct {
    ScoredRef *items;
    size_t count;
    uint32_t *slots; /* a hash table of places in `items`, from 1 */
    unsigned shift;
    FacetFilter filter; /* what a list must pass; set it before the first */
} Accumulator;

/* With room for `most` records. */
Accumulator accumulator_new(Arena *arena, size_t most);

void accumulator_add(Accumulator *accumulator, Ref ref, float points);

/* Gives each of the first `most` records under `key` its impact times `weight`. Returns how many
 * there were. */
size_t accumulator_list(Accumulator *accumulator, const View *view, Key key, size_t most,
                        float weight);

/* Keeps the `most` with the most points, in their order; of equals, the earlier. Add no more. */
void accumulator_keep_best(Accumulator *accumulator, size_t most);

/* Starts to fetch the first `size` bytes of each record. */
void accumulator_prefetch(const Accumulator *accumulator, const View *view, size_t size);

/* A set of records at one moment: a few segments, less what was removed from each since it was
 * built. No answer here depends on how the records are shared out among the segments, which is why
 * replicas with different histories agree. */
#pragma once

#include "search/index/segment.h"

#define VIEW_MAX_PARTS 64

/* What a segment still lists, but is gone. */
typedef struct {
    uint64_t *places;  /* a bit for each record */
    uint32_t *in_list; /* how many postings, for each slot of the segment's lists */
    uint32_t holders;  /* only the writer looks */
} Removals;

typedef struct {
    Segment *segment;
    Removals *removals; /* NULL while there are none */
    uint32_t count;     /* of the records that are left */
} Part;

typedef struct {
    Part parts[VIEW_MAX_PARTS];
    size_t part_count;
    size_t count;
} View;

/* Names a record within one view: its part, above its place there. */
typedef uint32_t Ref;

#define REF_NONE UINT32_MAX

#define CACHE_LINE 64

/* A query spends most of its time waiting for memory, so it asks for many things before it reads
 * the first. */
static inline void prefetch(const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)bytes + at);
}

static inline bool part_has(const Part *part, uint32_t place)
{
    return !part->removals || !bits_have(part->removals->places, place);
}

static inline bool part_passes(const Part *part, uint32_t place, FacetFilter filter)
{
    const Segment *segment = part->segment;
    bool passes = part_has(part, place);
    if (filter.resolved_only)
        passes &= bits_have(segment->resolved, place);
    if (filter.mask)
        passes &= (segment->facets[place].fields & filter.mask) == filter.value;
    return passes;
}

static inline Record *view_record(const View *view, Ref ref)
{
    return view->parts[ref >> PLACE_BITS].segment->records[ref & PLACE_MASK];
}

/* Starts to fetch what a look-up of `key` will need. */
static inline void view_prefetch(const View *view, Key key)
{
    for (size_t i = 0; i < view->part_count; i++)
        __builtin_prefetch(segment_home(view->parts[i].segment, key));
}

/* The same for the head of the key's list. */
static inline void view_prefetch_best(const View *view, Key key)
{
    for (size_t i = 0; i < view->part_count; i++)
        prefetch(segment_postings(view->parts[i].segment, key).next, 2 * CACHE_LINE);
}

/* The record that sorts as `like` does, or REF_NONE. */
Ref view_find(const View *view, const Record *like);

/* Every record in turn. Start `*cursor` at 0; NULL is the end. */
const Record *view_next(const View *view, size_t *cursor);

/* How many records have the key. */
size_t view_count(const View *view, Key key);

/* How many records have any of the keys, and pass the filter. */
size_t view_count_any(const View *view, const Key *keys, size_t key_count, FacetFilter filter);

/* The records of a view that have a key and pass a filter: highest impact first, and equal impacts
 * in the records' order. It merges the segments' lists exactly, so any prefix is the same in every
 * replica. Inline, because this is a query's innermost loop. */
#pragma once

#include "search/index/view.h"

typedef struct {
    Ref ref;
    uint8_t impact;
} ImpactRef;

/* What is left of one part's list. */
typedef struct {
    const Part *part;
    const Posting *next, *end;
    Ref first_ref;
    FacetFilter filter;
} Cursor;

typedef struct {
    size_t open;
    Cursor cursors[VIEW_MAX_PARTS];
} PostingMerge;

/* False at the end of the list. */
static inline bool cursor_find_next(Cursor *cursor)
{
    while (cursor->next < cursor->end &&
           !part_passes(cursor->part, posting_place(*cursor->next), cursor->filter))
        cursor->next++;
    return cursor->next < cursor->end;
}

static inline bool cursor_comes_before(const Cursor *a, const Cursor *b)
{
    if (posting_impact(*a->next) != posting_impact(*b->next))
        return posting_impact(*a->next) > posting_impact(*b->next);
    const Segment *in_a = a->part->segment, *in_b = b->part->segment;
    uint32_t at_a = posting_place(*a->next), at_b = posting_place(*b->next);
    if (in_a->orders[at_a] != in_b->orders[at_b])
        return in_a->orders[at_a] < in_b->orders[at_b];
    return record_compare(in_a->records[at_a], in_b->records[at_b]) < 0;
}

static inline void posting_merge_start(PostingMerge *merge, const View *view, Key key,
                                       FacetFilter filter)
{
    merge->open = 0;
    for (Ref i = 0; i < view->part_count; i++) {
        const Part *part = &view->parts[i];
        const List *list = segment_list(part->segment, key);
        const Posting *first = part->segment->postings + list->start;
        Cursor *cursor = &merge->cursors[merge->open];
        *cursor = (Cursor){part, first, first + list->count, i << PLACE_BITS, filter};
        merge->open += cursor_find_next(cursor);
    }
}

static inline ImpactRef cursor_take(Cursor *cursor)
{
    Posting posting = *cursor->next++;
    return (ImpactRef){cursor->first_ref | posting_place(posting), posting_impact(posting)};
}

/* Some cursor must be open. Once only one is, it is quicker to take from that directly. */
static inline ImpactRef posting_merge_next(PostingMerge *merge)
{
    Cursor *first = merge->cursors;
    for (size_t i = 1; i < merge->open; i++)
        if (cursor_comes_before(&merge->cursors[i], first))
            first = &merge->cursors[i];
    ImpactRef taken = cursor_take(first);
    if (!cursor_find_next(first))
        *first = merge->cursors[--merge->open];
    return taken;
}

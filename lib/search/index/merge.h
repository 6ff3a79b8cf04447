/* The records of a view that have a key and pass a filter: highest impact first, and equal impacts
 * in the records' order. It merges the segments' lists exactly, so any prefix is the same in every
 * replica. Inline, because this is a query's innermost loop. */
#pragma once

#include "search/index/view.h"

#define CURSOR_BATCH 64

typedef struct {
    Ref ref;
    uint8_t impact;
} ImpactRef;

/* What is left of one part's list: some postings that have passed, and those not yet read. */
typedef struct {
    const Part *part;
    Ref first_ref;
    FacetFilter filter;
    PostingReader unread;
    size_t next, end;
    Posting passed[CURSOR_BATCH];
} Cursor;

typedef struct {
    size_t open;
    Cursor cursors[VIEW_MAX_PARTS];
} PostingMerge;

/* False at the end of the list. Whether a record passes cannot be predicted, so up to `wanted` are
 * read at once, with no branch on that. */
static inline bool cursor_find_next(Cursor *cursor, size_t wanted)
{
    if (cursor->next < cursor->end)
        return true;
    PostingReader unread = cursor->unread;
    size_t count = 0;
    while (count < MIN(wanted, CURSOR_BATCH) && unread.left) {
        Posting posting = cursor->passed[count] = posting_read(&unread);
        count += part_passes(cursor->part, posting_place(posting), cursor->filter);
    }
    cursor->unread = unread;
    cursor->next = 0;
    cursor->end = count;
    return count;
}

static inline bool cursor_comes_before(const Cursor *a, const Cursor *b)
{
    Posting of_a = a->passed[a->next], of_b = b->passed[b->next];
    if (posting_impact(of_a) != posting_impact(of_b))
        return posting_impact(of_a) > posting_impact(of_b);
    const Segment *in_a = a->part->segment, *in_b = b->part->segment;
    uint32_t at_a = posting_place(of_a), at_b = posting_place(of_b);
    if (in_a->orders[at_a] != in_b->orders[at_b])
        return in_a->orders[at_a] < in_b->orders[at_b];
    return record_compare(in_a->records[at_a], in_b->records[at_b]) < 0;
}

/* About `wanted` will be taken. */
static inline void posting_merge_start(PostingMerge *merge, const View *view, Key key,
                                       FacetFilter filter, size_t wanted)
{
    merge->open = 0;
    for (Ref i = 0; i < view->part_count; i++) {
        Cursor *cursor = &merge->cursors[merge->open];
        cursor->part = &view->parts[i];
        cursor->first_ref = i << PLACE_BITS;
        cursor->filter = filter;
        cursor->unread = segment_postings(cursor->part->segment, key);
        cursor->next = cursor->end = 0;
        merge->open += cursor_find_next(cursor, howmany(wanted, view->part_count));
    }
}

static inline ImpactRef cursor_take(Cursor *cursor)
{
    Posting posting = cursor->passed[cursor->next++];
    return (ImpactRef){cursor->first_ref | posting_place(posting), posting_impact(posting)};
}

/* Some cursor must be open, and `wanted` counts this one. Once only one is open, it is quicker to
 * take from that directly. */
static inline ImpactRef posting_merge_next(PostingMerge *merge, size_t wanted)
{
    Cursor *first = merge->cursors;
    for (size_t i = 1; i < merge->open; i++)
        if (cursor_comes_before(&merge->cursors[i], first))
            first = &merge->cursors[i];
    ImpactRef taken = cursor_take(first);
    if (!cursor_find_next(first, wanted))
        *first = merge->cursors[--merge->open];
    return taken;
}

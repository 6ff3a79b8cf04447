/* Threads in order, a page at a time.
 *
 * A page ends at a place in the order, not at an offset, so threads that arrive or leave meanwhile
 * make no other thread repeat or go missing. */
#pragma once

#include "stats/filter.h"

typedef enum { SORT_NEWEST, SORT_OLDEST, SORT_VIEWS, SORT_HELPFUL } ThreadSort;

/* A place in an order: by ascending value, then source, then id. */
typedef struct {
    int64_t value;
    Str source;
    int64_t id;
} SortKey;

SortKey sort_key_of(const Thread *thread, ThreadSort sort);

typedef struct {
    const Thread **threads;
    size_t count;
    size_t total;  /* that pass the filter, on any page */
    bool has_more; /* after this page */
} Listing;

/* The first `limit` threads after `after`, which is NULL for the first page. */
Listing list_threads(Arena *arena, const Snapshot *snapshot, const ThreadFilter *filter,
                     ThreadSort sort, const SortKey *after, size_t limit);

/* Keeps `best` as the first `room` in order of the threads offered so far. */
void keep_best(const Thread **best, size_t *count, size_t room, const Thread *thread,
               ThreadSort sort);

/* Three passes, none of which compares much: count each key, deal the postings out in the records'
 * order, and sort each list by impact without disturbing that order, to pack it. */
#include "search/index/segment.h"

#include <assert.h>
#include <sys/mman.h>

#define FIRST_LIST_CAPACITY 64
#define SHORT_LIST 32
#define HUGE_PAGE (2 * MIB)

/* Zeroed. Queries jump about in the large arrays, where huge pages save a TLB miss at each jump. */
static void *large_array(size_t count, size_t size)
{
    char *memory = xcalloc(count, size);
    size_t to_boundary = -(uintptr_t)memory % HUGE_PAGE;
    if (count * size >= to_boundary + HUGE_PAGE)
        madvise(memory + to_boundary, (count * size - to_boundary) / HUGE_PAGE * HUGE_PAGE,
                MADV_HUGEPAGE);
    return memory;
}

static void grow_lists(Segment *segment)
{
    List *old = segment->lists;
    uint32_t old_capacity = segment->list_capacity;
    segment->list_capacity = MAX(2 * old_capacity, FIRST_LIST_CAPACITY);
    segment->lists = large_array(segment->list_capacity, sizeof(List));
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i].count)
            *segment_list(segment, old[i].key) = old[i];
    free(old);
}

static void prefetch_lists(const Segment *segment, Terms terms)
{
    for (size_t i = 0; i < terms.count; i++)
        __builtin_prefetch(segment_home(segment, terms.keys[i]));
}

static void count_keys(Segment *segment, const RecordType *type)
{
    size_t list_count = 0;
    grow_lists(segment);
    for (uint32_t place = 0; place < segment->count; place++) {
        TermsRoom room;
        Terms terms = type->terms(segment->records[place], &room);
        while (3 * (list_count + terms.count) > 2 * (size_t)segment->list_capacity)
            grow_lists(segment);
        prefetch_lists(segment, terms);
        for (size_t i = 0; i < terms.count; i++) {
            List *list = segment_list(segment, terms.keys[i]);
            list_count += !list->count++;
            list->key = terms.keys[i];
        }
    }
}

/* Fills each list from its end, with the records in reverse. That leaves `start` at the list's
 * first place in the result. */
static Posting *deal_postings(Segment *segment, const RecordType *type)
{
    size_t total = 0;
    for (uint32_t i = 0; i < segment->list_capacity; i++) {
        total += segment->lists[i].count;
        segment->lists[i].start = (uint32_t)total;
    }
    assert(total <= UINT32_MAX / sizeof(Posting));
    Posting *dealt = large_array(total, sizeof *dealt);
    for (uint32_t place = segment->count; place-- > 0;) {
        TermsRoom room;
        Terms terms = type->terms(segment->records[place], &room);
        prefetch_lists(segment, terms);
        for (size_t i = 0; i < terms.count; i++)
            dealt[--segment_list(segment, terms.keys[i])->start] =
                posting_of(place, terms.impacts[i]);
    }
    return dealt;
}

static void sort_short(Posting *sorted, const Posting *postings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at && sorted[at - 1] > postings[i]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = postings[i];
    }
}

static void sort_long(Posting *sorted, const Posting *postings, size_t count)
{
    uint32_t ends[IMPACT_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        ends[posting_impact(postings[i])]++;
    for (size_t impact = IMPACT_MAX; impact-- > 0;)
        ends[impact] += ends[impact + 1];
    for (size_t i = count; i-- > 0;)
        sorted[--ends[posting_impact(postings[i])]] = postings[i];
}

/* Takes `dealt` over. The lists are packed where they lie, since none grows by it. */
static void pack_lists(Segment *segment, Posting *dealt)
{
    Posting *sorted = xreallocarray(NULL, segment->count, sizeof *sorted);
    size_t size = 0;
    for (List *list = segment->lists; list < segment->lists + segment->list_capacity; list++) {
        (list->count <= SHORT_LIST ? sort_short : sort_long)(sorted, dealt + list->start,
                                                             list->count);
        list->start = (uint32_t)size;
        size += postings_pack((char *)dealt + size, sorted, list->count);
    }
    free(sorted);
    segment->postings = xreallocarray(dealt, size + POSTINGS_PADDING, 1);
}

Segment *segment_build(Record *const *records, size_t count, const RecordType *type)
{
    assert(count <= PLACE_MASK);
    Segment *segment = xmalloc(sizeof *segment);
    *segment = (Segment){
        .records = xreallocarray(NULL, count, sizeof *segment->records),
        .orders = xreallocarray(NULL, count, sizeof *segment->orders),
        .facets = type->facets ? xreallocarray(NULL, count, sizeof *segment->facets) : NULL,
        .resolved = bits_new(count),
        .count = (uint32_t)count,
        .holders = 1,
    };
    for (size_t i = 0; i < count; i++) {
        segment->records[i] = records[i];
        segment->orders[i] = records[i]->order;
        if (type->facets)
            segment->facets[i] = type->facets(records[i]);
        if (type->facets && facets_are_resolved(segment->facets[i]))
            bits_add(segment->resolved, i);
        records[i]->holders++;
    }
    count_keys(segment, type);
    pack_lists(segment, deal_postings(segment, type));
    return segment;
}

void segment_release(Segment *segment)
{
    if (--segment->holders)
        return;
    for (uint32_t i = 0; i < segment->count; i++)
        if (!--segment->records[i]->holders)
            free(segment->records[i]);
    free(segment->records);
    free(segment->orders);
    free(segment->facets);
    free(segment->resolved);
    free(segment->lists);
    free(segment->postings);
    free(segment);
}

uint32_t segment_find(const Segment *segment, const Record *like)
{
    uint32_t low = 0;
    for (uint32_t high = segment->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (segment->orders[middle] < like->order)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < segment->count && segment->orders[low] == like->order; low++)
        if (segment->records[low]->identity == like->identity)
            return low;
    return segment->count;
}

/* A new view builds one segment of what was added. That segment swallows the smaller ones, so that
 * sizes stay a factor apart: a query meets a handful of segments, and a record is rebuilt a handful
 * of times. One base and one delta would be simpler, but during an import either the delta is large
 * and rebuilt at every publish, or the base is rebuilt so often that the work is quadratic.
 *
 * A full segment is swallowed no more, which bounds the longest pause between two views. */
#include "search/index/writer.h"

#define SIZE_RATIO 4
#define SMALLEST_SEGMENT 32
#define LARGEST_SEGMENT ((size_t)1 << 17) /* about half a second to build */

/* For a huge writer the largest segment is this share of it, so that the parts still fit a view. */
#define FEWEST_SHARES (VIEW_MAX_PARTS / 4)

typedef VEC(Record *) Records;

void writer_add(IndexWriter *writer, Record *record)
{
    map_put(&writer->places_in_staged, record->identity, (uint32_t)writer->staged.count);
    vec_push(&writer->staged, record);
}

Record *writer_find(const IndexWriter *writer, const Record *like)
{
    uint32_t place = map_get(&writer->places_in_staged, like->identity);
    if (place != MAP_ABSENT)
        return writer->staged.items[place];
    Ref ref = view_find(&writer->view, like);
    return ref == REF_NONE ? NULL : view_record(&writer->view, ref);
}

static void removals_release(Removals *removals)
{
    if (!removals || --removals->holders)
        return;
    free(removals->places);
    free(removals->in_list);
    free(removals);
}

/* The part's removals, copied first if a view shares them. */
static Removals *own_removals(Part *part)
{
    Removals *shared = part->removals;
    if (shared && shared->holders == 1)
        return shared;
    size_t places = part->segment->count, slots = part->segment->list_capacity;
    Removals *own = xmalloc(sizeof *own);
    *own = (Removals){bits_new(places), xcalloc(slots, sizeof(uint32_t)), 1};
    if (shared) {
        memcpy(own->places, shared->places, bits_size(places));
        memcpy(own->in_list, shared->in_list, slots * sizeof(uint32_t));
    }
    removals_release(shared);
    return part->removals = own;
}

void writer_remove(IndexWriter *writer, Record *record)
{
    if (!record->holders) {
        writer->staged.items[map_get(&writer->places_in_staged, record->identity)] = NULL;
        free(record);
        return;
    }
    Ref ref = view_find(&writer->view, record);
    Part *part = &writer->view.parts[ref >> PLACE_BITS];
    Removals *removals = own_removals(part);
    bits_add(removals->places, ref & PLACE_MASK);
    TermsRoom room;
    Terms terms = writer->type->terms(record, &room);
    for (size_t i = 0; i < terms.count; i++) {
        const List *list = segment_list(part->segment, terms.keys[i]);
        removals->in_list[list - part->segment->lists]++;
    }
    part->count--;
    writer->view.count--;
}

static void part_release(Part *part)
{
    removals_release(part->removals);
    segment_release(part->segment);
}

void view_release(View *view)
{
    for (size_t i = 0; i < view->part_count; i++)
        part_release(&view->parts[i]);
    view->part_count = view->count = 0;
}

static void forget_staged(IndexWriter *writer)
{
    vec_free(&writer->staged);
    map_free(&writer->places_in_staged);
}

void writer_clear(IndexWriter *writer)
{
    vec_each(record, &writer->staged)
        free(*record);
    forget_staged(writer);
    view_release(&writer->view);
}

/* Moves a part from `view` to `swallowed`, and its records to `pool`. */
static void swallow(View *view, Part *part, Records *pool, View *swallowed)
{
    for (uint32_t place = 0; place < part->segment->count; place++)
        if (part_has(part, place))
            vec_push(pool, part->segment->records[place]);
    swallowed->parts[swallowed->part_count++] = *part;
    *part = view->parts[--view->part_count];
}

static void swallow_worn(View *view, Records *pool, View *swallowed)
{
    for (size_t i = view->part_count; i-- > 0;) {
        Part *part = &view->parts[i];
        if (SIZE_RATIO * (part->segment->count - part->count) > part->segment->count)
            swallow(view, part, pool, swallowed);
    }
}

static void swallow_small(View *view, Records *pool, View *swallowed, size_t largest)
{
    while (pool->count && view->part_count) {
        Part *smallest = view->parts;
        for (size_t i = 1; i < view->part_count; i++)
            if (view->parts[i].count < smallest->count)
                smallest = &view->parts[i];
        size_t too_large = MIN(SIZE_RATIO * MAX(pool->count, SMALLEST_SEGMENT), largest / 2);
        bool has_room = view->part_count + howmany(pool->count, largest) <= VIEW_MAX_PARTS;
        if (smallest->count >= too_large && has_room)
            return;
        swallow(view, smallest, pool, swallowed);
    }
}

static int by_order(const void *a, const void *b)
{
    return record_compare(*(Record *const *)a, *(Record *const *)b);
}

static void build_parts(View *view, Records *pool, size_t largest, const RecordType *type)
{
    SORT(pool->items, pool->count, by_order);
    size_t done = 0;
    for (size_t left = howmany(pool->count, largest); left; left--) {
        size_t count = (pool->count - done) / left;
        Segment *segment = segment_build(pool->items + done, count, type);
        view->parts[view->part_count++] = (Part){.segment = segment, .count = (uint32_t)count};
        done += count;
    }
}

View writer_view(IndexWriter *writer)
{
    View *view = &writer->view;
    Records pool = {0};
    vec_each(record, &writer->staged)
        if (*record)
            vec_push(&pool, *record);
    forget_staged(writer);
    view->count += pool.count;

    size_t largest = MAX(LARGEST_SEGMENT, view->count / FEWEST_SHARES);
    View swallowed = {0};
    swallow_worn(view, &pool, &swallowed);
    swallow_small(view, &pool, &swallowed, largest);
    build_parts(view, &pool, largest, writer->type);
    view_release(&swallowed);
    vec_free(&pool);

    for (Part *part = view->parts; part < view->parts + view->part_count; part++) {
        part->segment->holders++;
        if (part->removals)
            part->removals->holders++;
    }
    return *view;
}

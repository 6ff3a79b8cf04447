#include "search/index/view.h"

Ref view_find(const View *view, const Record *like)
{
    for (uint32_t i = 0; i < view->part_count; i++) {
        const Part *part = &view->parts[i];
        uint32_t place = segment_find(part->segment, like);
        if (place < part->segment->count && part_has(part, place))
            return i << PLACE_BITS | place;
    }
    return REF_NONE;
}

const Record *view_next(const View *view, size_t *cursor)
{
    while (*cursor >> PLACE_BITS < view->part_count) {
        const Part *part = &view->parts[*cursor >> PLACE_BITS];
        uint32_t place = *cursor & PLACE_MASK;
        if (place == part->segment->count) {
            *cursor = (*cursor | PLACE_MASK) + 1;
            continue;
        }
        ++*cursor;
        if (part_has(part, place))
            return part->segment->records[place];
    }
    return NULL;
}

static size_t part_count(const Part *part, Key key)
{
    const List *list = segment_list(part->segment, key);
    if (!part->removals || !list->count)
        return list->count;
    return list->count - part->removals->in_list[list - part->segment->lists];
}

size_t view_count(const View *view, Key key)
{
    size_t count = 0;
    for (size_t i = 0; i < view->part_count; i++)
        count += part_count(&view->parts[i], key);
    return count;
}

static size_t part_count_any(const Part *part, const Key *keys, size_t key_count,
                             FacetFilter filter)
{
    size_t count = 0, lists = 0;
    for (size_t i = 0; i < key_count; i++) {
        size_t listed = part_count(part, keys[i]);
        count += listed;
        lists += listed > 0;
    }
    if (!lists || (lists == 1 && !filter.mask && !filter.resolved_only))
        return count;

    const Segment *segment = part->segment;
    uint64_t *seen = bits_new(segment->count);
    count = 0;
    for (size_t i = 0; i < key_count; i++) {
        for (PostingReader list = segment_postings(segment, keys[i]); list.left;) {
            uint32_t place = posting_place(posting_read(&list));
            bool is_new = !bits_have(seen, place), passes = part_passes(part, place, filter);
            count += is_new & passes;
            bits_add(seen, place);
        }
    }
    free(seen);
    return count;
}

size_t view_count_any(const View *view, const Key *keys, size_t key_count, FacetFilter filter)
{
    size_t count = 0;
    for (size_t i = 0; i < view->part_count; i++)
        count += part_count_any(&view->parts[i], keys, key_count, filter);
    return count;
}

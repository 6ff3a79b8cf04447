/* An inverted index of some records, built once and never changed. */
#pragma once

#include "search/index/bits.h"
#include "search/index/facets.h"
#include "search/index/postings.h"

/* The head of whatever is indexed, in one block from malloc with all that it owns. */
typedef struct {
    uint64_t order;     /* records sort by this, */
    uint64_t identity;  /* and then by this, which no two share */
    uint32_t key_count; /* of a thread: its terms, and the keys that follow them in memory */
    uint32_t holders;   /* the segments that list it; only the writer looks */
} Record;

/* For a record that works its keys out each time, rather than keep them. */
typedef struct {
    Key keys[2 * SIGNATURE_MAX_WORDS + 2];
    uint8_t impacts[2 * SIGNATURE_MAX_WORDS + 2];
} TermsRoom;

typedef struct {
    Terms (*terms)(const Record *record, TermsRoom *room); /* the keys that it is filed under */
    Facets (*facets)(const Record *record);                /* NULL for records that have none */
} RecordType;

/* One key's postings. */
typedef struct {
    Key key;
    uint32_t start; /* in bytes */
    uint32_t count; /* 0 marks an empty slot */
} List;

typedef struct {
    Record **records;   /* sorted */
    uint64_t *orders;   /* theirs, where comparing them misses no cache */
    Facets *facets;     /* theirs too, if they are threads; else NULL */
    uint64_t *resolved; /* the one facet that most queries ask for, small enough to stay in cache */
    uint32_t count;
    List *lists; /* a hash table */
    uint32_t list_capacity;
    char *postings;   /* all the lists, packed */
    uint32_t holders; /* only the writer looks */
} Segment;

static inline int record_compare(const Record *a, const Record *b)
{
    return a->order != b->order ? ORDER(a->order, b->order) : ORDER(a->identity, b->identity);
}

/* `records` are sorted. The caller is the one holder, and the segment holds each record. */
Segment *segment_build(Record *const *records, size_t count, const RecordType *type);

/* The last holder frees it, and with it every record that no other segment holds. */
void segment_release(Segment *segment);

/* Where the search for a key starts. Keys are hashes, so their low bits are as good as any. */
static inline List *segment_home(const Segment *segment, Key key)
{
    return &segment->lists[key & (segment->list_capacity - 1)];
}

/* The key's list; an empty one if no record has it. */
static inline List *segment_list(const Segment *segment, Key key)
{
    List *list = segment_home(segment, key);
    while (list->count && list->key != key)
        if (++list == segment->lists + segment->list_capacity)
            list = segment->lists;
    return list;
}

static inline PostingReader segment_postings(const Segment *segment, Key key)
{
    const List *list = segment_list(segment, key);
    return (PostingReader){segment->postings + list->start, list->count};
}

/* The place of the record that sorts as `like` does, or `count` if there is none. */
uint32_t segment_find(const Segment *segment, const Record *like);

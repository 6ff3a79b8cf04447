/* A list of postings, as a segment stores it.
 *
 * A posting is one number, made so that a list in the order in which queries want it is ascending.
 * Only the gaps between the numbers are kept, each in one to four bytes whose lowest two bits count
 * them. That takes about half the memory of the numbers, and lists are only ever read from their
 * start. */
#pragma once

#include "thread/derived/terms.h"

#include <endian.h>

/* A record's place in its segment, under the impact that a key has in it. The highest impact sorts
 * first, and equal impacts in the records' order. */
typedef uint32_t Posting;

#define PLACE_BITS 22
#define PLACE_MASK ((1U << PLACE_BITS) - 1)

#define GAP_LENGTH_BITS 2

static inline Posting posting_of(uint32_t place, uint8_t impact)
{
    return (Posting)(IMPACT_MAX - impact) << PLACE_BITS | place;
}

static inline uint32_t posting_place(Posting posting)
{
    return posting & PLACE_MASK;
}

static inline uint8_t posting_impact(Posting posting)
{
    return (uint8_t)(IMPACT_MAX - (posting >> PLACE_BITS));
}

/* Packs ascending postings, and returns their size. `out` must have room for them as they are. */
static inline size_t postings_pack(char *out, const Posting *postings, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t gap = (postings[i] - (i ? postings[i - 1] : 0)) << GAP_LENGTH_BITS;
        uint32_t more_bytes = (uint32_t)(31 - __builtin_clz(gap | 1)) / 8;
        memcpy(out + size, &(uint32_t){htole32(gap | more_bytes)}, sizeof gap);
        size += 1 + more_bytes;
    }
    return size;
}

/* A reader loads whole words, so this many bytes must follow the last list. */
#define POSTINGS_PADDING (sizeof(uint32_t) - 1)

typedef struct {
    const char *next;
    uint32_t left;
    Posting last;
} PostingReader;

/* Some must be left. */
static inline Posting posting_read(PostingReader *reader)
{
    uint32_t word = 0;
    memcpy(&word, reader->next, sizeof word);
    word = le32toh(word);
    uint32_t more_bytes = word & ((1U << GAP_LENGTH_BITS) - 1);
    reader->next += 1 + more_bytes;
    reader->left--;
    return reader->last += (word & UINT32_MAX >> 8 * (3 - more_bytes)) >> GAP_LENGTH_BITS;
}

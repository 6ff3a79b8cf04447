/* A set of a segment's places, as a bit for each. */
#pragma once

#include "base/alloc.h"

static inline size_t bits_size(size_t places)
{
    return howmany(places, 64) * sizeof(uint64_t);
}

/* Empty. The caller frees it. */
static inline uint64_t *bits_new(size_t places)
{
    return xcalloc(bits_size(places), 1);
}

static inline bool bits_have(const uint64_t *bits, size_t place)
{
    return bits[place / 64] >> place % 64 & 1;
}

static inline void bits_add(uint64_t *bits, size_t place)
{
    bits[place / 64] |= (uint64_t)1 << place % 64;
}

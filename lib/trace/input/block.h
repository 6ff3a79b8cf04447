/* Sixteen bytes of text, which the compiler handles in one instruction on any processor that can.
 */
#pragma once

#include "base/str.h"

#include <endian.h>

typedef uint8_t ByteBlock __attribute__((vector_size(16)));

static inline ByteBlock block_at(const char *text)
{
    ByteBlock block;
    memcpy(&block, text, sizeof block);
    return block;
}

/* The place of the first byte that is not 0; or the block's size. */
static inline size_t block_first_set(ByteBlock block)
{
    uint64_t halves[2];
    memcpy(halves, &block, sizeof halves);
    if (!(halves[0] | halves[1]))
        return sizeof block;
    return halves[0] ? (size_t)__builtin_ctzll(le64toh(halves[0])) / 8
                     : 8 + (size_t)__builtin_ctzll(le64toh(halves[1])) / 8;
}

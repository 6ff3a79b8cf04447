/* Hashing, and a table from 64-bit keys to 32-bit values: usually from a string's hash to its place
 * in an array. The zero Map is empty. Many threads may read one that nobody changes. */
#pragma once

#include "base/str.h"

/* XXH3: fast, and the same on every machine and in every release, so it may be stored.
 * Chain several strings by passing one's hash as the next one's seed. */
uint64_t hash_str(Str s, uint64_t seed);

/* The hash of two numbers, one after the other. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second)
{
    const uint64_t odd = 0x9E3779B97F4A7C15U; /* 2^64 over the golden ratio */
    uint64_t mixed = (first + 1) * odd;
    return (mixed ^ (mixed >> 29) ^ second) * odd;
}

#define MAP_ABSENT UINT32_MAX

typedef struct MapSlot MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity;
} Map;

/* The key's value, or MAP_ABSENT. */
uint32_t map_get(const Map *map, uint64_t key);

/* Adds or replaces. `value` must not be MAP_ABSENT. */
void map_put(Map *map, uint64_t key, uint32_t value);
void map_free(Map *map);

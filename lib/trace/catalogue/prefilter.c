/* The generator finds, for each pattern, literals of which every match holds one, and files each
 * under the hash of its rarest four bytes: its gram. Scanning hashes the four bytes at each offset
 * of the text and tests one bit. No step waits for the one before, as an automaton's would, and the
 * bits fit the first-level cache however many patterns there are. */
#include "trace/catalogue/prefilter.h"

#include <endian.h>

#define GRAM_LENGTH sizeof(uint32_t)
#define LOWER_CASE_BITS                                                      \
    0x20202020u /* also merges some punctuation, which the comparison undoes \
                 */
#define GOLDEN_RATIO 0x9E3779B1u

static uint32_t gram_hash(const char *bytes)
{
    uint32_t gram;
    memcpy(&gram, bytes, sizeof gram);
    return ((le32toh(gram) | LOWER_CASE_BITS) * GOLDEN_RATIO) >> (32 - PREFILTER_HASH_BITS);
}

static bool stands_at(const Literal *literal, Str text, size_t gram_at)
{
    if (gram_at < literal->gram_at)
        return false;
    Str there = str_skip(text, gram_at - literal->gram_at);
    if (there.len < literal->text.len)
        return false;
    size_t same = 0;
    while (same < literal->text.len && to_lower(there.ptr[same]) == literal->text.ptr[same])
        same++;
    return same == literal->text.len;
}

/* Kept out of line, so that the loop over the text stays in registers. */
__attribute__((noinline)) static bool add_rules_at(const Prefilter *prefilter, Str text, size_t at,
                                                   RuleSet *candidates)
{
    uint32_t hash = gram_hash(text.ptr + at);
    const uint16_t *bucket =
        &prefilter->bucket_starts[hash >> (PREFILTER_HASH_BITS - PREFILTER_BUCKET_BITS)];
    bool found = false;
    for (size_t i = bucket[0]; i < bucket[1]; i++) {
        const Literal *literal = &prefilter->literals[i];
        if (literal->hash == hash && stands_at(literal, text, at)) {
            candidates->words[literal->rule / 64] |= 1ULL << literal->rule % 64;
            found = true;
        }
    }
    return found;
}

bool prefilter_scan(const Prefilter *prefilter, Str text, RuleSet *candidates)
{
    *candidates = prefilter->unfiltered;
    bool found = false;
    size_t places = text.len - MIN(text.len, GRAM_LENGTH - 1);
#pragma GCC unroll 8
    for (size_t at = 0; at < places; at++) {
        uint32_t hash = gram_hash(text.ptr + at);
        if (prefilter->hashes[hash / 64] >> hash % 64 & 1)
            found |= add_rules_at(prefilter, text, at, candidates);
    }
    return found;
}

bool rule_set_seek(const RuleSet *candidates, size_t *rule)
{
    for (size_t at = *rule; at < PREFILTER_MAX_RULES; at += 64 - at % 64) {
        uint64_t rest = candidates->words[at / 64] >> at % 64;
        if (rest) {
            *rule = at + (size_t)__builtin_ctzll(rest);
            return true;
        }
    }
    return false;
}

/* One pass over a text tells which few of many rules could match it. The generator finds, for each
 * rule's pattern, literals of which every match holds one. */
#pragma once

#include "trace/literals.h"

#define PREFILTER_MAX_RULES 4096 /* as in generator/generate.py */

/* A set of rules, by number. The zero RuleSet is empty. */
typedef struct RuleSet {
    uint64_t used_words; /* a bit for each of `words` that is not 0 */
    uint64_t words[PREFILTER_MAX_RULES / 64];
} RuleSet;

static inline void rule_set_add(RuleSet *set, uint32_t rule)
{
    set->used_words |= (uint64_t)1 << rule / 64;
    set->words[rule / 64] |= (uint64_t)1 << rule % 64;
}

typedef struct {
    LiteralSet *literals; /* the tag of each is its rule's number */
    RuleSet unfiltered;   /* the rules that have no literal, and always pass */
} Prefilter;

/* Finds the rules that `text` could match. */
void prefilter_scan(const Prefilter *prefilter, Str text, RuleSet *candidates);

/* Moves `*rule` to the first candidate at or after it. False when there is none:
 *     for (size_t i = 0; rule_set_seek(&candidates, &i); i++) ... */
bool rule_set_seek(const RuleSet *candidates, size_t *rule);

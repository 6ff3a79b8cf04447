/* The literal prefilter: one pass over a text tells which few of many rules could match it. */
#pragma once

#include "base/str.h"

/* generator/prefilter.py has the same three. */
#define PREFILTER_HASH_BITS 18
#define PREFILTER_BUCKET_BITS 12
#define PREFILTER_MAX_RULES 4096

/* A set of rules, by number. */
typedef struct {
    uint64_t words[PREFILTER_MAX_RULES / 64];
} RuleSet;

typedef struct {
    Str text; /* in lower case */
    uint32_t hash;
    uint16_t gram_at; /* where in `text` the four bytes that were hashed begin */
    uint16_t rule;
} Literal;

typedef struct {
    uint64_t hashes[(1 << PREFILTER_HASH_BITS) / 64];
    uint16_t bucket_starts[(1 << PREFILTER_BUCKET_BITS) + 1];
    const Literal *literals; /* by hash */
    size_t literal_count;
    RuleSet unfiltered; /* the rules that have no literal, and always pass */
} Prefilter;

/* Finds the rules that `text` could match. False if no literal is in it. */
bool prefilter_scan(const Prefilter *prefilter, Str text, RuleSet *candidates);

/* Moves `*rule` to the first candidate at or after it. False when there is none:
 *     for (size_t i = 0; candidates_seek(&candidates, &i); i++) ... */
bool rule_set_seek(const RuleSet *candidates, size_t *rule);

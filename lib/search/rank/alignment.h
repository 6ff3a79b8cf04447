/* Pairs off the words of two signatures, in order. Order is what tells "expected Long but found
 * Float" from "expected Float but found Long", and the gaps tell a message that was shortened from
 * one that names something else. */
#pragma once

#include "thread/derived/signature.h"

#define PATTERN_SLOTS (8 * SIGNATURE_MAX_WORDS)

/* The signature that was asked about, made ready to be aligned with many others. */
typedef struct {
    const Signature *signature;
    struct {
        Key key;
        WordSet positions;
    } slots[PATTERN_SLOTS];
} Pattern;

void pattern_init(Pattern *pattern, const Signature *signature);

/* The asked words that the other has, wherever it has them. Much quicker than to align. */
WordSet words_shared(const Pattern *pattern, const Signature *other);

/* All but the last are sets of the asked words. */
typedef struct {
    WordSet anywhere; /* the other has them somewhere */
    WordSet paired;   /* in the same order */
    WordSet joined;   /* and close to a paired neighbour, so not by chance */
    WordSet replaced; /* words of the headline, in whose place the other has different ones */
    WordSet paired_in_other;
} Alignment;

Alignment align(const Pattern *pattern, const Signature *other);

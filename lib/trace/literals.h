/* Many fixed strings, found in one pass over a text. It spares a search for each pattern that needs
 * one of them.
 *
 *     for (LiteralHit hit = {0}; literals_next(&set, text, &hit);) use(hit.index); */
#pragma once

#include "base/str.h"

typedef struct {
    Str text;          /* four bytes or more */
    bool ignores_case; /* and then it confuses a few marks too, such as [ and { */
    uint32_t tag;      /* the owner's to use */
} Literal;

/* Set the first three fields, in a static. Many threads may search one set. */
typedef struct {
    const Literal *items;
    size_t count;
    bool is_ordered; /* hits come by their start, and then in the order of `items`; it is slower */
    struct LiteralTable *_Atomic table; /* made on first use; lives as long as the process */
} LiteralSet;

/* The zero value stands before the text. */
typedef struct {
    size_t index; /* among the set's items */
    size_t start, end;
    size_t gram_at, tried; /* where the search goes on */
} LiteralHit;

/* Moves `*hit` to the next place where a literal stands. False if there is none. */
bool literals_next(LiteralSet *set, Str text, LiteralHit *hit);

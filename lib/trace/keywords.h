/* Which of a few fixed words does a line hold? One pass tells, and so spares a search for each
 * pattern that needs one of them. */
#pragma once

#include "base/str.h"

#define KEYWORD_HASH_BITS 13

/* At most 64 words, each of four bytes or more. Set the first three fields, in a static. */
typedef struct {
    const Str *words;
    size_t count;
    bool ignores_case; /* the words are then in lower case */

    _Atomic bool is_ready;
    uint8_t first_word[1 << KEYWORD_HASH_BITS]; /* by the hash of its start: its place, plus 1 */
    uint8_t next_word[64];                      /* likewise, the next with the same hash */
} Keywords;

/* A bit for each word that `text` holds. */
uint64_t keywords_find(Keywords *keywords, Str text);

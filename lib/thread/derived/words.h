/* Text as the words that it is searched by. Threads and queries are cut by the same code, so a word
 * is only ever compared as a key: a hash of its stem, whatever its case, accents or underscores. */
#pragma once

#include "base/map.h"
#include "base/vec.h"

/* What the index looks up. Words have the top bit clear, and all else has it set. */
typedef uint32_t Key;

#define KEY_NOT_A_WORD 0x80000000U

/* The key of something that is not a word, from its 64-bit hash. */
static inline Key key_of_hash(uint64_t hash)
{
    return (Key)(hash >> 32) | KEY_NOT_A_WORD;
}

/* The key of two things, one after the other. */
static inline Key key_of_pair(uint64_t first, uint64_t second)
{
    return key_of_hash(hash_pair(first, second));
}

typedef enum {
    WORD_PLAIN,
    WORD_COMMON, /* "the", "of": kept in an error's signature, but not worth a search */
    WORD_NUMBER,
    WORD_IDENTIFIER, /* load_state_dict or DataLoader, whole; its parts follow */
    WORD_PART,
    WORD_DOTTED, /* nn.Linear: the name before it, and the one that follows */
} WordForm;

typedef struct {
    Key key;
    WordForm form;
} Word;

typedef VEC(Word) Words;

/* Appends the words of clean text. Scripts that are written without spaces give each character, and
 * each pair of neighbours. */
void words_read(Words *words, Str text);

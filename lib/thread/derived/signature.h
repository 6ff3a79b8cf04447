/* An error reduced to what ranking compares. Many threads share one signature, so the index keeps
 * and scores it once. */
#pragma once

#include "thread/derived/words.h"
#include "trace/identity/error_key.h"

/* What follows is hints and lists. */
#define SIGNATURE_MAX_WORDS 32

/* Some of a signature's words: a bit for each position. */
typedef uint32_t WordSet;

typedef struct {
    uint64_t hash; /* of all that follows */
    ErrorIdentity identity;
    const Kind *kind;
    Key type; /* of the exception; 0 if it has none */
    WordSet
        headline;   /* the start of its first sentence; the rest varies by release and by caller */
    WordSet quoted; /* the names that it is about */
    WordSet minor;  /* common words, and the parts of an identifier */
    bool is_title;  /* a thread's title: its words may be the asker's as well as the error's */
    uint8_t word_count;
    const Key *words; /* of the masked message, in order */
} Signature;

static inline WordSet words_before(size_t position)
{
    return (WordSet)(((uint64_t)1 << position) - 1);
}

/* The set must not be empty. */
static inline size_t first_word(WordSet words)
{
    return (size_t)__builtin_ctz(words);
}

static inline size_t last_word(WordSet words)
{
    return SIGNATURE_MAX_WORDS - 1 - (size_t)__builtin_clz(words);
}

/* Two errors of the kind `other` have nothing in common. */
static inline bool kind_says_something(const Kind *kind)
{
    return !kind_has(kind, TRAIT_UNRECOGNISED);
}

/* `title` is the title that `error` was read from, or else empty. */
const Signature *signature_of(Arena *arena, const LoggedError *error, Str title);

/* Sets `hash` from the other fields. */
void signature_set_hash(Signature *signature);

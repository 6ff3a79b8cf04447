/* What the score weighs: the numbers that describe one thread beside one query. All but the date
 * run from 0 to 1. After any change to one, fit the weights again with scripts/fit. */
#pragma once

#include "search/rank/query.h"

typedef enum {
    FEATURE_BIAS, /* always 1 */

    /* The thread's error that is most like the paste's. */
    FEATURE_SIMILARITY,       /* see similarity.h */
    FEATURE_SAME_FINGERPRINT, /* as any of its errors */
    FEATURE_SAME_MESSAGE,     /* the same error, or the same symptom */
    FEATURE_RARITY,           /* of the words that the two messages share */
    FEATURE_GENERIC,    /* how alike they are, if the message is one that any code may raise */
    FEATURE_IN_PASSING, /* the same, if it is not what the thread asks about */
    FEATURE_COMPANION,  /* how like another error of the paste one of them is */

    /* One of the thread's errors has the paste's kind; and how much that kind says. */
    FEATURE_SAME_KIND,
    FEATURE_NARROW_KIND,
    FEATURE_BROAD_KIND,
    FEATURE_MISCELLANEOUS_KIND,

    /* The message's words, in any order. */
    FEATURE_TITLE_WORDS,
    FEATURE_TITLE_ONLY,   /* the same, in a thread that shows no error of a known kind */
    FEATURE_WORDS,        /* BM25 over the whole thread */
    FEATURE_NARROW_WORDS, /* the same, for a narrow kind that the thread was not seen to have */
    FEATURE_CODE_TERMS,   /* BM25 of the functions and statements near the error */

    /* The dtypes, modules, operators and other names among the paste's facts. */
    FEATURE_FACTS_AGREE,  /* the share of them in an error of the same kind */
    FEATURE_FACTS_ABSENT, /* the share that the thread has nowhere */

    FEATURE_LIBRARY_ABSENT, /* the thread never names the library that raised the paste's error */
    FEATURE_OTHER_LIBRARY,  /* its own error was raised by another */

    /* The answer. */
    FEATURE_HELPFULNESS,
    FEATURE_KNOWN_FIX,
    FEATURE_SAYS_NOTHING,
    FEATURE_DATE, /* decades since 2020, for a kind whose remedies go out of date */

    FEATURE_COUNT,
} Feature;

typedef struct {
    float values[FEATURE_COUNT];
    const Mention *mention; /* most like the cause; NULL if none is at all */
    float message;          /* how like it that one's words are */
    bool is_same_error;
} Features;

/* False, with `features` unfinished, for a thread that has too little to do with the query to be
 * shown even as related. */
bool features_of(const Query *query, const Thread *thread, Features *features);

/* The names that the API and scripts/fit use. */
const char *feature_name(size_t feature);

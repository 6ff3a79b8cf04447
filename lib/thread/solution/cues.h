/* What a post does in a conversation, as far as its wording shows. English only. */
#pragma once

#include "thread/post_text.h"

typedef enum {
    /* Claims of success, from the firmest. */
    CUE_SOLVED = 1 << 0,    /* "that fixed it", "it works now" */
    CUE_WORKS = 1 << 1,     /* "it works": something does, though perhaps it always did */
    CUE_EXPLAINED = 1 << 2, /* "it turned out that" */
    CUE_CONCEDED = 1 << 3,  /* "you are right", "my mistake" */
    CUE_MANAGED = 1 << 4,   /* "I was able to load it" */
    /* What speaks against them. */
    CUE_PERSISTS = 1 << 5,  /* "still the same error" */
    CUE_TROUBLE = 1 << 6,   /* "I get this error", or the error itself */
    CUE_CONTRAST = 1 << 7,  /* "but" */
    CUE_ELSEWHERE = 1 << 8, /* "on the CPU", "before" */
    CUE_ASKS = 1 << 9,      /* a question, or "please post the log" */
    CUE_WILL_TRY = 1 << 10,
    /* The rest. */
    CUE_THANKS = 1 << 11,
    CUE_MOVES_ON = 1 << 12, /* "another question" */
    CUE_OWN_FIX = 1 << 13,  /* "I reinstalled", "by changing" */
    CUE_CREDITS = 1 << 14,  /* "as you suggested" */
    CUE_ADVISES = 1 << 15,  /* "you need to" */
    CUE_ME_TOO = 1 << 16,
    CUE_EXCLAIMS = 1 << 17,
    CUE_PRESCRIBES = 1 << 18, /* "to fix this": advice that calls itself the answer */
    CUE_DIGRESSES = 1 << 19,  /* "alternatively", "as a side note" */
} Cue;

typedef unsigned Cues;

#define CUES_OF_SUCCESS (CUE_SOLVED | CUE_WORKS | CUE_MANAGED | CUE_EXPLAINED | CUE_CONCEDED)
#define CUES_ALL (~0U)

/* Only the `wanted` cues are looked for, and each costs a search. */
Cues cues_of_sentence(Str sentence, Cues wanted);

/* Order matters: "it failed, so I rebooted and it works" is not "it works, but then it fails". */
typedef struct {
    Cues all;
    Cues before_claim; /* the claim is the post's firmest, or the last of several as firm */
    Cues with_claim;   /* in the same clause; zero if there is no claim */
    Cues after_claim;  /* from there to the end, or to where the author moves on */
    size_t prose_bytes;
} PostCues;

PostCues cues_of_post(const PostText *text, Cues wanted);

/* A row of a table that turns cues into points. */
typedef struct {
    Cues any_of;
    int points;
} CuePoints;

int cues_weigh(Cues cues, const CuePoints *table, size_t count);
Cues cues_listed(const CuePoints *table, size_t count);
#define POINTS(cues, table) cues_weigh(cues, table, COUNT_OF(table))
#define CUES_IN(table) cues_listed(table, COUNT_OF(table))

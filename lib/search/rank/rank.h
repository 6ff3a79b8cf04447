/* Which threads answer a diagnosis, or are like another thread. Results live in the arena, and
 * point into the snapshot. */
#pragma once

#include "search/index/index.h"

typedef enum { MATCH_RELATED, MATCH_SAME_KIND, MATCH_SAME_ERROR } MatchLevel;

#define HIT_MAX_REASONS 6

typedef struct {
    const Thread *thread;
    float score; /* 0 to 1, and never higher than the hit's before it */
    MatchLevel match;
    const char *reasons[HIT_MAX_REASONS]; /* static text */
    size_t reason_count;
    const float *features; /* one for each Feature, if they were asked for and scored; else NULL */
} Hit;

typedef struct {
    size_t limit; /* with 0, a ranking still has its counts */
    bool resolved_only;
    Str source;       /* empty for any */
    const Kind *kind; /* NULL for any */
    bool related;     /* also the threads that are unlikely to help */
    bool explain;     /* give each hit its features */
} RankOptions;

typedef struct {
    const Hit *hits; /* best first */
    size_t count;
    /* The solved threads that state this very error or symptom, whatever the filters. */
    size_t resolved_matches;
    size_t unresolved_matches; /* the unsolved ones that pass the filters; 0 for a symptom */
} Ranking;

/* A diagnosis without a cause is searched as words. */
Ranking rank_diagnosis(Arena *arena, const Snapshot *snapshot, const Diagnosis *diagnosis,
                       RankOptions options);

/* Threads like one of the snapshot's own, itself left out. */
Ranking rank_similar(Arena *arena, const Snapshot *snapshot, const Thread *thread,
                     RankOptions options);

/* The names that the API uses. */
const char *match_name(MatchLevel match);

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
} Hit;

typedef struct {
    size_t limit; /* with 0, a ranking still has its counts */
    bool resolved_only;
    Str source;       /* empty for any */
    const Kind *kind; /* NULL for any */
    bool related;     /* also the threads that are unlikely to help */
} RankOptions;

typedef struct {
    const Hit *hits; /* best first */
    size_t count;
    size_t resolved_matches;   /* threads about this very error that were resolved */
    size_t unresolved_matches; /* and those that were not */
} Ranking;

/* A diagnosis without a cause is searched as words. */
Ranking rank_diagnosis(Arena *arena, const Snapshot *snapshot, const Diagnosis *diagnosis,
                       RankOptions options);

/* Threads like one of the snapshot's own, itself left out. */
Ranking rank_similar(Arena *arena, const Snapshot *snapshot, const Thread *thread,
                     RankOptions options);

/* The names that the API uses. */
const char *match_name(MatchLevel match);

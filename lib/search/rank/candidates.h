/* The signatures in the index that are most like a query's. */
#pragma once

#include "search/rank/query.h"

typedef struct {
    const Signature *signature;
    float score;
    bool is_same_message;
} Candidate;

typedef struct {
    Candidate *items; /* best first; one that is like both cause and companion may be there twice */
    size_t count;
} CandidateList;

/* `is_well_known` says that many solved threads have the cause's very fingerprint. Little else will
 * then be shown, so only the nearest signatures are looked for. */
CandidateList find_candidates(Arena *arena, const View *signatures, const Query *query,
                              bool is_well_known);

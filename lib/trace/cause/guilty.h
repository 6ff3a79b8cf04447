/* The ranks or the host under suspicion, and the evidence against them. */
#pragma once

#include "trace/cause/job.h"

/* The odd ones out are at most one in this many of the ranks that agree. */
#define MINORITY 4

typedef struct {
    Job *job;
    VEC(Rank *) guilty;
    Str host;
    VEC(Str) evidence;
    bool is_mismatch;
    size_t unplaced_symptoms; /* reports of a lost or late peer, from processes of unknown rank */
    bool
        has_only_native_symptoms; /* which end in an abort, where a Python exception exits with 1 */
} CulpritSearch;

#define ADD_EVIDENCE(search, ...) \
    vec_push(&(search)->evidence, arena_printf((search)->job->arena, __VA_ARGS__))

/* Takes the ranks that pass as the guilty, and returns how many they are. */
size_t guilty_gather(CulpritSearch *search, bool (*passes)(const CulpritSearch *, const Rank *));

/* "rank 3", "ranks 3,8-9" */
const char *guilty_text(const CulpritSearch *search);

/* All ranks of one machine fell silent together, so it is the machine. */
bool guilty_are_one_host(const CulpritSearch *search);

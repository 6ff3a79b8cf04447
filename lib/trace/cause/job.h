/* A job while its verdict is being worked out. */
#pragma once

#include "trace/cause/ranks.h"
#include "trace/cause/suspect.h"

typedef struct {
    const JobSummary *summary;
    Arena *arena;
    RankTable ranks;
    DumpFinding dumps;
    VEC(Suspect) suspects; /* those from the text first, by file name and position */
    Suspect *cause;        /* NULL if nothing failed */
    bool has_finished;     /* the text shows work, and its end */
    bool has_own_error;    /* in its last run, and not only in a kernel log */
    bool has_death;        /* some process of that run was killed or aborted */
} Job;

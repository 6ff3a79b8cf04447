/* What resolved each kind. An answer that gives two fixes counts for both. */
#pragma once

#include "stats/filter.h"

#define FIX_EXAMPLES 3

typedef struct {
    const Fix *fix;
    size_t threads;
    const Thread *examples[FIX_EXAMPLES]; /* the most helpful first */
    size_t example_count;
} FixCount;

typedef struct {
    const Kind *kind;
    size_t resolved, with_fix; /* threads */
    FixCount *fixes;           /* the commonest first */
    size_t fix_count;
} KindFixes;

/* One for each kind that has a resolved thread, the most resolved first. */
const KindFixes *count_fixes(Arena *arena, const Snapshot *snapshot, ThreadFilter filter,
                             size_t *count);

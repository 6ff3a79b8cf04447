/* The sentences that say what a job's dumps show. */
#pragma once

#include "trace/flight/waits.h"

/* "rank 3", "ranks 3, 5 and 8", or the first few "and 20 more". */
Str evidence_ranks(Arena *arena, DumpRanks ranks);

/* "all_reduce 9141", and for any but the default group "in group 35 (TENSOR_PARALLEL)". */
Str evidence_call(Arena *arena, const Waits *waits, const DumpCall *call);

/* Fills the finding's evidence and collective from the call in which the most ranks wait for one of
 * `missing`, who are not empty; and from where one of those stalled, if any did. */
void evidence_of_missing(Arena *arena, const Waits *waits, DumpRanks missing, DumpFinding *finding);

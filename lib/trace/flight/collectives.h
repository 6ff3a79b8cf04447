/* Compares the members' calls of each collective. */
#pragma once

#include "trace/flight/waits.h"

typedef struct Collectives Collectives;

/* Those that some member is not known to have finished. */
Collectives *collectives_find(Arena *arena, Waits *waits);

/* The three below return whether some collective shows what they look for. If so they fill the
 * finding, and mark its innocent members as waiting. */

/* Members called different things. The guilty are those outside a majority, if there is one. */
bool collectives_mismatch(const Collectives *collectives, DumpFinding *finding);

/* Members came when the first one's call had already timed out. */
bool collectives_late(const Collectives *collectives, DumpFinding *finding);

/* Every member waits in the same call. */
bool collectives_stuck(const Collectives *collectives, DumpFinding *finding);

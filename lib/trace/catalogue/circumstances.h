/* What a log shows of the job around an error: its phase, its framework, its GPU's vendor. Advice
 * depends on these, and kinds do not. */
#pragma once

#include "trace/catalogue/tables.h"

/* Set the first two fields. The rest is worked out when some advice first asks. */
typedef struct {
    Arena *arena;
    const Diagnosis *diagnosis;
    bool is_known;
    CircumstanceSet found; /* at most one of each topic */
} Circumstances;

/* Does any of these hold? True of the empty set, which asks nothing. */
bool circumstances_include(Circumstances *circumstances, CircumstanceSet wanted);

/* `advice` with the names of tools and settings that these circumstances call for. */
Str circumstances_reword(Circumstances *circumstances, Str advice);

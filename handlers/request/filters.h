/* The options by which several routes choose threads. */
#pragma once

#include "http/params.h"
#include "stats/thread_counts.h"

Str read_source(Params *params);
const Kind *read_kind(Params *params); /* NULL if not set */

/* kind, family, source, resolution, cuda, since and until. */
ThreadFilter read_thread_filter(Params *params);

/* `since` and `until` as the store takes them: unknown where the period is open. */
Period read_stored_period(Params *params);

extern const char *const interval_names[]; /* NULL for INTERVAL_NONE */
Interval read_interval(Params *params);

/* The next name in a comma-separated `group_by`. */
Str next_group_name(Str *list);

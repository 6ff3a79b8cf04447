/* Ranking by words alone, for a paste or a thread that shows no error. */
#pragma once

#include "search/rank/rank.h"

/* For a text that was not written as a query: only its rarest words are looked up. */
Ranking rank_text(Arena *arena, const Snapshot *snapshot, Str text, RankOptions options);

/* Threads that share the weightiest words of `thread`, itself left out. */
Ranking rank_by_terms(Arena *arena, const Snapshot *snapshot, const Thread *thread,
                      RankOptions options);

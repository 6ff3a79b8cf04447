/* One thread's score, match and reasons. */
#pragma once

#include "search/rank/query.h"
#include "search/rank/rank.h"

/* What a similarity to the companion is worth, beside one to the cause. */
#define COMPANION_SHARE 0.75F

/* False for a thread that is not worth showing even if there is no better. */
bool score_thread(const Query *query, const Thread *thread, Hit *hit);

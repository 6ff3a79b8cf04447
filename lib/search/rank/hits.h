/* What every ranking ends with: filters, order, and one hit for each question. */
#pragma once

#include "search/rank/rank.h"

bool options_allow(const RankOptions *options, const Thread *thread);

void hit_add_reason(Hit *hit, const char *reason);

/* Moves the best `limit` hits to the front, best first, with ties by source and id. Of a question
 * that was posted twice only the better stays. Returns how many there are. */
size_t hits_choose(Hit *hits, size_t count, size_t limit);

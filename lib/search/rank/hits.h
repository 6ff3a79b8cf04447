/* What every ranking ends with: filters, order, and one hit for each question. */
#pragma once

#include "search/index/facets.h"
#include "search/rank/rank.h"

FacetFilter filter_of(const RankOptions *options);

void hit_add_reason(Hit *hit, const char *reason);
void hit_add_words_reason(Hit *hit, bool has_all_words);

/* Moves the best `limit` hits to the front, best first, with ties by source and id. Of a question
 * that was posted twice, or an issue and its duplicates, only the best stays. Returns how many
 * there are. */
size_t hits_choose(Hit *hits, size_t count, size_t limit);

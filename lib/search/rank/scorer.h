/* One thread's score, match and reasons; and which scores are worth showing. */
#pragma once

#include "search/rank/features.h"
#include "search/rank/rank.h"

/* The score estimates the chance that the thread helps. */
Hit score_thread(const Query *query, const Thread *thread, const Features *features);

/* Keeps, of hits in order, those that are likely enough to help. Returns how many. */
size_t keep_helpful(Hit *hits, size_t count);

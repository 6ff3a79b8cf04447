/* What a thread is worth whatever the query. The index orders its lists by these, and the ranking
 * scores by them, so the head of a list is what the ranking would have chosen from all of it. */
#pragma once

#include "thread/derived/thread.h"

/* 0 to 1: what a stranger with the thread's error would get from it. */
static inline float thread_prior(const Thread *thread)
{
    static const float for_resolution[] = {
        [RESOLUTION_UNRESOLVED] = 0.70F, [RESOLUTION_CONFIRMED] = 0.85F,
        [RESOLUTION_ACCEPTED] = 0.88F,   [RESOLUTION_FIXED] = 0.85F,
        [RESOLUTION_ANSWERED] = 0.82F,
    };
    return for_resolution[thread->resolution] + 0.12F * thread->answer.helpfulness;
}

/* 0 to 1: how likely a thread is to be about an error that it states there. */
static inline float place_weight(Place place)
{
    static const float weights[] = {
        [PLACE_MAIN] = 1,         [PLACE_TITLE] = 1,     [PLACE_QUESTION] = 0.9F,
        [PLACE_FOLLOW_UP] = 0.8F, [PLACE_ANSWER] = 0.9F,
    };
    return weights[place];
}

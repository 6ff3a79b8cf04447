/* What a thread is worth whatever the query. The index orders its lists by these, so that the head
 * of a list is about what the ranking would have chosen from all of it. */
#pragma once

#include "thread/derived/thread.h"

#define UNRESOLVED_PRIOR 0.7F

/* 0 to 1: what a stranger with the thread's error would get from it. */
static inline float thread_prior(const Thread *thread)
{
    if (!is_resolved(thread))
        return UNRESOLVED_PRIOR;
    return 0.75F + 0.12F * thread->answer.substance + 0.13F * thread->answer.helpfulness;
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

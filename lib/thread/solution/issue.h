/* How an issue ended. Nobody marks an answer there, and that it is closed proves little. */
#pragma once

#include "thread/resolution.h"

typedef struct {
    Resolution resolution;
    const PostText *answer; /* NULL when unresolved, or fixed without a word */
    FixingChange change;
} IssueEnding;

IssueEnding issue_ending(Arena *arena, const Topic *topic, const PostText *texts);

/* The number of the issue, in the same repository, that a closed one repeats; or 0. */
int64_t issue_duplicate_of(Arena *arena, const Topic *topic, const PostText *texts);

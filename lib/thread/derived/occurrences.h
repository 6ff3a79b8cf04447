/* The errors that a thread reports. */
#pragma once

#include "thread/derived/thread.h"

/* An error that a thread reports, and where. */
typedef struct {
    const LoggedError *error;
    int32_t post_number; /* 0 for the title */
} Occurrence;

/* The distinct errors in a thread, the main one first. */
const Occurrence *thread_occurrences(Arena *arena, const Topic *topic, const PostText *texts,
                                     size_t *count);

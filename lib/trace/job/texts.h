/* The texts of a file's errors, which thousands of ranks may have in common. */
#pragma once

#include "trace/job/timeline.h"

struct SharedText {
    ErrorEntry entry; /* owns the text */
    size_t users;
    size_t ordinal; /* among the texts of its fingerprint that were in use when it was made */
    uint32_t place; /* in the timeline's list */
};

/* A kernel's assertion comes once for each of thousands of threads, and is identified only once. */
SharedText *text_share(Timeline *timeline, ErrorEntry *entry);

/* The function of torch.distributed in which a rank was waiting, or an empty string. */
Str collective_of(const LoggedError *error);

void texts_forget(Timeline *timeline);

void text_release(SharedText *text);

/* A file's errors, from the moment that they are parsed until the file shows what came after. */
#pragma once

#include "trace/job/timeline.h"

/* Takes the entry's stack, copies its other text, and returns its fingerprint. */
uint64_t pending_add(Timeline *timeline, ErrorEntry entry);

/* The current line has a time, by which the errors before it had happened. */
void pending_date(Timeline *timeline);

/* At the end of the file: gives each error its sequel, and adds it to the summary. */
void pending_settle_all(Timeline *timeline);

/* The repository's list of issues, which has its pull requests too. */
#pragma once

#include "sync/github/repository.h"

/* Queues the issues that were updated after `since`, or without it the latest hundred. */
MUST_CHECK bool issues_poll(Crawler *crawler, Instant since, Poll *poll, Error *error);

/* As a driver's `sweep`. */
MUST_CHECK bool issues_sweep(Crawler *crawler, bool is_fresh, Error *error);

/* How many comments the whole repository had in the latest sweep. */
MUST_CHECK bool issues_count_comments(Crawler *crawler, int64_t *count, Error *error);

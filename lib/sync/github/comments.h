/* The list of all the comments in a repository. */
#pragma once

#include "sync/github/repository.h"

/* Queues the issues with a comment that was written, edited or hidden after `since`. A list that
 * fails is no failure, and only leaves `*is_whole` false. */
MUST_CHECK bool comments_poll(Crawler *crawler, Instant since, bool *is_whole, Error *error);

/* Reads the whole list, if that takes fewer requests than the queued issues would by themselves. */
MUST_CHECK bool comments_fetch_ahead(Crawler *crawler, Error *error);

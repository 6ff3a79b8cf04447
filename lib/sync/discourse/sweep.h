/* A sweep lists every topic. It is how a mirror becomes whole, and the only way to see what bumps
 * nothing: an answer accepted or withdrawn, a deletion. */
#pragma once

#include "sync/crawler.h"

/* A sweep of more than one page can miss a topic, when a deletion shifts the pages under it. So a
 * first crawl sweeps twice. */
#define SWEEPS_OF_A_FIRST_CRAWL 2

/* Abandons any sweep under way. */
MUST_CHECK bool sweep_begin(Crawler *crawler, Error *error);

/* Takes the sweep under way to its end. `is_fresh` if it began in this pass. */
MUST_CHECK bool sweep_finish(Crawler *crawler, bool is_fresh, Error *error);

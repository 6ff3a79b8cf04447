/* Lists every topic of a forum. */
#pragma once

#include "sync/crawler.h"

/* A sweep of more than one page can miss a topic, when a deletion shifts the pages under it. So a
 * first crawl sweeps twice. */
#define SWEEPS_OF_A_FIRST_CRAWL 2

/* As a driver's `sweep`. */
MUST_CHECK bool sweep_forum(Crawler *crawler, bool is_fresh, Error *error);

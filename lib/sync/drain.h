/* Works through the queue. */
#pragma once

#include "sync/crawler.h"

#define DRAIN_ALL INT64_MAX

/* Takes at most `limit` topics, down to priority `lowest`. One topic's failure does not end it. */
MUST_CHECK bool drain_queue(Crawler *crawler, CrawlPriority lowest, int64_t limit, Error *error);

/* Takes a few new topics, so that a long listing does not keep the first answers waiting. It takes
 * none at first: a small source is then listed whole, and so fetched in the best order. */
MUST_CHECK bool drain_between_pages(Crawler *crawler, int64_t limit, Error *error);

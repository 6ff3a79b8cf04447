/* A sweep lists every topic. It is how a mirror becomes whole, and the only way to see what no feed
 * reports, such as a deletion. The driver reads the lists; this is what comes before and after. */
#pragma once

#include "sync/crawler.h"

/* Abandons any sweep under way. */
MUST_CHECK bool sweep_begin(Crawler *crawler, Error *error);

/* Have a day, or so many requests that a sweep is a small share of them, passed since the last?
 * `request_seconds` is the time that one request takes from what we are allowed. */
bool sweep_is_affordable(const Crawler *crawler, double request_seconds);

/* Fails, and abandons the sweep, if it has seen no topic of a source from which we hold some. */
MUST_CHECK bool sweep_check_not_emptied(Crawler *crawler, Error *error);

typedef struct {
    int64_t pages;
    bool is_whole;   /* it reached every topic; those that it did not see are then queued */
    bool could_miss; /* because pages may have shifted under it */
} SweepResult;

MUST_CHECK bool sweep_end(Crawler *crawler, SweepResult result, Error *error);

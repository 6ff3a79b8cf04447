/* One pass over one source: poll, sweep, queue the rolling refresh, fetch. */
#pragma once

#include "sync/crawler.h"

typedef struct {
    bool is_asked;      /* by the operator, and not by the clock */
    bool refreshes_all; /* cleared once every topic is queued */
    double max_seconds; /* after which it pauses */
} PassPlan;

/* Records its outcome in the store. False if it failed, was stopped, or left a hole; but not for a
 * pause, which `crawler->pass` tells. */
MUST_CHECK bool pass_run(Crawler *crawler, PassPlan *plan, Error *error);

/* Between passes: fetches what webhooks have queued. False only if the store, or the lock, is lost.
 */
MUST_CHECK bool pass_serve_hints(Crawler *crawler, Error *error);

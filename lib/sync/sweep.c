#include "sync/sweep.h"

#include "sync/driver.h"

#define SWEEP_SHARE 0.05

bool sweep_begin(Crawler *crawler, Error *error)
{
    CrawlState *state = &crawler->state;
    if (!walks_forget(crawler->crawl, error))
        return false;
    state->sweep++;
    state->is_sweeping = true;
    return crawl_save(crawler->crawl, state, error);
}

bool sweep_is_affordable(const Crawler *crawler, double request_seconds)
{
    int64_t ms_since = instant_now() - crawler->state.swept_at;
    return ms_since >= MS_PER_DAY || (double)ms_since / MS_PER_SECOND * SWEEP_SHARE >=
                                         (double)crawler->state.sweep_pages * request_seconds;
}

bool sweep_check_not_emptied(Crawler *crawler, Error *error)
{
    int64_t seen = 0;
    bool has_stored = false;
    if (!queue_count_seen(crawler->crawl, crawler->state.sweep, 0, &seen, error) ||
        (!seen && !queue_has_stored_any(crawler->crawl, &has_stored, error)))
        return false;
    if (!has_stored)
        return true;
    crawler->state.is_sweeping = false;
    crawler->state.swept_at = INSTANT_UNKNOWN; /* so the next pass sweeps again */
    crawler->pass.is_halted = true;
    return FAIL(error, ERROR_UNAVAILABLE,
                "the %s suddenly lists no topics, so nothing is erased; if it has really been "
                "emptied, use `precedent sources remove`",
                crawler->driver->protocol->noun);
}

bool sweep_end(Crawler *crawler, SweepResult result, Error *error)
{
    CrawlState *state = &crawler->state;
    if (result.is_whole && !queue_unseen(crawler->crawl, state->sweep, error))
        return false;
    state->sweeps_owed = result.could_miss ? MAX(state->sweeps_owed - 1, 0) : 0;
    state->is_sweeping = false;
    state->has_gap = !result.is_whole;
    state->sweep_pages = result.pages;
    state->swept_at = instant_now();
    return crawl_save(crawler->crawl, state, error);
}

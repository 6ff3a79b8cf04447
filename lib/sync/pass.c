/* No source has a feed that reports every change, so a pass looks in three ways, each dearer and
 * slower than the one before:
 *
 *   the poll     reads what the source says has changed lately;
 *   a sweep      lists every topic, and sees what has left;
 *   the refresh  fetches each topic again in its turn, and sees the rest.
 *
 * All three only add to the queue, which is in the store. */
#include "sync/pass.h"

#include "base/log.h"
#include "base/map.h"
#include "sync/counters.h"
#include "sync/drain.h"
#include "sync/driver.h"
#include "sync/sweep.h"

#include <math.h>

#define REFRESH_SHARE 0.1 /* of the allowed requests */
#define MIN_REFRESH_TOPICS 10

/* Never 0, which the store starts with. */
static uint64_t scope_of(const SourceConfig *config)
{
    uint64_t scope = config->include_restricted;
    for (size_t i = 0; i < config->category_count; i++)
        scope += hash_str(str_from(config->categories[i]), 0);
    return 2 * scope + 1;
}

static bool prepare(Crawler *crawler, Error *error)
{
    CrawlState *state = &crawler->state;
    if (state->scope != scope_of(crawler->config)) {
        state->scope = scope_of(crawler->config);
        state->sweeps_owed = crawler->driver->first_sweeps;
        state->is_sweeping = false;
    }
    crawler->is_prepared = crawler->driver->prepare(crawler, error);
    state->seconds_per_topic = fmax(state->seconds_per_topic, pacer_gap(crawler->pacer));
    return crawler->is_prepared;
}

static double seconds_since(Instant then)
{
    return (double)MIN(instant_now() - then, MS_PER_DAY) / MS_PER_SECOND;
}

static bool sweep_is_due(const Crawler *crawler, const PassPlan *plan)
{
    const CrawlState *state = &crawler->state;
    return (!state->is_sweeping && (state->sweeps_owed || plan->refreshes_all)) ||
           crawler->driver->wants_sweep(crawler, plan->is_asked);
}

/* The watermark moves only once all that lies before it is queued, or left to a new sweep. */
static bool poll_and_plan(Crawler *crawler, const PassPlan *plan, bool *began_sweep, Error *error)
{
    CrawlState *state = &crawler->state;
    bool is_due = sweep_is_due(crawler, plan);
    Poll poll = {0};
    if (!crawler->driver->poll(crawler, is_due || state->is_sweeping, &poll, error) ||
        !crawl_mark_first(crawler->crawl, !state->completed_at, error))
        return false;
    *began_sweep = is_due || (!poll.is_caught_up && !state->is_sweeping);
    if (poll.newest_change && (poll.is_caught_up || *began_sweep))
        state->watermark = poll.newest_change;
    return !*began_sweep || sweep_begin(crawler, error);
}

static bool queue_refresh(Crawler *crawler, PassPlan *plan, Error *error)
{
    double requests = seconds_since(crawler->state.refreshed_at) / pacer_gap(crawler->pacer);
    double limit = fmin(fmax(requests * REFRESH_SHARE, MIN_REFRESH_TOPICS),
                        (double)crawler->driver->max_refreshes);
    crawler->state.refreshed_at = instant_now();
    if (!plan->refreshes_all)
        return queue_stale(crawler->crawl, instant_now(), (int64_t)limit, error);
    plan->refreshes_all = !queue_everything(crawler->crawl, error);
    return !plan->refreshes_all;
}

static bool fetch_all(Crawler *crawler, Error *error)
{
    crawler->pass.phase = "fetching";
    return drain_queue(crawler, PRIORITY_RETRY, DRAIN_ALL, error);
}

/* A list that fails is no reason to leave what it has already given us unfetched. */
static bool sweep_and_fetch(Crawler *crawler, bool is_fresh, Error *error)
{
    Pass *pass = &crawler->pass;
    const Driver *driver = crawler->driver;
    if ((!crawler->state.is_sweeping || driver->sweep(crawler, is_fresh, error)) &&
        (!driver->fetch_ahead || driver->fetch_ahead(crawler, error)))
        return fetch_all(crawler, error);
    if (!pass->is_paused && !pass->is_halted) {
        Error secondary;
        if (!fetch_all(crawler, &secondary))
            pass->is_paused = false;
    }
    return false;
}

static bool work(Crawler *crawler, PassPlan *plan, Error *error)
{
    Pass *pass = &crawler->pass;
    bool began_sweep = false;
    if (!prepare(crawler, error) || !poll_and_plan(crawler, plan, &began_sweep, error) ||
        !queue_refresh(crawler, plan, error) || !sweep_and_fetch(crawler, began_sweep, error))
        return false;
    if (crawler->state.sweeps_owed &&
        (!sweep_begin(crawler, error) || !sweep_and_fetch(crawler, true, error)))
        return false;
    /* A second round, for the topics that have failed. */
    pass->failed_before = instant_now() + 1;
    pass->failed_in_a_row = 0;
    return !pass->failed || fetch_all(crawler, error);
}

static bool check_no_hole(const Crawler *crawler, QueueSize size, Error *error)
{
    if (size.failed && crawler->pass.failed)
        return FAIL(error, ERROR_UNAVAILABLE,
                    "%jd %s not be fetched, and will be tried again; the last failure: %s",
                    (intmax_t)size.failed, size.failed == 1 ? "topic could" : "topics could",
                    crawler->pass.last_failure.message);
    if (crawler->state.has_gap && !crawler->state.is_sweeping)
        return FAIL(error, ERROR_FAILED, "the crawl is incomplete: %s", crawler->driver->gap_text);
    return true;
}

/* `failure` is NULL if there was none. A first crawl is over when it has tried everything. */
static bool record(Crawler *crawler, bool has_finished, const Error *failure, Error *error)
{
    CrawlState *state = &crawler->state;
    count_one(COUNTER_PASSES);
    if (failure)
        count_one(COUNTER_FAILED_PASSES);
    else if (has_finished)
        state->synced_at = instant_now();
    if (has_finished && !state->completed_at) {
        if (!crawl_mark_first(crawler->crawl, false, error))
            return false;
        state->completed_at = instant_now();
    }
    return crawl_set_last_error(crawler->crawl, str_from(failure ? failure->message : NULL),
                                error) &&
           crawl_save(crawler->crawl, state, error);
}

static void begin(Crawler *crawler, const char *phase, double max_seconds)
{
    double now = steady_seconds();
    crawler->pass = (Pass){phase, now, now + max_seconds, .failed_before = instant_now()};
}

bool pass_run(Crawler *crawler, PassPlan *plan, Error *error)
{
    begin(crawler, "listing", plan->max_seconds);
    if (!crawl_load(crawler->crawl, &crawler->state, error))
        return false;
    bool has_finished = work(crawler, plan, error);
    bool ok = has_finished || crawler->pass.is_paused;

    Error secondary; /* of two failures, the first is the one told */
    QueueSize size = {0};
    if (!queue_size(crawler->crawl, &size, ok ? error : &secondary))
        return false;
    crawler_report(crawler, size, true);
    if (!ok && stop_requested(crawler->options->stop))
        return FAIL(error, ERROR_UNAVAILABLE, "stopped with %jd queued; the next pass goes on",
                    (intmax_t)size.queued);
    ok = ok && check_no_hole(crawler, size, error);
    return record(crawler, has_finished, ok ? NULL : error, ok ? error : &secondary) && ok;
}

bool pass_serve_hints(Crawler *crawler, Error *error)
{
    if (!crawl_load(crawler->crawl, &crawler->state, error))
        return false;
    begin(crawler, "fetching", INFINITY);
    if (!crawler->is_prepared || drain_queue(crawler, PRIORITY_HINTED, DRAIN_ALL, error) ||
        crawler->pass.is_paused || stop_requested(crawler->options->stop))
        return true;
    crawler->is_prepared = false; /* leave the source alone until the next pass */
    log_warning("sync_failed", "source", crawler->config->address.name.ptr, "reason",
                error->message);
    return crawl_set_last_error(crawler->crawl, str_from(error->message), error);
}

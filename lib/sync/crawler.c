/* The crawler's life, its requests for lists, and its reports of progress. */
#include "sync/crawler.h"

#include "base/alloc.h"
#include "base/log.h"
#include "sync/driver.h"

#include <math.h>
#include <pthread.h>

#define REPORT_SECONDS 1.0
#define LOG_SECONDS 30.0

/* A pass that has run for hours should outlast a restart of the source, and one that has just begun
 * should fail soon: so a list is waited for in proportion to the time spent so far. */
#define PATIENCE_SHARE 0.1
#define MAX_PATIENCE_SECONDS 900.0

static void log_progress(const SyncProgress *progress)
{
    log_info(progress->is_last ? "sync_pass_ended" : "sync_progress", "source", progress->source,
             "phase", progress->phase, "fetched", LOG_INT(progress->fetched), "withdrawn",
             LOG_INT(progress->withdrawn), "failed", LOG_INT(progress->failed), "queued",
             LOG_INT(progress->queued), "eta_seconds", LOG_INT(progress->eta_seconds));
}

void crawler_report(Crawler *crawler, QueueSize size, bool is_last)
{
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    Pass *pass = &crawler->pass;
    SyncProgress progress = {
        .source = crawler->config->address.name.ptr,
        .phase = pass->phase,
        .fetched = pass->fetched,
        .withdrawn = pass->withdrawn,
        .failed = size.failed,
        .queued = size.queued,
        .eta_seconds = (double)size.queued * crawler->state.seconds_per_topic,
        .wait_seconds = pacer_pause_left(crawler->pacer),
        .is_last = is_last,
    };
    if (crawler->options->on_progress) {
        pthread_mutex_lock(&one_at_a_time);
        crawler->options->on_progress(&progress);
        pthread_mutex_unlock(&one_at_a_time);
    } else if (is_last || steady_seconds() >= pass->log_at) {
        pass->log_at = steady_seconds() + LOG_SECONDS;
        log_progress(&progress);
    }
}

bool crawler_tick(Crawler *crawler, Error *error)
{
    Pass *pass = &crawler->pass;
    if (steady_seconds() < fmax(pass->report_at, pass->started + REPORT_SECONDS))
        return true;
    QueueSize size;
    if (!queue_size(crawler->crawl, &size, error) ||
        !crawl_save(crawler->crawl, &crawler->state, error))
        return false;
    crawler_report(crawler, size, false);
    pass->report_at = steady_seconds() + REPORT_SECONDS;
    return true;
}

/* A failure of the store is left for the next step to find. */
static void show_pause(void *context, double seconds)
{
    Crawler *crawler = context;
    Instant until = instant_now() + llround(ceil(seconds)) * MS_PER_SECOND;
    QueueSize size;
    Error ignored;
    if (crawl_set_waiting(crawler->crawl, until, &ignored) &&
        queue_size(crawler->crawl, &size, &ignored))
        crawler_report(crawler, size, false);
}

Crawler *crawler_new(const Driver *driver, const SourceConfig *config, const SyncOptions *options,
                     Pacer *pacer, Crawl *crawl)
{
    Crawler *crawler = xmalloc(sizeof *crawler);
    Client *client =
        client_new(driver->protocol, config, options, pacer, (PauseListener){show_pause, crawler});
    *crawler = (Crawler){
        driver, config, options, pacer, client, crawl, .memory = xcalloc(1, driver->memory_size)};
    return crawler;
}

void crawler_free(Crawler *crawler)
{
    client_free(crawler->client);
    crawler->driver->free_memory(crawler->memory);
    free(crawler->memory);
    free(crawler);
}

Reply crawler_get_list(Crawler *crawler, Request request, Error *error)
{
    double spent = steady_seconds() - crawler->pass.started;
    request.patience_seconds = fmin(spent * PATIENCE_SHARE, MAX_PATIENCE_SECONDS);
    Reply reply = client_get(crawler->client, &request, error);
    crawler->pass.is_halted |= reply.kind == REPLY_HALTED;
    return reply;
}

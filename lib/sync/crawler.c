/* The crawler's life, its requests for lists, and its reports of progress. */
#include "sync/crawler.h"

#include "base/log.h"

#include <math.h>
#include <pthread.h>

#define PAGE_SIZE 100 /* the most that Discourse gives; older releases give 30 whatever we ask */
#define REPORT_SECONDS 1.0
#define LOG_SECONDS 30.0

/* A pass that has run for hours should outlast a restart of the forum, and one that has just begun
 * should fail soon: so a list is waited for in proportion to the time spent so far. */
#define PATIENCE_SHARE 0.1
#define MAX_PATIENCE_SECONDS 900.0

Crawler crawler_new(const SourceConfig *config, const SyncOptions *options, Pacer *pacer,
                    Crawl *crawl)
{
    return (Crawler){config, options, pacer, client_new(config, options, pacer), crawl};
}

void crawler_free(Crawler *crawler)
{
    client_free(crawler->client);
    categories_free(&crawler->categories);
    free(crawler->home_list);
}

Reply crawler_get_listing(Crawler *crawler, Arena *arena, const char *path, int64_t page,
                          TopicList *listing, Error *error)
{
    double spent = steady_seconds() - crawler->pass.started;
    Request request = {
        .path = arena_printf(arena, "%s&per_page=%d&page=%jd", path, PAGE_SIZE, (intmax_t)page).ptr,
        .is_json = true,
        .outer_key = "topic_list",
        .inner_key = "topics",
        .patience_seconds = fmin(spent * PATIENCE_SHARE, MAX_PATIENCE_SECONDS),
    };
    Reply reply = client_get(crawler->client, &request, error);
    crawler->pass.is_halted |= reply.kind == REPLY_HALTED;
    *listing = topic_list_from_json(arena, reply.json);
    json_decref(reply.json);
    return (Reply){reply.kind, reply.status};
}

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
        .is_last = is_last,
    };
    if (crawler->options->on_progress) {
        pthread_mutex_lock(&one_at_a_time);
        crawler->options->on_progress(crawler->options->context, &progress);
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

/* /jobs and /jobs/{id} */
#include "handlers/render/jobs.h"
#include "handlers/request/job_filters.h"
#include "handlers/request/keep_policy.h"
#include "handlers/routes/handlers.h"
#include "handlers/routes/result_reply.h"
#include "http/problem.h"
#include "store/jobs/job_list.h"

#include <inttypes.h>

#define DEFAULT_PAGE 50
#define MAX_PAGE 200
#define MAX_CURSOR_BYTES 100

/* A cursor is the last job's time and number. */
static JobPlace read_cursor(Params *params)
{
    Str cursor = param_text(params, "cursor", MAX_CURSOR_BYTES);
    JobPlace place = {0};
    if (cursor.len &&
        !(instant_parse(str_cut(&cursor, '~'), &place.at) && str_to_int(cursor, &place.number)))
        params_reject(params, "cursor", S("the `next` of an earlier page"));
    return place;
}

static Str cursor_after(Arena *arena, const KeptJob *last)
{
    return arena_printf(arena, "%s~%" PRId64, instant_text_ms(last->at).text, last->number);
}

void handle_jobs(Exchange *exchange)
{
    const Service *service = exchange->service;
    JobFilter filter = read_job_filter(&exchange->params);
    size_t limit = (size_t)param_int(&exchange->params, "limit", 1, MAX_PAGE, DEFAULT_PAGE);
    JobPlace after = read_cursor(&exchange->params);
    if (!options_are_valid(exchange))
        return;
    JobPage page;
    Error error;
    if (!jobs_list(service->store, &exchange->arena, &filter, after, limit, &page, &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    Buf *out = reply_json_begin(exchange);
    emit_list(out, "jobs");
    for (size_t i = 0; i < page.count; i++) {
        emit_object(out, NULL);
        render_listed_job(out, &page.items[i]);
        emit_end_object(out);
    }
    emit_end_list(out);
    emit_text_or_null(out, "next",
                      page.has_more ? cursor_after(&exchange->arena, &page.items[page.count - 1])
                                    : S(""));
    reply_json_end(exchange);
}

void handle_job(Exchange *exchange)
{
    const Service *service = exchange->service;
    RankOptions options = read_rank_options(&exchange->params, THREADS_FOR_A_JOB);
    ResultFormat format = read_result_format(exchange);
    IndexState index;
    if (!open_index(exchange, &index))
        return;
    Keeper keeper = keeper_for(exchange, true);
    NoteSet *notes = note_follower_acquire(service->notes);
    ClassifyResult result;
    Error error;
    if (answer_kept_job(&keeper, &exchange->arena, index, notes, options,
                        exchange->path_arguments[0], &result, &error))
        reply_with_result(exchange, format, &result, result.job);
    else
        refuse_for_store(exchange, &error);
    note_set_release(notes);
    snapshot_release(index.snapshot);
}

void handle_job_deletion(Exchange *exchange)
{
    const Service *service = exchange->service;
    Error error;
    if (!job_delete(service->store, exchange->path_arguments[0], &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    job_watch_notice(service->job_watch);
    reply(exchange, 204, NULL);
}

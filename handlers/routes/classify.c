/* POST /classify */
#include "handlers/request/keep_policy.h"
#include "handlers/routes/handlers.h"
#include "handlers/routes/result_reply.h"
#include "http/memory.h"
#include "http/problem.h"

static void answer(Exchange *exchange, const ClassifyOptions *options, ResultFormat format,
                   Keeper *keeper)
{
    IndexState index;
    if (!open_index(exchange, &index))
        return;
    ClassifyResult result = classify_or_keep(exchange->service, keeper, &exchange->arena, index,
                                             options, paste_of(exchange));
    reply_with_result(exchange, format, &result, NULL);
    snapshot_release(index.snapshot);
}

static void keep_and_answer(Exchange *exchange, bool may_wait)
{
    ClassifyOptions options = read_classify_options(&exchange->params);
    Keeper keeper = keeper_for(exchange, may_wait);
    answer(exchange, &options, read_result_format(exchange), &keeper);
}

static void queue_to_keep(Exchange *exchange, const ClassifyOptions *options)
{
    Service *service = exchange->service;
    if (!memory_reserve(0)) {
        refuse_for_memory(exchange);
        return;
    }
    queue_paste(&service->reports, &exchange->arena, options, paste_of(exchange));
    exchange->finish_with_database = keep_and_answer;
}

void handle_classify(Exchange *exchange)
{
    const Service *service = exchange->service;
    if (!paste_complete(exchange))
        return;
    ClassifyOptions options = read_classify_options(&exchange->params);
    ResultFormat format = read_result_format(exchange);
    if (!options_are_valid(exchange) || !check_keep_origin(exchange, &options.keep))
        return;
    if (!is_answerable(&options, paste_of(exchange)))
        refuse(exchange, PROBLEM_EMPTY_PASTE, EMPTY_PASTE_DETAIL);
    else if (should_keep(service->keep_jobs, options.keep))
        queue_to_keep(exchange, &options);
    else
        answer(exchange, &options, format, NULL);
}

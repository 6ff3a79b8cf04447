#include "handlers/request/keep_policy.h"

#include "http/problem.h"

#define MAX_HOST_BYTES 260

bool check_keep_origin(Exchange *exchange, KeepWish *wish)
{
    const Service *service = exchange->service;
    if ((*wish != KEEP_WANTED && !should_keep(service->keep_jobs, *wish)) ||
        !access_is_foreign(&service->access, exchange))
        return true;
    if (*wish == KEEP_WANTED)
        access_refuse_foreign(exchange);
    *wish = KEEP_DECLINED;
    return !exchange->status;
}

static Str base_url(Exchange *exchange)
{
    const Service *service = exchange->service;
    if (service->access.public_url.len)
        return service->access.public_url;
    Str host = request_header(exchange, "Host");
    bool is_usable = host.len && host.len <= MAX_HOST_BYTES;
    for (size_t i = 0; i < host.len; i++)
        is_usable = is_usable && (is_alnum(host.ptr[i]) || strchr("-_.:[]", host.ptr[i]));
    return is_usable ? arena_printf(&exchange->arena, "http://" STR_FMT, STR_ARG(host))
                     : service->listener_url;
}

Keeper keeper_for(Exchange *exchange, bool may_wait)
{
    Service *service = exchange->service;
    Keeper keeper = {service->store, &service->reports, base_url(exchange)};
    if (!may_wait && service->reports.is_stalled)
        keeper.obstacle = S("The database is too busy. Send the report again shortly.");
    return keeper;
}

ClassifyResult classify_or_keep(Service *service, Keeper *keeper, Arena *arena, IndexState index,
                                const ClassifyOptions *options, Paste *paste)
{
    if (!keeper || !should_keep(service->keep_jobs, options->keep)) {
        ClassifyResult result = classify_paste(service, arena, index, options, paste);
        if (options->keep == KEEP_WANTED)
            result.job_error = S("This service keeps no jobs: it runs with --keep-jobs never.");
        return result;
    }
    ClassifyOptions masked = *options;
    ClassifyResult result = keep_paste(keeper, arena, index, &masked, paste);
    metrics_count_kind(service->metrics, result.diagnosis->kind);
    metrics_count_keeping(service->metrics, result.job);
    record_failure(service->failures, &masked, &result);
    job_watch_notice(service->job_watch);
    return result;
}

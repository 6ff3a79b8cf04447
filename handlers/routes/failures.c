/* GET /stats/failures */
#include "handlers/render/rows.h"
#include "handlers/request/filters.h"
#include "handlers/request/labels.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/problem.h"

#define MAX_GROUP_BY_BYTES 400
#define DEFAULT_ROWS 10000
#define MAX_ROWS 50000

typedef struct {
    FailureQuery query;
    const char *columns[FAILURE_MAX_GROUPS];
} Request;

static bool add_group(Arena *arena, Request *request, Str name)
{
    FailureQuery *query = &request->query;
    FailureGroup group = {FAILURES_BY_LABEL, name};
    if (str_index_in(name, request->columns, query->group_count) >= 0 || str_equal(name, S("none")))
        return true;
    if (str_equal(name, S("kind")))
        group = (FailureGroup){FAILURES_BY_KIND};
    else if (str_equal(name, S("fingerprint")))
        group = (FailureGroup){FAILURES_BY_FINGERPRINT};
    else if (!str_eat(&group.label, S("label.")) || !is_label_name(group.label))
        return false;
    if (query->group_count == FAILURE_MAX_GROUPS)
        return false;
    request->columns[query->group_count] = arena_str(arena, name).ptr;
    query->groups[query->group_count++] = group;
    return true;
}

static Request read_request(Params *params)
{
    Request request = {0};
    Str list = param_text(params, "group_by", MAX_GROUP_BY_BYTES);
    for (list = list.len ? list : S("kind"); list.len;)
        if (!add_group(params->arena, &request, next_group_name(&list)))
            params_reject(
                params, "group_by",
                S("up to four of kind, fingerprint and label.NAME, with commas between, or none"));

    Period period = param_period(params);
    request.query.since = period.since == ALL_TIME.since ? INSTANT_UNKNOWN : MAX(period.since, 1);
    request.query.until = period.until == ALL_TIME.until ? INSTANT_UNKNOWN : MAX(period.until, 1);
    request.query.interval = interval_names[read_interval(params)];
    request.query.limit = (size_t)param_int(params, "limit", 1, MAX_ROWS, DEFAULT_ROWS);
    return request;
}

static void write_rows(Rows *rows, const Request *request, FailureRows found)
{
    const FailureQuery *query = &request->query;
    if (query->interval)
        rows_column(rows, "time");
    for (size_t i = 0; i < query->group_count; i++)
        rows_column(rows, request->columns[i]);
    rows_column(rows, "count");
    rows_column(rows, "without_precedent");

    if (!rows->as_csv)
        emit_bool(rows->out, "truncated", found.is_cut);
    rows_begin(rows);
    for (size_t row = 0; row < found.count; row++) {
        if (query->interval)
            cell_instant(rows, found.items[row].time);
        for (size_t i = 0; i < query->group_count; i++)
            cell_text(rows, found.items[row].values[i]);
        cell_count(rows, (uint64_t)found.items[row].count);
        cell_count(rows, (uint64_t)found.items[row].without_precedent);
    }
}

void handle_failure_stats(Exchange *exchange)
{
    const Service *service = exchange->service;
    Request request = read_request(&exchange->params);
    Rows rows = rows_for(exchange);
    if (!options_are_valid(exchange))
        return;
    FailureRows found;
    Error error;
    if (!failure_log_query(service->failures, &exchange->arena, &request.query, &found, &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    write_rows(&rows, &request, found);
    rows_end(&rows, exchange, "failures");
}

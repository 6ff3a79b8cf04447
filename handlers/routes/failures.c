/* GET /stats/failures and GET /stats/labels */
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

    const Kind *kind = read_kind(params);
    request.query.kind = str_from(kind ? kind->id : NULL);
    read_labels(params, &request.query.labels);
    Period period = read_stored_period(params);
    request.query.since = period.since;
    request.query.until = period.until;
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

static bool asks_for_label(const FailureQuery *query, Str name)
{
    bool asks = false;
    for (size_t i = 0; i < query->group_count; i++)
        asks |= str_equal(query->groups[i].label, name);
    for (size_t i = 0; i < query->labels.count; i++)
        asks |= str_equal(query->labels.items[i].name, name);
    return asks;
}

/* All of them, or those that `query` asks for. */
static void render_refused(Rows *rows, const char *key, LabelUses labels, const FailureQuery *query)
{
    if (rows->as_csv)
        return;
    emit_list(rows->out, key);
    for (const LabelUse *use = labels.items; use < labels.items + labels.count; use++)
        if (use->is_refused && (!query || asks_for_label(query, use->name)))
            emit_text(rows->out, NULL, use->name);
    emit_end_list(rows->out);
}

void handle_failure_stats(Exchange *exchange)
{
    const Service *service = exchange->service;
    Request request = read_request(&exchange->params);
    Rows rows = rows_for(exchange);
    if (!options_are_valid(exchange))
        return;
    FailureRows found;
    LabelUses labels;
    Error error;
    if (!failure_log_query(service->failures, &exchange->arena, &request.query, &found, &error) ||
        !failure_log_labels(service->failures, &exchange->arena, &labels, &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    render_refused(&rows, "refused_labels", labels, &request.query);
    write_rows(&rows, &request, found);
    rows_end(&rows, exchange, "failures");
}

void handle_label_stats(Exchange *exchange)
{
    const Service *service = exchange->service;
    Rows rows = rows_for(exchange);
    if (!options_are_valid(exchange))
        return;
    LabelUses labels;
    Error error;
    if (!failure_log_labels(service->failures, &exchange->arena, &labels, &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    if (!rows.as_csv) {
        emit_int(rows.out, "max_names", FAILURE_MAX_LABEL_NAMES);
        emit_int(rows.out, "max_values", FAILURE_MAX_LABEL_VALUES);
    }
    render_refused(&rows, "refused", labels, NULL);
    ROWS_COLUMNS(&rows, "name", "values", "last_used", "state");
    rows_begin(&rows);
    for (const LabelUse *use = labels.items; use < labels.items + labels.count; use++) {
        if (use->is_refused)
            continue;
        cell_text(&rows, use->name);
        cell_count(&rows, (uint64_t)use->values);
        cell_instant(&rows, use->last_day);
        cell_text(&rows, use->values < FAILURE_MAX_LABEL_VALUES ? S("counted") : S("full"));
    }
    rows_end(&rows, exchange, "labels");
}

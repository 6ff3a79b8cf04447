/* GET /stats/errors and GET /stats/hosts */
#include "store/jobs/job_stats.h"
#include "handlers/render/rows.h"
#include "handlers/request/job_filters.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/problem.h"
#include "notes/stored_cause.h"

#define DEFAULT_ROWS 100
#define MAX_ROWS 1000

static size_t read_limit(Params *params)
{
    return (size_t)param_int(params, "limit", 1, MAX_ROWS, DEFAULT_ROWS);
}

/* Notes and threads are today's, and so are looked up for a diagnosis of the cause alone. */
static void add_what_is_known(Rows *rows, const Snapshot *snapshot, const NoteSet *notes,
                              const ErrorStat *stat)
{
    Arena arena = {0};
    LoggedError *cause = stored_cause_parse(&arena, stat->cause);
    const Kind *kind = kind_find(stat->kind);
    bool has_note = false, has_precedent = false;
    if (cause && kind) {
        Diagnosis diagnosis = {.kind = kind,
                               .confidence = cause->confidence,
                               .cause_in_paste = !kind->is_symptom,
                               .cause = cause,
                               .errors = cause,
                               .error_count = 1};
        cause->kind = kind;
        has_note = note_set_apply(&arena, notes, &diagnosis, (JobExcerpt){0}).count;
        has_precedent =
            rank_diagnosis(&arena, snapshot, &diagnosis, (RankOptions){.resolved_only = true})
                .resolved_matches;
    }
    cell_bool(rows, has_note);
    cell_bool(rows, has_precedent);
    arena_free(&arena);
}

static void write_errors(Rows *rows, const Service *service, IndexState index, ErrorStats stats)
{
    if (!rows->as_csv) {
        emit_bool(rows->out, "truncated", stats.is_cut);
        emit_instant(rows->out, "trend_since", stats.trend_since);
    }
    ROWS_COLUMNS(rows, "error_key", "kind", "message", "jobs", "first_seen", "last_seen",
                 "has_note", "has_precedent", "last_job", "trend");
    rows_begin(rows);
    NoteSet *notes = note_follower_acquire(service->notes);
    for (const ErrorStat *stat = stats.items; stat < stats.items + stats.count; stat++) {
        cell_text(rows, str_from(hash_text(stat->error_key).text));
        cell_text(rows, stat->kind);
        cell_text(rows, stat->message);
        cell_count(rows, (uint64_t)stat->jobs);
        cell_instant(rows, stat->first_seen);
        cell_instant(rows, stat->last_seen);
        add_what_is_known(rows, index.snapshot, notes, stat);
        cell_text(rows, stat->last_job);
        cell_counts(rows, stat->trend, TREND_DAYS);
    }
    note_set_release(notes);
}

void handle_error_stats(Exchange *exchange)
{
    const Service *service = exchange->service;
    JobFilter filter = read_job_filter(&exchange->params);
    Instant new_since = param_instant(&exchange->params, "new_since", INSTANT_UNKNOWN);
    size_t limit = read_limit(&exchange->params);
    Rows rows = rows_for(exchange);
    IndexState index;
    if (!open_index(exchange, &index))
        return;
    ErrorStats stats;
    Error error;
    if (job_stats_by_error(service->store, &exchange->arena, &filter, new_since, limit, &stats,
                           &error)) {
        write_errors(&rows, service, index, stats);
        rows_end(&rows, exchange, "errors");
    } else {
        refuse_for_store(exchange, &error);
    }
    snapshot_release(index.snapshot);
}

void handle_host_stats(Exchange *exchange)
{
    const Service *service = exchange->service;
    JobFilter filter = read_job_filter(&exchange->params);
    size_t limit = read_limit(&exchange->params);
    Rows rows = rows_for(exchange);
    if (!options_are_valid(exchange))
        return;
    HostStats stats;
    Error error;
    if (!job_stats_by_host(service->store, &exchange->arena, &filter, limit, &stats, &error)) {
        refuse_for_store(exchange, &error);
        return;
    }
    if (!rows.as_csv)
        emit_bool(rows.out, "truncated", stats.is_cut);
    ROWS_COLUMNS(&rows, "host", "jobs", "check_node", "last_seen", "kinds");
    rows_begin(&rows);
    for (const HostStat *stat = stats.items; stat < stats.items + stats.count; stat++) {
        cell_text(&rows, stat->host);
        cell_count(&rows, (uint64_t)stat->jobs);
        cell_count(&rows, (uint64_t)stat->check_node);
        cell_instant(&rows, stat->last_seen);
        cell_words(&rows, stat->kinds);
    }
    rows_end(&rows, exchange, "hosts");
}

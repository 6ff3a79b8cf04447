/* GET /kinds and GET /kinds/{kind} */
#include "handlers/render/json.h"
#include "handlers/request/filters.h"
#include "handlers/routes/handlers.h"
#include "handlers/routes/stats.h"
#include "handlers/service.h"
#include "http/problem.h"
#include "stats/listing.h"

#define BEST_THREADS 10

static void render_kind(Buf *out, const Kind *kind)
{
    emit_name(out, "kind", kind->id);
    emit_name(out, "family", kind->family);
    emit_name(out, "title", kind->title);
    emit_name(out, "action", action_name(kind->action));
    emit_bool(out, "cuda", kind->is_gpu_matter);
    emit_bool(out, "symptom", kind->is_symptom);
    emit_list(out, "advice");
    for (size_t i = 0; i < kind->advice_count; i++)
        emit_name(out, NULL, kind->advice[i]);
    emit_end_list(out);
    emit_list(out, "examples");
    for (size_t i = 0; i < kind->example_count; i++)
        emit_name(out, NULL, kind->examples[i]);
    emit_end_list(out);
}

void handle_kinds(Exchange *exchange)
{
    IndexState index;
    if (!open_index(exchange, &index))
        return;
    ThreadGroups groups =
        count_threads(&exchange->arena, index.snapshot, &ALL_THREADS, (Grouping){.by_kind = true});
    ThreadCounts *by_number = ARENA_NEW(&exchange->arena, ThreadCounts, kind_count());
    for (size_t i = 0; i < groups.count; i++)
        by_number[groups.rows[i].sample->kind->number] = groups.rows[i];
    snapshot_release(index.snapshot);

    Buf *out = reply_json_begin(exchange);
    emit_list(out, "kinds");
    for (size_t i = 0; i < kind_count(); i++) {
        emit_object(out, NULL);
        render_kind(out, kind_at(i));
        emit_count(out, "thread_count", by_number[i].threads);
        emit_count(out, "resolved_count", resolved_count(&by_number[i]));
        emit_end_object(out);
    }
    emit_end_list(out);
    reply_json_end(exchange);
}

void handle_kind(Exchange *exchange)
{
    Arena *arena = &exchange->arena;
    ThreadFilter filter = ALL_THREADS;
    filter.kind = kind_find(exchange->path_arguments[0]);
    filter.source = read_source(&exchange->params);
    if (!filter.kind) {
        refuse(exchange, PROBLEM_NOT_FOUND, "There is no such kind. /kinds lists them.");
        return;
    }
    IndexState index;
    if (!open_index(exchange, &index))
        return;

    ThreadGroups groups = count_threads(arena, index.snapshot, &filter, (Grouping){0});
    size_t kinds_solved = 0;
    const KindFixes *fixes = count_fixes(arena, index.snapshot, filter, &kinds_solved);
    filter.resolutions = SOLVED_RESOLUTIONS;
    Listing best = list_threads(arena, index.snapshot, &filter, SORT_HELPFUL, NULL, BEST_THREADS);

    Buf *out = reply_json_begin(exchange);
    render_kind(out, filter.kind);
    emit_object(out, "stats");
    render_figures(out, groups.count ? groups.rows : &(ThreadCounts){0});
    emit_end_object(out);
    render_fix_counts(out, kinds_solved ? fixes : &(KindFixes){0});
    render_threads(out, "threads", best.threads, best.count);
    reply_json_end(exchange);
    snapshot_release(index.snapshot);
}

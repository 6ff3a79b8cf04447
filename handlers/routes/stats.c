/* GET /stats and GET /stats/fixes */
#include "handlers/routes/stats.h"

#include "handlers/render/rows.h"
#include "handlers/request/filters.h"
#include "handlers/routes/handlers.h"
#include "handlers/service.h"

#include <math.h>

#define MAX_GROUP_BY_BYTES 100

static double share(size_t part, size_t whole)
{
    return whole ? (double)part / (double)whole : NAN;
}

/* New columns go last, since programs may read the CSV by position. */
static void name_figure_columns(Rows *rows)
{
    ROWS_COLUMNS(rows, "threads", "accepted", "confirmed", "resolution_rate", "timed_threads",
                 "median_hours_to_answer", "p90_hours_to_answer", "fixed", "answered");
}

static void add_figure_cells(Rows *rows, const ThreadCounts *counts)
{
    cell_count(rows, counts->threads);
    cell_count(rows, counts->accepted);
    cell_count(rows, counts->confirmed);
    cell_real(rows, share(resolved_count(counts), counts->threads));
    cell_count(rows, counts->timed_threads);
    cell_real(rows, counts->timed_threads ? counts->median_hours : NAN);
    cell_real(rows, counts->timed_threads ? counts->p90_hours : NAN);
    cell_count(rows, counts->fixed);
    cell_count(rows, counts->answered);
}

void render_figures(Buf *out, const ThreadCounts *counts)
{
    Rows row = {out};
    name_figure_columns(&row);
    add_figure_cells(&row, counts);
    vec_free(&row.columns);
}

static Grouping read_grouping(Params *params)
{
    Grouping grouping = {.interval = read_interval(params)};
    Str list = param_text(params, "group_by", MAX_GROUP_BY_BYTES);
    for (list = list.len ? list : S("kind"); list.len;) {
        Str name = next_group_name(&list);
        if (str_equal(name, S("kind")))
            grouping.by_kind = true;
        else if (str_equal(name, S("family")))
            grouping.by_family = true;
        else if (str_equal(name, S("source")))
            grouping.by_source = true;
        else if (!str_equal(name, S("none")))
            params_reject(params, "group_by",
                          S("any of kind, family and source, with commas between, or none"));
    }
    return grouping;
}

static void name_count_columns(Rows *rows, Grouping grouping)
{
    if (grouping.interval)
        rows_column(rows, "time");
    if (grouping.by_kind)
        rows_column(rows, "kind");
    if (grouping.by_family)
        rows_column(rows, "family");
    if (grouping.by_source)
        rows_column(rows, "source");
    name_figure_columns(rows);
}

static void add_counts_row(Rows *rows, Grouping grouping, const ThreadCounts *counts)
{
    if (grouping.interval)
        cell_instant(rows, counts->period);
    if (grouping.by_kind)
        cell_text(rows, str_from(counts->sample->kind->id));
    if (grouping.by_family)
        cell_text(rows, str_from(counts->sample->kind->family));
    if (grouping.by_source)
        cell_text(rows, counts->sample->source);
    add_figure_cells(rows, counts);
}

void handle_stats(Exchange *exchange)
{
    ThreadFilter filter = read_thread_filter(&exchange->params);
    Grouping grouping = read_grouping(&exchange->params);
    Rows rows = rows_for(exchange);
    IndexState index;
    if (!open_index(exchange, &index))
        return;

    ThreadGroups groups = count_threads(&exchange->arena, index.snapshot, &filter, grouping);
    name_count_columns(&rows, grouping);
    if (!rows.as_csv) {
        emit_count(rows.out, "threads", groups.threads);
        emit_count(rows.out, "accepted", groups.accepted);
        emit_count(rows.out, "confirmed", groups.confirmed);
        emit_count(rows.out, "fixed", groups.fixed);
        emit_count(rows.out, "answered", groups.answered);
    }
    rows_begin(&rows);
    for (size_t i = 0; i < groups.count; i++)
        add_counts_row(&rows, grouping, &groups.rows[i]);
    rows_end(&rows, exchange, "stats");
    snapshot_release(index.snapshot);
}

static void render_examples(Buf *out, const FixCount *fix)
{
    emit_list(out, "examples");
    for (size_t i = 0; i < fix->example_count; i++) {
        emit_object(out, NULL);
        emit_text(out, "source", fix->examples[i]->source);
        emit_int(out, "id", fix->examples[i]->id);
        emit_text(out, "title", fix->examples[i]->title);
        emit_text_or_null(out, "url", fix->examples[i]->answer.url);
        emit_end_object(out);
    }
    emit_end_list(out);
}

void render_fix_counts(Buf *out, const KindFixes *kind)
{
    emit_list(out, "fixes");
    for (size_t i = 0; i < kind->fix_count; i++) {
        const FixCount *fix = &kind->fixes[i];
        emit_object(out, NULL);
        emit_name(out, "fix", fix->fix->id);
        emit_name(out, "title", fix->fix->title);
        emit_count(out, "count", fix->threads);
        emit_real(out, "share", share(fix->threads, kind->resolved));
        render_examples(out, fix);
        emit_end_object(out);
    }
    emit_end_list(out);
}

/* Rows must be flat, so each has one example; `kinds` has them all. */
static void render_fix_summary(Buf *out, const KindFixes *kinds, size_t count)
{
    size_t resolved = 0, with_fix = 0;
    emit_list(out, "kinds");
    for (const KindFixes *kind = kinds; kind < kinds + count; kind++) {
        emit_object(out, NULL);
        emit_name(out, "kind", kind->kind->id);
        emit_count(out, "resolved", kind->resolved);
        emit_count(out, "with_fix", kind->with_fix);
        render_fix_counts(out, kind);
        emit_end_object(out);
        resolved += kind->resolved;
        with_fix += kind->with_fix;
    }
    emit_end_list(out);
    emit_count(out, "resolved", resolved);
    emit_count(out, "with_fix", with_fix);
}

static void add_fix_rows(Rows *rows, const KindFixes *kind)
{
    for (const FixCount *fix = kind->fixes; fix < kind->fixes + kind->fix_count; fix++) {
        cell_text(rows, str_from(kind->kind->id));
        cell_text(rows, str_from(fix->fix->id));
        cell_text(rows, str_from(fix->fix->title));
        cell_count(rows, fix->threads);
        cell_real(rows, share(fix->threads, kind->resolved));
        cell_text(rows, fix->examples[0]->title);
        cell_text(rows, fix->examples[0]->answer.url);
    }
}

void handle_fix_stats(Exchange *exchange)
{
    ThreadFilter filter = read_thread_filter(&exchange->params);
    Rows rows = rows_for(exchange);
    IndexState index;
    if (!open_index(exchange, &index))
        return;

    size_t count = 0;
    const KindFixes *kinds = count_fixes(&exchange->arena, index.snapshot, filter, &count);
    ROWS_COLUMNS(&rows, "kind", "fix", "title", "count", "share", "example_title", "example_url");
    if (!rows.as_csv)
        render_fix_summary(rows.out, kinds, count);
    rows_begin(&rows);
    for (size_t i = 0; i < count; i++)
        add_fix_rows(&rows, &kinds[i]);
    rows_end(&rows, exchange, "fixes");
    snapshot_release(index.snapshot);
}

#include "handlers/render/rows.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <math.h>

Rows rows_for(Exchange *exchange)
{
    static const char *const formats[] = {"json", "csv"};
    bool as_csv = param_choice(&exchange->params, "format", formats, COUNT_OF(formats),
                               request_prefers(exchange, S("text/csv")));
    return (Rows){as_csv ? &exchange->content : reply_json_begin(exchange), as_csv};
}

void rows_column(Rows *rows, const char *name)
{
    if (rows->as_csv)
        buf_printf(rows->out, "%s%s", rows->columns.count ? "," : "", name);
    vec_push(&rows->columns, name);
}

void rows_columns(Rows *rows, const char *const *names)
{
    while (*names)
        rows_column(rows, *names++);
}

void rows_begin(Rows *rows)
{
    rows->has_begun = true;
    if (!rows->as_csv)
        emit_list(rows->out, "rows");
}

/* Writes what stands before the next cell, and returns its column's name. */
static const char *begin_cell(Rows *rows)
{
    size_t column = rows->cells % rows->columns.count;
    if (rows->as_csv) {
        buf_add(rows->out, column ? S(",") : S("\r\n"));
    } else if (rows->has_begun && !column) {
        if (rows->cells)
            emit_end_object(rows->out);
        emit_object(rows->out, NULL);
    }
    rows->cells++;
    return rows->columns.items[column];
}

/* A spreadsheet runs a cell that begins as a formula does; behind an apostrophe it is text.
 * Semicolons and tabs are quoted too, since some spreadsheets split on them. CSV is also printed
 * on terminals, so it has no control characters but those. */
static void add_csv_text(Buf *out, Str text)
{
    Str visible = str_trim_start(text);
    bool is_formula =
        strchr("\t\r\n", text.ptr[0]) || (visible.len && strchr("=+-@", visible.ptr[0]));
    bool needs_quotes = false;
    for (size_t i = 0; i < text.len; i++)
        needs_quotes |= strchr("\",;\t\r\n", text.ptr[i]) != NULL;

    buf_add(out, needs_quotes ? S("\"") : S(""));
    buf_add(out, is_formula ? S("'") : S(""));
    while (text.len) {
        size_t plain = 0;
        while (plain < text.len && text.ptr[plain] != '"' && text.ptr[plain] != '\r')
            plain++;
        utf8_add_printable(out, str_take(text, plain), true);
        Str special = str_take(str_skip(text, plain), 1);
        buf_add(out, str_equal(special, S("\"")) ? S("\"\"") : special);
        text = str_skip(text, plain + 1);
    }
    buf_add(out, needs_quotes ? S("\"") : S(""));
}

void cell_text(Rows *rows, Str text)
{
    const char *name = begin_cell(rows);
    if (!rows->as_csv)
        emit_text_or_null(rows->out, name, text);
    else if (text.len)
        add_csv_text(rows->out, text);
}

void cell_count(Rows *rows, uint64_t count)
{
    const char *name = begin_cell(rows);
    if (!rows->as_csv)
        emit_count(rows->out, name, count);
    else
        buf_printf(rows->out, "%" PRIu64, count);
}

void cell_real(Rows *rows, double value)
{
    const char *name = begin_cell(rows);
    if (!rows->as_csv)
        emit_real(rows->out, name, value);
    else if (isfinite(value))
        buf_printf(rows->out, "%.6g", value);
}

void cell_instant(Rows *rows, Instant when)
{
    if (when != INSTANT_UNKNOWN && when != rows->last_instant) {
        rows->last_instant = when;
        rows->last_instant_text = instant_text(when);
    }
    cell_text(rows, when == INSTANT_UNKNOWN ? S("") : str_from(rows->last_instant_text.text));
}

void cell_bool(Rows *rows, bool value)
{
    const char *name = begin_cell(rows);
    if (rows->as_csv)
        buf_add(rows->out, value ? S("true") : S("false"));
    else
        emit_bool(rows->out, name, value);
}

void cell_words(Rows *rows, Str words)
{
    if (rows->as_csv) {
        cell_text(rows, words);
        return;
    }
    emit_list(rows->out, begin_cell(rows));
    while (words.len)
        emit_text(rows->out, NULL, str_cut(&words, ' '));
    emit_end_list(rows->out);
}

void cell_counts(Rows *rows, const int64_t *counts, size_t count)
{
    const char *name = begin_cell(rows);
    if (rows->as_csv) {
        for (size_t i = 0; i < count; i++)
            buf_printf(rows->out, "%s%" PRId64, i ? " " : "", counts[i]);
        return;
    }
    emit_list(rows->out, name);
    for (size_t i = 0; i < count; i++)
        emit_int(rows->out, NULL, counts[i]);
    emit_end_list(rows->out);
}

void rows_end(Rows *rows, Exchange *exchange, const char *name)
{
    vec_free(&rows->columns);
    if (!rows->as_csv) {
        if (rows->cells)
            emit_end_object(rows->out);
        emit_end_list(rows->out);
        reply_json_end(exchange);
        return;
    }
    buf_add(&exchange->content, S("\r\n"));
    reply_header(exchange, "Content-Disposition",
                 arena_printf(&exchange->arena, "attachment; filename=\"%s.csv\"", name).ptr);
    reply(exchange, 200, "text/csv; charset=utf-8");
}

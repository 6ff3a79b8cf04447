/* A flat table as the reply: JSON's `rows`, or CSV. Each row is written out as it comes, since a
 * table by day may have a hundred thousand. */
#pragma once

#include "http/exchange.h"

typedef struct {
    Buf *out;
    bool as_csv;
    VEC(const char *) columns;
    size_t cells; /* written so far */
    bool has_begun;
    Instant last_instant; /* rows come by time, so most repeat it */
    InstantText last_instant_text;
} Rows;

/* Reads the `format` option and the Accept header. For JSON it opens the reply's object, so that
 * other fields may go before the rows. The request may still be refused, until the first column is
 * named. */
Rows rows_for(Exchange *exchange);

/* A name is ours, or a checked label's: it needs no escape. */
void rows_column(Rows *rows, const char *name);
void rows_columns(Rows *rows, const char *const *names); /* up to a NULL */
#define ROWS_COLUMNS(rows, ...) rows_columns(rows, (const char *const[]){__VA_ARGS__, NULL})

/* After the columns, and before the cells. Without it, cells are fields of the object that is open.
 */
void rows_begin(Rows *rows);

/* Cells, in the order of the columns, row after row. Each has a null. */
void cell_text(Rows *rows, Str text); /* empty */
void cell_count(Rows *rows, uint64_t count);
void cell_real(Rows *rows, double value);    /* NAN */
void cell_instant(Rows *rows, Instant when); /* unknown */
void cell_bool(Rows *rows, bool value);

/* A list in JSON; in CSV its items have a space between them, as `words` does. */
void cell_words(Rows *rows, Str words);
void cell_counts(Rows *rows, const int64_t *counts, size_t count);

/* Replies. `name` is the CSV file's, without its ending. */
void rows_end(Rows *rows, Exchange *exchange, const char *name);

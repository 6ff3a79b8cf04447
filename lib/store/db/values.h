/* Parameters and columns, in PostgreSQL's binary format: nothing is ever quoted or parsed. */
#pragma once

#include "base/buf.h"
#include "base/clock.h"

/* The type of a parameter that goes as text, for the server to read as the statement requires. */
#define DB_TYPE_UNKNOWN 705

/* A typed parameter. It borrows text, bytes and arrays. */
typedef struct {
    uint32_t type; /* PostgreSQL's id of it; 0 ends a list of parameters */
    bool is_null;
    Str borrowed;
    char held[8]; /* a number's bytes */
    uint8_t held_len;
} DbValue;

DbValue db_int(int64_t value); /* bigint */
DbValue db_real(double value); /* double precision */
DbValue db_bool(bool value);
DbValue db_instant(Instant when);  /* timestamptz; NULL when unknown */
DbValue db_text(Str text);         /* which must be clean */
DbValue db_text_or_null(Str text); /* NULL when empty */
DbValue db_bytes(Str bytes);

Str db_value_bytes(const DbValue *value);

/* Many values of one type as one parameter, for `= ANY($1)` and `unnest($1, $2)`. The zero DbArray
 * is empty; an empty one has no type, so cast the parameter where that can happen: $1::bigint[]. */
typedef struct {
    Buf bytes;
    uint32_t element_type;
    size_t count;
} DbArray;

void db_array_add(DbArray *array, DbValue value); /* copies it */
DbArray db_array_of_ints(const int64_t *values, size_t count);
DbValue db_array(const DbArray *array); /* NULL is an empty one */
void db_arrays_free(DbArray *arrays, size_t count);

/* A result, and a place in it: at first, before the first row. */
typedef struct {
    const struct pg_result *result;
    int at;
    size_t count;
} DbRows;

bool db_next(DbRows *rows);

/* Columns of the current row, from 0. NULL reads as zero, false, empty or unknown. To read a column
 * as another type than its own is our mistake, and stops the process: cast `numeric` in the SQL. */
bool db_is_null_at(const DbRows *row, int column);
int64_t db_int_at(const DbRows *row, int column); /* smallint, integer or bigint */
double db_real_at(const DbRows *row, int column);
bool db_bool_at(const DbRows *row, int column);
Instant db_instant_at(const DbRows *row, int column);
Str db_text_at(const DbRows *row, int column); /* text or bytea, borrowed; a NUL follows it */

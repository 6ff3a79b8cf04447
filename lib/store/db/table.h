/* Many rows for one statement: an array parameter for each column, which `unnest` joins again. */
#pragma once

#include "store/db/db.h"

/* The zero DbTable is empty. */
typedef struct {
    DbArray columns[SQL_MAX_PARAMETERS];
    size_t width;
} DbTable;

void db_table_add(DbTable *table, const DbValue *row, size_t width);
#define DB_TABLE_ADD(table, ...) \
    db_table_add(table, (const DbValue[]){__VA_ARGS__}, COUNT_OF(((const DbValue[]){__VA_ARGS__})))

/* Runs `sql`, unless there is no row, with the columns after its own parameters. Frees the table.
 */
MUST_CHECK bool db_table_flush(Db *db, DbTable *table, const Sql *sql, Error *error);

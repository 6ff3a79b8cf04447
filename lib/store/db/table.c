#include "store/db/table.h"

#include <assert.h>

void db_table_add(DbTable *table, const DbValue *row, size_t width)
{
    table->width = width;
    for (size_t i = 0; i < width; i++)
        db_array_add(&table->columns[i], row[i]);
}

bool db_table_flush(Db *db, DbTable *table, const Sql *sql, Error *error)
{
    Sql whole = *sql;
    size_t first = 0;
    while (whole.parameters[first].type)
        first++;
    assert(first + table->width <= SQL_MAX_PARAMETERS);
    for (size_t i = 0; i < table->width; i++)
        whole.parameters[first + i] = db_array(&table->columns[i]);
    bool ok = !table->width || db_run(db, &whole, error);
    db_arrays_free(table->columns, table->width);
    table->width = 0;
    return ok;
}

/* The SQL layer, for lib/store alone: statements and transactions.
 *
 *     DbRows rows;
 *     if (!db_query(db, SQL("SELECT name FROM sources WHERE id = $1", db_int(id)), &rows, error))
 *         return false;
 *     while (db_next(&rows)) use(db_text_at(&rows, 0));
 *
 * No call waits on a silent server for more than a few seconds, or for more than one once the
 * store's stop is requested. It fails with ERROR_UNAVAILABLE, and so does every later statement on
 * that connection. One thread at a time for each connection. */
#pragma once

#include "base/error.h"
#include "base/stop.h"
#include "store/db/values.h"

typedef struct Db Db;

/* For statements that may rightly take minutes, or wait for a lock: the connection waits as long as
 * the server shows other signs of life. Lasts until the next transaction ends, or the release. */
void db_be_patient(Db *db);

#define SQL_MAX_PARAMETERS 16

typedef struct {
    const char *text;
    DbValue parameters[SQL_MAX_PARAMETERS];
    bool is_prepared;
} Sql;

/* One statement, and the values of its $1, $2... */
#define SQL(text, ...) (&(const Sql){text, {__VA_ARGS__}})

/* The same, for one that runs so often that parsing and planning it count: each connection does
 * that once. The text must be static, and one plan must suit all values. */
#define PREPARED_SQL(text, ...) (&(const Sql){text, {__VA_ARGS__}, .is_prepared = true})

MUST_CHECK bool db_run(Db *db, const Sql *sql, Error *error);

/* The rows belong to the connection, and last until its next statement or its release. */
MUST_CHECK bool db_query(Db *db, const Sql *sql, DbRows *rows, Error *error);

/* As db_query, already at the first row. ERROR_NOT_FOUND if there is none. */
MUST_CHECK bool db_query_row(Db *db, const Sql *sql, DbRows *row, Error *error);

/* How many rows the last statement inserted, updated or deleted. */
int64_t db_affected(const Db *db);

/* Returns false, having filled `error`, to end the stream. That costs the connection. */
typedef bool DbRowFn(void *context, const DbRows *row, Error *error);

/* Holds one row at a time, for results of any size. `visit` must not use the connection. */
MUST_CHECK bool db_stream(Db *db, const Sql *sql, DbRowFn *visit, void *context, Error *error);

/* Several statements, without parameters. */
MUST_CHECK bool db_script(Db *db, const char *statements, Error *error);

/* Returns false, having filled `error`, to roll back. It must be safe to repeat, and must not wait
 * for anything but the database: the server ends a transaction that idles. */
typedef bool DbWorkFn(Db *db, void *context, Error *error);

/* Begins, works and commits; starts over a few times after a deadlock. When the connection is lost
 * at the commit, it fails although the work may have been kept. */
MUST_CHECK bool db_transact(Db *db, DbWorkFn *work, void *context, Error *error);

/* Inside a transaction: waits for the advisory lock of this number, and holds it to the end. */
MUST_CHECK bool db_lock(Db *db, int64_t lock, Error *error);

/* Works once, on a read-only view that stays as it was at the first query. It may take its time. */
MUST_CHECK bool db_read_snapshot(Db *db, DbWorkFn *work, void *context, Error *error);

/* Sleeps until a notification comes on a channel that the connection listens to, the time is up or
 * `stop` is requested. False only if the connection was lost. */
MUST_CHECK bool db_await_notification(Db *db, double seconds, Stop stop, Error *error);

#include "store/db/db.h"

#include "store/db/connection.h"

#define TRANSACTION_ATTEMPTS 4
#define FORMAT_BINARY 1

/* A writer that froze must not hold its locks for ever. */
#define BEGIN_WRITING \
    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '30s'"
#define BEGIN_READING "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

/* How SQLSTATEs that are not plain failures begin. The first match counts. */
static const struct {
    const char *state;
    ErrorCode code;
    const char *meaning;
} known_states[] = {
    {"08", ERROR_UNAVAILABLE, "lost the connection to the database"},
    {"25006", ERROR_UNAVAILABLE, "the database is read-only"},
    {"25P03", ERROR_UNAVAILABLE, "the database ended a stalled transaction"},
    {"40", ERROR_UNAVAILABLE, "the database is too busy"},
    {"42P01", ERROR_UNAVAILABLE, "a table is missing, as while a backup is restored"},
    {"53100", ERROR_FAILED, "the database's disk is full; free some space and try again"},
    {"53", ERROR_UNAVAILABLE, "the database is short of resources"},
    {"55P03", ERROR_UNAVAILABLE, "the database is too busy"},
    {"57", ERROR_UNAVAILABLE, "the database broke off"},
    {"", ERROR_FAILED, "the database refused a statement"},
};

static bool has_failed(const PGresult *result)
{
    return PQresultStatus(result) == PGRES_FATAL_ERROR;
}

/* Takes the primary message alone: the detail may quote a row. Always false. */
static bool explain_failure(Db *db, const PGresult *result, Error *error)
{
    Str state = str_from(PQresultErrorField(result, PG_DIAG_SQLSTATE));
    if (!state.len)
        return connection_lose(db, error);
    size_t i = 0;
    while (!str_starts_with(state, str_from(known_states[i].state)))
        i++;
    db->met_conflict = str_starts_with(state, S("40"));
    /* After a failover, only a new connection can reach the server that takes writes. */
    db->is_lost |= str_equal(state, S("25006"));
    return FAIL(error, known_states[i].code, "%s: %s", known_states[i].meaning,
                PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
}

static bool begin_statement(Db *db, Error *error)
{
    PQclear(db->result);
    db->result = NULL;
    db->met_conflict = false;
    return !db->is_lost || FAIL(error, ERROR_UNAVAILABLE, "lost the connection to the database");
}

/* Reads results until there are no more, and keeps the last or the first failure. A server that
 * fails and then hangs up, as over a full disk, has said more than the hanging up does. */
static bool finish_statement(Db *db, DbRowFn *visit, void *context, Error *error)
{
    bool is_whole;
    PGresult *next;
    while ((is_whole = connection_receive(db, &next, error)) && next) {
        if (db->result && has_failed(db->result)) {
            PQclear(next);
            continue;
        }
        PQclear(db->result);
        db->result = next;
        if (visit && PQresultStatus(next) == PGRES_SINGLE_TUPLE &&
            !visit(context, &(DbRows){.result = next, .count = 1}, error)) {
            db->is_lost = true;
            return false;
        }
    }
    return db->result && has_failed(db->result) ? explain_failure(db, db->result, error) : is_whole;
}

static bool prepare_once(Db *db, const char *name, const char *text, const Oid *types, int count,
                         Error *error)
{
    if (map_get(&db->prepared, (uintptr_t)text) != MAP_ABSENT)
        return true;
    if (!begin_statement(db, error) ||
        !connection_flush(db, PQsendPrepare(db->pg, name, text, count, types), error) ||
        !finish_statement(db, NULL, NULL, error))
        return false;
    map_put(&db->prepared, (uintptr_t)text, true);
    return true;
}

static bool send_statement(Db *db, const Sql *sql, Error *error)
{
    Oid types[SQL_MAX_PARAMETERS];
    const char *values[SQL_MAX_PARAMETERS];
    int lengths[SQL_MAX_PARAMETERS], is_binary[SQL_MAX_PARAMETERS], count = 0;
    for (; count < SQL_MAX_PARAMETERS && sql->parameters[count].type; count++) {
        const DbValue *value = &sql->parameters[count];
        Str bytes = db_value_bytes(value);
        types[count] = value->type;
        values[count] = value->is_null ? NULL : bytes.ptr;
        lengths[count] = (int)bytes.len;
        is_binary[count] = value->type != DB_TYPE_UNKNOWN;
    }
    char name[32] = "";
    if (sql->is_prepared) {
        snprintf(name, sizeof name, "%p", (const void *)sql->text);
        if (!prepare_once(db, name, sql->text, types, count, error))
            return false;
    }
    if (!begin_statement(db, error))
        return false;
    int status = sql->is_prepared ? PQsendQueryPrepared(db->pg, name, count, values, lengths,
                                                        is_binary, FORMAT_BINARY)
                                  : PQsendQueryParams(db->pg, sql->text, count, types, values,
                                                      lengths, is_binary, FORMAT_BINARY);
    return connection_flush(db, status, error);
}

bool db_run(Db *db, const Sql *sql, Error *error)
{
    return send_statement(db, sql, error) && finish_statement(db, NULL, NULL, error);
}

bool db_query(Db *db, const Sql *sql, DbRows *rows, Error *error)
{
    if (!db_run(db, sql, error))
        return false;
    *rows = (DbRows){.result = db->result, .at = -1, .count = (size_t)PQntuples(db->result)};
    return true;
}

bool db_query_row(Db *db, const Sql *sql, DbRows *row, Error *error)
{
    return db_query(db, sql, row, error) &&
           (db_next(row) || FAIL(error, ERROR_NOT_FOUND, "there is no such record"));
}

int64_t db_affected(const Db *db)
{
    int64_t count;
    return str_to_int(str_from(PQcmdTuples(db->result)), &count) ? count : 0;
}

bool db_stream(Db *db, const Sql *sql, DbRowFn *visit, void *context, Error *error)
{
    return send_statement(db, sql, error) &&
           (PQsetSingleRowMode(db->pg) || connection_lose(db, error)) &&
           finish_statement(db, visit, context, error);
}

bool db_script(Db *db, const char *statements, Error *error)
{
    return begin_statement(db, error) &&
           connection_flush(db, PQsendQuery(db->pg, statements), error) &&
           finish_statement(db, NULL, NULL, error);
}

void db_be_patient(Db *db)
{
    db->is_patient = true;
}

static bool commit(Db *db, Error *error)
{
    /* The server would answer COMMIT with a rollback, and call that a success. */
    if (PQtransactionStatus(db->pg) == PQTRANS_INERROR)
        return FAIL(error, ERROR_FAILED, "a transaction went on after a statement had failed");
    return db_script(db, "COMMIT", error);
}

static bool transact(Db *db, const char *begin, int attempts, DbWorkFn *work, void *context,
                     Error *error)
{
    bool is_done = false, may_repeat = true;
    while (!is_done && may_repeat && attempts--) {
        is_done = db_script(db, begin, error) && work(db, context, error) && commit(db, error);
        may_repeat = db->met_conflict;
        if (!is_done && !db_script(db, "ROLLBACK", &(Error){0}))
            break;
    }
    db->is_patient = false;
    return is_done;
}

bool db_transact(Db *db, DbWorkFn *work, void *context, Error *error)
{
    return transact(db, BEGIN_WRITING, TRANSACTION_ATTEMPTS, work, context, error);
}

bool db_lock(Db *db, int64_t lock, Error *error)
{
    return db_run(db, SQL("SELECT pg_advisory_xact_lock($1)", db_int(lock)), error);
}

bool db_read_snapshot(Db *db, DbWorkFn *work, void *context, Error *error)
{
    return transact(db, BEGIN_READING, 1, work, context, error);
}

#include "store/db/connection.h"

#include "base/alloc.h"

#include <math.h>
#include <poll.h>

#define SILENCE_SECONDS 3.0
#define SILENCE_SECONDS_WHEN_STOPPING 1.0
#define PATIENCE_SECONDS 1800.0 /* far beyond erasing a million topics, the longest statement */

static Str first_line(const char *text)
{
    Str rest = str_from(text);
    return str_cut(&rest, '\n');
}

/* False after a silence that is too long. */
static bool await_socket(const Db *db, short events)
{
    struct pollfd watched[] = {{.fd = PQsocket(db->pg), .events = events},
                               {.fd = db->endpoint->stop.fd, .events = POLLIN}};
    double deadline = steady_seconds() + SILENCE_SECONDS;
    for (;;) {
        double left = fmax(deadline - steady_seconds(), 0);
        if (poll(watched, COUNT_OF(watched), (int)ceil(left * MS_PER_SECOND)) < 0)
            continue;
        if (watched[0].revents)
            return true;
        if (!watched[1].revents)
            return false;
        watched[1].fd = -1;
        deadline = fmin(deadline, steady_seconds() + SILENCE_SECONDS_WHEN_STOPPING);
    }
}

/* libpq reports a refusal's SQLSTATE only within the text, and only when it is verbose. */
static bool is_denied(PGconn *pg)
{
    static const char *const states[] = {" 28000: ", " 28P01: ", " 3D000: ", " 42501: "};
    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (strstr(PQerrorMessage(pg), states[i]))
            return true;
    return PQconnectionNeedsPassword(pg);
}

static ConnectResult shake_hands(Db *db)
{
    PostgresPollingStatusType status =
        PQstatus(db->pg) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING;
    for (; status != PGRES_POLLING_OK; status = PQconnectPoll(db->pg)) {
        if (status == PGRES_POLLING_FAILED)
            return is_denied(db->pg) ? CONNECT_DENIED : CONNECT_NOT_NOW;
        if (!await_socket(db, status == PGRES_POLLING_READING ? POLLIN : POLLOUT))
            return CONNECT_TIMED_OUT;
    }
    return PQsetnonblocking(db->pg, true) == 0 ? CONNECT_OK : CONNECT_NOT_NOW;
}

static void ignore_notice(void *context, const char *message)
{
    (void)context, (void)message;
}

Db *connection_open(const Endpoint *endpoint, ConnectResult *outcome, Error *error)
{
    /* The connection string expands in place of dbname, and so overrides what stands before it. */
    const char *const keys[] = {"fallback_application_name",
                                "keepalives_idle",
                                "keepalives_interval",
                                "keepalives_count",
                                "dbname",
                                "client_encoding",
                                NULL};
    const char *const values[] = {"precedent", "30", "10", "3", endpoint->conninfo, "UTF8", NULL};
    Db *db = xmalloc(sizeof *db);
    *db = (Db){.pg = allocated(PQconnectStartParams(keys, values, true)), .endpoint = endpoint};
    PQsetNoticeProcessor(db->pg, ignore_notice, NULL);
    PQsetErrorVerbosity(db->pg, PQERRORS_VERBOSE);
    *outcome = shake_hands(db);
    PQsetErrorVerbosity(db->pg, PQERRORS_TERSE);
    if (*outcome == CONNECT_OK)
        return db;

    Str reason = *outcome == CONNECT_TIMED_OUT ? S("it does not answer")
                                               : first_line(PQerrorMessage(db->pg));
    error_set(error, ERROR_UNAVAILABLE, "cannot connect to the database: " STR_FMT,
              STR_ARG(reason));
    connection_close(db);
    return NULL;
}

void connection_close(Db *db)
{
    if (!db)
        return;
    PQclear(db->result);
    PQfinish(db->pg);
    map_free(&db->prepared);
    free(db);
}

bool connection_is_reusable(Db *db)
{
    /* To an idle connection that listens to nothing, a server only ever says goodbye. */
    return !db->is_lost && PQtransactionStatus(db->pg) == PQTRANS_IDLE &&
           poll(&(struct pollfd){.fd = PQsocket(db->pg), .events = POLLIN}, 1, 0) == 0;
}

bool connection_lose(Db *db, Error *error)
{
    Str reason = first_line(PQerrorMessage(db->pg));
    db->is_lost = true;
    return FAIL(error, ERROR_UNAVAILABLE, "lost the connection to the database: " STR_FMT,
                STR_ARG(reason));
}

static bool shows_life(const Endpoint *endpoint)
{
    ConnectResult outcome;
    Error ignored;
    connection_close(connection_open(endpoint, &outcome, &ignored));
    return outcome != CONNECT_TIMED_OUT;
}

/* Waits for `events`, and takes in whatever the server has sent. */
static bool exchange(Db *db, short events, Error *error)
{
    double patience_ends = steady_seconds() + PATIENCE_SECONDS;
    while (!await_socket(db, events))
        if (!db->is_patient || stop_requested(db->endpoint->stop) ||
            steady_seconds() > patience_ends || !shows_life(db->endpoint)) {
            db->is_lost = true;
            return FAIL(error, ERROR_UNAVAILABLE, "the database did not answer in time");
        }
    return PQconsumeInput(db->pg) || connection_lose(db, error);
}

bool connection_flush(Db *db, int status, Error *error)
{
    if (!status)
        return connection_lose(db, error);
    while ((status = PQflush(db->pg)) == 1)
        if (!exchange(db, POLLIN | POLLOUT, error))
            return false;
    return status == 0 || connection_lose(db, error);
}

bool connection_receive(Db *db, PGresult **result, Error *error)
{
    while (PQisBusy(db->pg))
        if (!exchange(db, POLLIN, error))
            return false;
    *result = PQgetResult(db->pg);
    return true;
}

static bool take_notifications(Db *db)
{
    bool has_any = false;
    for (PGnotify *each; (each = PQnotifies(db->pg)); has_any = true)
        PQfreemem(each);
    return has_any;
}

bool db_await_notification(Db *db, double seconds, Stop stop, Error *error)
{
    struct pollfd watched[] = {{.fd = PQsocket(db->pg), .events = POLLIN},
                               {.fd = stop.fd, .events = POLLIN}};
    if (take_notifications(db)) /* came during a statement */
        return true;
    poll(watched, COUNT_OF(watched), (int)(seconds * MS_PER_SECOND));
    if (!PQconsumeInput(db->pg))
        return connection_lose(db, error);
    take_notifications(db);
    return true;
}

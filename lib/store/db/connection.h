/* One libpq connection that never blocks: all the waiting, and so every deadline, is here.
 *
 * A server that hangs sends nothing, and neither does one that is busy. Most statements are quick,
 * so a few seconds of silence end them. A patient one instead probes the server with a second
 * connection, and waits on for as long as that gets any answer. */
#pragma once

#include "base/map.h"
#include "store/db/db.h"

#include <libpq-fe.h>

typedef struct {
    const char *conninfo;
    Stop stop;
} Endpoint;

struct Db {
    PGconn *pg;
    const Endpoint *endpoint;
    PGresult *result;     /* of the last statement */
    Map prepared;         /* the addresses of those statements' texts */
    struct Store *lender; /* NULL for a dedicated connection */
    bool is_patient;
    bool is_lost;
    bool met_conflict; /* the last statement failed in a way that a repeat may not */
};

typedef enum {
    CONNECT_OK,
    CONNECT_NOT_NOW, /* nothing listens, or the server is starting, stopping or full */
    CONNECT_DENIED,  /* a wrong user, password or database */
    CONNECT_TIMED_OUT,
} ConnectResult;

/* NULL, with ERROR_UNAVAILABLE, unless `*outcome` is CONNECT_OK. */
Db *connection_open(const Endpoint *endpoint, ConnectResult *outcome, Error *error);
void connection_close(Db *db); /* NULL is fine */

/* Is it between transactions, and not closed by the server as far as can be told without asking? */
bool connection_is_reusable(Db *db);

/* Completes a PQsend... call that returned `status`. */
MUST_CHECK bool connection_flush(Db *db, int status, Error *error);

/* The statement's next result, which the caller clears; NULL after the last. */
MUST_CHECK bool connection_receive(Db *db, PGresult **result, Error *error);

/* Gives the connection up, with libpq's reason. Always false. */
bool connection_lose(Db *db, Error *error);

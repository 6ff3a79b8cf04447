/* The connections to the database: a pool for short work, and dedicated ones. */
#pragma once

#include "store/db/db.h"

typedef struct Store Store;

typedef struct {
    const char *database_url; /* NULL to run a private cluster */
    const char *data_dir;     /* the private cluster's home */
    int pool_size;
    double wait_seconds; /* how long store_open and an import wait for a server that is away */
    Stop stop;           /* cuts every wait short; calls still work after it */
} StoreConfig;

/* Connects, or starts or joins the private cluster. store.h is the way in from other layers. */
Store *pool_open(const StoreConfig *config, Error *error);
void pool_close(Store *store);

/* Waits for a server that went away, as store_open does for one that is not there yet. */
MUST_CHECK bool store_await(Store *store, Error *error);

/* A connection from the pool, for a moment's work. Leave no session state on it. */
Db *db_borrow(Store *store, Error *error);

/* A connection of the caller's own, for session state: LISTEN, an advisory lock. */
Db *db_connect(Store *store, Error *error);

/* Gives back a borrowed connection, or closes a dedicated one. NULL is fine. */
void db_release(Db *db);

/* db_transact, on a connection borrowed for the purpose. */
MUST_CHECK bool store_transact(Store *store, DbWorkFn *work, void *context, Error *error);

typedef struct {
    int size, busy;
    uint64_t failures; /* calls that found the database away or the pool exhausted */
} PoolStatus;

PoolStatus store_pool_status(Store *store);

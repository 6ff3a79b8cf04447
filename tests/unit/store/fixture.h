/* A store on a private cluster of its own, for one group of tests. */
#pragma once

#include "unit.h"

#include "base/log.h"
#include "store/store.h"

#include <ftw.h>
#include <stdio.h>

static char folder[] = "/tmp/precedent-unit-XXXXXX";
static Stop stop;
static Store *store;
static Arena arena;
static Error error;

/* Shows the reason when a call that fills `error` fails. */
#define succeed(call)                      \
    do {                                   \
        if (!(call)) {                     \
            fail_msg("%s", error.message); \
            abort();                       \
        }                                  \
    } while (0)

static inline int open_store(__attribute__((unused)) void **state)
{
    log_configure(LOG_LEVEL_ERROR, LOG_FORMAT_TEXT);
    require(mkdtemp(folder));
    stop = stop_new();
    succeed(store = store_open(&(StoreConfig){.data_dir = folder, .pool_size = 2, .stop = stop},
                               &error));
    return 0;
}

static inline int remove_entry(const char *path, const struct stat *status, int type,
                               struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static inline int close_store(__attribute__((unused)) void **state)
{
    store_close(store);
    stop_free(stop);
    arena_free(&arena);
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static inline void execute(const char *statements)
{
    Db *db = db_borrow(store, &error);
    succeed(db && db_script(db, statements, &error));
    db_release(db);
}

static inline int64_t number_from(const char *query)
{
    DbRows row;
    Db *db = db_borrow(store, &error);
    succeed(db && db_query_row(db, SQL(query), &row, &error));
    int64_t number = db_int_at(&row, 0);
    db_release(db);
    return number;
}

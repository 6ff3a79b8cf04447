#include "store/store.h"

#include "store/db/migrate.h"
#include "store/db/pool.h"

Store *store_open(const StoreConfig *config, Error *error)
{
    Store *store = pool_open(config, error);
    Db *db = store ? db_borrow(store, error) : NULL;
    bool is_ready = db && migrate(db, error);
    db_release(db);
    if (is_ready)
        return store;
    pool_close(store);
    return NULL;
}

void store_close(Store *store)
{
    pool_close(store);
}

/* PostgreSQL, which holds everything that matters. A Store is a pool of connections that any thread
 * may use. While the database is away, calls fail quickly with ERROR_UNAVAILABLE; they work again,
 * unattended, once it is back. */
#pragma once

#include "store/db/pool.h"

/* Connects, or starts or joins the private cluster, and migrates. Refuses a newer schema. */
Store *store_open(const StoreConfig *config, Error *error);

/* Stops the private cluster if no other process uses it. NULL is fine. */
void store_close(Store *store);

/* The SQL that writes the failure counts. For lib/store alone. */
#pragma once

#include "store/failures/failure_batch.h"

/* Inside a transaction. Adds the batch to the counts, unless it has been added before. */
MUST_CHECK bool failure_rows_add(Db *db, FailureBatch *batch, Error *error);

/* Inside a transaction. Deletes all of the days that began before `day`. */
MUST_CHECK bool failure_rows_expire(Db *db, Instant day, Error *error);

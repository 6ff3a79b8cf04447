/* The SQL that reads the failure counts. For lib/store alone. */
#pragma once

#include "store/failures/failures.h"

MUST_CHECK bool failure_rows_query(Db *db, Arena *arena, const FailureQuery *query,
                                   FailureRows *rows, Error *error);
MUST_CHECK bool failure_labels_query(Db *db, Arena *arena, LabelUses *labels, Error *error);

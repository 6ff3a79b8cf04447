/* Whether a request's pastes are kept, given what it asks, who sends it and what the operator
 * allows. */
#pragma once

#include "handlers/keeping.h"

/* Refuses, and returns false, if a page of a foreign origin asks to keep a job. One that does not
 * ask is taken to decline. */
MUST_CHECK bool check_keep_origin(Exchange *exchange, KeepWish *wish);

/* `may_wait` is as `finish_with_database` is told. A long wait is a reason to give up only if the
 * database is not taking reports. */
Keeper keeper_for(Exchange *exchange, bool may_wait);

/* As classify_paste, but keeps the paste if it should. `keeper` may be NULL if it should not. */
ClassifyResult classify_or_keep(Service *service, Keeper *keeper, Arena *arena, IndexState index,
                                const ClassifyOptions *options, Paste *paste);

/* Builds the table of ranks from all that a job's files say about processes. */
#pragma once

#include "trace/cause/ranks.h"

/* It borrows from `summary`. `named` are ranks that only the dumps of others show to exist. */
void ranks_join(RankTable *table, const JobSummary *summary, DumpRanks named);
void ranks_free(RankTable *table);

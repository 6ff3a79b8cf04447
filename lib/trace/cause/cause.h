/* Which of a job's errors brought about the others. */
#pragma once

#include "trace/parse/error_set.h"

/* `entries` are classified, and in the order of their first appearance. Gives each its role, and
 * returns the cause; NULL if there are only warnings. */
ErrorEntry *cause_choose(ErrorEntry *entries, size_t count);

/* The one rank or machine where the trouble began. Naming nobody is better than naming a victim. */
#pragma once

#include "trace/cause/job.h"

typedef struct {
    const Culprit *culprit; /* NULL if all ranks failed alike, or the files do not tell */
    bool is_mismatch;       /* the ranks timed out because the culprit called another collective */
} Blame;

/* The job has its cause. Marks in the table of ranks what each reported. */
Blame culprit_find(Job *job);

/* Which errors did the job's last run die of? A file alone shows some of that; the rest takes the
 * other files, the times and the scheduler's word. */
#pragma once

#include "trace/cause/job.h"

/* Sets `has_finished`, and each suspect's fate. */
void fates_decide(Job *job);

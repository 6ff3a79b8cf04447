/* Which of a job's errors brought about the others. */
#pragma once

#include "trace/cause/job.h"

/* The suspects have their fates. Sets `cause`, and gives each its role. */
void cause_choose(Job *job);

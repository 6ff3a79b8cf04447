/* From a job's summary to its diagnosis. */
#pragma once

#include "trace/job/summary.h"

/* The result belongs to `arena`, and outlives the summary. */
const Diagnosis *diagnose_job(Arena *arena, const JobSummary *summary);

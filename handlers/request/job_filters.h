/* The options by which /jobs, /stats/errors and /stats/hosts choose kept jobs. */
#pragma once

#include "http/params.h"
#include "store/jobs/job_filter.h"

JobFilter read_job_filter(Params *params);

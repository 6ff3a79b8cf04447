/* Errors that no progress followed, but that a later error shows the job to have lived through. */
#pragma once

#include "trace/cause/job.h"

/* Once linked errors are settled: gives each such error the fate `survived`. */
void outlived_errors_excuse(Job *job);

/* Errors that follow from another, though the text does not link them. */
#pragma once

#include "trace/cause/job.h"

/* Lowers what the script's commands print after the job's end. */
void fallout_lower_scripts(Job *job);

/* Raises a stop that came before any failure, and lowers the errors that another explains. */
void fallout_lower(Job *job);

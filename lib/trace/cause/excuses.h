/* Errors that their own file does not show to have been survived, but the whole job does. */
#pragma once

#include "trace/cause/job.h"

/* A script goes on after a crash, so a job's finish excuses only what a process can live through.
 */
bool is_excused(const Job *job, const ErrorEntry *entry);

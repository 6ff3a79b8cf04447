/* The lists of a diagnosis, copied into the job's arena once its verdict is settled. */
#pragma once

#include "trace/cause/job.h"

/* Sets the errors, and `cause`. */
void list_errors(const Job *job, Diagnosis *diagnosis);

/* The diagnosis has its outcome. */
void list_ranks(const Job *job, Diagnosis *diagnosis);
void list_skipped_files(const Job *job, Diagnosis *diagnosis);

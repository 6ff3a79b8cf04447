/* Ways to tell a machine that is at fault. Each returns the host and fills `evidence`, in the job's
 * arena, or returns an empty string. */
#pragma once

#include "trace/cause/job.h"

/* The one that the scheduler or a launcher lost. */
Str accused_host(const Job *job, Str *evidence);

/* The only one of several whose network port failed. */
Str disconnected_host(const Job *job, Str *evidence);

/* The one peer that the other hosts could not reach; its address, if no line gives its name. */
Str unreachable_host(const Job *job, Str *evidence);

/* The only one of several that reported the cause. */
Str reporting_host(const Job *job, Str *evidence);

/* Is `bus`, as NCCL writes it, that of the GPU in a message of the driver's? */
bool is_gpu_of_fault(Str bus, Str message);

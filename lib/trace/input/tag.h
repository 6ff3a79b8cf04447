/* What one piece of a line's prefix says about the process that wrote it. The outermost piece that
 * gives a number decides it. Hosts point into the tag. */
#pragma once

#include "trace/process.h"

/* Numbers after a label, anywhere in the tag: "[rank3]", "(Worker pid=7, ip=10.0.0.7)",
 * "[default1]". */
void tag_read_labelled(Str tag, Process *process);

/* Tags that are known by their form: Slurm's "3", MPI's "[1,3]<stderr>", NCCL's "host:pid:thread",
 * syslog's "host python[7]", and a host's name alone. */
void tag_read_bare(Str tag, Process *process);

/* The pid that a line of the kernel's is about; or -1. */
int32_t tag_kernels_subject(Str body);

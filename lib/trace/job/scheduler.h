/* What a scheduler or a shell says about how a job ended. */
#pragma once

#include "base/str.h"

#define EXIT_CODE_UNKNOWN INT32_MIN

/* A shell reports death by a signal as this plus the signal's number. */
#define SHELL_SIGNAL_BASE 128

/* From the one that says least to the one that says most. */
typedef enum {
    JOB_STATE_UNKNOWN,
    JOB_STATE_COMPLETED,
    JOB_STATE_FAILED,
    JOB_STATE_CANCELLED,
    JOB_STATE_PREEMPTED,
    JOB_STATE_TIMEOUT,
    JOB_STATE_OUT_OF_MEMORY,
    JOB_STATE_NODE_FAIL,
} JobState;

/* Slurm's or Kubernetes's word, in any case. What follows it, as in "CANCELLED by 1000", is
 * ignored. */
JobState job_state_from(Str word);

/* Slurm's word, which job_state_from reads back. NULL for the unknown state. */
const char *job_state_name(JobState state);

/* The signal behind a shell's code (137) or Python's (-9); 0 if there is none. */
int signal_of_exit_code(int32_t exit_code);

/* The signal of this name ("SIGKILL") or description ("Killed"); 0 if there is none. */
int signal_from(Str text);

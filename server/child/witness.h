/* Tells a signal that was sent to us alone from one that was sent to our whole job.
 *
 * A command shares our process group, so Ctrl-C, `kill %1` and Slurm's signals reach it by
 * themselves. To pass those on would deliver them twice, and many programs take a second SIGINT to
 * mean "do not save". The kernel does not say how a signal was addressed. So an idle process, the
 * witness, sits in the same group: what it got too went to everybody. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;
    int socket;
} Witness;

/* Call it with the signals of interest blocked, and no other thread. */
MUST_CHECK bool witness_start(Witness *witness, Error *error);
void witness_stop(Witness witness);

/* Did it get this signal, since it was last asked? */
bool witness_saw(Witness witness, int number);

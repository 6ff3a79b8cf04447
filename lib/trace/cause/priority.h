/* How likely each error is to be where the trouble began: by itself, and in the light of the
 * others. */
#pragma once

#include "trace/cause/job.h"

Priority priority_of(const Suspect *suspect);

/* Once linked errors are settled: lowers those that another error outlived or explains, and raises
 * a stop that came before any failure. */
void priorities_adjust(Job *job);

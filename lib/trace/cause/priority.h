/* How likely an error is, by itself, to be where the trouble began. */
#pragma once

#include "trace/cause/suspect.h"

Priority priority_of(const Suspect *suspect);

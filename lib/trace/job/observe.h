/* What a line's events do to the timeline of their file. */
#pragma once

#include "trace/job/timeline.h"

/* `line` is the timeline's current one. Returns the words in which a process says that it was told
 * to stop, if it has them. */
Str observe_line(Timeline *timeline, Str line, uint64_t rules, const Prefix *prefix);

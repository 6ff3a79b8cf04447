/* Ways to tell the guilty ranks from how the others waited. Each returns whether it found any. */
#pragma once

#include "trace/cause/guilty.h"

/* Every rank timed out, but a few in another call. */
bool blame_odd_call(CulpritSearch *search);

/* Most ranks timed out or lost a peer, and a few did not. */
bool blame_silent(CulpritSearch *search);

/* The command line as a client of a running service. Both print the reply, or fail with the
 * service's own reason. */
#pragma once

#include "server/command.h"

/* Sends the files to --server as one job, streaming. A busy service is asked again, as it says. */
MUST_CHECK bool remote_classify(Run *run, Strings paths);

MUST_CHECK bool remote_is_ready(Run *run, const char *url);

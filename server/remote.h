/* The command line as a client of a running service. Both fail with the service's own reason. */
#pragma once

#include "server/question.h"

/* Sends the files to --server as one job, streaming, and appends the reply to `out`. A busy service
 * is asked again, as it says. A request may take `max_seconds`, or any time if that is 0. */
MUST_CHECK bool remote_classify(Run *run, const Question *question, long max_seconds, Buf *out);

/* Prints the reply. */
MUST_CHECK bool remote_is_ready(Run *run, const char *url);

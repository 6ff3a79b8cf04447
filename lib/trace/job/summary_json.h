/* A summary as JSON, to be stored and merged later. Every later release must read it: add fields,
 * and never change one. Fingerprints and kinds are left out, and worked out again on reading. */
#pragma once

#include "trace/job/summary.h"

json_t *summary_to_json(const JobSummary *summary); /* a new reference */

/* Never NULL: what is malformed is passed over. Free it with summary_free. */
JobSummary *summary_from_json(const json_t *json);

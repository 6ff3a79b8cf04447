/* What a diagnosis says about the job as a whole, as fields of the object that is open. */
#pragma once

#include "base/emit.h"
#include "trace/diagnosis.h"

void render_culprit(Buf *out, const Culprit *culprit);

/* `processes` and `skipped_files`. */
void render_job_lists(Buf *out, const Diagnosis *diagnosis);

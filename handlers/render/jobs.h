/* Kept jobs as JSON. Each writes fields into the object that is open. */
#pragma once

#include "base/emit.h"
#include "handlers/result.h"

/* A result's `job` and `job_error`, and its `excerpt` if it has one. */
void render_keeping(Buf *out, const ClassifyResult *result);

/* What the store knows of a job besides its verdict: `job_id`, `at`, `labels` and `reports`. */
void render_job_origin(Buf *out, const KeptJob *job);

/* One of /jobs's list. */
void render_listed_job(Buf *out, const KeptJob *job);

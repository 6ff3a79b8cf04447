/* From text to diagnosis. The analyser is fed pieces of any size, cut anywhere, in any encoding,
 * and keeps bounded state: its memory grows with a job's processes, and not with their output. It
 * does no I/O and cannot fail. One thread at a time for each analyser. */
#pragma once

#include "trace/hooks.h"
#include "trace/job/summary.h"

typedef struct Analyser Analyser;

/* What the caller knows of the job beside its files. The strings may be empty. */
typedef struct {
    int32_t exit_code; /* as a shell (137) or Python (-9) gives it, or EXIT_CODE_UNKNOWN */
    Str started_at;    /* RFC 3339 */
    Str state;         /* the scheduler's word */
    Str host;          /* that the files came from, where they do not say */
} JobOptions;

#define NO_JOB_OPTIONS ((JobOptions){EXIT_CODE_UNKNOWN})

/* Do they say how the job ended? Then there is something to diagnose even without a text. */
static inline bool job_options_tell_end(const JobOptions *options)
{
    return options->exit_code != EXIT_CODE_UNKNOWN || job_state_from(options->state);
}

Analyser *analyser_new(void);
void analyser_free(Analyser *analyser); /* finished or not; NULL is fine */

/* Begins the next file of the same job: line numbers and the encoding start afresh. A single
 * unnamed text needs no call. `name` is copied. */
void analyser_begin_file(Analyser *analyser, Str name);
void analyser_feed(Analyser *analyser, Str bytes);

/* Lists a file that was not read. `reason` says what it is. Both are copied. */
void analyser_skip_file(Analyser *analyser, Str name, Str reason);

/* Call it before the first text. */
void analyser_set_hooks(Analyser *analyser, AnalyserHooks hooks);

/* Ends the input, once. The summary belongs to the analyser. */
JobSummary *analyser_summary(Analyser *analyser, const JobOptions *options);

/* Ends the input, and diagnoses its summary. The result belongs to `arena`. */
const Diagnosis *analyser_finish(Analyser *analyser, const JobOptions *options, Arena *arena);

/* All of the above, for one text at hand. */
const Diagnosis *diagnose(Arena *arena, Str text);

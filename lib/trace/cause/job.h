/* A job while its verdict is being worked out. */
#pragma once

#include "trace/cause/ranks.h"
#include "trace/cause/suspect.h"

typedef struct {
    const JobSummary *summary;
    Arena *arena;
    RankTable ranks;
    DumpFinding dumps;
    VEC(Suspect) suspects; /* those from the text first, by file name and position */
    Suspect *cause;        /* NULL if nothing failed */
    bool has_progress;     /* in any file, of any run */
    bool is_said_to_fail;  /* by its exit code or its state */
    bool has_finished;     /* the text shows work, and its end */
    bool has_own_error;    /* in its last run, and not only in a kernel log */
    bool has_own_failure;  /* such an error that is no stop from outside */
    bool has_uncaught;     /* or one that reached the top of its process */
    bool has_death;        /* some process of that run was killed or aborted */
} Job;

static inline bool job_shows_failure(const Job *job)
{
    return job->is_said_to_fail || job->has_death || job->has_uncaught;
}

/* With standard error in a file of its own, nothing shows when the work was done. */
static inline bool is_work_elsewhere(const Job *job, const ErrorEntry *entry)
{
    return job->has_progress && !job->summary->files.items[entry->file].has_progress;
}

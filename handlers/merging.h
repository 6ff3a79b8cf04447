/* Reports go into their kept job, any number of them in one transaction. */
#pragma once

#include "jobs/job_content.h"
#include "notes/note_set.h"
#include "store/jobs/jobs.h"

#include <stdatomic.h>

/* One paste, as it is to be stored: its secrets are masked. */
typedef struct {
    Str job_id;
    Labels labels;
    JobContent content;
    const NoteSet *notes;
} JobReport;

/* The whole job, as one commit left it. It borrows nothing from the reports, which share it. */
typedef struct {
    atomic_size_t references;
    Arena arena;
    bool is_committed;
    Error error; /* why not */
    KeptJob job;
    const Diagnosis *diagnosis;
    JobExcerpt excerpt;
} MergedJob;

/* The reports have one `job_id`, and each gets a reference to the result. Waits for the database.
 */
MergedJob *merge_reports(Store *store, const JobReport *const *reports, size_t count);
void merged_job_release(MergedJob *merged); /* NULL is fine */

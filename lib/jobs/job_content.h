/* All that is stored of a job's logs: one report's, or the merger of many. Its secrets are masked
 * when it is made, so nothing that is derived from it can hold one. */
#pragma once

#include "jobs/excerpt.h"
#include "trace/job/summary.h"

typedef struct {
    JobSummary *summary;
    JobExcerpt excerpt;
    VEC(uint64_t) reports; /* a hash of each, to know one that is sent again */
} JobContent;

/* `excerpt` must be masked already. The result borrows nothing from `summary`. */
JobContent job_content_of_report(const JobSummary *summary, JobExcerpt excerpt);

/* Adds those of the reports that have not been added before, and returns how many they are. The
 * excerpt then needs trimming. */
size_t job_content_add(Arena *arena, JobContent *content, const JobContent *const *reports,
                       size_t count);

/* Empty text is a job without a report. Every later release must read what this one writes. */
MUST_CHECK bool job_content_parse(Arena *arena, Str text, JobContent *content, Error *error);
Str job_content_text(Arena *arena, const JobContent *content);

void job_content_free(JobContent *content);

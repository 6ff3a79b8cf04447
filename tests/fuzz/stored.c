/* Any JSON is a kept job's record, as a later release or a damaged row might have it. It takes a
 * report, is diagnosed, and is written as a record that can be read. */
#include "fuzz.h"

#include "jobs/job_content.h"
#include "trace/cause/verdict.h"

void fuzz(Arena *arena, Str input)
{
    Error error;
    JobContent job, again;
    if (!job_content_parse(arena, input, &job, &error))
        return;
    JobContent report = job_content_of_report(job.summary, job.excerpt);
    job_content_add(arena, &job, (const JobContent *[]){&report}, 1);

    const Diagnosis *diagnosis = diagnose_job(arena, job.summary);
    assert(diagnosis->kind && action_name(diagnosis->action) && outcome_name(diagnosis->outcome));
    assert(!diagnosis->culprit || utf8_is_clean(diagnosis->culprit->host));
    excerpt_trim(&job.excerpt, diagnosis);

    bool is_read = job_content_parse(arena, job_content_text(arena, &job), &again, &error);
    assert(is_read && again.summary->errors.count == job.summary->errors.count);
    job_content_free(&again);
    job_content_free(&report);
    job_content_free(&job);
}

#include "trace/cause/verdict.h"

#include "trace/cause/cause.h"
#include "trace/cause/culprit.h"
#include "trace/cause/fate.h"
#include "trace/cause/join.h"
#include "trace/cause/listing.h"
#include "trace/cause/suspects.h"
#include "trace/scan.h"

/* "Caught X in DataLoader worker process 2" tells where the error that it wraps came from. */
static void find_worker(Job *job)
{
    static const Str LABEL = S_INIT("DataLoader worker process ");
    vec_each(suspect, &job->suspects) {
        LoggedError *outer = &suspect->entry.error;
        Str rest = str_skip(outer->message, str_find(outer->message, LABEL));
        if (!str_eat(&rest, LABEL))
            continue;
        outer->process.worker = small_number(eat_while(&rest, is_digit));
        vec_each(inner, &job->suspects)
            if (inner->entry.link == LINK_QUOTED && inner->entry.linked_to == outer->fingerprint)
                inner->entry.error.process.worker = outer->process.worker;
    }
}

/* Is there another error, from another process, that has as good a claim? */
static bool has_rival(const Job *job)
{
    const Suspect *cause = job->cause;
    vec_each(each, &job->suspects) {
        const ErrorEntry *entry = &each->entry;
        if (each->priority == PRIORITY_PROVEN && !each->beaten_by && suspect_is_fatal(each) &&
            entry->error.role == ROLE_SYMPTOM && entry->error.kind != cause->entry.error.kind &&
            entry->file != cause->entry.file && entry->is_uncaught && !cause->entry.is_uncaught)
            return true;
    }
    return false;
}

static Confidence confidence_in_cause(const Job *job)
{
    const ErrorEntry *cause = &job->cause->entry;
    bool is_final = cause->is_uncaught || entry_is_death(cause);
    bool is_undated = cause->position.is_kernels && !cause->position.at.local &&
                      job->summary->files.count > 1 && !job->has_own_error;
    bool may_have_gone_on =
        !job_shows_failure(job) &&
        ((cause->is_logged && is_work_elsewhere(job, cause)) ||
         (is_scripts_error(cause) && (job->summary->files.count > 1 || job->has_progress)));
    bool is_doubtful = (cause->sequel && !is_final) || may_have_gone_on ||
                       (job->summary->exit_code == 0 && !is_final) || is_undated || has_rival(job);
    return MIN(cause->error.confidence, is_doubtful ? CONFIDENCE_MEDIUM : CONFIDENCE_HIGH);
}

static void describe_failure(Job *job, Diagnosis *diagnosis)
{
    const Suspect *cause = job->cause;
    Blame blame = culprit_find(job);
    diagnosis->culprit = blame.culprit;
    diagnosis->kind = blame.is_mismatch ? KIND(collective_mismatch) : cause->entry.error.kind;
    diagnosis->confidence = blame.is_mismatch ? CONFIDENCE_MEDIUM : confidence_in_cause(job);
    diagnosis->cause_in_paste = !diagnosis->kind->is_symptom &&
                                (cause->kept || cause->entry.error.confidence == CONFIDENCE_HIGH);
    diagnosis->outcome = suspect_has(cause, TRAIT_EXTERNAL) ? OUTCOME_STOPPED : OUTCOME_FAILED;
}

/* No error does not mean that all is well: the log may be of a running job, or in a shape that we
 * cannot read. */
static void describe_no_failure(const Job *job, Diagnosis *diagnosis)
{
    const JobSummary *summary = job->summary;
    bool is_cut = false, is_announced = false;
    vec_each(file, &summary->files) {
        is_cut |= file->has_cut_traceback;

        is_announced |= file->finish != FINISH_NONE;
    }
    bool has_succeeded =
        job->has_finished || summary->exit_code == 0 || summary->state == JOB_STATE_COMPLETED;
    if (is_cut && !job->has_finished) {
        diagnosis->kind = KIND(truncated);
        diagnosis->confidence = job->suspects.count ? CONFIDENCE_MEDIUM : CONFIDENCE_HIGH;
        diagnosis->outcome = OUTCOME_FAILED;
        return;
    }
    diagnosis->kind = KIND(none);
    diagnosis->outcome = has_succeeded || is_announced ? OUTCOME_SUCCEEDED : OUTCOME_UNKNOWN;
    diagnosis->confidence = job->has_finished                                    ? CONFIDENCE_HIGH
                            : has_succeeded || is_announced || job->has_progress ? CONFIDENCE_MEDIUM
                                                                                 : CONFIDENCE_LOW;
}

const Diagnosis *diagnose_job(Arena *arena, const JobSummary *summary)
{
    Job job = {summary, arena, .dumps = dumps_analyse(arena, &summary->dumps)};
    vec_each(file, &summary->files)
        job.has_progress |= file->has_progress;
    ranks_join(&job.ranks, summary, job.dumps.guilty);
    suspects_from_text(&job);
    fates_decide(&job);
    suspects_from_elsewhere(&job);
    find_worker(&job);
    cause_choose(&job);

    Diagnosis *diagnosis = ARENA_NEW(arena, Diagnosis, 1);
    if (job.cause)
        describe_failure(&job, diagnosis);
    else
        describe_no_failure(&job, diagnosis);
    list_errors(&job, diagnosis);
    list_ranks(&job, diagnosis);
    list_skipped_files(&job, diagnosis);
    diagnosis->opening = arena_str(arena, str_trim(buf_str(&summary->opening)));
    catalogue_explain(arena, diagnosis);
    ranks_free(&job.ranks);
    vec_free(&job.suspects);
    return diagnosis;
}

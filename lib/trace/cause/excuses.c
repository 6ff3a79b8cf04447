#include "trace/cause/excuses.h"

#include "trace/parse/catcher.h"

/* Was it caught, as the same error had been before? */
static bool is_routine(const Job *job, const ErrorEntry *entry)
{
    vec_each(each, &job->suspects)
        if (each->entry.sequel == SEQUEL_SURVIVED && each->entry.evidence == entry->evidence &&
            each->entry.error.fingerprint == entry->error.fingerprint)
            return true;
    return false;
}

/* An exception's line without a traceback, from a program that has printed such lines and gone on.
 */
static bool is_printed_by_habit(const Job *job, const ErrorEntry *entry)
{
    vec_each(each, &job->suspects) {
        const ErrorEntry *other = &each->entry;
        if (other->sequel == SEQUEL_SURVIVED && other->file == entry->file &&
            other->evidence == EVIDENCE_LINE && other->error.type.len &&
            has_trait(other, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED))
            return entry->evidence == EVIDENCE_LINE && entry->error.type.len &&
                   has_trait(entry, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED);
    }
    return false;
}

static bool is_after_finish(const LogFile *file, const ErrorEntry *entry)
{
    return file->finish == FINISH_SHOWN && entry->position.line > file->finish_line;
}

/* It ended only a thread; or a library caught it, and perhaps after all the work. */
static bool is_beside_the_work(const LogFile *file, const ErrorEntry *entry)
{
    Catcher catcher = catcher_of(&entry->error);
    if (catcher != CATCHER_LIBRARY || entry->is_uncaught)
        return catcher == CATCHER_THREAD;
    if (is_after_finish(file, entry))
        return !entry->error.kind->is_gpu_matter && !has_trait(entry, TRAIT_DISTRIBUTED);
    return !file->has_progress &&
           (has_trait(entry, TRAIT_UNRECOGNISED | TRAIT_SETUP) || entry_is_secondary(entry));
}

/* Jobs go on after such an error, and this one did work. */
static bool is_harmless_at_work(const Job *job, const LogFile *file, const ErrorEntry *entry)
{
    if (file->has_progress)
        return is_printed_by_habit(job, entry);
    return job->has_progress &&
           (is_caught_aside(entry) || is_scripts_error(entry) || may_be_a_probe(entry));
}

bool is_excused(const Job *job, const ErrorEntry *entry)
{
    const LogFile *file = &job->summary->files.items[entry->file];
    if (entry->position.is_kernels)
        return job->has_finished || job->summary->exit_code == 0;
    if (job->has_finished && is_beside_the_work(file, entry))
        return true;
    if (entry->is_uncaught || entry_is_death(entry) || entry_is_secondary(entry) ||
        entry->position.test.len)
        return false;
    if (job->has_finished &&
        (is_routine(job, entry) || (is_after_finish(file, entry) && is_scripts_error(entry))))
        return true;
    if (!job_shows_failure(job) && is_harmless_at_work(job, file, entry))
        return true;
    if (entry->evidence == EVIDENCE_PROSE && entry->is_logged && entry->sequel)
        return true; /* words that no rule knows, and work after them */
    /* A line that merely looks like an error, in a job that went on or that is tidying up. */
    if (entry->evidence == EVIDENCE_PROSE ||
        (entry->evidence == EVIDENCE_LINE && !entry->error.type.len &&
         has_trait(entry, TRAIT_UNRECOGNISED)))
        return job->has_finished || job->summary->exit_code == 0 ||
               (entry->sequel && file->has_progress);
    if (entry->is_logged && !entry->is_shutdown_noise && entry->error.frame_count &&
        !entry->sequel && file->has_progress &&
        !has_trait(entry, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED | TRAIT_SETUP))
        return false; /* the work ended with it, whatever the script says next */
    if (entry->is_shutdown_noise || entry->is_logged)
        return job->has_finished || (job->summary->exit_code == 0 && !job->has_death);
    if (file->finish == FINISH_SHOWN)
        return job->has_finished && entry->position.line < file->finish_line && entry->sequel;
    return job->has_finished && has_trait(entry, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED | TRAIT_SETUP);
}

#include "trace/cause/fallout.h"

#include "trace/cause/chains.h"

static bool is_same_process(const ErrorEntry *a, const ErrorEntry *b)
{
    return a->file == b->file && a->error.process.rank == b->error.process.rank &&
           a->error.process.pid == b->error.process.pid;
}

static bool may_share_a_host(const Job *job, const ErrorEntry *a, const ErrorEntry *b)
{
    Str of_a = ranks_host_of(&job->ranks, a->file, a->error.process);
    Str of_b = ranks_host_of(&job->ranks, b->file, b->error.process);
    return !of_a.len || !of_b.len || is_same_host(of_a, of_b);
}

/* Does `other` show that `own`, for all its priority, is not where the trouble began? */
static bool explains(const Job *job, const Suspect *other, const Suspect *own)
{
    const ErrorEntry *a = &other->entry, *b = &own->entry;
    if (other->priority >= PRIORITY_STATED && breaks_the_gpu(other) && is_gpu_fallout(own))
        return !a->position.is_kernels || may_share_a_host(job, a, b);
    if (passes_on_gpu_error(b) && !passes_on_gpu_error(a) && other->priority >= PRIORITY_STATED &&
        a->error.kind->is_gpu_matter && !has_trait(a, TRAIT_DISTRIBUTED))
        return true;
    if (has_trait(b, TRAIT_WAITING) && other->priority >= PRIORITY_STATED && !is_same_process(a, b))
        return !has_trait(a,
                          TRAIT_DISTRIBUTED | TRAIT_EXTERNAL); /* it was waiting for that process */
    if (is_bare_kill(own) && is_in_play(other) &&
        (is_stall(other) || other->priority == PRIORITY_STOP || is_explained_stop(other)))
        return !suspect_precedes(own, other) &&
               (a->file == b->file || !is_stall(other) || !own->kept);
    if (is_explained_stop(own) && !has_trait(b, TRAIT_HARDWARE) && is_in_play(other) &&
        has_trait(a, TRAIT_DISTRIBUTED) && !a->sequel)
        return is_stall(other) ? stalled_before(other, own) : suspect_precedes(other, own);
    if (a->is_last_words && is_scripts_error(b))
        return a->file != b->file || a->error.input_line < b->position.line;
    if (has_trait(b, TRAIT_UNRECOGNISED) && !has_trait(a, TRAIT_UNRECOGNISED) &&
        other->priority == PRIORITY_PROVEN && a->error.frame_count > 1 && is_from_handler(b, a))
        return true; /* a chain whose end was logged before its start */
    if (entry_is_death(b) && has_trait(b, TRAIT_UNSURVIVABLE) && a->is_uncaught && !a->sequel &&
        other->priority == PRIORITY_STATED && !other->beaten_by && suspect_precedes(other, own))
        return true; /* processes crash on their way down */
    /* Servers kill themselves after any error, and a program's own words explain no earlier one. */
    bool is_vague =
        has_trait(b, TRAIT_UNRECOGNISED) || str_starts_with(b->error.message, S("Killed"));
    return is_vague && other->priority == PRIORITY_SECONDARY && !other->beaten_by &&
           a->evidence == EVIDENCE_RUNTIME && !a->error.kind->is_symptom &&
           !has_trait(a, TRAIT_UNRECOGNISED) && suspect_precedes(other->earliest, own->earliest) &&
           is_same_process(a, b) && !a->sequel;
}

static bool is_known_to_follow(const Suspect *later, const Suspect *stop)
{
    Timestamp at = later->entry.position.at, stopped_at = stop->entry.position.at;
    return at.local && stop->entry.position.is_dated && timestamp_difference(at, stopped_at) > 0;
}

static bool is_first_failure(const Job *job, const Suspect *stop)
{
    vec_each(each, &job->suspects) {
        if (each->priority < PRIORITY_EXIT || suspect_has(each, TRAIT_EXTERNAL))
            continue;
        bool is_elsewhere = !stop->kept || each->entry.file != stop->entry.file;
        if (is_stall(each) ? stalled_before(each, stop) : suspect_precedes(each, stop))
            return false;
        /* When a step's task fails, the scheduler or a launcher stops the others. */
        bool is_failure = (entry_is_death(&each->entry) || each->entry.error.kind->is_symptom) &&
                          !is_known_to_follow(each, stop);
        if (is_elsewhere && is_failure &&
            suspect_has(each, TRAIT_EXIT | TRAIT_KILL | TRAIT_UNSURVIVABLE) &&
            !is_explained_stop(stop) && job->summary->state != JOB_STATE_CANCELLED)
            return false;
    }
    return true;
}

/* What a job prints after it was told to stop is its way down. A Python traceback of a known kind
 * may be a failure that was printed late, unless the scheduler gave its reason. */
static void raise_stop(Job *job, Suspect *stop)
{
    stop->priority = MAX(stop->priority, PRIORITY_STOP);
    vec_each(each, &job->suspects) {
        bool is_own_failure = (each->entry.is_uncaught || each->entry.is_assertion) &&
                              !suspect_has(each, TRAIT_UNRECOGNISED | TRAIT_DISTRIBUTED);
        /* A node that cannot end a job's tasks is drained, but that is not why the job ended. */
        bool is_own_fault = suspect_has(each, TRAIT_HARDWARE) &&
                            (!is_explained_stop(stop) || each->entry.position.is_kernels ||
                             suspect_has(each, TRAIT_GPU_CALL));
        if (suspect_precedes(stop, each) && !suspect_has(each, TRAIT_EXTERNAL) && !is_own_fault &&
            (is_explained_stop(stop) || !is_own_failure) && !stop->entry.error.type.len)
            each->priority = MIN(each->priority, PRIORITY_EXIT);
    }
}

/* The script goes on after the job has ended, and its commands then fail in their own ways. What
 * it could not find or run is no reason, either, for a job to end in the middle of its work. */
static bool is_after_the_end(const Job *job, const Suspect *own)
{
    const ErrorEntry *entry = &own->entry;
    if (!own->kept || !is_scripts_error(entry))
        return false;
    vec_each(each, &job->suspects)
        if (is_in_play(each) && suspect_precedes(each, own) &&
            (blames_a_peer(each) ||
             suspect_has(each, TRAIT_EXTERNAL | TRAIT_KILL | TRAIT_SECONDARY | TRAIT_UNSURVIVABLE)))
            return true;
    return entry->error.kind->action == ACTION_FIX_ENVIRONMENT && job->has_progress;
}

/* The script's next program misses what the one that died would have written. A launcher's report
 * after it would show that it was one more rank of the same program. */
static bool misses_the_output(const Job *job, const Suspect *own)
{
    if (own->entry.error.kind != KIND(missing_file) || process_is_known(own->entry.error.process))
        return false;
    bool follows_a_death = false;
    vec_each(each, &job->suspects) {
        if (each->priority < PRIORITY_EXIT || !entry_is_death(&each->entry))
            continue;
        bool may_follow = suspect_precedes(own, each) || each->entry.error.count > 1;
        if (may_follow && suspect_has(each, TRAIT_EXIT) && !suspect_has(each, TRAIT_EXTERNAL))
            return false;
        follows_a_death |= suspect_precedes(each, own);
    }
    return follows_a_death;
}

void fallout_lower_scripts(Job *job)
{
    vec_each(own, &job->suspects)
        if (is_after_the_end(job, own) || misses_the_output(job, own))
            own->priority = MIN(own->priority, PRIORITY_QUOTED);
}

void fallout_lower(Job *job)
{
    vec_each(stop, &job->suspects)
        if (is_in_play(stop) && suspect_has(stop, TRAIT_EXTERNAL) && is_first_failure(job, stop))
            raise_stop(job, stop);
    vec_each(own, &job->suspects)
        vec_each(other, &job->suspects)
            if (own != other && own->priority > PRIORITY_STOP && explains(job, other, own))
                own->priority = is_bare_kill(own) || is_explained_stop(own) ? PRIORITY_EXIT
                                                                            : PRIORITY_SECONDARY;
}

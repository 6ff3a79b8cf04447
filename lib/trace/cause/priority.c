#include "trace/cause/priority.h"

#include "base/regex.h"
#include "trace/cause/chains.h"
#include "trace/parse/message.h"

/* clang-format off */
STATIC_REGEX secondary_words = {
    "(?i)connection (?:reset|closed|refused|aborted)|closed by (?:remote )?peer|broken pipe|socket timeout"
    "|remote process exit|communicator was aborted|^error (?:building|compiling) "
    "|build stopped|failed (?:building|to build)|subprocess-exited|errored out with|failed with exit"};
STATIC_REGEX abort_words = {"^(?:Fatal Python error: )?Abort|^terminate called|SIGABRT|[Ss]ignal:? (?:6|Abort)|^[^\\n]{0,40}: Aborted"
                            "|exitcode ?: -6\\b|return code = -6\\b"};

/* Not a process's own account of a signal, which servers send themselves after any error. */
STATIC_REGEX schedulers_words = {"^\\*\\*\\* |^The scheduler says|^TERM_|death signal"};

/* It says only whose log to read. */
STATIC_REGEX referral = {"(?i)check rank \\d+ logs"};

/* A launcher stops the healthy ranks too, but never for one of these reasons. */
STATIC_REGEX scheduler_reason = {"(?i)preempt|requeue|evict"};
/* clang-format on */

/* So many lines of ordinary output after an error are more than a process prints on its way down.
 */
#define OUTPUT_AFTER_HANDLING 5

/* After a kernel's assertion or a hardware fault, every call on that GPU fails in its own words. */
static bool breaks_the_gpu(const Suspect *suspect)
{
    return suspect->entry.is_assertion || suspect_has(suspect, TRAIT_HARDWARE);
}

static bool is_gpu_fallout(const Suspect *suspect)
{
    return !breaks_the_gpu(suspect) && suspect_has(suspect, TRAIT_GPU_CALL);
}

static bool passes_on_gpu_error(const ErrorEntry *entry)
{
    return str_contains(str_take(entry->error.message, MASKED_BYTES), S("unhandled cuda error"));
}

static bool is_stall(const Suspect *suspect)
{
    return suspect_has(suspect, TRAIT_STALL);
}

/* The scheduler ended the job, and says why. */
static bool is_explained_stop(const Suspect *suspect)
{
    const LoggedError *error = &suspect->entry.error;
    if (suspect_has(suspect, TRAIT_EXTERNAL) && !error->type.len)
        return !suspect_has(suspect, TRAIT_EXIT) ||
               regex_find(&scheduler_reason, error->message, NULL);
    return suspect_has(suspect, TRAIT_HARDWARE) && !suspect_has(suspect, TRAIT_GPU_CALL);
}

/* A stop of the whole job ends a wait, and so comes after any timeout. One of a single pod or node
 * makes the others wait. */
static bool stalled_before(const Suspect *stall, const Suspect *stop)
{
    const ErrorEntry *a = &stall->entry, *b = &stop->entry;
    if (!stall->kept || (stop->kept && a->file == b->file))
        return suspect_precedes(stall, stop);
    if (a->position.is_dated && b->position.is_dated)
        return timestamp_difference(a->position.at, b->position.at) <= 0;
    return !stop->kept || !b->error.process.host.len;
}

/* SIGKILL, with no word from the kernel or the scheduler that memory was the reason. */
static bool is_bare_kill(const Suspect *suspect)
{
    return suspect_has(suspect, TRAIT_KILL) && suspect->entry.error.confidence < CONFIDENCE_HIGH &&
           entry_is_death(&suspect->entry);
}

Priority priority_of(const Suspect *suspect)
{
    const ErrorEntry *entry = &suspect->entry;
    const LoggedError *error = &entry->error;
    Str message = str_take(error->message, MASKED_BYTES);
    if (entry->evidence == EVIDENCE_WARNING || error->fate != FATE_FATAL)
        return PRIORITY_NONE;
    if (entry->is_shutdown_noise || has_trait(entry, TRAIT_NOTICE))
        return PRIORITY_NOISE;
    if (entry->evidence == EVIDENCE_PROSE)
        return PRIORITY_QUOTED;
    if (is_explained_stop(suspect))
        return has_trait(entry, TRAIT_HARDWARE) ? PRIORITY_PROVEN : PRIORITY_STATED;
    if (has_trait(entry, TRAIT_EXIT) || is_control_flow(entry) ||
        regex_find(&referral, message, NULL) ||
        (!message.len && !has_trait(entry, TRAIT_KILL) && str_contains(error->type, S("::"))) ||
        (has_trait(entry, TRAIT_ABORT) && regex_find(&abort_words, message, NULL)))
        return PRIORITY_EXIT;
    if (entry_is_secondary(entry) || (!message.len && HAS_TYPE(entry, "EOFError")) ||
        HAS_TYPE(entry, "CalledProcessError") ||
        regex_find(&secondary_words, str_take(error->masked, error->headline_len), NULL))
        return PRIORITY_SECONDARY;
    /* A traceback of the job's that says what went wrong comes before any of these. */
    if (entry->position.is_kernels || entry->is_last_words || passes_on_gpu_error(entry))
        return PRIORITY_STATED;
    if (entry->evidence == EVIDENCE_RUNTIME)
        return message_is_report(error->type) ? PRIORITY_STATED : PRIORITY_PROVEN;
    if (has_trait(entry, TRAIT_UNSURVIVABLE) && suspect->kept &&
        !str_contains(message, S("exitcode")))
        return PRIORITY_PROVEN;
    return has_trait(entry, TRAIT_UNRECOGNISED) ? PRIORITY_SECONDARY : PRIORITY_STATED;
}

static bool is_in_play(const Suspect *suspect)
{
    return suspect->priority >= PRIORITY_EXIT && !suspect->beaten_by;
}

static bool is_same_process(const ErrorEntry *a, const ErrorEntry *b)
{
    return a->file == b->file && a->error.process.rank == b->error.process.rank &&
           a->error.process.pid == b->error.process.pid;
}

static bool are_different_ranks(const ErrorEntry *a, const ErrorEntry *b)
{
    int32_t of_a = a->error.process.rank, of_b = b->error.process.rank;
    return of_a >= 0 && of_b >= 0 && of_a != of_b;
}

/* Does some process's loss of its peers, or its end, stand between these two? */
static bool has_failure_between(const Job *job, const Suspect *first, const Suspect *last)
{
    vec_each(each, &job->suspects) {
        bool is_sign = suspect_has(each, TRAIT_DISTRIBUTED) || entry_is_death(&each->entry);
        if (each != first && each->priority >= PRIORITY_EXIT && is_sign &&
            !suspect_has(each, TRAIT_EXTERNAL) && !suspect_precedes(each, first) &&
            (suspect_precedes(each, last) ||
             (is_stall(each) && suspect_has(last, TRAIT_EXTERNAL) && stalled_before(each, last))))
            return true;
    }
    return false;
}

/* An error that nothing shows to have ended its process. */
static bool may_be_incidental(const Suspect *suspect)
{
    const ErrorEntry *entry = &suspect->entry;
    if (entry->is_uncaught || entry_is_death(entry) || entry->position.test.len)
        return false;
    return entry->is_logged || has_trait(entry, TRAIT_SETUP) ||
           (entry->evidence == EVIDENCE_LINE &&
            has_trait(entry, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED));
}

/* Libraries run the compiler to see what is installed, and let it complain. */
static bool may_be_a_probe(const Suspect *suspect)
{
    const LoggedError *error = &suspect->entry.error;
    return error->kind == KIND(extension_build) && !error->type.len;
}

static bool has_output_between(const Suspect *first, const Suspect *last)
{
    return suspect_precedes(first, last) &&
           last->entry.position.output >= first->entry.position.output + OUTPUT_AFTER_HANDLING;
}

/* With standard error in a file of its own, nothing shows when the work was done. */
static bool is_work_elsewhere(const Job *job, const ErrorEntry *entry)
{
    bool has_progress = false;
    vec_each(file, &job->summary->files)
        has_progress |= file->has_progress;
    return has_progress && !job->summary->files.items[entry->file].has_progress;
}

/* `end` is a stop or a kill from outside. */
static bool lived_until(const Job *job, const Suspect *end, const Suspect *own)
{
    if (has_failure_between(job, own, end))
        return false;
    if (may_be_a_probe(own) && is_explained_stop(end))
        return true;

    bool is_schedulers = !end->kept || is_explained_stop(end) || suspect_has(end, TRAIT_KILL) ||
                         regex_find(&schedulers_words, end->entry.error.message, NULL);
    if (own->entry.sequel)
        return is_schedulers || has_output_between(own, end);
    return may_be_incidental(own) && !(is_bare_kill(end) && end->kept) && is_schedulers &&
           (suspect_has(own, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED | TRAIT_SETUP) ||
            is_work_elsewhere(job, &own->entry));
}

/* No progress followed `own`, but the program may have handled it. */
static bool was_handled_before(const Suspect *later, const Suspect *own)
{
    const ErrorEntry *entry = &own->entry, *next = &later->entry;
    if (!may_be_incidental(own) || (quotes(next, entry) && !entry->error.is_generic) ||
        has_trait(next, TRAIT_UNRECOGNISED) || later->priority < PRIORITY_STATED ||
        entry_is_secondary(next))
        return false;
    bool is_everyday = has_trait(entry, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED | TRAIT_SETUP);
    if (entry->is_logged && next->is_uncaught)
        return is_everyday ||
               (are_different_ranks(entry, next) && !has_trait(next, TRAIT_DISTRIBUTED));
    return is_everyday && has_output_between(own, later) && !has_trait(next, TRAIT_WAITING) &&
           (entry->evidence == EVIDENCE_LINE || !has_trait(next, TRAIT_EVERYDAY | TRAIT_SETUP));
}

/* It reached the top of a rank that did not go on to wait with the others. */
static bool is_ranks_end(const Job *job, const ErrorEntry *entry)
{
    const Rank *rank = ranks_find(&job->ranks, entry->file, entry->error.process);
    return entry->is_uncaught && rank && !rank->wait;
}

/* The job may have lived through `own`. Is `later` reason enough to think that it did? */
static bool outlives(const Job *job, const Suspect *later, const Suspect *own)
{
    const ErrorEntry *entry = &own->entry;
    if (suspect_precedes(later, own) || later->entry.sequel > entry->sequel ||
        later->entry.position.is_kernels || (breaks_the_gpu(own) && is_gpu_fallout(later)))
        return false;
    if (suspect_has(later, TRAIT_EXTERNAL) || is_explained_stop(later) ||
        (suspect_has(later, TRAIT_KILL) && entry_is_death(&later->entry)))
        return lived_until(job, later, own);
    if (later->entry.sequel == entry->sequel)
        return was_handled_before(later, own);
    if (later->priority >= PRIORITY_STATED || entry->sequel == SEQUEL_OTHERS_WENT_ON)
        return later->priority >= PRIORITY_STATED && !suspect_has(later, TRAIT_WAITING);
    /* Ranks that lost a peer need a cause, and this may be it. */
    if (entry->sequel == SEQUEL_FEW_STEPS)
        return is_stall(later) && !is_ranks_end(job, entry);
    return !entry->is_uncaught &&
           (may_be_incidental(own) || !suspect_has(later, TRAIT_DISTRIBUTED));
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

void priorities_adjust(Job *job)
{
    vec_each(own, &job->suspects)
        vec_each(later, &job->suspects)
            if (own != later && own->priority > PRIORITY_NOISE && is_in_play(later) &&
                (own->entry.sequel || may_be_incidental(own) || may_be_a_probe(own)) &&
                outlives(job, later, own)) {
                own->priority = PRIORITY_NOISE;
                own->entry.error.fate = FATE_SURVIVED;
            }
    vec_each(stop, &job->suspects)
        if (is_in_play(stop) && suspect_has(stop, TRAIT_EXTERNAL) && is_first_failure(job, stop))
            raise_stop(job, stop);
    vec_each(own, &job->suspects)
        vec_each(other, &job->suspects)
            if (own != other && own->priority > PRIORITY_STOP && explains(job, other, own))
                own->priority = is_bare_kill(own) || is_explained_stop(own) ? PRIORITY_EXIT
                                                                            : PRIORITY_SECONDARY;
}

#include "trace/cause/outlived.h"

#include "base/regex.h"
#include "trace/cause/chains.h"

/* So many lines of ordinary output after an error are more than a process prints on its way down.
 */
#define OUTPUT_AFTER_HANDLING 5

/* Not a process's own account of a signal, which servers send themselves after any error. */
STATIC_REGEX schedulers_words = {"^\\*\\*\\* |^The scheduler says|^TERM_|death signal"};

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

/* Is any frame of `later` in the installed package that caught `earlier`? */
static bool passes_through_its_package(const ErrorEntry *later, const ErrorEntry *earlier)
{
    Str file = earlier->error.frames[0].file,
        rest = str_skip(file, str_find(file, S("-packages/")));
    if (!str_eat(&rest, S("-packages/")))
        return false;
    str_cut(&rest, '/');
    for (size_t i = 0; i < later->error.frame_count; i++)
        if (str_starts_with(later->error.frames[i].file, str_take(file, file.len - rest.len)))
            return true;
    return false;
}

/* An error that nothing shows to have ended its process. */
static bool may_be_incidental(const Suspect *suspect)
{
    const ErrorEntry *entry = &suspect->entry;
    if (entry->is_uncaught || entry_is_death(entry) || entry->position.test.len)
        return false;
    return entry->is_logged || is_caught_aside(entry) || has_trait(entry, TRAIT_SETUP) ||
           (entry->evidence == EVIDENCE_LINE &&
            has_trait(entry, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED));
}

static bool has_output_between(const Suspect *first, const Suspect *last)
{
    return suspect_precedes(first, last) &&
           last->entry.position.output >= first->entry.position.output + OUTPUT_AFTER_HANDLING;
}

/* `end` is a stop or a kill from outside. */
static bool lived_until(const Job *job, const Suspect *end, const Suspect *own)
{
    if (has_failure_between(job, own, end))
        return false;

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
    if (!(may_be_incidental(own) || may_be_a_probe(entry)) ||
        (quotes(next, entry) && !entry->error.is_generic) || has_trait(next, TRAIT_UNRECOGNISED) ||
        later->priority < PRIORITY_STATED || entry_is_secondary(next))
        return false;
    bool is_everyday = has_trait(entry, TRAIT_EVERYDAY | TRAIT_UNRECOGNISED | TRAIT_SETUP);
    bool is_set_up = is_scripts_error(entry) || may_be_a_probe(entry);
    if (is_set_up && next->error.kind->action != ACTION_FIX_ENVIRONMENT && !is_scripts_error(next))
        return true; /* the program ran, and failed for a reason of its own */
    bool has_ended = next->is_uncaught || !next->error.type.len;
    if (is_caught_aside(entry) && has_ended && !has_trait(next, TRAIT_GPU_CALL) &&
        !passes_through_its_package(next, entry))
        return next->error.kind != entry->error.kind;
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
    if (may_be_a_probe(entry) &&
        (is_explained_stop(later) ||
         suspect_has(later, TRAIT_EXTERNAL | TRAIT_STALL | TRAIT_KILL | TRAIT_UNSURVIVABLE)))
        return true; /* a build that is needed ends in an exception */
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

void outlived_errors_excuse(Job *job)
{
    vec_each(own, &job->suspects)
        vec_each(later, &job->suspects)
            if (own != later && own->priority > PRIORITY_NOISE && is_in_play(later) &&
                (own->entry.sequel || may_be_incidental(own) || may_be_a_probe(&own->entry)) &&
                outlives(job, later, own)) {
                own->priority = PRIORITY_NOISE;
                own->entry.error.fate = FATE_SURVIVED;
            }
}

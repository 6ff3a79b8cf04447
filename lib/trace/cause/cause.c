/* Errors that the text links (a chain, a wrapper and what it quotes) are settled pair by pair,
 * which leaves one winner for each group. Among the winners the highest priority wins, and within a
 * priority the first: later errors mostly follow from earlier ones. */
#include "trace/cause/cause.h"

#include "trace/cause/chains.h"
#include "trace/cause/fallout.h"
#include "trace/cause/outlived.h"
#include "trace/cause/priority.h"

static Suspect *winner_of(Suspect *suspect)
{
    while (suspect->beaten_by)
        suspect = suspect->beaten_by;
    return suspect;
}

static void defeat(Suspect *loser, Suspect *winner, Role role)
{
    loser->beaten_by = winner;
    loser->entry.error.role = role;
    winner->earliest = MIN(winner->earliest, loser->earliest);
}

static void settle_link(Suspect *first, Suspect *second, ErrorLink link)
{
    if (first == second || !first->priority || !second->priority)
        return;
    bool is_repeated = quotes(&second->entry, &first->entry);
    if (later_wins(&first->entry, &second->entry, link))
        defeat(first, second,
               link == LINK_QUOTED ? ROLE_WRAPPER
               : is_repeated       ? ROLE_SYMPTOM
                                   : ROLE_WARNING);
    else
        defeat(second, first, link == LINK_CAUSED || is_repeated ? ROLE_WRAPPER : ROLE_SYMPTOM);
}

static void settle_links(Job *job)
{
    vec_each(later, &job->suspects)
        vec_each(earlier, &job->suspects)
            if (later->entry.link && earlier->entry.error.fingerprint == later->entry.linked_to &&
                str_equal(earlier->entry.position.test, later->entry.position.test))
                settle_link(winner_of(earlier), winner_of(later), later->entry.link);
}

/* Between files only the clocks can tell, and of a traceback only that it came after some time. */
static bool came_first(const Suspect *a, const Suspect *b)
{
    Timestamp of_a = a->entry.before, of_b = b->entry.before;
    if (a->entry.file != b->entry.file && of_a.local && of_b.local &&
        timestamp_difference(of_a, of_b))
        return timestamp_difference(of_a, of_b) < 0;
    return a->earliest < b->earliest;
}

static bool outranks(const Suspect *a, const Suspect *b)
{
    const ErrorEntry *of_a = &a->entry, *of_b = &b->entry;
    if (a->priority != b->priority)
        return a->priority > b->priority;
    if (of_a->error.kind == of_b->error.kind) {
        if (suspect_has(a, TRAIT_KILL) && of_a->error.confidence != of_b->error.confidence)
            return of_a->error.confidence > of_b->error.confidence;
        if (of_a->evidence != of_b->evidence && !suspect_has(a, TRAIT_EXTERNAL | TRAIT_STALL))
            return of_a->evidence > of_b->evidence;
    } else if (a->priority == PRIORITY_SECONDARY && suspect_has(a, TRAIT_DISTRIBUTED) &&
               suspect_has(b, TRAIT_DISTRIBUTED)) {
        if (blames_a_peer(a) != blames_a_peer(b) && of_a->file != of_b->file)
            return blames_a_peer(b);
        /* Ranks that time out close their connections, and the rest then lose them. */
        if (suspect_has(a, TRAIT_STALL) != suspect_has(b, TRAIT_STALL) && blames_a_peer(a) &&
            blames_a_peer(b))
            return suspect_has(a, TRAIT_STALL);
    }
    return came_first(a, b);
}

/* The best of a failed test's errors, or with an empty name the best of all. */
static Suspect *best_of(const Job *job, Str test)
{
    Suspect *best = NULL;
    vec_each(each, &job->suspects)
        if (each->priority && !each->beaten_by && suspect_is_fatal(each) &&
            (!test.len || str_equal(each->entry.position.test, test)) &&
            (!best || outranks(each, best)))
            best = each;
    return best;
}

/* What came before the cause was survived, unless it is only a symptom that was printed first. */
static Role role_of(const Suspect *suspect, const Suspect *cause)
{
    if (suspect == cause)
        return ROLE_CAUSE;
    if (!suspect->priority || !suspect_is_fatal(suspect) || !cause)
        return ROLE_WARNING;
    if (quotes(&suspect->entry, &cause->entry))
        return ROLE_WRAPPER;
    bool is_symptom = suspect->priority == PRIORITY_SECONDARY || suspect->priority == PRIORITY_EXIT;
    return is_symptom || !suspect_precedes(suspect->earliest, cause->earliest) ? ROLE_SYMPTOM
                                                                               : ROLE_WARNING;
}

/* Tests fail independently, so each has a cause of its own. The job's is the first test's. */
static void assign_roles(Job *job)
{
    bool is_test_run = job->cause && job->cause->entry.position.test.len;
    Suspect *first = NULL;
    vec_each(each, &job->suspects) {
        Str test = each->entry.position.test;
        Suspect *cause = is_test_run && test.len ? best_of(job, test) : job->cause;
        if (!each->beaten_by || !suspect_is_fatal(winner_of(each)))
            each->entry.error.role = role_of(winner_of(each), cause);
        if (each->beaten_by && !suspect_is_fatal(winner_of(each)))
            each->entry.error.fate = winner_of(each)->entry.error.fate;
        first = !first && test.len ? cause : first;
    }
    job->cause = is_test_run && first ? first : job->cause;
}

void cause_choose(Job *job)
{
    vec_each(suspect, &job->suspects) {
        suspect->priority = priority_of(suspect);
        suspect->earliest = suspect;
    }
    settle_links(job);
    fallout_lower_scripts(job);
    outlived_errors_excuse(job);
    fallout_lower(job);
    job->cause = best_of(job, (Str){0});

    if (job->cause && job->cause->priority == PRIORITY_NOISE &&
        (job->has_finished || (is_remark(&job->cause->entry) && job->has_progress))) {
        job->cause->entry.error.fate = FATE_SURVIVED;
        job->cause = NULL;
    }
    assign_roles(job);
}

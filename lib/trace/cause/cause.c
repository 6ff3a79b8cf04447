/* Two steps. Errors that the text links (a chain, a wrapper and what it quotes) are settled pair by
 * pair, which leaves one champion for each group. Among the champions the highest priority wins,
 * and within a priority the first: later errors are mostly the wreckage of earlier ones. */
#include "trace/cause/cause.h"

#include "base/regex.h"
#include "trace/cause/chains.h"
#include "trace/parse/message.h"

typedef enum {
    PRIORITY_WARNING,
    PRIORITY_NOISE,     /* raised while shutting down, or survived */
    PRIORITY_QUOTED,    /* quoted in a sentence */
    PRIORITY_EXIT,      /* some process is gone */
    PRIORITY_SECONDARY, /* what a failure elsewhere looks like from here */
    PRIORITY_STATED,
    PRIORITY_PROVEN,
} Priority;

/* clang-format off */
STATIC_REGEX secondary_words = {
    "(?i)connection (?:reset|closed|refused|aborted)|closed by (?:remote )?peer|broken pipe|socket timeout"
    "|remote process exit|communicator was aborted|^error (?:building|compiling) "
    "|build stopped|failed (?:building|to build)|subprocess-exited|errored out with|failed with exit"};
STATIC_REGEX abort_words = {"^(?:Fatal Python error: )?Abort|^terminate called|SIGABRT|[Ss]ignal:? (?:6|Abort)"};
/* clang-format on */

/* After a kernel's assertion or a hardware fault, every call on that GPU fails in its own words. */
static bool breaks_the_gpu(const ErrorEntry *entry)
{
    return entry->is_assertion || has_trait(entry, TRAIT_HARDWARE);
}

static bool is_gpu_fallout(const ErrorEntry *entry)
{
    return !breaks_the_gpu(entry) && has_trait(entry, TRAIT_GPU_CALL);
}

/* A symptom follows from another process's failure, unless it is about this one's own GPU. */
static bool is_secondary(const ErrorEntry *entry)
{
    return has_trait(entry, TRAIT_SECONDARY) ||
           (entry->error.kind->is_symptom && !has_trait(entry, TRAIT_GPU_CALL));
}

static Priority priority_of(const ErrorEntry *entry)
{
    Str message = str_take(entry->error.message, MASKED_BYTES);
    if (entry->evidence == EVIDENCE_WARNING)
        return PRIORITY_WARNING;
    if (entry->is_shutdown_noise)
        return PRIORITY_NOISE;
    if (entry->evidence == EVIDENCE_PROSE)
        return PRIORITY_QUOTED;
    if (has_trait(entry, TRAIT_EXIT) || is_control_flow(entry) ||
        (!message.len && has_trait(entry, TRAIT_UNRECOGNISED) &&
         str_contains(entry->error.type, S("::"))) ||
        (has_trait(entry, TRAIT_ABORT) && regex_find(&abort_words, message, NULL)))
        return PRIORITY_EXIT;
    if (is_secondary(entry) || (!message.len && HAS_TYPE(entry, "EOFError")) ||
        HAS_TYPE(entry, "CalledProcessError") ||
        regex_find(&secondary_words, str_take(entry->error.masked, entry->error.headline_len),
                   NULL))
        return PRIORITY_SECONDARY;
    if (entry->evidence == EVIDENCE_RUNTIME)
        return message_is_report(entry->error.type) ? PRIORITY_STATED : PRIORITY_PROVEN;
    if (has_trait(entry, TRAIT_UNSURVIVABLE) && !str_contains(message, S("exitcode")))
        return PRIORITY_PROVEN; /* these leave no traceback, and are never survived */
    return has_trait(entry, TRAIT_UNRECOGNISED) ? PRIORITY_SECONDARY : PRIORITY_STATED;
}

typedef struct Contender {
    ErrorEntry *entry;
    struct Contender *beaten_by;
    Priority priority;
    uint64_t order; /* the earliest in its group */
} Contender;

static Contender *champion_of(Contender *contender)
{
    while (contender->beaten_by)
        contender = contender->beaten_by;
    return contender;
}

static void defeat(Contender *loser, Contender *winner, Role role)
{
    loser->beaten_by = winner;
    loser->entry->error.role = role;
    winner->order = MIN(winner->order, loser->order);
}

static void settle_link(Contender *first, Contender *second, Link link)
{
    if (first == second || !first->priority || !second->priority)
        return;
    bool is_repeated = quotes(second->entry, first->entry);
    if (later_wins(first->entry, second->entry, link))
        defeat(first, second,
               link == LINK_QUOTED ? ROLE_WRAPPER
               : is_repeated       ? ROLE_SYMPTOM
                                   : ROLE_WARNING);
    else
        defeat(second, first, link == LINK_CAUSED || is_repeated ? ROLE_WRAPPER : ROLE_SYMPTOM);
}

static void settle_links(Contender *all, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; all[i].entry->link && j < count; j++)
            if (all[j].entry->error.fingerprint == all[i].entry->linked_to)
                settle_link(champion_of(&all[j]), champion_of(&all[i]), all[i].entry->link);
}

static bool is_same_process(const ErrorEntry *a, const ErrorEntry *b)
{
    return str_equal(a->error.input_file, b->error.input_file) &&
           a->error.process.rank == b->error.process.rank &&
           a->error.process.pid == b->error.process.pid;
}

static uint64_t progress_between(const ErrorEntry *entry, const ErrorEntry *later)
{
    bool is_same_file = str_equal(entry->error.input_file, later->error.input_file);
    return is_same_file ? later->progress - MIN(entry->progress, later->progress) : 0;
}

/* Does `other` show that `own`, for all its priority, is not where the trouble began? */
static bool overtakes(const Contender *other, const Contender *own)
{
    const ErrorEntry *a = other->entry, *b = own->entry;
    if (other->priority >= PRIORITY_STATED && breaks_the_gpu(a) && is_gpu_fallout(b))
        return true;

    if (has_trait(b, TRAIT_WAITING) && other->priority >= PRIORITY_STATED && !is_same_process(a, b))
        return !has_trait(a, TRAIT_DISTRIBUTED); /* it was waiting for that process */
    if (has_trait(b, TRAIT_UNRECOGNISED) && !has_trait(a, TRAIT_UNRECOGNISED) &&
        other->priority == PRIORITY_PROVEN && a->error.frame_count > 1 && is_from_handler(b, a))
        return true; /* a chain whose end was logged before its start */
    /* Servers kill themselves after any error, and a program's own words explain no earlier one. */
    bool is_vague =
        has_trait(b, TRAIT_UNRECOGNISED) || str_starts_with(b->error.message, S("Killed"));
    return is_vague && other->priority == PRIORITY_SECONDARY && !other->beaten_by &&
           a->evidence == EVIDENCE_RUNTIME && !a->error.kind->is_symptom &&
           !has_trait(a, TRAIT_UNRECOGNISED) && other->order < own->order &&
           is_same_process(a, b) && progress_between(a, b) <= SURVIVED;
}

static void demote_overtaken(Contender *all, size_t count)
{
    for (Contender *own = all; own < all + count; own++)
        for (size_t i = 0; i < count && own->priority > PRIORITY_SECONDARY; i++)
            if (overtakes(&all[i], own))
                own->priority = PRIORITY_SECONDARY;
}

/* An error is not the cause of one that came much later. Before a mere symptom that takes longer to
 * prove, since ranks print a lot while they go down. */
static void demote_survived(Contender *all, size_t count)
{
    for (Contender *own = all; own < all + count; own++) {
        for (Contender *later = own + 1; later < all + count && own->priority; later++) {
            uint64_t needed = later->priority >= PRIORITY_STATED ? SURVIVED : LONG_SURVIVED;
            if (later->priority >= PRIORITY_EXIT && !later->beaten_by &&
                progress_between(own->entry, later->entry) > needed)
                own->priority = PRIORITY_NOISE;
        }
    }
}

/* A job that was stopped before anything failed loses its pipes and peers for that reason. */
static void promote_first_stop(Contender *all, size_t count)
{
    Contender *first = all;
    while (first < all + count - 1 && first->priority < PRIORITY_EXIT)
        first++;
    bool is_one_file =
        str_equal(all[0].entry->error.input_file, all[count - 1].entry->error.input_file);
    if (first->priority == PRIORITY_EXIT && has_trait(first->entry, TRAIT_EXTERNAL) && is_one_file)
        first->priority = PRIORITY_SECONDARY;
}

static bool outranks(const Contender *a, const Contender *b)
{
    if (a->priority != b->priority)
        return a->priority > b->priority;
    if (a->entry->error.kind == b->entry->error.kind && a->entry->evidence != b->entry->evidence)
        return a->entry->evidence > b->entry->evidence;
    return a->order < b->order;
}

/* What came before the cause was survived, unless it is a symptom that was printed first. */
static bool follows_from(const Contender *other, const Contender *cause)
{
    if (progress_between(other->entry, cause->entry) > SURVIVED)
        return false;
    return other->order > cause->order || other->priority == PRIORITY_SECONDARY ||
           other->priority == PRIORITY_EXIT;
}

static void assign_roles(Contender *all, size_t count, const Contender *best)
{
    for (Contender *each = all; each < all + count; each++) {
        LoggedError *error = &each->entry->error;
        if (each == best)
            error->role = ROLE_CAUSE;
        else if (each->beaten_by)
            continue;
        else if (!each->priority)
            error->role = ROLE_WARNING;
        else if (quotes(each->entry, best->entry))
            error->role = ROLE_WRAPPER;
        else
            error->role = follows_from(each, best) ? ROLE_SYMPTOM : ROLE_WARNING;
    }
}

ErrorEntry *cause_choose(ErrorEntry *entries, size_t count)
{
    if (!count)
        return NULL;
    Contender *all = xcalloc(count, sizeof *all), *best = NULL;
    for (size_t i = 0; i < count; i++)
        all[i] = (Contender){&entries[i], NULL, priority_of(&entries[i]), entries[i].order};
    settle_links(all, count);
    demote_survived(all, count);
    demote_overtaken(all, count);
    promote_first_stop(all, count);
    for (Contender *each = all; each < all + count; each++)
        if (each->priority && !each->beaten_by && (!best || outranks(each, best)))
            best = each;
    assign_roles(all, count, best);
    ErrorEntry *cause = best ? best->entry : NULL;
    free(all);
    return cause;
}

/* Each way of telling is tried in turn, from the most direct: a rank reported the cause, somebody
 * names it, it exited unlike the others, or it is the one that did not wait with the rest. */
#include "trace/cause/culprit.h"

#include "base/regex.h"
#include "trace/cause/hosts.h"
#include "trace/cause/waits.h"
#include "trace/scan.h"

#include <signal.h>

#define OTHER_RANKS 7

/* Would a rank that reports it be a victim of another's failure? */
static bool is_victims(const Suspect *suspect)
{
    return suspect->priority && suspect->priority < PRIORITY_STATED &&
           suspect_has(suspect, TRAIT_DISTRIBUTED) && !suspect_has(suspect, TRAIT_EXIT);
}

/* Is it the cause, or part of the same report? */
static bool tells_cause(const Job *job, const Suspect *suspect)
{
    const Suspect *cause = job->cause;
    if (cause->entry.is_assertion && suspect_has(suspect, TRAIT_GPU_CALL))
        return true; /* a kernel prints its assertion without any tag */
    return suspect == cause ||
           (suspect->entry.error.fingerprint == cause->entry.error.fingerprint &&
            suspect->priority);
}

static void mark_reporters(CulpritSearch *search)
{
    Job *job = search->job;
    vec_each(suspect, &job->suspects) {
        if (!suspect->kept || !suspect_is_fatal(suspect) || suspect->priority < PRIORITY_EXIT)
            continue;
        bool is_victim =
            is_victims(suspect) && (suspect != job->cause || suspect->entry.error.kind->is_symptom);
        vec_each(reporter, &suspect->kept->reporters) {
            Rank *rank = ranks_find(&job->ranks, reporter->file, reporter->process);
            search->unplaced_symptoms += is_victim && !rank;
            search->has_only_native_symptoms &= rank || !is_victim || !suspect->entry.is_uncaught;
            if (!rank)
                continue;
            rank->has_symptom |= is_victim;
            rank->has_stalled |= is_victim && suspect_has(suspect, TRAIT_STALL);
            rank->has_cause |=
                !is_victim && tells_cause(job, suspect) && !suspect_has(suspect, TRAIT_EXIT);
            rank->has_error |= !is_victim && suspect->priority >= PRIORITY_SECONDARY;
        }
    }
}

/* Ray raises a worker's error in the driver, inside one that gives the worker's pid. */
static void mark_remote_reporter(const Job *job)
{
    STATIC_REGEX remote = {"ray::\\S+ \\(pid=(\\d+)"};
    const ErrorEntry *cause = &job->cause->entry;
    vec_each(outer, &job->suspects) {
        Match match;
        if (!cause->link || outer->entry.error.fingerprint != cause->linked_to ||
            !regex_find(&remote, outer->entry.error.message, &match))
            continue;
        Process process = NO_PROCESS;
        process.pid = small_number(match.groups[1]);
        Rank *rank = ranks_find(&job->ranks, outer->entry.file, process);
        if (rank)
            rank->has_cause = true;
    }
}

static bool has_cause(const CulpritSearch *search, const Rank *rank)
{
    (void)search;
    return rank->has_cause;
}

static bool is_accused(const CulpritSearch *search, const Rank *rank)
{
    (void)search;
    return rank->is_accused;
}

/* It ended by itself, and not for the loss of a peer. */
static bool has_own_exit(const CulpritSearch *search, const Rank *rank)
{
    if (rank->exit_code == EXIT_CODE_UNKNOWN || !rank->exit_code || rank->exit_code == -SIGTERM ||
        rank->was_signalled || rank_is_waiting(rank) ||
        (search->host.len && rank->host.len && !is_same_host(search->host, rank->host)))
        return false;
    int signal = signal_of_exit_code(rank->exit_code);
    const Suspect *cause = search->job->cause;
    bool is_python =
        cause->entry.is_uncaught && !entry_is_death(&cause->entry) && !is_victims(cause);
    if (is_python && signal && !suspect_has(cause, TRAIT_GPU_CALL))
        return false;
    if (suspect_has(cause, TRAIT_KILL | TRAIT_UNSURVIVABLE) && entry_is_death(&cause->entry) &&
        !signal)
        return false;
    if (signal == SIGKILL && suspect_has(cause, TRAIT_UNSURVIVABLE) &&
        !suspect_has(cause, TRAIT_KILL) && entry_is_death(&cause->entry))
        return false; /* after a crash, launchers kill whoever is slow to leave */
    /* Victims of unknown rank abort, or exit with 1, just as a culprit might. */
    return !search->unplaced_symptoms || cause->entry.link == LINK_QUOTED ||
           (signal && signal != SIGABRT) || rank->exit_code > 1 ||
           (!signal && search->has_only_native_symptoms);
}

static bool blame_reporters(CulpritSearch *search)
{
    size_t count = guilty_gather(search, has_cause);
    if (count)
        ADD_EVIDENCE(search, "%s reported the cause", guilty_text(search));
    return count;
}

static bool blame_accused(CulpritSearch *search)
{
    if (!guilty_gather(search, is_accused))
        return false;
    ADD_EVIDENCE(search, "PyTorch names %s as late for a barrier or a collective",
                 guilty_text(search));
    return true;
}

/* Each rank names the first that differs from it, so all but the odd one name the odd one. */
static bool is_outvoted(const CulpritSearch *search, const Rank *rank)
{
    (void)search;
    return rank->first_objector != rank->last_objector;
}

static bool blame_outvoted(CulpritSearch *search)
{
    if (guilty_gather(search, is_outvoted) != 1)
        return false;
    ADD_EVIDENCE(search, "the other ranks say that %s called another collective",
                 guilty_text(search));
    return true;
}

static bool blame_exits(CulpritSearch *search)
{
    const Suspect *cause = search->job->cause;
    size_t count = guilty_gather(search, has_own_exit);
    bool is_printed_by_each = cause->kept && cause->entry.is_uncaught &&
                              !entry_is_death(&cause->entry) && !is_victims(cause);
    if (!count || (is_printed_by_each && cause->entry.error.count > count))
        return false;
    int32_t code = search->guilty.items[0]->exit_code;
    if (code < 0 && signal_of_exit_code(code))
        ADD_EVIDENCE(search, "%s died of SIG%s", guilty_text(search), sigabbrev_np(-code));
    else
        ADD_EVIDENCE(search, "%s exited with code %d", guilty_text(search), code);
    return true;
}

static bool blame_dumps(CulpritSearch *search)
{
    const DumpFinding *finding = &search->job->dumps;
    search->guilty.count = 0;
    for (size_t i = 0; i < finding->guilty.count; i++) {
        Rank *rank = ranks_get(&search->job->ranks, finding->guilty.items[i]);
        if (rank)
            vec_push(&search->guilty, rank);
    }
    if (search->guilty.count)
        vec_push(&search->evidence, finding->evidence);
    return search->guilty.count;
}

static bool is_on_faulty_gpu(const CulpritSearch *search, const Rank *rank)
{
    return is_same_host(rank->host, search->host) &&
           is_gpu_of_fault(rank->bus, search->job->cause->entry.error.message);
}

static bool has_error_on_host(const CulpritSearch *search, const Rank *rank)
{
    return rank->has_error && (!search->host.len || is_same_host(rank->host, search->host));
}

/* The kernel's line names a host, and perhaps a process or a GPU. */
static bool blame_kernel_report(CulpritSearch *search)
{
    const ErrorEntry *cause = &search->job->cause->entry;
    search->host = ranks_host_of(&search->job->ranks, cause->file, cause->error.process);
    if (search->host.len)
        ADD_EVIDENCE(search, "the kernel log of " STR_FMT " has the cause", STR_ARG(search->host));
    if (guilty_gather(search, has_cause) == 1 || guilty_gather(search, is_on_faulty_gpu) == 1)
        ADD_EVIDENCE(search, "that line is about %s", guilty_text(search));
    else if (guilty_gather(search, has_error_on_host) == 1)
        ADD_EVIDENCE(search, "%s failed with an error of its own", guilty_text(search));
    else if (!blame_exits(search) && !blame_silent(search))
        search->guilty.count = 0;
    return search->host.len || search->guilty.count;
}

static bool blame_host(CulpritSearch *search, Str (*find)(const Job *, Str *evidence))
{
    Str evidence = {0};
    search->guilty.count = 0;
    search->host = find(search->job, &evidence);
    if (search->host.len)
        vec_push(&search->evidence, evidence);
    return search->host.len;
}

/* Several processes failed without a tag, and only one host's launcher saw such exits. */
static bool blame_exiting_host(CulpritSearch *search)
{
    size_t count = guilty_gather(search, has_own_exit);
    Str host = count ? search->guilty.items[0]->host : (Str){0};
    vec_each(rank, &search->guilty)
        host = is_same_host(host, (*rank)->host) ? host : (Str){0};
    search->guilty.count = 0;
    if (!host.len || !search->job->ranks.has_several_hosts)
        return false;
    search->host = host;
    ADD_EVIDENCE(search, "only ranks on " STR_FMT " failed by themselves", STR_ARG(host));
    return true;
}

/* The cause is some process's own error. Its report may give no rank, but only a host. */
static bool blame_own_error(CulpritSearch *search)
{
    if (blame_reporters(search))
        return true;
    bool has_host = blame_host(search, reporting_host);
    if (blame_exits(search) || blame_silent(search))
        return true;
    search->guilty.count = 0;
    return has_host || blame_exiting_host(search);
}

static bool has_victims(const RankTable *table)
{
    vec_each(rank, &table->ranks)
        if (rank_is_waiting(rank))
            return true;
    return false;
}

/* The others never joined, or their host never answered. */
static bool is_wait_for_others(const Suspect *cause)
{
    STATIC_REGEX timed_out = {"(?i)timed? ?out"};
    const LoggedError *error = &cause->entry.error;
    return suspect_has(cause, TRAIT_WAITING) && !error->kind->is_symptom &&
           suspect_has(cause, TRAIT_DISTRIBUTED) &&
           (regex_find(&timed_out, error->type, NULL) ||
            regex_find(&timed_out, error->message, NULL));
}

static bool blame(CulpritSearch *search)
{
    const Job *job = search->job;
    const Suspect *cause = job->cause;
    bool has_dumps = job->dumps.verdict != DUMPS_UNDECIDED && !job->dumps.is_guess;
    if (suspect_has(cause, TRAIT_EXTERNAL))
        return (has_dumps && blame_dumps(search)) ||
               (has_victims(&job->ranks) && blame_host(search, reporting_host));
    if (cause->entry.position.is_kernels)
        return blame_kernel_report(search);
    if (suspect_has(cause, TRAIT_HARDWARE) && !suspect_has(cause, TRAIT_GPU_CALL))
        return blame_host(search, accused_host);
    if (suspect_has(cause, TRAIT_SECONDARY) && blame_host(search, unreachable_host))
        return true;
    /* Whoever notices a mismatch, or fails to reach a peer, is no more guilty for that. */
    if (suspect_has(cause, TRAIT_MUTUAL))
        return (has_dumps && blame_dumps(search)) || blame_outvoted(search);
    if (is_wait_for_others(cause))
        return blame_host(search, accused_host);
    if (!is_victims(cause) || !cause->entry.error.kind->is_symptom)
        return blame_own_error(search);
    return (has_dumps && blame_dumps(search)) || blame_accused(search) || blame_exits(search) ||
           blame_odd_call(search) || blame_silent(search) || blame_dumps(search) ||
           blame_host(search, unreachable_host) || blame_host(search, disconnected_host);
}

/* Where most ranks are guilty none is, and a job of one process has nobody to choose from. */
static bool is_one_among_many(const CulpritSearch *search)
{
    const RankTable *table = &search->job->ranks;
    size_t guilty = search->guilty.count, victims = 0;
    vec_each(rank, &table->ranks)
        victims += rank_is_waiting(rank);
    if (guilty > 1)
        return 2 * guilty <= ranks_world(table) &&
               (victims || guilty * MINORITY <= ranks_world(table));
    return !guilty || (table->world_size != 1 &&
                       (ranks_world(table) > 1 || search->guilty.items[0]->has_cause ||
                        search->guilty.items[0]->number));
}

static bool is_guilty(const CulpritSearch *search, const Rank *rank)
{
    vec_each(each, &search->guilty)
        if (*each == rank)
            return true;
    return false;
}

static const Culprit *culprit_of(CulpritSearch *search)
{
    Arena *arena = search->job->arena;
    Culprit *culprit = ARENA_NEW(arena, Culprit, 1);
    *culprit = (Culprit){-1, -1, EXIT_CODE_UNKNOWN, search->host};
    if (search->guilty.count > 1 && guilty_are_one_host(search)) {
        culprit->host = search->guilty.items[0]->host;
    } else if (search->guilty.count) {
        const LoggedError *cause = &search->job->cause->entry.error;
        const Rank *first =
            ranks_find(&search->job->ranks, search->job->cause->entry.file, cause->process);
        first = is_guilty(search, first) ? first : search->guilty.items[0];
        int32_t *others = ARENA_NEW(arena, int32_t, OTHER_RANKS);
        *culprit = (Culprit){first->number, first->gpu, first->exit_code,
                             first->host.len ? first->host : search->host, others};
        vec_each(rank, &search->guilty) {
            (*rank)->is_guilty = true;
            if (*rank != first && culprit->other_rank_count < OTHER_RANKS)
                others[culprit->other_rank_count++] = (*rank)->number;
        }
    }
    culprit->host = arena_str(arena, culprit->host);
    culprit->evidence_count = search->evidence.count;
    culprit->evidence =
        arena_copy(arena, search->evidence.items, search->evidence.count * sizeof(Str));
    return culprit;
}

Blame culprit_find(Job *job)
{
    CulpritSearch search = {job, .has_only_native_symptoms = true};
    Blame found = {0};
    mark_reporters(&search);
    mark_remote_reporter(job);
    if (blame(&search) && is_one_among_many(&search))
        found = (Blame){culprit_of(&search), search.is_mismatch};
    vec_free(&search.guilty);
    vec_free(&search.evidence);
    return found;
}

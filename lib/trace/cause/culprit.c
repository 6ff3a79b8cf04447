/* Each way of telling is tried in turn, from the most direct: a rank reported the cause, somebody
 * names it, it exited unlike the others, or it is the one that did not wait with the rest. */
#include "trace/cause/culprit.h"

#include "trace/cause/hosts.h"

#include <signal.h>

#define OTHER_RANKS 7

/* The odd ones out are at most one in this many of the ranks that agree. */
#define MINORITY 4

typedef struct {
    Job *job;
    VEC(Rank *) guilty;
    Str host;
    VEC(Str) evidence;
    bool is_mismatch;
    size_t unplaced_symptoms; /* reports of a lost or late peer, from processes of unknown rank */
    bool
        has_only_native_symptoms; /* which end in an abort, where a Python exception exits with 1 */
} Search;

#define SAY(search, ...) \
    vec_push(&(search)->evidence, arena_printf((search)->job->arena, __VA_ARGS__))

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

static void mark_reporters(Search *search)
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

static size_t world_of(const RankTable *table)
{
    return MAX((size_t)table->world_size, table->ranks.count);
}

/* Takes the ranks that pass as the guilty, and returns how many they are. */
static size_t gather(Search *search, bool (*passes)(const Search *, const Rank *))
{
    search->guilty.count = 0;
    vec_each(rank, &search->job->ranks.ranks)
        if (passes(search, rank))
            vec_push(&search->guilty, rank);
    return search->guilty.count;
}

/* "rank 3", "ranks 3,8-9" */
static const char *guilty_text(const Search *search)
{
    Arena *arena = search->job->arena;
    size_t count = search->guilty.count;
    int32_t *numbers = ARENA_NEW(arena, int32_t, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = search->guilty.items[i]->number;
    Str list = rank_list_text(arena, numbers, MIN(count, 64));
    return arena_printf(arena, "%s " STR_FMT, count > 1 ? "ranks" : "rank", STR_ARG(list)).ptr;
}

static bool has_cause(const Search *search, const Rank *rank)
{
    (void)search;
    return rank->has_cause;
}

static bool is_accused(const Search *search, const Rank *rank)
{
    (void)search;
    return rank->is_accused;
}

static bool is_waiting(const Rank *rank)
{
    return rank->wait || (rank->has_symptom && !rank->is_idle);
}

static bool is_silent(const Search *search, const Rank *rank)
{
    return !is_waiting(rank) && (!search->host.len || is_same_host(rank->host, search->host));
}

/* It ended by itself, and not for the loss of a peer. */
static bool has_own_exit(const Search *search, const Rank *rank)
{
    if (rank->exit_code == EXIT_CODE_UNKNOWN || !rank->exit_code || rank->exit_code == -SIGTERM ||
        rank->was_signalled || is_waiting(rank) ||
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
    /* Victims of unknown rank abort, or exit with 1, just as a culprit might. */
    return !search->unplaced_symptoms || cause->entry.link == LINK_QUOTED ||
           (signal && signal != SIGABRT) || rank->exit_code > 1 ||
           (!signal && search->has_only_native_symptoms);
}

static bool blame_reporters(Search *search)
{
    size_t count = gather(search, has_cause);
    if (count)
        SAY(search, "%s reported the cause", guilty_text(search));
    return count;
}

static bool blame_accused(Search *search)
{
    if (!gather(search, is_accused))
        return false;
    SAY(search, "%s did not reach a monitored barrier", guilty_text(search));
    return true;
}

/* Each rank names the first that differs from it, so all but the odd one name the odd one. */
static bool is_outvoted(const Search *search, const Rank *rank)
{
    (void)search;
    return rank->first_objector != rank->last_objector;
}

static bool blame_outvoted(Search *search)
{
    if (gather(search, is_outvoted) != 1)
        return false;
    SAY(search, "the other ranks say that %s called another collective", guilty_text(search));
    return true;
}

static bool blame_exits(Search *search)
{
    const Suspect *cause = search->job->cause;
    size_t count = gather(search, has_own_exit);
    bool is_printed_by_each = cause->kept && cause->entry.is_uncaught &&
                              !entry_is_death(&cause->entry) && !is_victims(cause);
    if (!count || (is_printed_by_each && cause->entry.error.count > count))
        return false;
    int32_t code = search->guilty.items[0]->exit_code;
    if (code < 0 && signal_of_exit_code(code))
        SAY(search, "%s died of SIG%s", guilty_text(search), sigabbrev_np(-code));
    else
        SAY(search, "%s exited with code %d", guilty_text(search), code);
    return true;
}

static bool blame_dumps(Search *search)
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

static bool is_same_call(const Observation *a, const Observation *b)
{
    return a->value == b->value && a->detail == b->detail && str_equal(a->text, b->text);
}

/* The call that most ranks timed out in, if most agree (Boyer and Moore's vote). */
static const Observation *usual_wait(const RankTable *table, size_t *agreeing)
{
    const Observation *usual = NULL;
    size_t lead = 0;
    vec_each(rank, &table->ranks) {
        if (rank->wait && !lead)
            usual = rank->wait;
        if (rank->wait)
            lead = is_same_call(rank->wait, usual) ? lead + 1 : lead - 1;
    }
    *agreeing = 0;
    vec_each(rank, &table->ranks)
        *agreeing += rank->wait && is_same_call(rank->wait, usual);
    return usual;
}

static bool is_minority(size_t few, size_t many)
{
    return few && many && (few == 1 || few * MINORITY <= many);
}

/* "ALLREDUCE 9141 of 1024 elements" */
static const char *call_text(const Search *search, const Observation *wait)
{
    Buf text = {0};
    buf_add(&text, wait->text);
    if (wait->value >= 0)
        buf_printf(&text, " %lld", (long long)wait->value);
    if (wait->detail >= 0)
        buf_printf(&text, " of %lld elements", (long long)wait->detail);
    return buf_finish(&text, search->job->arena).ptr;
}

/* Every rank timed out, but a few in another call. */
static bool blame_odd_call(Search *search)
{
    size_t agreeing = 0;
    const Observation *usual = usual_wait(&search->job->ranks, &agreeing);
    if (agreeing < 2 || gather(search, is_silent))
        return false;
    bool is_behind = true, is_mismatch = true;
    vec_each(rank, &search->job->ranks.ranks) {
        if (!rank->wait || is_same_call(rank->wait, usual))
            continue;
        vec_push(&search->guilty, rank);
        is_behind &= rank->wait->value == usual->value - 1;
        /* In these, each rank may pass another size. */
        bool may_differ =
            str_equal(rank->wait->text, usual->text) &&
            (str_contains(usual->text, S("ALLTOALL")) || str_contains(usual->text, S("COALESCED")));
        is_mismatch &= rank->wait->value == usual->value && !may_differ;
    }
    if (!is_minority(search->guilty.count, agreeing) || !(is_behind || is_mismatch))
        return false;
    SAY(search, "%zu ranks waited in %s; %s in %s", agreeing, call_text(search, usual),
        guilty_text(search), call_text(search, search->guilty.items[0]->wait));
    search->is_mismatch = is_mismatch;
    return true;
}

static bool blame_silent(Search *search)
{
    const RankTable *table = &search->job->ranks;
    size_t waiting = 0, stalled = 0, agreeing = 0;
    vec_each(rank, &table->ranks) {
        waiting += is_waiting(rank);
        stalled += is_waiting(rank) && rank->has_stalled;
    }
    size_t silent = gather(search, is_silent);
    /* A launcher ends ranks before they notice a lost peer, so there silence says less. */
    size_t unseen = world_of(table) - table->ranks.count;
    if (!is_minority(silent, waiting) || search->unplaced_symptoms > waiting ||
        (waiting < 3 && unseen) || (!stalled && search->guilty.items[0]->was_signalled))
        return false;
    const Observation *usual = usual_wait(table, &agreeing);
    if (usual && usual->value >= 0 && agreeing == waiting)
        SAY(search, "%zu of %zu ranks timed out in " STR_FMT " %lld; %s never entered it", waiting,
            world_of(table), STR_ARG(usual->text), (long long)usual->value, guilty_text(search));
    else
        SAY(search, "%zu of %zu ranks %s; %s did not", waiting, world_of(table),
            stalled ? "timed out" : "lost a peer", guilty_text(search));
    return true;
}

static bool is_on_faulty_gpu(const Search *search, const Rank *rank)
{
    return is_same_host(rank->host, search->host) &&
           is_gpu_of_fault(rank->bus, search->job->cause->entry.error.message);
}

static bool has_error_on_host(const Search *search, const Rank *rank)
{
    return rank->has_error && (!search->host.len || is_same_host(rank->host, search->host));
}

/* The kernel's line names a host, and perhaps a process or a GPU. */
static bool blame_kernel_report(Search *search)
{
    const ErrorEntry *cause = &search->job->cause->entry;
    search->host = ranks_host_of(&search->job->ranks, cause->file, cause->error.process);
    if (search->host.len)
        SAY(search, "the kernel log of " STR_FMT " has the cause", STR_ARG(search->host));
    if (gather(search, has_cause) == 1 || gather(search, is_on_faulty_gpu) == 1)
        SAY(search, "that line is about %s", guilty_text(search));
    else if (gather(search, has_error_on_host) == 1)
        SAY(search, "%s failed with an error of its own", guilty_text(search));
    else if (!blame_exits(search) && !blame_silent(search))
        search->guilty.count = 0;
    return search->host.len || search->guilty.count;
}

static bool blame_host(Search *search, Str (*find)(const Job *, Str *evidence))
{
    Str evidence = {0};
    search->guilty.count = 0;
    search->host = find(search->job, &evidence);
    if (search->host.len)
        vec_push(&search->evidence, evidence);
    return search->host.len;
}

/* Several processes failed without a tag, and only one host's launcher saw such exits. */
static bool blame_exiting_host(Search *search)
{
    size_t count = gather(search, has_own_exit);
    Str host = count ? search->guilty.items[0]->host : (Str){0};
    vec_each(rank, &search->guilty)
        host = is_same_host(host, (*rank)->host) ? host : (Str){0};
    search->guilty.count = 0;
    if (!host.len || !search->job->ranks.has_several_hosts)
        return false;
    search->host = host;
    SAY(search, "only ranks on " STR_FMT " failed by themselves", STR_ARG(host));
    return true;
}

/* The cause is some process's own error. Its report may give no rank, but only a host. */
static bool blame_own_error(Search *search)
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
        if (is_waiting(rank))
            return true;
    return false;
}

static bool blame(Search *search)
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
    if (!is_victims(cause) || !cause->entry.error.kind->is_symptom)
        return blame_own_error(search);
    return (has_dumps && blame_dumps(search)) || blame_accused(search) || blame_exits(search) ||
           blame_odd_call(search) || blame_silent(search) || blame_dumps(search) ||
           blame_host(search, unreachable_host);
}

/* Where most ranks are guilty none is, and a job of one process has nobody to choose from. */
static bool is_one_among_many(const Search *search)
{
    const RankTable *table = &search->job->ranks;
    size_t guilty = search->guilty.count, victims = 0;
    vec_each(rank, &table->ranks)
        victims += is_waiting(rank);
    if (guilty > 1)
        return 2 * guilty <= world_of(table) && (victims || guilty * MINORITY <= world_of(table));
    return !guilty ||
           (table->world_size != 1 && (world_of(table) > 1 || search->guilty.items[0]->has_cause));
}

/* All ranks of one machine fell silent together, so it is the machine. */
static bool is_whole_host(const Search *search)
{
    Str host = search->guilty.items[0]->host;
    size_t on_host = 0;
    vec_each(rank, &search->job->ranks.ranks)
        on_host += is_same_host(rank->host, host);
    vec_each(rank, &search->guilty)
        if ((*rank)->has_cause || !is_same_host((*rank)->host, host))
            return false;
    return on_host == search->guilty.count;
}

static bool is_guilty(const Search *search, const Rank *rank)
{
    vec_each(each, &search->guilty)
        if (*each == rank)
            return true;
    return false;
}

static const Culprit *culprit_of(Search *search)
{
    Arena *arena = search->job->arena;
    Culprit *culprit = ARENA_NEW(arena, Culprit, 1);
    *culprit = (Culprit){-1, -1, EXIT_CODE_UNKNOWN, search->host};
    if (search->guilty.count > 1 && is_whole_host(search)) {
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
    Search search = {job, .has_only_native_symptoms = true};
    Blame found = {0};
    mark_reporters(&search);
    if (blame(&search) && is_one_among_many(&search))
        found = (Blame){culprit_of(&search), search.is_mismatch};
    vec_free(&search.guilty);
    vec_free(&search.evidence);
    return found;
}

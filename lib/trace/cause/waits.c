#include "trace/cause/waits.h"

static bool is_silent(const CulpritSearch *search, const Rank *rank)
{
    return !rank_is_waiting(rank) && (!search->host.len || is_same_host(rank->host, search->host));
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
        *agreeing += rank->wait && usual && is_same_call(rank->wait, usual);
    return usual;
}

static bool is_minority(size_t few, size_t many)
{
    return few && many && (few == 1 || few * MINORITY <= many);
}

/* "ALLREDUCE 9141 of 1024 elements" */
static const char *call_text(const CulpritSearch *search, const Observation *wait)
{
    Buf text = {0};
    buf_add(&text, wait->text);
    if (wait->value >= 0)
        buf_printf(&text, " %lld", (long long)wait->value);
    if (wait->detail >= 0)
        buf_printf(&text, " of %lld elements", (long long)wait->detail);
    return buf_finish(&text, search->job->arena).ptr;
}

bool blame_odd_call(CulpritSearch *search)
{
    size_t agreeing = 0;
    const Observation *usual = usual_wait(&search->job->ranks, &agreeing);
    if (!usual || agreeing < 2 || guilty_gather(search, is_silent))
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
    ADD_EVIDENCE(search, "%zu ranks waited in %s; %s in %s", agreeing, call_text(search, usual),
                 guilty_text(search), call_text(search, search->guilty.items[0]->wait));
    search->is_mismatch = is_mismatch;
    return true;
}

/* Several ranks do not stop by themselves on several machines at once. They were more likely ended
 * before they could report, or their lines are missing. */
static bool are_scattered(const CulpritSearch *search)
{
    size_t hosts = 0;
    Str last = {0};
    vec_each(rank, &search->guilty) {
        hosts += (*rank)->host.len && !is_same_host((*rank)->host, last);
        last = (*rank)->host.len ? (*rank)->host : last;
    }
    return hosts > 2;
}

bool blame_silent(CulpritSearch *search)
{
    const RankTable *table = &search->job->ranks;
    size_t waiting = 0, stalled = 0, agreeing = 0;
    vec_each(rank, &table->ranks) {
        waiting += rank_is_waiting(rank);
        stalled += rank_is_waiting(rank) && rank->has_stalled;
    }
    size_t silent = guilty_gather(search, is_silent);
    const Observation *usual = usual_wait(table, &agreeing);
    bool is_odd_host =
        silent && 2 * silent <= waiting && agreeing == waiting && guilty_are_one_host(search);
    /* A launcher ends ranks before they notice a lost peer, so there silence says less. */
    size_t unseen = ranks_world(table) - table->ranks.count;
    if (!(is_minority(silent, waiting) || is_odd_host) || are_scattered(search) ||
        search->unplaced_symptoms > waiting || (waiting < 3 && unseen) ||
        (!stalled && search->guilty.items[0]->was_signalled))
        return false;
    if (usual && usual->value >= 0 && agreeing == waiting)
        ADD_EVIDENCE(search, "%zu of %zu ranks timed out in " STR_FMT " %lld; %s never entered it",
                     waiting, ranks_world(table), STR_ARG(usual->text), (long long)usual->value,
                     guilty_text(search));
    else
        ADD_EVIDENCE(search, "%zu of %zu ranks %s; %s did not", waiting, ranks_world(table),
                     stalled ? "timed out" : "lost a peer", guilty_text(search));
    return true;
}

/* From who waits for whom to a finding. The rules are tried from the surest to the least sure. */
#include "trace/flight/collectives.h"
#include "trace/flight/evidence.h"

/* What may be held against a rank. */
typedef enum {
    CHARGE_NONE,
    CHARGE_SURE,     /* it stalled; or others wait for it, and it waits for nobody */
    CHARGE_DOUBTFUL, /* the same, but it may be waiting in a way that gloo's dumps do not show */
    CHARGE_ABSENT,   /* others wait for it, and it left no dump */
    CHARGE_COUNT,
} Charge;

typedef struct {
    int32_t *items;
    size_t count;
} RankList;

static RankList new_list(Arena *arena, const Waits *waits)
{
    return (RankList){ARENA_NEW(arena, int32_t, (size_t)waits->world_size + 1)};
}

static DumpRanks ranks_standing(Arena *arena, const Waits *waits, Standing standing)
{
    RankList list = new_list(arena, waits);
    for (int32_t rank = 0; rank < waits->world_size; rank++)
        if (waits->ranks[rank].standing == standing)
            list.items[list.count++] = rank;
    return (DumpRanks){list.items, list.count};
}

/* Gloo records no send or receive. Nor does it list a group's members, so a call may have timed out
 * for want of one that left no dump, or that had not used the group before. */
static bool may_wait_unseen(const Waits *waits, const RankDump *dump, bool is_any_absent)
{
    if (!dump->is_gloo || !dump->calls.count)
        return false;
    vec_each(position, &dump->positions)
        if (position->has_p2p)
            return true;
    const DumpCall *last = &dump->calls.items[dump->calls.count - 1];
    const GroupWait *group = waits_group(waits, last->group);
    return group && last->group != DUMP_DEFAULT_GROUP && !group->is_listed &&
           (is_any_absent || last->number == 1);
}

static Charge charge_of(const Waits *waits, const RankWait *rank, bool is_any_absent)
{
    if (rank->standing == STANDING_STALLED)
        return CHARGE_SURE;
    if (!rank->is_awaited || rank->standing == STANDING_WAITING)
        return CHARGE_NONE;
    if (!rank->dump)
        return CHARGE_ABSENT;
    return may_wait_unseen(waits, rank->dump, is_any_absent) ? CHARGE_DOUBTFUL : CHARGE_SURE;
}

static bool never_arrived(Arena *arena, const Waits *waits, RankList missing, bool are_guilty,
                          DumpFinding *finding)
{
    if (!missing.count)
        return false;
    DumpRanks ranks = {missing.items, missing.count};
    finding->verdict = DUMPS_NEVER_ARRIVED;
    finding->guilty = are_guilty ? ranks : (DumpRanks){0};
    evidence_of_missing(arena, waits, ranks, finding);
    return true;
}

/* Whoever waits, waits for a rank that is itself waiting in another group. */
static bool deadlocked(Arena *arena, const Waits *waits, DumpRanks waiting, DumpFinding *finding)
{
    const RankWait *first = waiting.count ? &waits->ranks[waiting.items[0]] : NULL, *other = NULL;
    for (size_t i = 0; i < waiting.count; i++) {
        const RankWait *rank = &waits->ranks[waiting.items[i]];
        const DumpCall *call = rank->call;
        if (call->is_p2p || call->number <= waits_group(waits, call->group)->all_entered)
            return false;
        if (!other && call->group != first->call->group)
            other = rank;
    }
    if (!other)
        return false;
    finding->verdict = DUMPS_MISMATCH;
    finding->collective = arena_str(arena, str_from(first->call->name));
    finding->number = first->call->number;
    finding->evidence = arena_printf(
        arena,
        "the ranks wait for each other in different groups: rank %d in %s, and rank %d in %s",
        first->dump->rank, evidence_call(arena, waits, first->call).ptr, other->dump->rank,
        evidence_call(arena, waits, other->call).ptr);
    return true;
}

static bool decide(Arena *arena, Waits *waits, DumpFinding *finding)
{
    RankList charged[CHARGE_COUNT];
    for (Charge charge = 0; charge < CHARGE_COUNT; charge++)
        charged[charge] = new_list(arena, waits);
    for (int32_t rank = 0; rank < waits->world_size; rank++) {
        RankList *list = &charged[charge_of(waits, &waits->ranks[rank], finding->absent.count)];
        list->items[list->count++] = rank;
    }
    DumpRanks waiting = ranks_standing(arena, waits, STANDING_WAITING);
    const Collectives *collectives = collectives_find(arena, waits);

    /* If fewer wait than are missing, the fault may as well be a call too many. */
    RankList sure = charged[CHARGE_SURE], doubtful = charged[CHARGE_DOUBTFUL];
    if (collectives_mismatch(collectives, finding) ||
        never_arrived(arena, waits, sure, sure.count <= MAX(waiting.count, 1), finding) ||
        collectives_late(collectives, finding))
        return true;

    /* Many absent dumps are more likely to be files that nobody sent than ranks that died. */
    if (charged[CHARGE_ABSENT].count) {
        finding->is_guess = 3 * finding->absent.count < (size_t)waits->world_size;
        return finding->is_guess &&
               never_arrived(arena, waits, charged[CHARGE_ABSENT], true, finding);
    }
    return never_arrived(arena, waits, doubtful, doubtful.count == 1, finding) ||
           collectives_stuck(collectives, finding) || deadlocked(arena, waits, waiting, finding);
}

DumpFinding dumps_analyse(Arena *arena, const Dumps *dumps)
{
    Waits waits = waits_find(arena, dumps);
    DumpFinding finding = {.absent = ranks_standing(arena, &waits, STANDING_ABSENT)};
    if (decide(arena, &waits, &finding))
        finding.waited = ranks_standing(arena, &waits, STANDING_WAITING);
    return finding;
}

#include "trace/flight/evidence.h"

#define RANKS_SHOWN 8

Str evidence_ranks(Arena *arena, DumpRanks ranks)
{
    Buf out = {0};
    size_t shown = MIN(ranks.count, RANKS_SHOWN);
    buf_add(&out, ranks.count == 1 ? S("rank") : S("ranks"));
    for (size_t i = 0; i < shown; i++)
        buf_printf(&out, "%s %d", !i ? "" : i + 1 == ranks.count ? " and" : ",", ranks.items[i]);
    if (shown < ranks.count)
        buf_printf(&out, " and %zu more", ranks.count - shown);
    return buf_finish(&out, arena);
}

Str evidence_call(Arena *arena, const Waits *waits, const DumpCall *call)
{
    const char *label = waits_group(waits, call->group)->group->label;
    return arena_printf(arena, "%s %lld%s%s", call->name, (long long)call->number,
                        *label ? " in group " : "", label);
}

/* A call that some of the missing ranks never made. */
typedef struct {
    int32_t rank;
    const DumpCall *call;
    size_t weight; /* the ranks that wait in its group first of all */
} Witness;

/* For each group, the lowest position among its missing members; NUMBER_UNKNOWN if it has none. */
static int64_t *missing_positions(Arena *arena, const Waits *waits, const bool *is_missing)
{
    int64_t *lowest = ARENA_NEW(arena, int64_t, waits->dumps->groups.count + 1);
    for (size_t i = 0; i < waits->dumps->groups.count; i++) {
        const GroupWait *group = &waits->groups[i];
        lowest[i] = NUMBER_UNKNOWN;
        for (size_t j = 0; j < group->members.count; j++) {
            int32_t rank = group->members.items[j];
            const GroupPosition *position = waits_position(waits, group, rank);
            if (is_missing[rank])
                lowest[i] = MIN(lowest[i], position ? position->entered : 0);
        }
    }
    return lowest;
}

static Witness find_witness(Arena *arena, const Waits *waits, const bool *is_missing)
{
    const int64_t *lowest = missing_positions(arena, waits, is_missing);
    size_t *weights = ARENA_NEW(arena, size_t, waits->dumps->groups.count + 1);
    for (int32_t rank = 0; rank < waits->world_size; rank++)
        if (waits->ranks[rank].standing == STANDING_WAITING)
            weights[waits_group(waits, waits->ranks[rank].call->group) - waits->groups]++;

    Witness best = {0};
    for (int32_t rank = 0; rank < waits->world_size; rank++) {
        const RankWait *waiter = &waits->ranks[rank];
        if (waiter->standing != STANDING_WAITING)
            continue;
        vec_each(call, &waiter->dump->calls) {
            const GroupWait *group = waits_group(waits, call->group);
            if (!group || call < waiter->call)
                continue;
            bool is_awaiting = call->is_p2p
                                   ? call_is_open(call) && call->peer >= 0 &&
                                         call->peer < waits->world_size && is_missing[call->peer]
                                   : call->number > lowest[group - waits->groups];
            size_t weight = call->is_p2p ? 0 : 1 + weights[group - waits->groups];
            if (is_awaiting && (!best.call || weight > best.weight))
                best = (Witness){rank, call, weight};
        }
    }
    return best;
}

static Str never_entered(Arena *arena, const Waits *waits, const DumpCall *call,
                         const bool *is_missing)
{
    const GroupWait *group = waits_group(waits, call->group);
    int32_t *lacking = ARENA_NEW(arena, int32_t, group->members.count + 1);
    size_t count = 0, entered = 0;
    bool has_dump = false;
    for (size_t i = 0; i < group->members.count; i++) {
        int32_t rank = group->members.items[i];
        if (!waits_lacks(waits, group, rank, call->number)) {
            entered++;
        } else if (is_missing[rank]) {
            lacking[count++] = rank;
            has_dump |= waits->ranks[rank].dump != NULL;
        }
    }
    return arena_printf(arena, "%zu of %zu ranks entered %s; %s %s", entered, group->members.count,
                        evidence_call(arena, waits, call).ptr,
                        evidence_ranks(arena, (DumpRanks){lacking, count}).ptr,
                        has_dump ? "never did" : "left no dump");
}

static Str never_came(Arena *arena, const Waits *waits, Witness witness)
{
    int32_t peer = witness.call->peer;
    return arena_printf(arena, "rank %d waited in %s for rank %d, which %s", witness.rank,
                        evidence_call(arena, waits, witness.call).ptr, peer,
                        waits->ranks[peer].dump ? "never came" : "left no dump");
}

void evidence_of_missing(Arena *arena, const Waits *waits, DumpRanks missing, DumpFinding *finding)
{
    bool *is_missing = ARENA_NEW(arena, bool, (size_t)waits->world_size);
    const RankWait *stalled = NULL;
    for (size_t i = 0; i < missing.count; i++) {
        is_missing[missing.items[i]] = true;
        if (waits->ranks[missing.items[i]].standing == STANDING_STALLED)
            stalled = &waits->ranks[missing.items[i]];
    }
    Witness witness = find_witness(arena, waits, is_missing);
    const DumpCall *call = witness.call;
    Buf out = {0};
    if (call)
        buf_add(&out, call->is_p2p ? never_came(arena, waits, witness)
                                   : never_entered(arena, waits, call, is_missing));
    if (stalled) {
        buf_printf(&out, "%srank %d stopped at %s, where its peers went further", call ? "; " : "",
                   stalled->dump->rank, evidence_call(arena, waits, stalled->call).ptr);
        call = call ? call : stalled->call;
    }
    if (call) {
        finding->collective = arena_str(arena, str_from(call->name));
        finding->number = call->number;
    } else { /* it came after the calls that we keep */
        buf_printf(&out, "%s never entered a collective that others wait in",
                   evidence_ranks(arena, missing).ptr);
    }
    finding->evidence = buf_finish(&out, arena);
}

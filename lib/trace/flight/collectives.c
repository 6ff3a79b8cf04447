#include "trace/flight/collectives.h"

#include "trace/flight/evidence.h"

typedef struct {
    const DumpCall *call;
    int32_t rank;
} Arrival;

/* The calls that we have of one collective, by rank. */
typedef struct {
    const GroupWait *group;
    const Arrival *arrivals;
    size_t count;
} Collective;

struct Collectives {
    Arena *arena;
    Waits *waits;
    Collective *items; /* by number, so that a group's first disagreement is the one found */
    size_t count;
};

static int compare_collectives(const DumpCall *a, const DumpCall *b)
{
    return a->number != b->number ? ORDER(a->number, b->number) : ORDER(a->group, b->group);
}

static int compare_arrivals(const void *left, const void *right)
{
    const Arrival *a = left, *b = right;
    int order = compare_collectives(a->call, b->call);
    return order ? order : ORDER(a->rank, b->rank);
}

Collectives *collectives_find(Arena *arena, Waits *waits)
{
    Arrival *all = ARENA_NEW(arena, Arrival, waits->dumps->ranks.count * DUMP_CALLS + 1);
    size_t count = 0;
    for (int32_t rank = 0; rank < waits->world_size; rank++) {
        const RankDump *dump = waits->ranks[rank].dump;
        for (size_t i = 0; dump && i < dump->calls.count; i++)
            if (!dump->calls.items[i].is_p2p && waits_group(waits, dump->calls.items[i].group))
                all[count++] = (Arrival){&dump->calls.items[i], rank};
    }
    SORT(all, count, compare_arrivals);

    Collectives *found = ARENA_NEW(arena, Collectives, 1);
    *found = (Collectives){arena, waits, ARENA_NEW(arena, Collective, count + 1)};
    for (size_t start = 0, end = 0; start < count; start = end) {
        bool is_finished = true;
        for (; end < count && !compare_collectives(all[start].call, all[end].call); end++)
            is_finished &= all[end].call->state == CALL_FINISHED;
        if (!is_finished)
            found->items[found->count++] =
                (Collective){waits_group(waits, all[start].call->group), all + start, end - start};
    }
    return found;
}

/* Whether every member must bring a tensor of one size and type. */
static bool needs_equal_inputs(const DumpCall *call)
{
    static const char *const names[] = {
        "all_reduce",
        "all_gather",
        "_all_gather_base",
        "all_gather_single",
        "broadcast",
        "reduce",
        "gather",
        "reduce_scatter",
        "_reduce_scatter_base",
        "reduce_scatter_single",
    };
    return str_index_in(str_from(call->name), names, COUNT_OF(names)) >= 0;
}

static bool calls_agree(const DumpCall *a, const DumpCall *b)
{
    return strcmp(a->name, b->name) == 0 &&
           (!needs_equal_inputs(a) || (a->inputs == b->inputs && strcmp(a->dtype, b->dtype) == 0));
}

/* The call that more than half made, if there is one (Boyer and Moore's vote); otherwise any. */
static const DumpCall *usual_call(const Collective *collective)
{
    const DumpCall *usual = collective->arrivals[0].call;
    size_t lead = 0;
    for (size_t i = 0; i < collective->count; i++) {
        if (!lead)
            usual = collective->arrivals[i].call;
        lead = calls_agree(usual, collective->arrivals[i].call) ? lead + 1 : lead - 1;
    }
    return usual;
}

/* Gives the verdict, and marks the members other than the `guilty` as waiting. */
static bool conclude(const Collectives *all, const Collective *collective, const DumpCall *call,
                     DumpVerdict verdict, DumpRanks guilty, DumpFinding *finding)
{
    for (size_t i = 0; i < collective->count; i++)
        all->waits->ranks[collective->arrivals[i].rank].standing = STANDING_WAITING;
    for (size_t i = 0; i < guilty.count; i++)
        all->waits->ranks[guilty.items[i]].standing = STANDING_IDLE;
    finding->verdict = verdict;
    finding->guilty = guilty;
    finding->collective = arena_str(all->arena, str_from(call->name));
    finding->number = call->number;
    return true;
}

/* What sets `call` apart from `other`, to follow its name. */
static const char *inputs_of(Arena *arena, const DumpCall *call, const DumpCall *other)
{
    if (strcmp(call->name, other->name) != 0)
        return "";
    return arena_printf(arena, " with %lld %s elements", (long long)call->inputs, call->dtype).ptr;
}

static bool calls_differ(const Collectives *all, const Collective *collective, DumpFinding *finding)
{
    const DumpCall *usual = usual_call(collective), *odd = NULL;
    int32_t *others = ARENA_NEW(all->arena, int32_t, collective->count);
    size_t count = 0;
    for (size_t i = 0; i < collective->count; i++) {
        if (!calls_agree(usual, collective->arrivals[i].call)) {
            odd = odd ? odd : collective->arrivals[i].call;
            others[count++] = collective->arrivals[i].rank;
        }
    }
    if (!odd)
        return false;
    size_t agreeing = collective->count - count;
    finding->evidence = arena_printf(
        all->arena, "%zu of %zu ranks entered %s%s; rank %d called %s%s instead", agreeing,
        collective->group->members.count, evidence_call(all->arena, all->waits, usual).ptr,
        inputs_of(all->arena, usual, odd), others[0], odd->name, inputs_of(all->arena, odd, usual));
    /* A majority of the whole group, since the members that we lack might all side with the others.
     */
    bool has_majority = 2 * agreeing > MAX(collective->count, collective->group->members.count);
    return conclude(all, collective, usual, DUMPS_MISMATCH,
                    (DumpRanks){others, has_majority ? count : 0}, finding);
}

static bool has_every_member(const Collective *collective)
{
    const GroupWait *group = collective->group;
    return group->is_listed && group->members.count > 1 &&
           collective->count == group->members.count;
}

/* In an all-to-all each member has its own sizes, but all that is sent must be expected. */
static bool totals_differ(const Collectives *all, const Collective *collective,
                          DumpFinding *finding)
{
    const DumpCall *call = collective->arrivals[0].call;
    if (!str_starts_with(str_from(call->name), S("all_to_all")) || !has_every_member(collective))
        return false;
    unsigned long long sent = 0, expected = 0;
    for (size_t i = 0; i < collective->count; i++) {
        sent += (uint64_t)collective->arrivals[i].call->inputs;
        expected += (uint64_t)collective->arrivals[i].call->outputs;
    }
    if (sent == expected)
        return false;
    finding->evidence =
        arena_printf(all->arena, "in %s the ranks send %llu elements and expect %llu",
                     evidence_call(all->arena, all->waits, call).ptr, sent, expected);
    return conclude(all, collective, call, DUMPS_MISMATCH, (DumpRanks){0}, finding);
}

bool collectives_mismatch(const Collectives *all, DumpFinding *finding)
{
    /* Where a member is missing, the odd call may be the clean-up of one that gave up on it. */
    for (const Collective *each = all->items; each < all->items + all->count; each++)
        if (each->arrivals[0].call->number <= each->group->all_entered &&
            (calls_differ(all, each, finding) || totals_differ(all, each, finding)))
            return true;
    return false;
}

/* When the first member's call timed out, if another came only after that; otherwise zero. */
static int64_t missed_deadline(const Collectives *all, const Collective *collective)
{
    const Arrival *first = collective->arrivals, *end = first + collective->count;
    int64_t last_ms = 0;
    for (const Arrival *each = first; each < end; each++) {
        first = each->call->created_ms < first->call->created_ms ? each : first;
        last_ms = MAX(last_ms, each->call->created_ms);
    }
    int64_t timeout_ms = first->call->timeout_ms;
    int64_t deadline_ms = first->call->created_ms + timeout_ms;
    /* If the first got further, the call worked, and it is the clocks that differ. */
    bool got_further =
        first->call->state == CALL_FINISHED ||
        (first->call->state == CALL_RETIRED &&
         !waits_lacks(all->waits, collective->group, first->rank, first->call->number + 1));
    return timeout_ms && !got_further && last_ms > deadline_ms ? deadline_ms : 0;
}

static bool came_late(const Collectives *all, const Collective *collective, const bool *has_waited,
                      DumpFinding *finding)
{
    if (!missed_deadline(all, collective))
        return false;
    int32_t *late = ARENA_NEW(all->arena, int32_t, collective->count);
    size_t count = 0;
    for (size_t i = 0; i < collective->count; i++)
        if (!has_waited[collective->arrivals[i].rank])
            late[count++] = collective->arrivals[i].rank;
    if (!count || 2 * count > collective->count)
        return false;
    const DumpCall *call = collective->arrivals[0].call;
    finding->evidence = arena_printf(all->arena, "%s entered %s only after it had timed out",
                                     evidence_ranks(all->arena, (DumpRanks){late, count}).ptr,
                                     evidence_call(all->arena, all->waits, call).ptr);
    return conclude(all, collective, call, DUMPS_NEVER_ARRIVED, (DumpRanks){late, count}, finding);
}

bool collectives_late(const Collectives *all, DumpFinding *finding)
{
    /* A rank that waited in vain in one group is excused for being late in the next. */
    bool *has_waited = ARENA_NEW(all->arena, bool, (size_t)all->waits->world_size + 1);
    for (const Collective *each = all->items; each < all->items + all->count; each++) {
        int64_t deadline_ms = missed_deadline(all, each);
        for (size_t i = 0; deadline_ms && i < each->count; i++)
            has_waited[each->arrivals[i].rank] |= each->arrivals[i].call->created_ms <= deadline_ms;
    }
    for (size_t i = 0; i < all->count; i++)
        if (came_late(all, &all->items[i], has_waited, finding))
            return true;
    return false;
}

static bool is_stuck(const Collectives *all, const Collective *collective)
{
    for (size_t i = 0; i < collective->count; i++)
        if (all->waits->ranks[collective->arrivals[i].rank].call != collective->arrivals[i].call)
            return false;
    return has_every_member(collective);
}

/* Behind a stuck call, each member's program queues more until it needs a result. One that stopped
 * sooner than the rest was probably stopped by something else, such as its GPU's error. */
static bool some_stopped_sooner(const Collectives *all, const Collective *collective,
                                DumpFinding *finding)
{
    const GroupWait *group = collective->group;
    int32_t *behind = ARENA_NEW(all->arena, int32_t, collective->count);
    size_t count = 0;
    for (size_t i = 0; i < collective->count; i++)
        if (waits_lacks(all->waits, group, collective->arrivals[i].rank, group->awaited))
            behind[count++] = collective->arrivals[i].rank;
    if (!count || 2 * count >= collective->count)
        return false;
    const DumpCall *call = collective->arrivals[0].call;
    finding->is_guess = true;
    finding->evidence = arena_printf(
        all->arena, "no rank finished %s, and %s queued fewer calls behind it than the rest",
        evidence_call(all->arena, all->waits, call).ptr,
        evidence_ranks(all->arena, (DumpRanks){behind, count}).ptr);
    return conclude(all, collective, call, DUMPS_NEVER_ARRIVED, (DumpRanks){behind, count},
                    finding);
}

bool collectives_stuck(const Collectives *all, DumpFinding *finding)
{
    const Collective *stuck = NULL;
    for (const Collective *each = all->items; each < all->items + all->count; each++) {
        if (!is_stuck(all, each))
            continue;
        if (some_stopped_sooner(all, each, finding))
            return true;
        stuck = stuck ? stuck : each;
    }
    if (!stuck)
        return false;
    const DumpCall *call = stuck->arrivals[0].call;
    finding->evidence = arena_printf(all->arena, "all %zu ranks entered %s, and none finished it",
                                     stuck->count, evidence_call(all->arena, all->waits, call).ptr);
    return conclude(all, stuck, call, DUMPS_STUCK, (DumpRanks){0}, finding);
}

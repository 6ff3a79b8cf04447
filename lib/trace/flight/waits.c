#include "trace/flight/waits.h"

/* Dumps are overwritten by each run, so a rank that writes none leaves an older run's behind. */
#define OLDER_RUN_MS ((int64_t)3600 * 1000)

GroupWait *waits_group(const Waits *waits, int64_t key)
{
    uint32_t place = map_get(&waits->dumps->group_places, (uint64_t)key);
    return place == MAP_ABSENT ? NULL : &waits->groups[place];
}

const GroupPosition *waits_position(const Waits *waits, const GroupWait *group, int32_t rank)
{
    const RankDump *dump = waits->ranks[rank].dump;
    if (!dump)
        return NULL;
    vec_each(position, &dump->positions)
        if (position->group == group->group->key)
            return position->is_from_status && group->has_p2p ? NULL : position;
    return NULL;
}

bool waits_lacks(const Waits *waits, const GroupWait *group, int32_t rank, int64_t number)
{
    const GroupPosition *position = waits_position(waits, group, rank);
    return !position || position->entered < number;
}

static int compare_times(const void *a, const void *b)
{
    return ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

static int64_t median_time(Arena *arena, const Dumps *dumps)
{
    int64_t *times = ARENA_NEW(arena, int64_t, dumps->ranks.count + 1);
    size_t count = 0;
    vec_each(dump, &dumps->ranks)
        if (dump->newest_ms)
            times[count++] = dump->newest_ms;
    SORT(times, count, compare_times);
    return times[count / 2];
}

static bool is_of_older_run(const RankDump *dump, int64_t median_ms)
{
    return dump->newest_ms && dump->newest_ms + 2 * dump->timeout_ms + OLDER_RUN_MS < median_ms;
}

/* Returns whether some dump lists the last rank, so that no higher one can be absent. */
static bool place_ranks(Arena *arena, Waits *waits)
{
    int64_t median_ms = median_time(arena, waits->dumps);
    int32_t listed = 0;
    vec_each(dump, &waits->dumps->ranks) {
        if (!is_of_older_run(dump, median_ms)) {
            listed = MAX(listed, dump->world_size);
            waits->world_size = MAX(waits->world_size, MAX(listed, dump->rank + 1));
        }
    }
    waits->ranks = ARENA_NEW(arena, RankWait, (size_t)waits->world_size + 1);
    vec_each(dump, &waits->dumps->ranks)
        if (!is_of_older_run(dump, median_ms))
            waits->ranks[dump->rank] = (RankWait){dump, .standing = STANDING_IDLE};
    return listed == waits->world_size;
}

typedef VEC(int32_t) RankVec;

/* Notes what one rank's dump says of its groups, and adds the rank to their `users`. */
static void note_rank(Waits *waits, const RankDump *dump, RankVec *users)
{
    vec_each(position, &dump->positions) {
        GroupWait *group = waits_group(waits, position->group);
        if (group) {
            group->has_p2p |= position->has_p2p;
            vec_push(&users[group - waits->groups], dump->rank);
        }
    }
    vec_each(call, &dump->calls) {
        GroupWait *group = waits_group(waits, call->group);
        if (group && !call->is_p2p && call->state == CALL_STARTED)
            group->most_started = MAX(group->most_started, call->number);
    }
}

static DumpRanks members_of(Arena *arena, const Waits *waits, const DumpGroup *group,
                            const RankVec *users)
{
    bool is_default = group->key == DUMP_DEFAULT_GROUP;
    DumpRanks from = {group->members.items, group->members.count};
    if (!from.count || !users->count)
        from = (DumpRanks){users->items, users->count};
    size_t most = is_default ? (size_t)waits->world_size : from.count, count = 0;
    int32_t *members = ARENA_NEW(arena, int32_t, most + 1);
    for (size_t i = 0; i < most; i++) {
        members[count] = is_default ? (int32_t)i : from.items[i];
        count += members[count] < waits->world_size;
    }
    return (DumpRanks){members, count};
}

static void measure(const Waits *waits, GroupWait *group)
{
    int64_t least_finished = NUMBER_UNKNOWN;
    group->all_entered = group->others_finished = NUMBER_UNKNOWN;
    for (size_t i = 0; i < group->members.count; i++) {
        const RankDump *dump = waits->ranks[group->members.items[i]].dump;
        const GroupPosition *position = waits_position(waits, group, group->members.items[i]);
        if (position || (dump && !dump->has_lost_calls))
            group->all_entered = MIN(group->all_entered, position ? position->entered : 0);
        int64_t finished = position ? position->finished : 0;
        group->most_finished = MAX(group->most_finished, finished);
        group->others_finished = MIN(group->others_finished, MAX(least_finished, finished));
        least_finished = MIN(least_finished, finished);
    }
}

static void place_groups(Arena *arena, Waits *waits, bool is_world_listed)
{
    size_t count = waits->dumps->groups.count;
    RankVec *users = ARENA_NEW(arena, RankVec, count + 1);
    waits->groups = ARENA_NEW(arena, GroupWait, count + 1);
    for (int32_t rank = 0; rank < waits->world_size; rank++)
        if (waits->ranks[rank].dump)
            note_rank(waits, waits->ranks[rank].dump, users);
    for (size_t i = 0; i < count; i++) {
        GroupWait *each = &waits->groups[i];
        const DumpGroup *group = each->group = &waits->dumps->groups.items[i];
        each->is_listed = group->key == DUMP_DEFAULT_GROUP ? is_world_listed : group->members.count;
        each->members = members_of(arena, waits, group, &users[i]);
        vec_free(&users[i]);
        measure(waits, each);
    }
}

/* A collective with a root may end on one member while another still waits for a third. */
static bool has_root(const DumpCall *call)
{
    Str name = str_from(call->name);
    return !str_contains(name, S("all_")) && !str_contains(name, S("reduce_scatter")) &&
           !str_contains(name, S("barrier"));
}

/* After a GPU's fault its calls stay open in the dump, even those that its peers saw to the end.
 * One peer that finished this very call proves little: a broken link lets some finish. */
static bool has_stalled_in(const GroupWait *group, const DumpCall *call, bool is_oldest)
{
    if (call->is_p2p || group->members.count < 2 || call->number > group->all_entered)
        return false;
    if (is_oldest && call->state == CALL_SCHEDULED && group->most_started >= call->number)
        return true;
    return !has_root(call) &&
           (group->most_finished > call->number || group->others_finished >= call->number);
}

/* A retired collective that some member never entered cannot have finished. */
static bool has_timed_out(const GroupWait *group, const DumpCall *call)
{
    return call->state == CALL_RETIRED && !call->is_p2p && call->number > group->all_entered;
}

static void find_standing(const Waits *waits, RankWait *rank)
{
    vec_each(call, &rank->dump->calls) {
        const GroupWait *group = waits_group(waits, call->group);
        if (!group)
            continue;
        if (call_is_open(call) && has_stalled_in(group, call, !rank->call)) {
            *rank = (RankWait){rank->dump, call, STANDING_STALLED};
            return;
        }
        if (!rank->call && (call_is_open(call) || has_timed_out(group, call)))
            *rank = (RankWait){rank->dump, call, STANDING_WAITING};
    }
}

static void note_waits(const Waits *waits, const RankDump *dump)
{
    vec_each(call, &dump->calls) {
        GroupWait *group = waits_group(waits, call->group);
        if (call_is_open(call) && call->peer >= 0 && call->peer < waits->world_size)
            waits->ranks[call->peer].is_awaited = true;
        else if (group && has_timed_out(group, call))
            group->awaited = MAX(group->awaited, call->number);
    }
    vec_each(position, &dump->positions) {
        GroupWait *group = waits_group(waits, position->group);
        if (group && position->is_open)
            group->awaited = MAX(group->awaited, position->entered);
    }
}

Waits waits_find(Arena *arena, const Dumps *dumps)
{
    Waits waits = {dumps};
    bool is_world_listed = place_ranks(arena, &waits);
    place_groups(arena, &waits, is_world_listed);
    for (RankWait *rank = waits.ranks; rank < waits.ranks + waits.world_size; rank++)
        if (rank->dump)
            find_standing(&waits, rank);
    for (RankWait *rank = waits.ranks; rank < waits.ranks + waits.world_size; rank++)
        if (rank->standing == STANDING_WAITING)
            note_waits(&waits, rank->dump);
    for (GroupWait *group = waits.groups; group < waits.groups + dumps->groups.count; group++)
        for (size_t i = 0; group->awaited && i < group->members.count; i++)
            if (waits_lacks(&waits, group, group->members.items[i], group->awaited))
                waits.ranks[group->members.items[i]].is_awaited = true;
    return waits;
}

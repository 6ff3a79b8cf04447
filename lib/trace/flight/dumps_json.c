/* The stored form of a job's dumps. A record is an array, since there are several for each rank:
 * a later release may add fields only at its end.
 *
 *     {"groups": {KEY: [label, members]}, "ranks": {RANK: [..., positions, calls]}} */
#include "trace/flight/dumps.h"

static void set_numbered(json_t *object, int64_t number, json_t *value)
{
    char key[24];
    snprintf(key, sizeof key, "%lld", (long long)number);
    json_object_set_new(object, key, allocated(value));
}

static json_t *group_to_json(const DumpGroup *group)
{
    json_t *members = json_array();
    vec_each(member, &group->members)
        json_array_append_new(members, json_integer(*member));
    return json_pack("[so]", group->label, members);
}

static json_t *position_to_json(const GroupPosition *position)
{
    return json_pack("[IIIbbb]", (json_int_t)position->group, (json_int_t)position->entered,
                     (json_int_t)position->finished, position->is_open, position->is_from_status,
                     position->has_p2p);
}

static json_t *call_to_json(const DumpCall *call)
{
    return json_pack("[IIIIIiibssI]", (json_int_t)call->group, (json_int_t)call->number,
                     (json_int_t)call->inputs, (json_int_t)call->outputs,
                     (json_int_t)call->created_ms, call->peer, call->state, call->is_p2p,
                     call->name, call->dtype, (json_int_t)call->timeout_ms);
}

static json_t *rank_to_json(const RankDump *dump)
{
    json_t *positions = json_array(), *calls = json_array();
    vec_each(each, &dump->positions)
        json_array_append_new(positions, position_to_json(each));
    vec_each(each, &dump->calls)
        json_array_append_new(calls, call_to_json(each));
    return json_pack("[iIIIbboo]", dump->world_size, (json_int_t)dump->newest_ms,
                     (json_int_t)dump->timeout_ms, (json_int_t)dump->digest, dump->is_gloo,
                     dump->has_lost_calls, positions, calls);
}

json_t *dumps_to_json(const Dumps *dumps)
{
    json_t *groups = json_object(), *ranks = json_object();
    vec_each(group, &dumps->groups)
        set_numbered(groups, group->key, group_to_json(group));
    vec_each(dump, &dumps->ranks)
        set_numbered(ranks, dump->rank, rank_to_json(dump));
    return allocated(json_pack("{soso}", "groups", groups, "ranks", ranks));
}

static int64_t number_in(const json_t *record, size_t field)
{
    return dump_number(json_array_get(record, field));
}

static int32_t rank_in(const json_t *record, size_t field)
{
    return (int32_t)MIN(number_in(record, field), DUMP_MAX_RANKS - 1);
}

static void put_group(Dumps *dumps, int64_t key, const json_t *record)
{
    DumpGroup group = {.key = key};
    dump_set_text(group.label, sizeof group.label, json_str_in(record, 0));
    const json_t *members = json_array_get(record, 1);
    for (size_t i = 0; i < json_array_size(members); i++)
        vec_push(&group.members, rank_in(members, i));
    dumps_put_group(dumps, &group);
    vec_free(&group.members);
}

static GroupPosition position_from_json(const json_t *record)
{
    return (GroupPosition){json_int_in(record, 0),  number_in(record, 1),
                           number_in(record, 2),    json_true_in(record, 3),
                           json_true_in(record, 4), json_true_in(record, 5)};
}

static DumpCall call_from_json(const json_t *record)
{
    DumpCall call = {
        .group = json_int_in(record, 0),
        .number = number_in(record, 1),
        .inputs = number_in(record, 2),
        .outputs = number_in(record, 3),
        .created_ms = number_in(record, 4),
        .peer = json_int_in(record, 5) < 0 ? -1 : rank_in(record, 5),
        .state = (CallState)MIN(number_in(record, 6), CALL_FINISHED),
        .is_p2p = json_true_in(record, 7),
        .timeout_ms = number_in(record, 10),
    };
    dump_set_text(call.name, sizeof call.name, json_str_in(record, 8));
    dump_set_text(call.dtype, sizeof call.dtype, json_str_in(record, 9));
    return call;
}

static void put_rank(Dumps *dumps, int64_t rank, const json_t *record)
{
    if (rank < 0 || rank >= DUMP_MAX_RANKS)
        return;
    RankDump dump = {
        .rank = (int32_t)rank,
        .world_size = (int32_t)MIN(number_in(record, 0), DUMP_MAX_RANKS),
        .newest_ms = number_in(record, 1),
        .timeout_ms = number_in(record, 2),
        .digest = json_int_in(record, 3),
        .is_gloo = json_true_in(record, 4),
        .has_lost_calls = json_true_in(record, 5),
    };
    const json_t *positions = json_array_get(record, 6), *calls = json_array_get(record, 7);
    for (size_t i = 0; i < json_array_size(positions) && i < DUMP_GROUPS; i++)
        vec_push(&dump.positions, position_from_json(json_array_get(positions, i)));
    for (size_t i = 0; i < json_array_size(calls) && i < DUMP_CALLS; i++)
        vec_push(&dump.calls, call_from_json(json_array_get(calls, i)));
    dumps_put_rank(dumps, &dump);
    rank_dump_free(&dump);
}

static void put_each(Dumps *dumps, json_t *records, void (*put)(Dumps *, int64_t, const json_t *))
{
    for (void *at = json_object_iter(records); at; at = json_object_iter_next(records, at)) {
        int64_t number = 0;
        if (str_to_int(str_from(json_object_iter_key(at)), &number))
            put(dumps, number, json_object_iter_value(at));
    }
}

void dumps_from_json(Dumps *dumps, const json_t *stored)
{
    put_each(dumps, json_object_get(stored, "groups"), put_group);
    put_each(dumps, json_object_get(stored, "ranks"), put_rank);
}

/* The format is that of PyTorch's torch/csrc/distributed/c10d/FlightRecorderDetail.hpp. */
#include "trace/flight/rank_dump.h"

#include "base/map.h"

#define NANOSECONDS_PER_MS 1000000

/* What we know of a group while its entries are read, from the newest to the oldest. */
typedef struct {
    Str name;
    int64_t local_id;    /* the key in pg_status, or -1 */
    int64_t last_number; /* of the last collective that was read, or -1 */
    const json_t *batch; /* the last "coalesced" entry that was read */
    GroupPosition position;
} GroupReader;

typedef struct {
    const json_t *configs, *statuses;
    RankDump *dump;
    DumpGroups *groups;
    VEC(GroupReader) readers; /* in step with `groups` */
    VEC(DumpCall) calls;      /* newest first */
    Error *error;
} DumpReader;

int64_t dump_number(const json_t *value)
{
    int64_t number = json_integer_value(value);
    if (json_is_string(value) && !str_to_int(json_str(value), &number))
        return 0;
    return MAX(0, MIN(number, DUMP_MAX_NUMBER));
}

void dump_set_text(char *field, size_t size, Str text)
{
    text = str_take(text, size - 1);
    for (size_t i = 0; i < text.len; i++)
        field[i] = (char)(text.ptr[i] >= ' ' && text.ptr[i] <= '~' ? text.ptr[i] : '?');
    field[text.len] = '\0';
}

static int64_t number_at(const json_t *object, const char *key)
{
    return dump_number(json_object_get(object, key));
}

static const json_t *config_of(const DumpReader *r, Str name)
{
    return name.ptr ? json_object_getn(r->configs, name.ptr, name.len) : NULL;
}

/* Reads a list such as "[0, 4, 8]". One without the dump's own rank shows that we misread the
 * file's name, which may end in a local rank or a process id. */
static bool read_members(DumpReader *r, Str list, DumpGroup *group)
{
    bool is_member = false;
    for (size_t at = 0; at < list.len; at++) {
        if (!is_digit(list.ptr[at]))
            continue;
        int32_t rank = 0;
        for (; at < list.len && is_digit(list.ptr[at]) && rank < DUMP_MAX_RANKS; at++)
            rank = 10 * rank + (list.ptr[at] - '0');
        if (rank >= DUMP_MAX_RANKS || group->members.count == DUMP_MAX_RANKS)
            return FAIL(r->error, ERROR_INVALID, "a flight-recorder dump of too many ranks");
        vec_push(&group->members, rank);
        is_member |= rank == r->dump->rank;
        r->dump->world_size = MAX(r->dump->world_size, rank + 1);
    }
    return is_member || !group->members.count ||
           FAIL(r->error, ERROR_INVALID,
                "a flight-recorder dump that is not of rank %d, as its name says", r->dump->rank);
}

static GroupReader *find_group(const DumpReader *r, Str name)
{
    vec_each(reader, &r->readers)
        if (str_equal(reader->name, name))
            return reader;
    return NULL;
}

static bool add_group(DumpReader *r, Str name, Str description)
{
    if (find_group(r, name) || r->readers.count == DUMP_GROUPS)
        return true;
    Str list = json_str_at(config_of(r, name), "ranks");
    DumpGroup group = {0};
    bool is_read = read_members(r, list, &group);
    if (str_equal(description, S("default_pg"))) {
        vec_free(&group.members);
    } else {
        char label[2 * sizeof group.label];
        bool is_described = description.len && !str_equal(description, S("undefined"));
        snprintf(label, sizeof label, is_described ? STR_FMT " (" STR_FMT ")" : STR_FMT,
                 STR_ARG(name), STR_ARG(description));
        dump_set_text(group.label, sizeof group.label, str_from(label));
        group.key = (int64_t)(hash_str(list, hash_str(description, hash_str(name, 0))) >> 1 | 1);
    }
    vec_push(r->groups, group);
    vec_push(&r->readers, (GroupReader){name, -1, -1, .position.group = group.key});
    return is_read;
}

static const json_t *status_of(const DumpReader *r, int64_t local_id)
{
    char key[24];
    snprintf(key, sizeof key, "%lld", (long long)local_id);
    return json_object_get(r->statuses, key);
}

static bool same_number(const json_t *a, const json_t *b, const char *key)
{
    return number_at(a, key) == number_at(b, key);
}

/* The calls of a batch stay "scheduled" for ever. Their state is that of the "coalesced" entry
 * which follows them, and which a dump of active calls leaves out once it has finished. */
static CallState state_of(const DumpReader *r, const GroupReader *group, const json_t *entry)
{
    const json_t *batch = group->batch;
    bool is_batched = batch && same_number(batch, entry, "collective_seq_id") &&
                      same_number(batch, entry, "p2p_seq_id");
    if (batch && !is_batched && json_true_at(entry, "is_p2p"))
        return CALL_FINISHED;
    entry = is_batched ? batch : entry;

    Str state = json_str_at(entry, "state");
    if (str_equal(state, S("completed")))
        return CALL_FINISHED;
    if (json_true_at(entry, "retired"))
        return CALL_RETIRED;
    const json_t *status = status_of(r, group->local_id);
    int64_t enqueued = number_at(status, "last_enqueued_collective");
    if (!r->dump->is_gloo && enqueued && enqueued == number_at(status, "last_completed_collective"))
        return CALL_FINISHED;
    return str_equal(state, S("started")) ? CALL_STARTED : CALL_SCHEDULED;
}

static int64_t count_elements(const json_t *shapes)
{
    double total = 0;
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        const json_t *shape = json_array_get(shapes, i);
        double elements = 1;
        for (size_t j = 0; j < json_array_size(shape); j++)
            elements =
                MIN(elements * (double)dump_number(json_array_get(shape, j)), DUMP_MAX_NUMBER);
        total += elements;
    }
    return (int64_t)MIN(total, DUMP_MAX_NUMBER);
}

/* The other end of "1->2" or "1<-2", whose numbers count within the group. */
static int32_t peer_of(const DumpGroup *group, Str ends)
{
    int64_t place = 0;
    str_cut(&ends, '-');
    str_eat(&ends, S(">"));
    if (!str_to_int(ends, &place) || place < 0 || place >= DUMP_MAX_RANKS)
        return -1;
    if (group->key == DUMP_DEFAULT_GROUP)
        return (int32_t)place;
    return (size_t)place < group->members.count ? group->members.items[place] : -1;
}

static void advance(GroupPosition *position, const DumpCall *call)
{
    if (call_is_open(call)) {
        position->is_open = true;
        position->finished = MAX(call->number - 1, 0);
    } else if (call->state == CALL_FINISHED && !position->is_open) {
        position->finished = position->entered;
    }
}

static bool read_entry(DumpReader *r, const json_t *entry)
{
    const json_t *names = json_object_get(entry, "process_group");
    Str group_name = json_str_in(names, 0);
    if (!json_object_get(entry, "collective_seq_id") || !group_name.ptr)
        return FAIL(r->error, ERROR_INVALID,
                    "a flight-recorder dump in a format older than PyTorch 2.4's");
    if (!add_group(r, group_name, json_str_in(names, 1)))
        return false;
    GroupReader *group = find_group(r, group_name);
    int64_t local_id = number_at(entry, "pg_id");
    if (!group || (group->local_id >= 0 && group->local_id != local_id))
        return true; /* one group too many, or a destroyed one whose name was used again */
    group->local_id = local_id;

    Str ends = json_str_at(entry, "profiling_name"); /* "nccl:send 1->2" */
    r->dump->is_gloo = str_equal(str_cut(&ends, ':'), S("gloo"));
    Str name = str_cut(&ends, ' ');
    if (str_equal(name, S("coalesced")))
        group->batch = entry;

    int64_t collectives = number_at(entry, "collective_seq_id");
    int64_t created_ms = json_int_at(entry, "time_created_ns") / NANOSECONDS_PER_MS;
    bool is_p2p = json_true_at(entry, "is_p2p");
    DumpCall call = {
        .group = group->position.group,
        .number = is_p2p ? number_at(entry, "p2p_seq_id") : collectives,
        .inputs = count_elements(json_object_get(entry, "input_sizes")),
        .outputs = count_elements(json_object_get(entry, "output_sizes")),
        .created_ms = MAX(0, MIN(created_ms, DUMP_MAX_NUMBER)),
        .timeout_ms = number_at(entry, "timeout_ms"),
        .peer = is_p2p ? peer_of(&r->groups->items[group - r->readers.items], ends) : -1,
        .state = state_of(r, group, entry),
        .is_p2p = is_p2p,
    };
    dump_set_text(call.name, sizeof call.name, name);
    dump_set_text(call.dtype, sizeof call.dtype,
                  json_str_in(json_object_get(entry, "input_dtypes"), 0));
    r->dump->newest_ms = MAX(r->dump->newest_ms, call.created_ms);
    r->dump->timeout_ms = MAX(r->dump->timeout_ms, call.timeout_ms);

    /* Gloo records no send or receive, but counts them in op_id. */
    group->position.has_p2p |= r->dump->is_gloo ? number_at(entry, "op_id") > collectives
                                                : number_at(entry, "p2p_seq_id") > 0;
    group->position.entered = MAX(group->position.entered, collectives);
    if (!is_p2p) {
        if (call.number == group->last_number)
            return true; /* a part of a batch */
        group->last_number = call.number;
        advance(&group->position, &call);
    }
    vec_push(&r->calls, call);
    return true;
}

static int compare_numbers(const void *a, const void *b)
{
    return ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

/* An object's keys as numbers, ascending. Returns how many, or zero if one is no number. */
static size_t numeric_keys(const json_t *object, int64_t keys[static DUMP_GROUPS])
{
    size_t count = 0;
    json_t *iterated = (json_t *)object;
    for (void *at = json_object_iter(iterated); at; at = json_object_iter_next(iterated, at))
        if (count == DUMP_GROUPS || !str_to_int(str_from(json_object_iter_key(at)), &keys[count++]))
            return 0;
    SORT(keys, count, compare_numbers);
    return count;
}

/* For a group with no entry left, only pg_status says how far the rank came. Its keys are local ids
 * and pg_config's are names, but both count up as groups are made, so they pair off in order. */
static bool read_statuses(DumpReader *r)
{
    int64_t names[DUMP_GROUPS], ids[DUMP_GROUPS];
    size_t count = numeric_keys(r->configs, names);
    bool pairs_off = count == numeric_keys(r->statuses, ids);
    for (size_t i = 0; i < count && pairs_off; i++) {
        vec_each(group, &r->readers) {
            int64_t name = 0;
            if (!str_to_int(group->name, &name) || name != names[i])
                continue;
            if (group->local_id >= 0) {
                pairs_off &= group->local_id == ids[i];
                continue;
            }
            int64_t entered = number_at(status_of(r, ids[i]), "last_enqueued_collective");
            group->position =
                (GroupPosition){group->position.group, entered, entered, .is_from_status = true};
        }
    }
    return pairs_off;
}

static void keep_calls(DumpReader *r)
{
    size_t first = MIN(r->calls.count, DUMP_CALLS), open = 0;
    for (size_t i = 0; i < r->calls.count; i++) {
        if (call_is_open(&r->calls.items[i])) {
            open++;
            first = MAX(first, i + 1);
        }
    }
    size_t others = DUMP_CALLS - MIN(open, DUMP_CALLS);
    for (size_t i = first; i-- > 0 && r->dump->calls.count < DUMP_CALLS;) {
        const DumpCall *call = &r->calls.items[i];
        if (call_is_open(call)) {
            open--;
            vec_push(&r->dump->calls, *call);
        } else if (i - open < others) { /* of the calls newer than this, i - open are closed */
            vec_push(&r->dump->calls, *call);
        }
    }
}

static bool read_document(DumpReader *r, const json_t *entries)
{
    for (size_t i = json_array_size(entries); i-- > 0;)
        if (!read_entry(r, json_array_get(entries, i)))
            return false;
    json_t *configs = (json_t *)r->configs;
    for (void *at = json_object_iter(configs); at; at = json_object_iter_next(configs, at))
        if (!add_group(r, str_from(json_object_iter_key(at)),
                       json_str_at(json_object_iter_value(at), "desc")))
            return false;

    bool trusts_statuses = read_statuses(r);
    vec_each(group, &r->readers)
        if (group->local_id >= 0 || (group->position.is_from_status && trusts_statuses))
            vec_push(&r->dump->positions, group->position);
    r->dump->has_lost_calls = number_at(json_array_get(entries, 0), "record_id") > 0;
    keep_calls(r);
    return true;
}

bool rank_dump_read(RankDump *dump, DumpGroups *groups, const json_t *document, Error *error)
{
    DumpReader r = {
        .configs = json_object_get(document, "pg_config"),
        .statuses = json_object_get(document, "pg_status"),
        .dump = dump,
        .groups = groups,
        .error = error,
    };
    bool is_read = read_document(&r, json_object_get(document, "entries"));
    vec_free(&r.readers);
    vec_free(&r.calls);
    return is_read;
}

void rank_dump_free(RankDump *dump)
{
    vec_free(&dump->positions);
    vec_free(&dump->calls);
}

void dump_groups_free(DumpGroups *groups)
{
    vec_each(group, groups)
        vec_free(&group->members);
    vec_free(groups);
}

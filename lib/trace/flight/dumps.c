/* Tells dumps from other files, and collects them. */
#include "trace/flight/dumps.h"

#include "base/utf8.h"
#include "trace/flight/pickle.h"
#include "trace/scan.h"

/* jansson has no limit of its own. This keeps its tree near the size that a pickle's may have. */
#define JSON_VALUES 1500000

bool looks_like_dump(Str head)
{
    static const char *const own_keys[] = {"comm_lib_version", "nccl_comm_state", "pg_config",
                                           "pg_status"};
    static const char *const common_keys[] = {"entries", "nccl_version", "version"};
    if (pickle_starts_dict(head))
        return true;
    Str rest = str_trim_start(utf8_skip_bom(head));
    if (!str_eat(&rest, S("{")))
        return false;
    rest = str_trim_start(rest);
    if (!str_eat(&rest, S("\"")))
        return false;
    Str key = str_cut(&rest, '"');
    if (str_index_in(key, own_keys, COUNT_OF(own_keys)) >= 0)
        return true;
    return str_index_in(key, common_keys, COUNT_OF(common_keys)) >= 0 &&
           (str_contains(rest, S("\"pg_config\"")) ||
            str_contains(rest, S("\"collective_seq_id\"")));
}

static json_t *parse(Str bytes, Error *error)
{
    if (pickle_starts_dict(bytes))
        return pickle_parse(bytes, error);
    size_t values = 0;
    for (size_t i = 0; i < bytes.len; i++)
        values += bytes.ptr[i] == ',' || bytes.ptr[i] == '[' || bytes.ptr[i] == '{';
    if (values <= JSON_VALUES)
        return json_parse(bytes, error);
    error_set(error, ERROR_INVALID, "a flight-recorder dump of too many values");
    return NULL;
}

static int32_t rank_from(Str digits)
{
    int32_t rank = small_number(digits);
    return rank < DUMP_MAX_RANKS ? rank : -1;
}

/* The number after the last "rank", as in "rank3_attempt1" or "rank_3/trace.pkl"; or -1. */
static int32_t labelled_rank(Str name)
{
    int32_t rank = -1;
    for (size_t at; (at = str_find_nocase(name, S("rank"))) != STR_NOT_FOUND;) {
        name = str_skip(name, at + strlen("rank"));
        Str rest = str_skip(name, !is_digit(char_at(name, 0)));
        int32_t found = rank_from(eat_while(&rest, is_digit));
        rank = found >= 0 ? found : rank;
    }
    return rank;
}

/* PyTorch ends the name in the rank, and people add extensions such as ".json.bz2". */
static int32_t final_rank(Str name)
{
    size_t dot;
    while ((dot = str_find_last_char(name, '.')) != STR_NOT_FOUND && dot + 1 < name.len &&
           is_alpha(name.ptr[dot + 1]) && name.len - dot <= strlen(".pickle"))
        name = str_take(name, dot);
    return rank_from(run_at_end(name, is_digit));
}

static int32_t rank_in_name(Str path)
{
    Str name = str_skip(path, str_find_last_char(path, '/') + 1);
    int32_t rank = labelled_rank(name);
    if (rank < 0)
        rank = final_rank(name);
    return rank >= 0 ? rank : labelled_rank(path);
}

static bool add_document(Dumps *dumps, RankDump *dump, const json_t *document, Error *error)
{
    if (!json_is_object(json_object_get(document, "pg_config")))
        return FAIL(error, ERROR_NOT_FOUND, "data that is no flight-recorder dump");
    if (dump->rank < 0)
        return FAIL(error, ERROR_INVALID, "a flight-recorder dump whose name gives no rank");
    if (dumps->memory >= DUMPS_MEMORY)
        return FAIL(error, ERROR_INVALID, "one flight-recorder dump too many");
    DumpGroups groups = {0};
    bool is_read = rank_dump_read(dump, &groups, document, error);
    if (is_read) {
        vec_each(group, &groups)
            dumps_put_group(dumps, group);
        dumps_put_rank(dumps, dump);
    }
    dump_groups_free(&groups);
    return is_read;
}

bool dumps_add(Dumps *dumps, Str file_name, Str bytes, Error *error)
{
    if (bytes.len > DUMP_MAX_BYTES)
        return FAIL(error, ERROR_INVALID, "a flight-recorder dump or pickle of over %zu MiB",
                    DUMP_MAX_BYTES / MIB);
    json_t *document = parse(bytes, error);
    if (!document)
        return false;
    RankDump dump = {.rank = rank_in_name(file_name), .digest = (int64_t)(hash_str(bytes, 0) >> 1)};
    bool is_added = add_document(dumps, &dump, document, error);
    rank_dump_free(&dump);
    json_decref(document);
    return is_added;
}

/* Gives a vector that was copied by assignment its own items, and counts their memory. */
#define OWN_ITEMS(dumps, vec)        \
    ((vec)->capacity = (vec)->count, \
     (vec)->items = copy_items(dumps, (vec)->items, (vec)->count * sizeof *(vec)->items))

static void *copy_items(Dumps *dumps, const void *items, size_t size)
{
    dumps->memory += size;
    return size ? memcpy(xmalloc(size), items, size) : NULL;
}

void dumps_put_group(Dumps *dumps, const DumpGroup *group)
{
    uint64_t key = (uint64_t)group->key;
    if (map_get(&dumps->group_places, key) != MAP_ABSENT || dumps->memory >= DUMPS_MEMORY)
        return;
    DumpGroup copy = *group;
    OWN_ITEMS(dumps, &copy.members);
    dumps->memory += sizeof copy;
    map_put(&dumps->group_places, key, (uint32_t)dumps->groups.count);
    vec_push(&dumps->groups, copy);
}

/* NCCL and gloo each have a recorder, and all ranks must be judged by the same one. */
static bool supersedes(const RankDump *dump, const RankDump *old)
{
    if (dump->is_gloo != old->is_gloo)
        return old->is_gloo;
    if (dump->newest_ms != old->newest_ms)
        return dump->newest_ms > old->newest_ms;
    return dump->digest > old->digest;
}

void dumps_put_rank(Dumps *dumps, const RankDump *dump)
{
    uint32_t place = map_get(&dumps->rank_places, (uint64_t)dump->rank);
    RankDump *old = place == MAP_ABSENT ? NULL : &dumps->ranks.items[place];
    if ((old && !supersedes(dump, old)) || dumps->memory >= DUMPS_MEMORY)
        return;
    RankDump copy = *dump;
    OWN_ITEMS(dumps, &copy.positions);
    OWN_ITEMS(dumps, &copy.calls);
    if (old) {
        rank_dump_free(old);
        *old = copy;
        return;
    }
    dumps->memory += sizeof copy;
    map_put(&dumps->rank_places, (uint64_t)dump->rank, (uint32_t)dumps->ranks.count);
    vec_push(&dumps->ranks, copy);
}

void dumps_merge(Dumps *into, const Dumps *other)
{
    vec_each(group, &other->groups)
        dumps_put_group(into, group);
    vec_each(dump, &other->ranks)
        dumps_put_rank(into, dump);
}

void dumps_free(Dumps *dumps)
{
    vec_each(dump, &dumps->ranks)
        rank_dump_free(dump);
    vec_free(&dumps->ranks);
    dump_groups_free(&dumps->groups);
    map_free(&dumps->rank_places);
    map_free(&dumps->group_places);
    *dumps = (Dumps){0};
}

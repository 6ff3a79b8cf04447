/* Each step takes the same from any order of observations: where two disagree it keeps the smaller,
 * or neither. */
#include "trace/cause/join.h"

#include "trace/job/file_name.h"

#include <signal.h>

/* With fewer ranks than this in sight, a missing one was more likely left out of the paste. */
#define GAP_WITNESSES 3

#define LAUNCHER_CHILDREN 256

static void put_if_agreed(Map *map, uint64_t key, int32_t number)
{
    uint32_t known = map_get(map, key);
    map_put(map, key,
            known == MAP_ABSENT || known == (uint32_t)number ? (uint32_t)number : RANK_AMBIGUOUS);
}

static Rank *ensure_rank(RankTable *table, int32_t number)
{
    if (number >= 0 && !ranks_get(table, number) && table->ranks.count < MOST_RANKS) {
        map_put(&table->places, hash_pair(0, (uint64_t)number), (uint32_t)table->ranks.count);
        vec_push(&table->ranks, (Rank){number, -1, EXIT_CODE_UNKNOWN});
    }
    return ranks_get(table, number);
}

static Str folder_of(Str path)
{
    return str_take(path, str_find_last_char(path, '/') + 1);
}

/* A kernel log that names its host also names that of the files beside it. */
static void read_file_names(RankTable *table)
{
    const JobSummary *summary = table->summary;
    table->file_hosts = xcalloc(summary->files.count + 1, sizeof(Str));
    table->launchers = xcalloc(summary->files.count + 1, sizeof(Str));
    Map folders = {0};
    for (uint32_t i = 0; i < summary->files.count; i++) {
        const LogFile *file = &summary->files.items[i];
        FileName name = file_name_read(file->name);
        table->file_hosts[i] = name.process.host;
        table->launchers[i] = name.launcher;
        table->last_attempt = MAX(table->last_attempt, file->attempt);
        if (name.is_kernel_log && name.process.host.len &&
            str_contains(folder_of(file->name), name.process.host))
            map_put(&folders, hash_str(folder_of(file->name), 0), i);
    }
    for (size_t i = 0; i < summary->files.count; i++) {
        uint32_t beside = map_get(&folders, hash_str(folder_of(summary->files.items[i].name), 0));
        if (!table->file_hosts[i].len)
            table->file_hosts[i] =
                beside == MAP_ABSENT ? summary->files.items[i].host : table->file_hosts[beside];
    }
    map_free(&folders);
}

/* NCCL counts ranks within each communicator. Only the largest is the world. */
static Process process_of(const RankTable *table, const Observation *observation)
{
    Process process = observation->process;
    if (observation->kind == OBSERVED_COMMUNICATOR && observation->value < table->world_size)
        process.rank = -1;
    return process;
}

static void note_host(RankTable *table, Str *first, Str host)
{
    table->has_several_hosts |= host.len && first->len && !is_same_host(host, *first);
    *first = first->len ? *first : host;
}

static void find_world(RankTable *table)
{
    Str first_host = {0};
    table->tasks_are_ranks = true;
    for (size_t i = 0; i < table->summary->files.count; i++) {
        const LogFile *file = &table->summary->files.items[i];
        table->tasks_are_ranks &= !file->has_launcher;
        if (!file->is_kernel_log)
            note_host(table, &first_host, table->file_hosts[i]);
    }
    each_observation(each, table) {
        Process process = each->process;
        if (each->kind == OBSERVED_WORLD || each->kind == OBSERVED_COMMUNICATOR)
            table->world_size = (int32_t)MAX(table->world_size, MIN(each->value, MOST_RANKS));
        if (each->kind == OBSERVED_PROCESS && process.rank >= 0 && process.task >= 0)
            table->tasks_are_ranks &= process.rank == process.task;
        note_host(table, &first_host, ranks_stated_host(table, each->file, process));
    }
}

/* A launcher's children have consecutive ranks, so one of them gives the rank of the first. */
static void find_first_ranks(RankTable *table)
{
    bool has_spawned = false;
    uint64_t keys[SCOPE_KEYS];
    each_observation(each, table) {
        Process process = process_of(table, each);
        has_spawned |= each->kind == OBSERVED_EXIT && process.local_rank >= 0 && process.pid < 0;
        if (process.local_rank < 0 || process.rank < process.local_rank)
            continue;
        ranks_scope_keys(table, each->file, process, 0, keys);
        for (size_t i = 0; i < SCOPE_KEYS; i++)
            put_if_agreed(&table->first_ranks, keys[i], process.rank - process.local_rank);
        process.host = (Str){0}; /* the launcher's other lines do not name it */
        ranks_scope_keys(table, each->file, process, 0, keys);
        put_if_agreed(&table->first_ranks, keys[0], process.rank - process.local_rank);
    }
    if (has_spawned && !table->first_ranks.count && !table->has_several_hosts)
        map_put(&table->first_ranks, hash_pair(3, 0), 0);
}

static void offer_host(Rank *rank, Str host)
{
    if (rank && host.len && (!rank->host.len || str_compare(host, rank->host) < 0))
        rank->host = host;
}

/* A task that runs on another host than the rank of its number starts several ranks itself. */
static void check_tasks(RankTable *table)
{
    each_observation(each, table) {
        const Rank *rank = ranks_get(table, each->process.task);
        if (rank && rank->host.len && each->process.host.len &&
            !is_same_host(rank->host, each->process.host))
            table->tasks_are_ranks = false;
    }
}

static void add_ranks(RankTable *table)
{
    each_observation(each, table) {
        Process process = process_of(table, each);
        Rank *rank = ensure_rank(table, ranks_number_of(table, each->file, process));
        if (!rank)
            continue;
        offer_host(rank, process.host);
        uint64_t keys[SCOPE_KEYS];
        ranks_scope_keys(table, each->file, process, process.pid, keys);
        for (size_t i = 0; process.pid >= 0 && i < SCOPE_KEYS; i++)
            put_if_agreed(&table->by_pid, keys[i], rank->number);
    }
}

/* A signal says more than a plain failure, and SIGTERM least. */
static int64_t interest_of(int64_t exit_code)
{
    return exit_code == -SIGTERM ? 0 : exit_code < 0 ? INT32_MAX - exit_code : exit_code;
}

static void describe_rank(Rank *rank, const Observation *observation)
{
    int32_t value = (int32_t)MAX(MIN(observation->value, INT32_MAX), -INT32_MAX);
    rank->was_signalled |= observation->kind == OBSERVED_SIGNALLED;
    rank->is_idle |= observation->kind == OBSERVED_IDLE;
    rank->is_accused |= observation->kind == OBSERVED_ACCUSED;
    if (observation->kind == OBSERVED_EXIT &&
        (rank->exit_code == EXIT_CODE_UNKNOWN || interest_of(value) > interest_of(rank->exit_code)))
        rank->exit_code = value;
    if (observation->kind == OBSERVED_WAITED &&
        (!rank->wait ||
         (uint64_t)observation->value < (uint64_t)rank->wait->value)) /* -1 says least */
        rank->wait = observation;
    if (observation->kind == OBSERVED_DISAGREED && value >= 0 && value < MOST_RANKS) {
        rank->first_objector =
            rank->first_objector ? MIN(rank->first_objector, value + 1) : value + 1;
        rank->last_objector = MAX(rank->last_objector, value + 1);
    }
    if (observation->kind == OBSERVED_COMMUNICATOR) {
        rank->gpu = (int32_t)MAX(rank->gpu, MIN(observation->detail, INT32_MAX));
        rank->bus = str_compare(observation->text, rank->bus) > 0 ? observation->text : rank->bus;
    }
}

/* Older launchers list only the children that failed. The rest are those that they signalled. */
static void place_launchers_children(RankTable *table)
{
    uint32_t *children = xcalloc(table->summary->files.count + 1, sizeof *children);
    uint32_t *reports = xcalloc(table->summary->files.count + 1, sizeof *reports);
    each_observation(each, table) {
        bool is_first_exit = each->kind == OBSERVED_EXIT && each->process.rank < 0 &&
                             each->process.local_rank >= 0 && each->process.pid >= 0;
        children[each->file] += each->kind == OBSERVED_SIGNALLED || is_first_exit;
        reports[each->file] += is_first_exit;
    }
    Map done = {0};
    each_observation(each, table) {
        Process process = each->process;
        if (each->kind != OBSERVED_EXIT || process.local_rank < 0 ||
            process.rank < process.local_rank)
            continue;
        int64_t first = process.rank - process.local_rank;
        int64_t count = MAX(process.local_rank + 1,
                            (int64_t)(children[each->file] / MAX(reports[each->file], 1)));
        count = MIN(count, LAUNCHER_CHILDREN);
        uint64_t key = hash_str(process.host, hash_pair((uint64_t)first, (uint64_t)count));
        if (map_get(&done, key) != MAP_ABSENT)
            continue;
        map_put(&done, key, 1);
        for (int64_t number = first; number < MIN(first + count, INT32_MAX); number++) {
            Rank *rank = ensure_rank(table, (int32_t)number);
            if (rank && !rank->host.len)
                rank->host = process.host;
        }
    }
    map_free(&done);
    free(children);
    free(reports);
}

static int by_number(const void *a, const void *b)
{
    return ORDER(((const Rank *)a)->number, ((const Rank *)b)->number);
}

/* The children of one launcher share its host, and a local rank leads back to the first of them. */
static void share_launchers_hosts(RankTable *table)
{
    each_observation(each, table) {
        Process process = process_of(table, each);
        Rank *rank = process.local_rank > 0 ? ranks_find(table, each->file, process) : NULL;
        const Rank *first = rank ? ranks_get(table, rank->number - process.local_rank) : NULL;
        if (first && !rank->host.len)
            rank->host = first->host;
    }
}

/* For ranks whose host no line states: the file's, or both neighbours'. Rank 0 is where the batch
 * script runs. */
static void guess_hosts(RankTable *table)
{
    Rank *ranks = table->ranks.items;
    bool *is_stated = xcalloc(table->ranks.count + 1, sizeof *is_stated);
    for (size_t i = 0; i < table->ranks.count; i++)
        is_stated[i] = ranks[i].host.len;
    each_observation(each, table) {
        Rank *rank = ranks_find(table, each->file, process_of(table, each));
        if (rank && !is_stated[rank - ranks])
            offer_host(rank, ranks_stated_host(table, each->file, each->process));
    }
    free(is_stated);
    each_observation(each, table) {
        Rank *first = each->kind == OBSERVED_BATCH_HOST ? ranks_get(table, 0) : NULL;
        if (first && !first->host.len)
            first->host = each->process.host;
    }
    for (size_t i = 1; i + 1 < table->ranks.count; i++)
        if (!ranks[i].host.len && ranks[i + 1].number - ranks[i - 1].number == 2 &&
            is_same_host(ranks[i - 1].host, ranks[i + 1].host))
            ranks[i].host = ranks[i - 1].host;
}

/* A rank that wrote nothing exists all the same if others surround it. */
static void add_single_gaps(RankTable *table)
{
    size_t count = table->ranks.count;
    for (size_t i = 0; i < count; i++) {
        int32_t number = table->ranks.items[i].number;
        bool is_followed = number < INT32_MAX - 2 &&
                           (ranks_get(table, number + 2) || number + 2 == table->world_size);
        if (count >= GAP_WITNESSES && is_followed)
            ensure_rank(table, number + 1);
    }
    if (count >= GAP_WITNESSES - 1 && ranks_get(table, 1))
        ensure_rank(table, 0);
}

void ranks_join(RankTable *table, const JobSummary *summary, DumpRanks named)
{
    *table = (RankTable){summary};
    read_file_names(table);
    find_world(table);
    find_first_ranks(table);

    bool tasks_may_be_ranks = table->tasks_are_ranks;
    table->tasks_are_ranks = false;
    add_ranks(table);
    table->tasks_are_ranks = tasks_may_be_ranks;
    check_tasks(table);
    if (table->tasks_are_ranks)
        add_ranks(table);
    place_launchers_children(table);
    vec_each(dump, &summary->dumps.ranks)
        ensure_rank(table, dump->rank);
    for (size_t i = 0; i < named.count; i++)
        ensure_rank(table, named.items[i]);
    add_single_gaps(table);

    SORT(table->ranks.items, table->ranks.count, by_number);
    for (uint32_t i = 0; i < table->ranks.count; i++)
        map_put(&table->places, hash_pair(0, (uint64_t)table->ranks.items[i].number), i);
    guess_hosts(table);
    share_launchers_hosts(table);
    each_observation(each, table) {
        Rank *rank = ranks_find(table, each->file, process_of(table, each));
        if (rank)
            describe_rank(rank, each);
    }
}

void ranks_free(RankTable *table)
{
    vec_free(&table->ranks);
    map_free(&table->places);
    map_free(&table->by_pid);
    map_free(&table->first_ranks);
    free(table->file_hosts);
    free(table->launchers);
}

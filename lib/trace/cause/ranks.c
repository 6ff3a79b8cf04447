#include "trace/cause/ranks.h"

#include "trace/scan.h"

static Str short_name(Str host)
{
    return is_digit(char_at(host, 0)) ? host : str_cut(&host, '.');
}

bool is_same_host(Str a, Str b)
{
    return a.len && str_equal_nocase(short_name(a), short_name(b));
}

bool ranks_is_earlier_attempt(const RankTable *table, uint32_t file)
{
    uint32_t attempt = table->summary->files.items[file].attempt;
    return attempt && attempt < table->last_attempt;
}

/* The value under the first key that has one; -1 if that is ambiguous, or there is none. */
static int32_t look_up(const Map *map, const uint64_t *keys, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t found = map_get(map, keys[i]);
        if (found != MAP_ABSENT)
            return found == RANK_AMBIGUOUS ? -1 : (int32_t)found;
    }
    return -1;
}

Str ranks_stated_host(const RankTable *table, uint32_t file, Process process)
{
    return process.host.len ? process.host : table->file_hosts[file];
}

enum { HOST_KEYS = 2 };

void ranks_scope_keys(const RankTable *table, uint32_t file, Process process, int32_t number,
                      uint64_t keys[SCOPE_KEYS])
{
    Str host = short_name(ranks_stated_host(table, file, process)),
        launcher = table->launchers[file];
    uint64_t of_file = launcher.len ? hash_str(launcher, 1) : hash_pair(2, file);
    of_file = hash_str(table->summary->files.items[file].host, of_file);
    keys[0] = hash_pair(host.len ? hash_str(host, 0) : of_file, (uint64_t)number);
    keys[1] = hash_pair(hash_pair(of_file, (uint64_t)process.task), (uint64_t)number);
    keys[2] = hash_pair(3, (uint64_t)number);
}

int32_t ranks_number_of(const RankTable *table, uint32_t file, Process process)
{
    if (process.rank >= 0 || process.local_rank < 0)
        return process.rank < 0 && table->tasks_are_ranks ? process.task : process.rank;
    uint64_t keys[SCOPE_KEYS];
    ranks_scope_keys(table, file, process, 0, keys);
    bool is_placed = ranks_stated_host(table, file, process).len && table->has_several_hosts;
    int32_t first = look_up(&table->first_ranks, keys, is_placed ? HOST_KEYS : SCOPE_KEYS);
    return first < 0 ? -1 : (int32_t)MIN((int64_t)first + process.local_rank, INT32_MAX);
}

static int32_t rank_of(const RankTable *table, uint32_t file, Process process)
{
    int32_t number = ranks_number_of(table, file, process);
    if (number >= 0 || process.pid < 0)
        return number;
    uint64_t keys[SCOPE_KEYS];
    ranks_scope_keys(table, file, process, process.pid, keys);
    number = look_up(&table->by_pid, keys, SCOPE_KEYS);
    const Rank *rank = ranks_get(table, number);
    Str host = ranks_stated_host(table, file, process);
    return rank && rank->host.len && host.len && !is_same_host(rank->host, host) ? -1 : number;
}

Rank *ranks_get(const RankTable *table, int32_t number)
{
    uint32_t place =
        number < 0 ? MAP_ABSENT : map_get(&table->places, hash_pair(0, (uint64_t)number));
    return place == MAP_ABSENT ? NULL : &table->ranks.items[place];
}

Rank *ranks_find(const RankTable *table, uint32_t file, Process process)
{
    return ranks_get(table, rank_of(table, file, process));
}

Str ranks_host_of(const RankTable *table, uint32_t file, Process process)
{
    const Rank *rank = process.host.len ? NULL : ranks_find(table, file, process);
    return rank && rank->host.len ? rank->host : ranks_stated_host(table, file, process);
}

Str rank_list_text(Arena *arena, const int32_t *numbers, size_t count)
{
    Buf text = {0};
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && numbers[last + 1] - numbers[last] <= 1)
            last++;
        buf_printf(&text, "%s%d", first ? "," : "", numbers[first]);
        if (numbers[last] > numbers[first])
            buf_printf(&text, "-%d", numbers[last]);
    }
    return count ? buf_finish(&text, arena) : (Str){0};
}

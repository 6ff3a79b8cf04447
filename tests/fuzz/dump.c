/* Any bytes are the flight-recorder dumps of a few ranks, with two form feeds between them, and
 * also a stored job. The finding is sound, and neither order nor storing changes it. */
#include "fuzz.h"

#include "trace/flight/dumps.h"

#define MOST_FILES 6

static bool same_ranks(DumpRanks a, DumpRanks b)
{
    return a.count == b.count && (!a.count || !memcmp(a.items, b.items, a.count * sizeof *a.items));
}

static DumpFinding checked_finding(Arena *arena, const Dumps *dumps)
{
    DumpFinding finding = dumps_analyse(arena, dumps);
    assert((finding.verdict == DUMPS_UNDECIDED) == !finding.evidence.len);
    assert(utf8_is_clean(finding.evidence));
    for (size_t i = 0, j = 0; i < finding.guilty.count; i++) {
        while (j < finding.waited.count && finding.waited.items[j] < finding.guilty.items[i])
            j++;
        assert(j == finding.waited.count || finding.waited.items[j] != finding.guilty.items[i]);
    }
    return finding;
}

static void add(Arena *arena, Dumps *dumps, size_t index, Str file)
{
    Error error;
    if (looks_like_dump(file) &&
        !dumps_add(dumps, arena_printf(arena, "trace_%zu", index % 4), file, &error))
        assert(error.message[0]);
}

void fuzz(Arena *arena, Str input)
{
    Str files[MOST_FILES];
    size_t count = 0;
    for (Str rest = input; rest.len && count < MOST_FILES; count++) {
        files[count] = str_take(rest, str_find(rest, S("\f\f")));
        rest = str_skip(rest, files[count].len + 2);
    }
    Dumps forward = {0}, backward = {0}, restored = {0};
    for (size_t i = 0; i < count; i++) {
        add(arena, &forward, i, files[i]);
        add(arena, &backward, count - 1 - i, files[count - 1 - i]);
    }
    json_t *stored = dumps_to_json(&backward);
    dumps_from_json(&restored, stored);
    DumpFinding a = checked_finding(arena, &forward), b = checked_finding(arena, &restored);
    assert(a.verdict == b.verdict && str_equal(a.evidence, b.evidence));
    assert(same_ranks(a.guilty, b.guilty) && same_ranks(a.waited, b.waited));
    json_decref(stored);

    Error error;
    stored = json_parse(input, &error);
    dumps_from_json(&forward, stored);
    checked_finding(arena, &forward);
    json_decref(stored);
    dumps_free(&forward);
    dumps_free(&backward);
    dumps_free(&restored);
}

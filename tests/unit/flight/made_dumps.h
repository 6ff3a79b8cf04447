/* Dumps of a made-up job of four ranks, in PyTorch's JSON. Group 0 holds them all, group 1 ranks 0
 * and 1, group 2 ranks 2 and 3, and group 3 ranks 1 and 2. */
#pragma once

#include "unit.h"

#include "trace/flight/dumps.h"

#define START_S 1800000000
#define TIMEOUT_S 600

typedef struct {
    const char *name; /* "nccl:all_reduce" */
    int64_t number;
    const char *state; /* PyTorch's word, or "retired" */
    int group;
    int inputs, outputs;
    int at_s;
    int p2p; /* the sends and receives so far */
} MadeCall;

#define CALLS(...) ((const MadeCall[]){__VA_ARGS__, {0}})
#define NO_CALLS ((const MadeCall[]){{0}})

static inline json_t *made_entry(const MadeCall *call, int record)
{
    static const char *const groups[] = {"0", "1", "2", "3"};
    bool is_retired = strcmp(call->state, "retired") == 0;
    bool is_p2p = call->p2p && (strchr(call->name, ' ') || strstr(call->name, "coalesced"));
    return json_pack("{si si s[ss] si si si ss sI s[[i]] s[s] s[[i]] ss sb si sb}", "record_id",
                     record, "pg_id", call->group, "process_group", groups[call->group],
                     call->group ? "undefined" : "default_pg", "collective_seq_id",
                     (int)call->number, "p2p_seq_id", call->p2p, "op_id",
                     (int)call->number + call->p2p, "profiling_name", call->name, "time_created_ns",
                     (json_int_t)(START_S + call->at_s) * 1000000000, "input_sizes", call->inputs,
                     "input_dtypes", "Float", "output_sizes", call->outputs, "state",
                     is_retired ? "scheduled" : call->state, "retired", is_retired, "timeout_ms",
                     TIMEOUT_S * 1000, "is_p2p", is_p2p);
}

static inline json_t *made_dump(int rank, const MadeCall *calls)
{
    static const char *const members[] = {"[0, 1, 2, 3]", "[0, 1]", "[2, 3]", "[1, 2]"};
    json_t *entries = json_array(), *configs = json_object();
    for (const MadeCall *call = calls; call->name; call++)
        json_array_append_new(entries, made_entry(call, (int)(call - calls)));
    bool is_gloo = calls->name && strstr(calls->name, "gloo");
    for (int group = 0; group < (is_gloo ? 1 : 4); group++)
        if (!group || strchr(members[group], '0' + rank))
            json_object_set_new(configs, is_gloo ? "" : (char[]){(char)('0' + group), 0},
                                json_pack("{ssss}", "ranks", members[group], "desc",
                                          is_gloo ? ""
                                          : group ? "undefined"
                                                  : "default_pg"));
    return json_pack("{soso}", "pg_config", configs, "entries", entries);
}

/* Takes the reference. */
static inline bool add_named(Dumps *dumps, const char *name, json_t *dump, Error *error)
{
    Buf text = {0};
    json_write_line(&text, dump);
    bool is_added = dumps_add(dumps, str_from(name), buf_str(&text), error);
    buf_free(&text);
    return is_added;
}

static inline void add_dump(Dumps *dumps, int rank, json_t *dump)
{
    char name[32];
    Error error;
    snprintf(name, sizeof name, "trace_%d", rank);
    if (!add_named(dumps, name, dump, &error))
        fail_msg("%s", error.message);
}

/* The same calls for each of `ranks`, such as "013". */
static inline void add_calls(Dumps *dumps, const char *ranks, const MadeCall *calls)
{
    for (; *ranks; ranks++)
        add_dump(dumps, *ranks - '0', made_dump(*ranks - '0', calls));
}

static inline void add_ranks(Buf *out, const char *label, DumpRanks ranks)
{
    buf_printf(out, "%s", ranks.count ? label : "");
    for (size_t i = 0; i < ranks.count; i++)
        buf_printf(out, " %d", ranks.items[i]);
}

static inline Str describe(Arena *arena, const Dumps *dumps)
{
    static const char *const verdicts[] = {"undecided", "never arrived", "mismatch", "stuck"};
    DumpFinding finding = dumps_analyse(arena, dumps);
    Buf out = {0};
    buf_printf(&out, "%s", verdicts[finding.verdict]);
    add_ranks(&out, finding.is_guess ? ", perhaps" : ", guilty", finding.guilty);
    add_ranks(&out, ", waited", finding.waited);
    buf_printf(&out, "%s" STR_FMT, finding.evidence.len ? ": " : "", STR_ARG(finding.evidence));
    return buf_finish(&out, arena);
}

/* Checks the finding, also when the dumps are stored and come back in reverse, and frees them. */
#define expect_finding(dumps, expected) expect_finding_at(dumps, expected, __FILE__, __LINE__)

static inline void expect_finding_at(Dumps *dumps, const char *expected, const char *file, int line)
{
    Arena arena = {0};
    Dumps reversed = {0}, restored = {0};
    for (size_t i = dumps->groups.count; i-- > 0;)
        dumps_put_group(&reversed, &dumps->groups.items[i]);
    for (size_t i = dumps->ranks.count; i-- > 0;)
        dumps_put_rank(&reversed, &dumps->ranks.items[i]);
    json_t *stored = dumps_to_json(&reversed);
    dumps_from_json(&restored, stored);
    assert_str_at(describe(&arena, dumps), str_from(expected), file, line);
    assert_str_at(describe(&arena, &restored), str_from(expected), file, line);
    json_decref(stored);
    dumps_free(&restored);
    dumps_free(&reversed);
    dumps_free(dumps);
    arena_free(&arena);
}

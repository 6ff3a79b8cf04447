/* Which files are dumps, whose they are, and how they are collected. */
#include "made_dumps.h"

#define WAITING CALLS({"nccl:all_reduce", 6, "scheduled"})

TEST(dumps_are_told_from_logs)
{
    assert_true(looks_like_dump(S("\x80\x02}(X\x07\0\0\0version")));
    assert_true(looks_like_dump(S("{\"comm_lib_version\":\"\",\"entries\":[{")));
    assert_true(looks_like_dump(S("{\"entries\":[{\"collective_seq_id\":1,")));
    assert_true(
        looks_like_dump(S("\xEF\xBB\xBF{\r\n  \"version\": \"2.9\",\r\n  \"pg_config\": {")));

    assert_false(looks_like_dump(S("")));
    assert_false(
        looks_like_dump(S("{\"version\":\"1\",\"message\":\"no \\\"pg_config\\\" here\"}")));
    assert_false(looks_like_dump(S("{\"level\":\"info\",\"collective_seq_id\":4}")));
    assert_false(looks_like_dump(S("{\"entries\":[{\"textPayload\":\"Traceback\"}]}")));
    assert_false(looks_like_dump(S("KeyError: \"pg_config\"")));
}

TEST(the_name_gives_the_rank)
{
    static const char *const names[] = {
        "comm_lib_trace_rank_3", "run-17/_dump_3",         "trace3.json",    "trace.3",
        "rank_0/trace_3.pkl",    "dump_003.json.bz2",      "rank3_attempt1", "job12-RANK-3.pickle",
        "job7/rank_3/trace.pkl", "ranks4/v2.9_trace_3.gz",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Dumps dumps = {0};
        Error error;
        require(add_named(&dumps, names[i], made_dump(3, WAITING), &error));
        assert_int_equal(dumps.ranks.items[0].rank, 3);
        dumps_free(&dumps);
    }
}

static void expect_refusal(const char *name, json_t *document, ErrorCode code, const char *reason)
{
    Dumps dumps = {0};
    Error error;
    require(!add_named(&dumps, name, document, &error));
    assert_int_equal(error.code, code);
    assert_string_equal(error.message, reason);
    assert_int_equal(dumps.ranks.count + dumps.groups.count, 0);
}

TEST(refusals_say_why_and_change_nothing)
{
    expect_refusal("metrics_3", json_pack("{si}", "loss", 2), ERROR_NOT_FOUND,
                   "data that is no flight-recorder dump");
    expect_refusal("trace.json", made_dump(3, WAITING), ERROR_INVALID,
                   "a flight-recorder dump whose name gives no rank");
    expect_refusal("trace_1", made_dump(3, WAITING), ERROR_INVALID,
                   "a flight-recorder dump that is not of rank 1, as its name says");
    expect_refusal("trace_0", json_pack("{s{}s[{si}]}", "pg_config", "entries", "seq_id", 1),
                   ERROR_INVALID, "a flight-recorder dump in a format older than PyTorch 2.4's");
    expect_refusal("trace_0",
                   json_pack("{s{s{ss}}}", "pg_config", "0", "ranks", "[0, 99999999999]"),
                   ERROR_INVALID, "a flight-recorder dump of too many ranks");
}

TEST(json_of_too_many_values_is_not_parsed)
{
    Buf text = {0};
    buf_add(&text, S("{\"pg_config\":{},\"entries\":["));
    while (text.len < 4 * MIB)
        buf_add(&text, S("{},{},{},{},{},{},{},{},"));
    Dumps dumps = {0};
    Error error;
    require(!dumps_add(&dumps, S("trace_0"), buf_str(&text), &error));
    assert_string_equal(error.message, "a flight-recorder dump of too many values");
    buf_free(&text);
}

TEST(the_newer_dump_of_a_rank_stays_in_any_order)
{
    for (size_t first = 0; first < 2; first++) {
        Dumps runs[2] = {0};
        add_calls(&runs[0], "0123", CALLS({"nccl:all_reduce", 80, "scheduled", .at_s = -60}));
        add_calls(&runs[1], "012", WAITING);
        add_calls(&runs[1], "3", CALLS({"nccl:all_reduce", 5, "completed"}));
        dumps_merge(&runs[first], &runs[!first]);
        dumps_free(&runs[!first]);
        expect_finding(&runs[first], "never arrived, guilty 3, waited 0 1 2: "
                                     "3 of 4 ranks entered all_reduce 6; rank 3 never did");
    }
}

TEST(a_large_job_takes_little_memory)
{
    enum { RANKS = 8192, LATE = 333 };
    Dumps dumps = {0};
    for (int rank = 0; rank < RANKS; rank++) {
        json_t *dump = made_dump(0, rank == LATE ? NO_CALLS : WAITING);
        json_object_set_new(dump, "pg_config", json_object());
        add_dump(&dumps, rank, dump);
    }
    Arena arena = {0};
    DumpFinding finding = dumps_analyse(&arena, &dumps);
    assert_str(finding.evidence, "8191 of 8192 ranks entered all_reduce 6; rank 333 never did");
    assert_str(finding.collective, "all_reduce");
    assert_int_equal(finding.number, 6);
    assert_in_range(dumps.memory + arena.allocated, 1, RANKS * KIB);
    arena_free(&arena);
    dumps_free(&dumps);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dumps_are_told_from_logs),
        cmocka_unit_test(the_name_gives_the_rank),
        cmocka_unit_test(refusals_say_why_and_change_nothing),
        cmocka_unit_test(json_of_too_many_values_is_not_parsed),
        cmocka_unit_test(the_newer_dump_of_a_rank_stays_in_any_order),
        cmocka_unit_test(a_large_job_takes_little_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Whom a job's flight-recorder dumps blame. */
#include "made_dumps.h"

#define REDUCE "nccl:all_reduce"
#define GLOO "gloo:all_reduce"
#define OPEN "scheduled"
#define DONE "completed"
#define RETIRED "retired"

TEST(a_healthy_job)
{
    Dumps dumps = {0};
    expect_finding(&dumps, "undecided");
    add_calls(&dumps, "0123", CALLS({REDUCE, 5, DONE}));
    expect_finding(&dumps, "undecided");
    add_calls(&dumps, "012", CALLS({GLOO, 5, RETIRED}, {GLOO, 1, RETIRED, .group = 1}));
    expect_finding(&dumps, "undecided");
}

TEST(a_rank_never_arrives)
{
    const char *expected = "never arrived, guilty 2, waited 0 1 3: "
                           "3 of 4 ranks entered all_reduce 6; rank 2 never did";
    Dumps dumps = {0};
    add_calls(&dumps, "013", CALLS({REDUCE, 5, DONE}, {REDUCE, 6, OPEN}, {REDUCE, 7, OPEN}));
    add_calls(&dumps, "2", CALLS({REDUCE, 5, DONE}));
    expect_finding(&dumps, expected);

    add_calls(&dumps, "013", CALLS({REDUCE, 6, OPEN})); /* only the active calls were dumped */
    add_calls(&dumps, "2", NO_CALLS);
    expect_finding(&dumps, expected);

    add_calls(&dumps, "013", CALLS({GLOO, 5, RETIRED}, {GLOO, 6, RETIRED})); /* timed out */
    add_calls(&dumps, "2", CALLS({GLOO, 5, RETIRED}));
    expect_finding(&dumps, expected);
}

TEST(many_calls_before_and_after_the_one_that_matters)
{
    MadeCall calls[61] = {0};
    for (int i = 0; i < 60; i++)
        calls[i] = (MadeCall){REDUCE, i + 1, i < 30 ? DONE : OPEN};
    Dumps dumps = {0};
    add_calls(&dumps, "123", calls);
    calls[30].name = NULL;
    add_calls(&dumps, "0", calls);
    expect_finding(&dumps, "never arrived, guilty 0, waited 1 2 3: "
                           "3 of 4 ranks entered all_reduce 31; rank 0 never did");
}

TEST(a_rank_that_waits_in_another_group_is_excused)
{
    const char *expected = "never arrived, guilty 3, waited 0 1 2: "
                           "2 of 4 ranks entered all_reduce 6; rank 3 never did";
    Dumps dumps = {0};
    add_calls(&dumps, "01", CALLS({REDUCE, 6, OPEN}));
    add_calls(&dumps, "2", CALLS({REDUCE, 9, OPEN, .group = 2}));
    add_calls(&dumps, "3", NO_CALLS);
    expect_finding(&dumps, expected);

    add_calls(&dumps, "01", CALLS({GLOO, 6, RETIRED}));
    add_calls(&dumps, "2", CALLS({GLOO, 5, RETIRED}, {GLOO, 9, RETIRED, .group = 2}));
    add_calls(&dumps, "3", CALLS({GLOO, 5, RETIRED}, {GLOO, 8, RETIRED, .group = 2}));
    expect_finding(&dumps, expected);
}

TEST(gloo_lists_no_members_so_a_first_call_may_have_timed_out)
{
    Dumps dumps = {0};
    add_calls(&dumps, "01", CALLS({GLOO, 6, RETIRED}));
    add_calls(&dumps, "2", CALLS({GLOO, 5, RETIRED}, {GLOO, 1, RETIRED, .group = 2}));
    add_calls(&dumps, "3", CALLS({GLOO, 5, RETIRED}));
    expect_finding(&dumps, "never arrived, guilty 3, waited 0 1: "
                           "2 of 4 ranks entered all_reduce 6; rank 3 never did");
}

TEST(gloo_hides_receives_so_either_of_two_may_be_the_victim)
{
    Dumps dumps = {0};
    add_calls(&dumps, "01", CALLS({GLOO, 6, OPEN}));
    add_calls(&dumps, "23", CALLS({GLOO, 5, RETIRED, .p2p = 4}));
    expect_finding(&dumps, "never arrived, waited 0 1: "
                           "2 of 4 ranks entered all_reduce 6; ranks 2 and 3 never did");
}

TEST(an_overwritten_group_is_not_behind)
{
    Dumps dumps = {0};
    add_calls(&dumps, "01", CALLS({GLOO, 5, RETIRED}));
    for (int rank = 2; rank < 4; rank++) {
        json_t *dump = made_dump(rank, CALLS({GLOO, 3000, RETIRED, .group = 2}));
        json_t *entry = json_array_get(json_object_get(dump, "entries"), 0);
        json_object_set_new(entry, "record_id", json_integer(3004));
        add_dump(&dumps, rank, dump);
    }
    expect_finding(&dumps, "undecided");
}

TEST(one_rank_with_a_call_too_many_accuses_nobody)
{
    Dumps dumps = {0};
    add_calls(&dumps, "0", CALLS({REDUCE, 6, OPEN}));
    add_calls(&dumps, "123", CALLS({REDUCE, 5, DONE}));
    expect_finding(&dumps, "never arrived, waited 0: "
                           "1 of 4 ranks entered all_reduce 6; ranks 1, 2 and 3 never did");
}

TEST(a_pipeline_waits_for_its_last_stage)
{
    Dumps dumps = {0};
    add_calls(&dumps, "0", CALLS({"nccl:recv 0<-1", 0, OPEN, .p2p = 7}));
    add_calls(&dumps, "1", CALLS({"nccl:recv 0<-1", 0, OPEN, .group = 3, .p2p = 7}));
    add_calls(&dumps, "2", CALLS({"nccl:send 0->1", 0, OPEN, .group = 2, .p2p = 7}));
    add_calls(&dumps, "3", NO_CALLS);
    expect_finding(&dumps, "never arrived, guilty 3, waited 0 1 2: "
                           "rank 2 waited in send 7 in group 2 for rank 3, which never came");
}

TEST(the_calls_of_a_finished_batch_are_not_open)
{
    Dumps dumps = {0};
    add_calls(&dumps, "012", CALLS({REDUCE, 6, OPEN}));
    add_calls(&dumps, "3",
              CALLS({"nccl:send 3->2", 5, OPEN, .p2p = 1}, {"nccl:send 3->2", 5, OPEN, .p2p = 2},
                    {"nccl:coalesced", 5, DONE, .p2p = 2}));
    expect_finding(&dumps, "never arrived, guilty 3, waited 0 1 2: "
                           "3 of 4 ranks entered all_reduce 6; rank 3 never did");
}

static void add_idle_rank_0(Dumps *dumps, int entered_in_group_1)
{
    json_t *dump = made_dump(0, NO_CALLS);
    json_object_set_new(dump, "pg_status",
                        json_pack("{s{si} s{si}}", "0", "last_enqueued_collective", 5, "4",
                                  "last_enqueued_collective", entered_in_group_1));
    add_dump(dumps, 0, dump);
    add_calls(dumps, "23", CALLS({REDUCE, 5, DONE}));
}

TEST(the_status_tells_a_rank_that_is_ahead_from_one_that_is_behind)
{
    Dumps dumps = {0};
    add_calls(&dumps, "1", CALLS({REDUCE, 9, OPEN, .group = 1}));
    add_idle_rank_0(&dumps, 8);
    expect_finding(&dumps, "never arrived, guilty 0, waited 1: "
                           "1 of 2 ranks entered all_reduce 9 in group 1; rank 0 never did");

    add_calls(&dumps, "1", CALLS({REDUCE, 9, OPEN, .group = 1}));
    add_idle_rank_0(&dumps, 12);
    expect_finding(&dumps,
                   "never arrived, guilty 1: "
                   "rank 1 stopped at all_reduce 9 in group 1, where its peers went further");

    add_calls(&dumps, "1", CALLS({REDUCE, 9, OPEN, .group = 1, .p2p = 500}));
    add_idle_rank_0(&dumps, 500); /* the number of a send */
    expect_finding(&dumps, "never arrived, guilty 0, waited 1: "
                           "1 of 2 ranks entered all_reduce 9 in group 1; rank 0 never did");
}

TEST(a_rank_whose_gpu_stopped)
{
    Dumps dumps = {0};
    add_calls(&dumps, "023", CALLS({REDUCE, 9, OPEN}));
    add_calls(&dumps, "1", CALLS({REDUCE, 7, OPEN}, {REDUCE, 8, OPEN}, {REDUCE, 9, OPEN}));
    expect_finding(&dumps, "never arrived, guilty 1, waited 0 2 3: "
                           "rank 1 stopped at all_reduce 7, where its peers went further");

    add_calls(&dumps, "012", CALLS({REDUCE, 9, "started"}));
    add_calls(&dumps, "3", CALLS({REDUCE, 9, OPEN}));
    expect_finding(&dumps, "never arrived, guilty 3, waited 0 1 2: "
                           "rank 3 stopped at all_reduce 9, where its peers went further");
}

TEST(a_collective_that_only_some_finished_accuses_nobody)
{
    Dumps dumps = {0};
    add_calls(&dumps, "01", CALLS({REDUCE, 9, DONE}, {REDUCE, 10, OPEN}));
    add_calls(&dumps, "23", CALLS({REDUCE, 9, OPEN}));
    expect_finding(&dumps, "undecided");

    add_calls(&dumps, "012", CALLS({"nccl:broadcast", 9, DONE}));
    add_calls(&dumps, "3", CALLS({"nccl:broadcast", 9, OPEN}));
    expect_finding(&dumps, "undecided");
}

TEST(a_rank_that_came_after_the_timeout)
{
    const int late = TIMEOUT_S + 5;
    Dumps dumps = {0};
    add_calls(&dumps, "023", CALLS({GLOO, 6, RETIRED}));
    add_calls(&dumps, "1", CALLS({GLOO, 6, RETIRED, .at_s = late}));
    expect_finding(&dumps, "never arrived, guilty 1, waited 0 2 3: "
                           "rank 1 entered all_reduce 6 only after it had timed out");

    add_calls(&dumps, "01", CALLS({GLOO, 6, RETIRED}));
    add_calls(&dumps, "2", CALLS({GLOO, 9, RETIRED, .group = 2}, {GLOO, 6, RETIRED, .at_s = late}));
    add_calls(
        &dumps, "3",
        CALLS({GLOO, 9, RETIRED, .group = 2, .at_s = late}, {GLOO, 6, RETIRED, .at_s = late}));
    expect_finding(&dumps, "never arrived, guilty 3, waited 0 1 2: "
                           "rank 3 entered all_reduce 6 only after it had timed out");
}

TEST(absent_dumps)
{
    const char *expected = "never arrived, perhaps 1, waited 0 2 3: "
                           "3 of 4 ranks entered all_reduce 6; rank 1 left no dump";
    Dumps dumps = {0};
    add_calls(&dumps, "023", CALLS({REDUCE, 6, OPEN}));
    expect_finding(&dumps, expected);

    add_calls(&dumps, "023", CALLS({REDUCE, 6, OPEN}));
    add_calls(&dumps, "1", CALLS({REDUCE, 900, OPEN, .at_s = -86400})); /* yesterday's */
    expect_finding(&dumps, expected);

    add_calls(&dumps, "01", CALLS({REDUCE, 6, OPEN}));
    expect_finding(&dumps, "undecided");

    add_calls(&dumps, "02", CALLS({REDUCE, 6, OPEN}));
    add_calls(&dumps, "3", CALLS({REDUCE, 5, DONE}));
    expect_finding(&dumps, "never arrived, guilty 3, waited 0 2: "
                           "2 of 4 ranks entered all_reduce 6; rank 3 never did");
}

TEST(mismatches)
{
    Dumps dumps = {0};
    add_calls(&dumps, "123", CALLS({REDUCE, 6, OPEN}, {"nccl:broadcast", 7, OPEN}));
    add_calls(&dumps, "0", CALLS({"nccl:broadcast", 6, OPEN}, {REDUCE, 7, OPEN}));
    expect_finding(&dumps, "mismatch, guilty 0, waited 1 2 3: "
                           "3 of 4 ranks entered all_reduce 6; rank 0 called broadcast instead");

    add_calls(&dumps, "013", CALLS({GLOO, 6, RETIRED, .inputs = 64}));
    add_calls(&dumps, "2", CALLS({GLOO, 6, RETIRED, .inputs = 63}));
    expect_finding(
        &dumps, "mismatch, guilty 2, waited 0 1 3: 3 of 4 ranks entered all_reduce 6 "
                "with 64 Float elements; rank 2 called all_reduce with 63 Float elements instead");

    add_calls(&dumps, "01", CALLS({REDUCE, 6, OPEN}));
    add_calls(&dumps, "23", CALLS({"nccl:broadcast", 6, OPEN}));
    expect_finding(&dumps, "mismatch, waited 0 1 2 3: "
                           "2 of 4 ranks entered all_reduce 6; rank 2 called broadcast instead");
}

TEST(a_victims_clean_up_is_no_mismatch)
{
    Dumps dumps = {0};
    add_calls(&dumps, "01", CALLS({GLOO, 6, OPEN}));
    add_calls(&dumps, "2", CALLS({GLOO, 9, RETIRED, .group = 2}, {"gloo:barrier", 6, OPEN}));
    add_calls(&dumps, "3", CALLS({GLOO, 5, RETIRED}, {GLOO, 8, RETIRED, .group = 2}));
    expect_finding(&dumps, "never arrived, guilty 3, waited 0 1 2: "
                           "3 of 4 ranks entered all_reduce 6; rank 3 never did");
}

TEST(an_all_to_all_must_only_add_up)
{
    Dumps dumps = {0};
    add_calls(&dumps, "012", CALLS({"nccl:all_to_all", 6, OPEN, .inputs = 10, .outputs = 11}));
    add_calls(&dumps, "3", CALLS({"nccl:all_to_all", 6, OPEN, .inputs = 13, .outputs = 10}));
    expect_finding(&dumps, "stuck, waited 0 1 2 3: "
                           "all 4 ranks entered all_to_all 6, and none finished it");

    add_calls(&dumps, "0123", CALLS({"nccl:all_to_all", 6, OPEN, .inputs = 10, .outputs = 11}));
    expect_finding(&dumps, "mismatch, waited 0 1 2 3: "
                           "in all_to_all 6 the ranks send 40 elements and expect 44");
}

TEST(a_stuck_group_and_those_that_wait_for_it)
{
    Dumps dumps = {0};
    add_calls(&dumps, "01", CALLS({REDUCE, 6, OPEN}));
    add_calls(&dumps, "23", CALLS({REDUCE, 9, OPEN, .group = 2}, {REDUCE, 6, OPEN}));
    expect_finding(&dumps, "stuck, waited 0 1 2 3: "
                           "all 2 ranks entered all_reduce 9 in group 2, and none finished it");
}

TEST(of_ranks_stuck_together_one_stopped_queueing)
{
    Dumps dumps = {0};
    add_calls(&dumps, "013", CALLS({REDUCE, 6, OPEN}, {REDUCE, 7, OPEN}));
    add_calls(&dumps, "2", CALLS({REDUCE, 6, OPEN}));
    expect_finding(&dumps, "never arrived, perhaps 2, waited 0 1 3: no rank finished all_reduce 6, "
                           "and rank 2 queued fewer calls behind it than the rest");
}

TEST(a_deadlock_between_groups)
{
    Dumps dumps = {0};
    add_calls(&dumps, "012", CALLS({REDUCE, 6, OPEN}));
    add_calls(&dumps, "3", CALLS({REDUCE, 9, OPEN, .group = 2}));
    expect_finding(&dumps, "mismatch, waited 0 1 2 3: the ranks wait for each other in different "
                           "groups: rank 0 in all_reduce 6, and rank 3 in all_reduce 9 in group 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_healthy_job),
        cmocka_unit_test(a_rank_never_arrives),
        cmocka_unit_test(many_calls_before_and_after_the_one_that_matters),
        cmocka_unit_test(a_rank_that_waits_in_another_group_is_excused),
        cmocka_unit_test(gloo_lists_no_members_so_a_first_call_may_have_timed_out),
        cmocka_unit_test(gloo_hides_receives_so_either_of_two_may_be_the_victim),
        cmocka_unit_test(an_overwritten_group_is_not_behind),
        cmocka_unit_test(one_rank_with_a_call_too_many_accuses_nobody),
        cmocka_unit_test(a_pipeline_waits_for_its_last_stage),
        cmocka_unit_test(the_calls_of_a_finished_batch_are_not_open),
        cmocka_unit_test(the_status_tells_a_rank_that_is_ahead_from_one_that_is_behind),
        cmocka_unit_test(a_rank_whose_gpu_stopped),
        cmocka_unit_test(a_collective_that_only_some_finished_accuses_nobody),
        cmocka_unit_test(a_rank_that_came_after_the_timeout),
        cmocka_unit_test(absent_dumps),
        cmocka_unit_test(mismatches),
        cmocka_unit_test(a_victims_clean_up_is_no_mismatch),
        cmocka_unit_test(an_all_to_all_must_only_add_up),
        cmocka_unit_test(a_stuck_group_and_those_that_wait_for_it),
        cmocka_unit_test(of_ranks_stuck_together_one_stopped_queueing),
        cmocka_unit_test(a_deadlock_between_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

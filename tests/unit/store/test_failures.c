/* The failure log, against a real server. */
#include "fixture.h"

#include "store/db/pool.h"
#include "store/failures/failure_rows.h"

#define RETENTION_DAYS 100000 /* so that fixed dates stay */

static FailureLog *journal;
static const FailureGroup by_kind = {FAILURES_BY_KIND}, by_fingerprint = {FAILURES_BY_FINGERPRINT},
                          by_team = {FAILURES_BY_LABEL, S_INIT("team")};

static int start_log(__attribute__((unused)) void **state)
{
    execute("TRUNCATE failure_counts, failure_labels, failure_receipts");
    journal = failure_log_start(store, RETENTION_DAYS);
    return 0;
}

static int stop_log(__attribute__((unused)) void **state)
{
    failure_log_stop(journal);
    return 0;
}

static Instant at(const char *text)
{
    Instant when;
    require(instant_parse(str_from(text), &when));
    return when;
}

static void record(FailureReport report, const char *team)
{
    FailureLabel label = {S("team"), str_from(team)};
    report.at = report.at ? report.at : at("2024-05-01T12:00:00Z");
    report.kind = report.kind.len ? report.kind : S("cuda_oom");
    report.labels = &label;
    report.label_count = 1;
    failure_log_record(journal, &report);
}

static FailureRows rows_of(FailureQuery query)
{
    FailureRows rows;
    query.limit = query.limit ? query.limit : 10000;
    succeed(failure_log_query(journal, &arena, &query, &rows, &error));
    return rows;
}

/* Each row as "[DATE ]VALUE... COUNT/WITHOUT_PRECEDENT;". */
static Str table_of(FailureQuery query)
{
    Buf text = {0};
    FailureRows rows = rows_of(query);
    for (const FailureRow *row = rows.items; row < rows.items + rows.count; row++) {
        if (row->time)
            buf_printf(&text, "%.10s ", instant_text(row->time).text);
        for (size_t i = 0; i < query.group_count; i++)
            buf_printf(&text, STR_FMT " ", STR_ARG(row->values[i]));
        buf_printf(&text, "%d/%d;", (int)row->count, (int)row->without_precedent);
    }
    return buf_finish(&text, &arena);
}

TEST(reports_are_grouped_and_the_commonest_comes_first)
{
    record((FailureReport){.kind = S("nccl_error"), .fingerprint = S("aa")}, "it's \"x\"");
    record((FailureReport){.fingerprint = S("bb"), .has_precedent = true}, "vision");
    record((FailureReport){.fingerprint = S("bb")}, "vision");
    record((FailureReport){0}, NULL);
    assert_str(table_of((FailureQuery){0}), "4/3;");
    assert_str(table_of((FailureQuery){{by_kind}, 1}), "cuda_oom 3/2;nccl_error 1/1;");
    assert_str(table_of((FailureQuery){{by_fingerprint, by_team}, 2}),
               "bb vision 2/1;  1/1;aa it's \"x\" 1/1;");
    assert_str(table_of((FailureQuery){{by_kind}, 1, .limit = 1}), "cuda_oom 3/2;");
    assert_true(rows_of((FailureQuery){{by_kind}, 1, .limit = 1}).is_cut);
    assert_false(rows_of((FailureQuery){{by_kind}, 1, .limit = 2}).is_cut);
}

TEST(periods_are_in_utc_and_weeks_start_on_monday)
{
    record((FailureReport){.at = at("2024-03-31T23:59:59Z")}, NULL); /* a Sunday */
    record((FailureReport){.at = at("2024-04-01T00:00:00Z")}, NULL);
    record((FailureReport){.at = at("2024-04-07T10:00:00Z")}, NULL);
    assert_str(table_of((FailureQuery){.interval = "day"}),
               "2024-03-31 1/1;2024-04-01 1/1;2024-04-07 1/1;");
    assert_str(table_of((FailureQuery){.interval = "week"}), "2024-03-25 1/1;2024-04-01 2/2;");
    assert_str(table_of((FailureQuery){.interval = "month"}), "2024-03-01 1/1;2024-04-01 2/2;");
    assert_str(table_of((FailureQuery){.since = at("2024-04-01")}), "2/2;");
    assert_str(table_of((FailureQuery){.until = at("2024-04-01")}), "1/1;");
    assert_str(table_of((FailureQuery){.since = at("2024-04-07T10:00:00Z")}), "1/1;");
    assert_str(table_of((FailureQuery){.since = at("2024-04-07T10:00:01Z")}), "");
}

TEST(a_job_counts_once_across_batches_and_restarts)
{
    record((FailureReport){.job_id = S("a")}, "one");
    record((FailureReport){.job_id = S("a")}, "two");
    failure_log_stop(journal);
    journal = failure_log_start(store, RETENTION_DAYS);
    record((FailureReport){.job_id = S("a")}, "three");
    record((FailureReport){.job_id = S("b")}, "one");
    assert_str(table_of((FailureQuery){{by_team}, 1}), "one 2/2;");
}

static bool add_batch(Db *db, void *batch, Error *reason)
{
    return failure_rows_add(db, batch, reason);
}

TEST(a_batch_stored_twice_counts_once)
{
    FailureBatch batch = {.id = 7};
    require(failure_batch_add(&batch, &(FailureReport){instant_now(), S("cuda_oom")}));
    for (int i = 0; i < 2; i++)
        succeed(store_transact(store, add_batch, &batch, &error));
    failure_batch_clear(&batch);
    assert_str(table_of((FailureQuery){0}), "1/1;");
}

TEST(past_a_ceiling_detail_is_lost_but_no_count)
{
    for (int i = 0; i < 5000; i++) {
        Str own = arena_printf(&arena, "%d", i);
        record((FailureReport){.fingerprint = own}, own.ptr);
    }
    FailureRows teams = rows_of((FailureQuery){{by_team}, 1});
    assert_int_equal(teams.count, 201);
    assert_str(teams.items[0].values[0], FAILURE_OVERFLOW);
    assert_int_equal(teams.items[0].count, 4800);
    assert_str(table_of((FailureQuery){{by_fingerprint}, 1, .limit = 1}), "(other) 3000/3000;");
    assert_str(table_of((FailureQuery){0}), "5000/5000;");
}

TEST(a_label_that_cannot_be_stored_holds_nothing_back)
{
    record((FailureReport){0}, "\xff");
    record((FailureReport){0}, arena_printf(&arena, "%5000d", 1).ptr);
    assert_str(table_of((FailureQuery){{by_team}, 1}), " 2/2;");
}

TEST(label_names_have_a_ceiling)
{
    for (int i = 0; i < 100; i++) {
        FailureLabel label = {arena_printf(&arena, "name%d", i), S("x")};
        failure_log_record(journal, &(FailureReport){instant_now(), S("other"), .labels = &label,
                                                     .label_count = 1});
    }
    assert_str(table_of((FailureQuery){0}), "100/100;");
    assert_int_equal(number_from("SELECT count(*) FROM failure_labels"), 32);
}

TEST(reports_are_held_while_they_cannot_be_stored_up_to_a_ceiling)
{
    execute("ALTER TABLE failure_receipts RENAME TO hidden");
    int jobs = 0;
    while (!failure_log_status(journal).dropped && jobs < 1000000)
        record((FailureReport){.job_id = arena_printf(&arena, "%d", jobs++)}, "vision");
    assert_int_equal(failure_log_status(journal).dropped, 1);
    execute("ALTER TABLE hidden RENAME TO failure_receipts");
    failure_log_stop(journal);
    journal = NULL;
    assert_int_equal(number_from("SELECT sum(count)::bigint FROM failure_counts"), jobs - 1);
}

TEST(old_counts_expire)
{
    record((FailureReport){.at = instant_now() - 3 * MS_PER_DAY}, NULL);
    record((FailureReport){.at = instant_now()}, NULL);
    failure_log_stop(journal);
    journal = failure_log_start(store, 1);
    for (int tries = 0; tries < 600 && rows_of((FailureQuery){0}).items[0].count > 1; tries++)
        stop_sleep(stop, 0.05);
    assert_str(table_of((FailureQuery){0}), "1/1;");
}

#define WITH_LOG(test) cmocka_unit_test_setup_teardown(test, start_log, stop_log)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_LOG(reports_are_grouped_and_the_commonest_comes_first),
        WITH_LOG(periods_are_in_utc_and_weeks_start_on_monday),
        WITH_LOG(a_job_counts_once_across_batches_and_restarts),
        WITH_LOG(a_batch_stored_twice_counts_once),
        WITH_LOG(past_a_ceiling_detail_is_lost_but_no_count),
        WITH_LOG(a_label_that_cannot_be_stored_holds_nothing_back),
        WITH_LOG(label_names_have_a_ceiling),
        WITH_LOG(reports_are_held_while_they_cannot_be_stored_up_to_a_ceiling),
        WITH_LOG(old_counts_expire),
    };
    return cmocka_run_group_tests(tests, open_store, close_store);
}

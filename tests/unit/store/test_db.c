/* The SQL layer, against a real server. */
#include "fixture.h"
#include "store/db/pool.h"

TEST(values_come_back_as_they_went)
{
    DbRows row;
    Db *db = db_borrow(store, &error);
    const Instant long_ago = -62167219200000, far_off = 253402300799999; /* the years 0 and 9999 */
    succeed(db_query_row(db,
                         SQL("SELECT $1, $2::int2, $3, $4, $5, $6, $7, $8, $9, $10",
                             db_int(INT64_MIN), db_int(-2), db_real(-0.25), db_bool(true),
                             db_instant(long_ago), db_instant(far_off), db_instant(INSTANT_UNKNOWN),
                             db_text(S("'; \\é")), db_bytes(S("a\0\xff")), db_text((Str){0})),
                         &row, &error));
    assert_true(db_int_at(&row, 0) == INT64_MIN);
    assert_true(db_int_at(&row, 1) == -2);
    assert_true(db_real_at(&row, 2) == -0.25);
    assert_true(db_bool_at(&row, 3));
    assert_true(db_instant_at(&row, 4) == long_ago);
    assert_true(db_instant_at(&row, 5) == far_off);
    assert_true(db_is_null_at(&row, 6));
    assert_str(db_text_at(&row, 7), "'; \\é");
    assert_true(str_equal(db_text_at(&row, 8), S("a\0\xff")));
    assert_false(db_is_null_at(&row, 9));
    db_release(db);
}

TEST(arrays_may_be_empty_or_hold_nulls)
{
    DbRows row;
    DbArray texts = {0};
    db_array_add(&texts, db_text_or_null(S("")));
    db_array_add(&texts, db_text(S("b")));
    Db *db = db_borrow(store, &error);
    succeed(db_query_row(
        db, SQL("SELECT $1::text, cardinality($2::bigint[])", db_array(&texts), db_array(NULL)),
        &row, &error));
    assert_str(db_text_at(&row, 0), "{NULL,b}");
    assert_int_equal(db_int_at(&row, 1), 0);
    db_release(db);
    db_arrays_free(&texts, 1);
}

typedef struct {
    const char *state; /* that the work fails with */
    int failures, attempts;
} Trouble;

static bool insert_then_fail(Db *db, void *context, Error *reason)
{
    Trouble *trouble = context;
    Str raise = arena_printf(&arena, "DO $$BEGIN RAISE SQLSTATE '%s'; END$$", trouble->state);
    return db_run(db, SQL("INSERT INTO marks DEFAULT VALUES"), reason) &&
           (trouble->attempts++ >= trouble->failures || db_script(db, raise.ptr, reason));
}

TEST(a_transaction_is_repeated_after_a_deadlock_alone_and_not_for_ever)
{
    execute("CREATE TABLE marks ()");
    Trouble passing = {"40P01", 2}, lasting = {"40P01", 100}, full_disk = {"53100", 1};
    succeed(store_transact(store, insert_then_fail, &passing, &error));
    assert_false(store_transact(store, insert_then_fail, &lasting, &error));
    assert_int_equal(error.code, ERROR_UNAVAILABLE);
    assert_in_range(lasting.attempts, 2, 10);
    assert_false(store_transact(store, insert_then_fail, &full_disk, &error));
    assert_non_null(strstr(error.message, "disk is full"));
    assert_int_equal(number_from("SELECT count(*) FROM marks"), 1);
}

static bool overlook_a_failure(Db *db, void *context, Error *reason)
{
    (void)context;
    return !db_run(db, SQL("SELECT 1 / 0"), reason);
}

TEST(a_commit_that_would_roll_back_is_a_failure)
{
    assert_false(store_transact(store, overlook_a_failure, NULL, &error));
}

static bool refuse_row(void *context, const DbRows *row, Error *reason)
{
    (void)context, (void)row;
    return FAIL(reason, ERROR_FAILED, "enough");
}

TEST(a_connection_left_in_a_stream_is_not_lent_again)
{
    Db *db = db_borrow(store, &error);
    assert_false(db_stream(db, SQL("SELECT generate_series(1, 100000)"), refuse_row, NULL, &error));
    assert_string_equal(error.message, "enough");
    db_release(db);
    assert_int_equal(number_from("SELECT 7"), 7);
}

TEST(an_idle_connection_that_the_server_closed_is_not_lent)
{
    int64_t backend = number_from("SELECT pg_backend_pid()");
    Db *db = db_connect(store, &error);
    succeed(
        db_run(db, SQL("SELECT pg_terminate_backend($1::int, 10000)", db_int(backend)), &error));
    db_release(db);
    assert_int_not_equal(number_from("SELECT pg_backend_pid()"), backend);
}

TEST(an_exhausted_pool_refuses_and_then_recovers)
{
    Db *first = db_borrow(store, &error), *second = db_borrow(store, &error);
    uint64_t failures = store_pool_status(store).failures;
    assert_null(db_borrow(store, &error));
    assert_int_equal(error.code, ERROR_UNAVAILABLE);
    assert_int_equal(store_pool_status(store).failures, failures + 1);
    db_release(first);
    db_release(second);
    assert_int_equal(store_pool_status(store).busy, 0);
}

TEST(a_patient_connection_outwaits_a_busy_server)
{
    Db *db = db_borrow(store, &error);
    db_be_patient(db);
    succeed(db_run(db, SQL("SELECT pg_sleep(3.2)"), &error));
    db_release(db);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_back_as_they_went),
        cmocka_unit_test(arrays_may_be_empty_or_hold_nulls),
        cmocka_unit_test(a_transaction_is_repeated_after_a_deadlock_alone_and_not_for_ever),
        cmocka_unit_test(a_commit_that_would_roll_back_is_a_failure),
        cmocka_unit_test(a_connection_left_in_a_stream_is_not_lent_again),
        cmocka_unit_test(an_idle_connection_that_the_server_closed_is_not_lent),
        cmocka_unit_test(an_exhausted_pool_refuses_and_then_recovers),
        cmocka_unit_test(a_patient_connection_outwaits_a_busy_server),
    };
    return cmocka_run_group_tests(tests, open_store, close_store);
}

#include "unit.h"

#include "base/clock.h"
#include "base/stop.h"

static void assert_reads_as(const char *text, const char *expected)
{
    Instant instant = 0;
    assert_true(instant_parse(str_from(text), &instant));
    assert_string_equal(instant_text_ms(instant).text, expected);
}

TEST(dates_and_offsets_become_utc)
{
    assert_reads_as("2021-07-09", "2021-07-09T00:00:00.000Z");
    assert_reads_as("2021-07-09T17:39:46.594123Z", "2021-07-09T17:39:46.594Z");
    assert_reads_as("2021-01-01T01:00:00+02:30", "2020-12-31T22:30:00.000Z");
    assert_reads_as("1969-12-31T18:59:59.5-05:00", "1969-12-31T23:59:59.500Z");
}

TEST(a_year_always_has_four_digits)
{
    assert_reads_as("0007-01-02T03:04:05.006Z", "0007-01-02T03:04:05.006Z");
    assert_reads_as("0000-01-01T00:00:00+01:00", "0000-01-01T00:00:00.000Z");
    assert_string_equal(instant_text(INT64_MAX).text, "9999-12-31T23:59:59Z");
}

TEST(impossible_dates_are_refused)
{
    const char *const bad[] = {"",         "2021-02-30",          "2021-00-10",
                               "2021-7-9", "2021-07-09T17:39:46", "2021-07-09x"};
    Instant instant = 0;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(instant_parse(str_from(bad[i]), &instant));
}

TEST(a_stop_cuts_every_sleep_short)
{
    Stop stop = stop_new();
    assert_true(stop_sleep(stop, 0.001));
    stop_request(stop);
    assert_false(stop_sleep(stop, 1e9));
    assert_true(stop_requested(stop));
    stop_free(stop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_and_offsets_become_utc),
        cmocka_unit_test(a_year_always_has_four_digits),
        cmocka_unit_test(impossible_dates_are_refused),
        cmocka_unit_test(a_stop_cuts_every_sleep_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

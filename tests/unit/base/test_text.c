#include "unit.h"

#include "base/error.h"
#include "base/regex.h"
#include "base/utf8.h"

TEST(cutting_yields_every_piece)
{
    Str rest = S("a,,b");
    assert_str(str_cut(&rest, ','), "a");
    assert_str(str_cut(&rest, ','), "");
    assert_str(str_cut(&rest, ','), "b");
    assert_int_equal(rest.len, 0);
}

TEST(numbers_are_read_strictly)
{
    int64_t integer = 0;
    double real = 0;
    assert_true(str_to_int(S("-9223372036854775808"), &integer) && integer == INT64_MIN);
    assert_true(str_to_double(S("0.5"), &real) && real == 0.5);
    const char *const not_integers[] = {"", "-", " 1", "1x", "+1", "9223372036854775808"};
    for (size_t i = 0; i < COUNT_OF(not_integers); i++)
        assert_false(str_to_int(str_from(not_integers[i]), &integer));
    const char *const not_reals[] = {"", "nan", "inf", "1e999", "0x10", "1.2.3"};
    for (size_t i = 0; i < COUNT_OF(not_reals); i++)
        assert_false(str_to_double(str_from(not_reals[i]), &real));
}

TEST(repair_replaces_nuls_and_stray_bytes)
{
    Arena arena = {0};
    assert_str(utf8_cleaned(&arena, S("eight ok\0é\xFF\xED\xA0\x80")),
               "eight ok\uFFFDé\uFFFD\uFFFD\uFFFD\uFFFD");
    assert_str(utf8_truncate(S("aé"), 2), "a");
    arena_free(&arena);
}

TEST(printable_text_cannot_drive_a_terminal)
{
    Buf out = {0};
    utf8_add_printable(&out, S("a\x1B[2J\n\xC2\x9B"), true);
    utf8_add_printable(&out,
                       S("\n\xE2\x80\xAE"
                         "é\xE2\x80\xAC"),
                       false);
    assert_str(buf_str(&out), "a\\x1b[2J\n\\x9b\\x0a\\u202eé\\u202c");
    buf_free(&out);
}

TEST(a_long_error_stays_valid_utf8)
{
    Error error;
    error_set(&error, ERROR_INVALID, "%1022sé", "");
    assert_int_equal(strlen(error.message), 1022);
    error_set(&error, ERROR_INVALID, "bad");
    error_add_context(&error, "line %d", 3);
    assert_string_equal(error.message, "line 3: bad");
}

TEST(patterns_capture_by_number_and_name)
{
    static Regex size = {"(?<count>\\d+)( MiB)?"};
    Match match;
    assert_true(regex_find_from(&size, S("1 and 20 GiB"), 1, &match));
    assert_str(regex_named(&size, &match, "count"), "20");
    assert_null(match.groups[2].ptr);
    assert_false(regex_find(&size, (Str){0}, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutting_yields_every_piece),
        cmocka_unit_test(numbers_are_read_strictly),
        cmocka_unit_test(repair_replaces_nuls_and_stray_bytes),
        cmocka_unit_test(printable_text_cannot_drive_a_terminal),
        cmocka_unit_test(a_long_error_stays_valid_utf8),
        cmocka_unit_test(patterns_capture_by_number_and_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "unit.h"

#include "base/emit.h"

#include <math.h>

static void assert_reads_as(Str text, const char *expected)
{
    Error error;
    Buf out = {0};
    json_t *value = json_parse(text, &error);
    assert_non_null(value);
    json_write(&out, value);
    assert_str(buf_str(&out), expected);
    json_decref(value);
    buf_free(&out);
}

TEST(damaged_text_costs_only_itself)
{
    assert_reads_as(S("[\"a\\u0000\\ud83d \\ud83d\\ude00 \\\\u0000\"]"),
                    "[\"a\uFFFD\uFFFD 😀 \\\\u0000\"]");
    assert_reads_as(S("\xEF\xBB\xBF{\"k\\u0000\":\"\xFF\0\"}"), "{\"k\uFFFD\":\"\uFFFD\uFFFD\"}");
    assert_reads_as(S("[100000000000000000000,-7,true,\"100000000000000000000\"]"),
                    "[1e20,-7,true,\"100000000000000000000\"]");
}

TEST(broken_json_says_where)
{
    Error error;
    assert_null(json_parse(S("{\n\"a\": }"), &error));
    assert_int_equal(error.code, ERROR_INVALID);
    assert_non_null(strstr(error.message, "line 2"));
    assert_null(json_parse((Str){0}, &error));
    assert_null(json_parse(S("[\"\\"), &error));
}

TEST(emitted_values_nest_and_take_their_commas)
{
    Buf out = {0};
    emit_object(&out, NULL);
    emit_list(&out, "a");
    emit_int(&out, NULL, INT64_MIN);
    emit_count(&out, NULL, UINT64_MAX);
    emit_real(&out, NULL, NAN);
    emit_name(&out, NULL, "[");
    emit_object(&out, NULL);
    emit_end_object(&out);
    emit_end_list(&out);
    emit_text(&out, "b", S("\xFF\0"));
    emit_end_document(&out);
    assert_str(buf_str(&out), "{\"a\":[-9223372036854775808,18446744073709551615,null,\"[\",{}],"
                              "\"b\":\"\uFFFD\uFFFD\"}\n");
    buf_free(&out);
}

TEST(jansson_reads_back_every_character_at_every_offset)
{
    for (int character = 1; character < 0x80; character++)
        for (size_t offset = 0; offset < 20; offset++) {
            char text[] = "twenty plain letters, then é and 😀";
            Buf out = {0};
            text[offset] = (char)character;
            emit_name(&out, NULL, text);
            json_t *read = json_loadb(out.data, out.len, JSON_DECODE_ANY, NULL);
            assert_str(json_str(read), text);
            json_decref(read);
            buf_free(&out);
        }
}

TEST(damage_is_repaired_at_every_offset_of_every_length)
{
    for (size_t len = 1; len < 26; len++)
        for (size_t offset = 0; offset < len; offset++) {
            char text[] = "abcdefghijklmnopqrstuvwxyz", expected[40];
            snprintf(expected, sizeof expected, "\"%.*s\uFFFD%.*s\"", (int)offset, text,
                     (int)(len - offset - 1), text + offset + 1);
            text[offset] = offset % 2 ? '\0' : '\xC3';
            Buf out = {0};
            emit_text(&out, NULL, (Str){text, len});
            assert_str(buf_str(&out), expected);
            buf_free(&out);
        }
}

TEST(reals_are_written_as_printf_writes_them)
{
    const double values[] = {0,   1,      10,   100,     0.001,    0.05,
                             0.1, 0.1234, 20.5, 999.999, 1000.001, -0.5};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char expected[32];
        snprintf(expected, sizeof expected, "%.6g", values[i]);
        Buf out = {0};
        emit_real(&out, NULL, values[i]);
        assert_str(buf_str(&out), expected);
        buf_free(&out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_text_costs_only_itself),
        cmocka_unit_test(broken_json_says_where),
        cmocka_unit_test(emitted_values_nest_and_take_their_commas),
        cmocka_unit_test(jansson_reads_back_every_character_at_every_offset),
        cmocka_unit_test(damage_is_repaired_at_every_offset_of_every_length),
        cmocka_unit_test(reals_are_written_as_printf_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

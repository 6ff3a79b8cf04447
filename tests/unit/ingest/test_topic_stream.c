#include "unit.h"

#include "base/buf.h"
#include "ingest/topic_stream.h"

#define ZLIB_CONST
#include <zlib.h>

static Error error;

/* Notes "LINE:JSON " for a record, and "LINE!FIRST_WORD " for a problem. */
static bool note(void *notes, const TopicRecord *record, Error *refusal)
{
    Str problem = str_from(record->problem);
    if (str_contains(record->json, S("refuse")))
        return FAIL(refusal, ERROR_FAILED, "refused record %d", (int)record->number);
    buf_printf(notes, "%d%c", (int)record->line, problem.len ? '!' : ':');
    buf_add(notes, problem.len ? str_cut(&problem, ' ') : record->json);
    buf_add_char(notes, ' ');
    return true;
}

static bool split(Str input, size_t piece_size, Buf *notes)
{
    TopicStream *stream = topic_stream_new(note, notes);
    bool ok = true;
    for (; ok && input.len; input = str_skip(input, piece_size))
        ok = topic_stream_feed(stream, str_take(input, piece_size), &error);
    ok = ok && topic_stream_finish(stream, &error);
    topic_stream_free(stream);
    return ok;
}

/* Wherever the pieces happen to end. */
static void assert_splits(Str input, const char *expected)
{
    const size_t piece_sizes[] = {1, 2, 3, 7, SIZE_MAX};
    for (size_t i = 0; i < COUNT_OF(piece_sizes); i++) {
        Buf notes = {0};
        assert_true(split(input, piece_sizes[i], &notes));
        assert_str(buf_str(&notes), expected);
        buf_free(&notes);
    }
}

TEST(objects_arrays_and_lines)
{
    assert_splits(S(""), "");
    assert_splits(S(" [ ]\n"), "");
    assert_splits(S("{}"), "1:{} ");
    assert_splits(S("[{\"a\":[{}]},{}]"), "1:{\"a\":[{}]} 1:{} ");
    assert_splits(S("\xEF\xBB\xBF{}\r\n\r\n\xEF\xBB\xBF{}{}\r\n"), "1:{} 3:{} 3:{} ");
    assert_splits(S("{\"a\":\"}\\\"{\\\\\"}\n{}"), "1:{\"a\":\"}\\\"{\\\\\"} 2:{} ");
    assert_splits(S("[\n {\n  \"a\": [\n   {}\n  ]\n },\n {}\n]\n"),
                  "2:{\n  \"a\": [\n   {}\n  ]\n } 7:{} ");
}

TEST(an_unindented_member_is_not_a_new_record)
{
    assert_splits(S("{\n\"a\": [\n{},\n{}\n]\n}\n{}"), "1:{\n\"a\": [\n{},\n{}\n]\n} 7:{} ");
}

TEST(a_line_cut_anywhere_costs_only_itself)
{
    Str line = S("{\"a\": [{\"b\": \"x\\\"}\"}, {\"c\": [1, 2]}], \"d\": {}}");
    for (size_t length = 1; length < line.len; length++) {
        Arena arena = {0};
        Str cut = str_take(line, length);
        assert_splits(arena_printf(&arena, "{}\n" STR_FMT "\n{\"k\":2}\n", STR_ARG(cut)),
                      "1:{} 2!cut 3:{\"k\":2} ");
        assert_splits(arena_printf(&arena, STR_FMT "\r\n" STR_FMT "\r\n{}\r\n{}\r\n" STR_FMT,
                                   STR_ARG(cut), STR_ARG(cut), STR_ARG(cut)),
                      "1!cut 2!cut 3:{} 4:{} 5!cut ");
        arena_free(&arena);
    }
}

TEST(a_broken_element_costs_only_itself)
{
    assert_splits(S("[\n {\n  \"a\": \"x\n },\n {}\n]"), "2:{\n  \"a\": \"x\n } 5:{} ");
    assert_splits(S("[\n {\n  \"a\": {\n },\n {},\n {}\n]"), "2!cut 5:{} 6:{} ");
    assert_splits(S("[{},\n{},"), "1:{} 2:{} 2!cut ");
}

TEST(what_is_no_object_is_named)
{
    assert_splits(S("x"), "1!not ");
    assert_splits(S("it's \"not {json\n{}\n}]\n{}}\n42"), "1!not 2:{} 3!not 4:{} 4!not 5!not ");
    assert_splits(S("[1,\"a,]\",{},null]"), "1!not 1!not 1:{} 1!not ");
}

TEST(utf16_in_either_order)
{
    assert_splits(S("\xFF\xFE{\0\"\0\x3D\xD8\0\xDE\"\0}\0\r\0\n\0{\0}\0"), "1:{\"😀\"} 2:{} ");
    assert_splits(S("\xFE\xFF\0{\0\"\xD8\x3D\0\"\0}"), "1:{\"\uFFFD\"} ");
    assert_splits(S("{\0}\0"), "1:{} ");
}

TEST(gzip_whole_and_cut_short)
{
    Str text = S("{\"a\":1}\n{}\n");
    char packed[100];
    z_stream zip = {.next_in = (const Bytef *)text.ptr,
                    .avail_in = (uInt)text.len,
                    .next_out = (Bytef *)packed,
                    .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&zip, 1, Z_DEFLATED, MAX_WBITS + 16, 8, 0), Z_OK);
    assert_int_equal(deflate(&zip, Z_FINISH), Z_STREAM_END);
    deflateEnd(&zip);
    assert_splits((Str){packed, zip.total_out}, "1:{\"a\":1} 2:{} ");

    Buf notes = {0};
    assert_false(split((Str){packed, zip.total_out - 1}, 5, &notes));
    assert_string_equal(error.message, "the gzip data is cut short");
    assert_str(buf_str(&notes), "1:{\"a\":1} 2:{} ");
    buf_free(&notes);
}

TEST(a_huge_record_is_passed_over)
{
    Buf input = {0}, notes = {0};
    size_t size = TOPIC_RECORD_MAX_MIB * MIB;
    buf_add(&input, S("[{\"a\":\""));
    memset(buf_reserve(&input, size), '{', size);
    buf_cut(&input, input.len + size);
    buf_add(&input, S("\"},{}]"));
    assert_true(split(buf_str(&input), MIB, &notes));
    assert_str(buf_str(&notes), "1!larger 1:{} ");
    buf_free(&input);
    buf_free(&notes);
}

TEST(many_open_lines_take_linear_time)
{
    Buf input = {0}, notes = {0};
    for (int i = 0; i < 200000; i++)
        buf_add(&input, S("{\"a\":[\n"));
    buf_add(&input, S("{}"));
    assert_true(split(buf_str(&input), MIB, &notes));
    assert_true(str_ends_with(buf_str(&notes), S(" 200000!cut 200001:{} ")));
    buf_free(&input);
    buf_free(&notes);
}

TEST(the_callback_can_end_the_stream)
{
    Buf notes = {0};
    assert_false(split(S("{}\n{\"refuse\":1}\n{}"), MIB, &notes));
    assert_string_equal(error.message, "refused record 2");
    assert_str(buf_str(&notes), "1:{} ");
    buf_free(&notes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_arrays_and_lines),
        cmocka_unit_test(an_unindented_member_is_not_a_new_record),
        cmocka_unit_test(a_line_cut_anywhere_costs_only_itself),
        cmocka_unit_test(a_broken_element_costs_only_itself),
        cmocka_unit_test(what_is_no_object_is_named),
        cmocka_unit_test(utf16_in_either_order),
        cmocka_unit_test(gzip_whole_and_cut_short),
        cmocka_unit_test(a_huge_record_is_passed_over),
        cmocka_unit_test(many_open_lines_take_linear_time),
        cmocka_unit_test(the_callback_can_end_the_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

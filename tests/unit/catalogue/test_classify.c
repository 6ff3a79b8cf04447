/* Confidence, precedence, bare lines and fixes: how the rules are applied, whatever they are. */
#include "base/buf.h"
#include "failures.h"

static void assert_classified(const char *text, const char *frame, const char *kind,
                              Confidence confidence)
{
    Arena arena = {0};
    Classification found = catalogue_classify(error_of(&arena, str_from(text), str_from(frame)));
    arena_free(&arena);
    assert_string_equal(found.kind->id, kind);
    assert_string_equal(confidence_name(found.confidence), confidence_name(confidence));
}

TEST(confidence_follows_the_strength_of_the_rule)
{
    assert_classified("RuntimeError: CUDA out of memory.", "", "cuda_oom", CONFIDENCE_HIGH);
    assert_classified("ValueError: the two sizes don't match", "", "shape_other",
                      CONFIDENCE_MEDIUM);
    assert_classified("TypeError: odd", "", "type_misuse", CONFIDENCE_LOW);
    assert_classified("RuntimeError: odd", "", "other", CONFIDENCE_LOW);
    assert_classified("", "", "other", CONFIDENCE_LOW);
}

TEST(precedence_does_not_depend_on_place_in_the_message)
{
    assert_classified("NCCL error: Cuda failure 'out of memory'", "", "cuda_oom", CONFIDENCE_HIGH);
    assert_classified("CUDA out of memory, then an NCCL error", "", "cuda_oom", CONFIDENCE_HIGH);
}

TEST(a_compiler_keeps_only_errors_that_are_not_about_tensors)
{
    const char *frame = "torch/_dynamo/utils.py:run_node";
    assert_classified("TypeError: shapes cannot be multiplied", frame, "matmul_shape",
                      CONFIDENCE_HIGH);
    assert_classified("KeyError: 'x'", frame, "dynamo", CONFIDENCE_HIGH);
}

TEST(case_line_breaks_and_path_separators_change_nothing)
{
    assert_classified("STACK  expects\n\teach tensor to be equal size", "", "concat_shape",
                      CONFIDENCE_HIGH);
    assert_classified("NotImplementedError", "torch\\nn\\modules\\module.py:forward",
                      "module_definition", CONFIDENCE_HIGH);
}

TEST(the_type_is_read_with_the_message)
{
    LoggedError error = {.type = S("KeyError"), .message = S("'LOCAL_RANK'")};
    assert_string_equal(catalogue_classify(&error).kind->id, "rendezvous");
}

TEST(a_long_message_and_a_deep_stack_are_read_in_part)
{
    Frame frames[500];
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        frames[i] = (Frame){S("net.py"), S("forward"), S("return self.forward(x)")};
    frames[COUNT_OF(frames) - 1].file = S("torch/onnx/utils.py");
    Buf message = {0};
    for (size_t i = 0; i < 10000; i++)
        buf_add(&message, S("odd "));
    LoggedError error = {
        .message = buf_str(&message), .frames = frames, .frame_count = COUNT_OF(frames)};
    assert_string_equal(catalogue_classify(&error).kind->id, "onnx");
    buf_free(&message);
}

static void assert_spotted(const char *line, const char *wording)
{
    size_t start = 0;
    assert_true(catalogue_spots_error(str_from(line), candidates_of(str_from(line)), &start));
    assert_string_equal(line + start, wording);
}

TEST(a_spotted_line_starts_at_the_errors_own_words)
{
    assert_spotted("[7.1] Out of memory: Killed process 9", "Out of memory: Killed process 9");
    assert_spotted("step 9 failed: cannot reshape array", "cannot reshape array");
    assert_spotted("  cannot reshape array of size 3", "cannot reshape array of size 3");
}

TEST(kinds_are_found_by_id_and_by_number)
{
    for (size_t i = 0; i < kind_count(); i++) {
        assert_int_equal(kind_at(i)->number, i);
        assert_ptr_equal(kind_find(str_from(kind_at(i)->id)), kind_at(i));
    }
    assert_null(kind_find(S("cuda")));
    assert_null(kind_find((Str){0}));
    assert_null(fix_find(S("cuda_oom")));
}

TEST(fixes_come_in_the_answers_order_and_only_for_their_kinds)
{
    const Kind *kind = kind_find(S("cuda_oom"));
    const Fix *one[4], *other[4];
    Str answer = S("Reduce the batch size. Then use mixed precision. Yes, reduce the batch size.");
    assert_int_equal(catalogue_find_fixes(kind, answer, one, COUNT_OF(one)), 2);
    assert_int_equal(catalogue_find_fixes(kind,
                                          S("Use mixed precision. Then reduce the batch size."),
                                          other, COUNT_OF(other)),
                     2);
    assert_ptr_equal(one[0], other[1]);
    assert_ptr_equal(one[1], other[0]);

    assert_int_equal(catalogue_find_fixes(kind, answer, other, 1), 1);
    assert_ptr_equal(other[0], one[0]);
    assert_int_equal(
        catalogue_find_fixes(kind_find(S("syntax")), S("Use mixed precision."), other, 1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(confidence_follows_the_strength_of_the_rule),
        cmocka_unit_test(precedence_does_not_depend_on_place_in_the_message),
        cmocka_unit_test(a_compiler_keeps_only_errors_that_are_not_about_tensors),
        cmocka_unit_test(case_line_breaks_and_path_separators_change_nothing),
        cmocka_unit_test(the_type_is_read_with_the_message),
        cmocka_unit_test(a_long_message_and_a_deep_stack_are_read_in_part),
        cmocka_unit_test(a_spotted_line_starts_at_the_errors_own_words),
        cmocka_unit_test(kinds_are_found_by_id_and_by_number),
        cmocka_unit_test(fixes_come_in_the_answers_order_and_only_for_their_kinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Which errors a thread reports, and which of them it is about. */
#include "derived/topics.h"
#include "thread/derived/occurrences.h"

#define OUT_OF_MEMORY "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
#define NO_MODULE "ModuleNotFoundError: No module named 'apex'"

/* "kind@post" for each, a space apart. The thread's kind must be the first's. */
static void assert_occurrences(Draft draft, const char *expected)
{
    Arena arena = {0};
    const Topic *topic = topic_of(&arena, draft);
    size_t count = 0;
    const Occurrence *found = thread_occurrences(&arena, topic, post_texts(&arena, topic), &count);
    Buf text = {0};
    for (size_t i = 0; i < count; i++)
        buf_printf(&text, "%s%s@%d", i ? " " : "", found[i].error->kind->id, found[i].post_number);
    assert_str(buf_finish(&text, &arena), expected);
    assert_string_equal(thread_derive(&arena, FORUM, topic)->kind->id,
                        count ? found[0].error->kind->id : "none");
    arena_free(&arena);
}

TEST(a_question_without_an_error_has_none)
{
    assert_occurrences(
        (Draft){1, "How to report the mean squared error", "<p>Is there a helper?</p>"}, "");
}

TEST(a_title_counts_unless_it_restates_the_question)
{
    assert_occurrences((Draft){1, "CUDA out of memory in eval"}, "cuda_oom@0");
    assert_occurrences((Draft){1, "CUDA out of memory in eval", "<pre>" OUT_OF_MEMORY "</pre>"},
                       "cuda_oom@1");
}

TEST(the_title_tells_which_of_two_errors_is_meant)
{
    const char *both = "<pre>" NO_MODULE "</pre><p>Without it:</p><pre>" OUT_OF_MEMORY "</pre>";
    assert_occurrences((Draft){1, "No module named 'apex'", both}, "missing_module@1 cuda_oom@1");
    assert_occurrences((Draft){1, "CUDA out of memory", both}, "cuda_oom@1 missing_module@1");
}

TEST(a_symptom_in_the_title_yields_to_its_cause)
{
    assert_occurrences(
        (Draft){1, "CUDA error: device-side assert triggered",
                "<pre>Loss.cu:9: f: block: [0,0,0], thread: [7,0,0] Assertion `t &gt;= 0 "
                "&amp;&amp; t &lt; n_classes` failed.\n"
                "RuntimeError: CUDA error: device-side assert triggered</pre>"},
        "target_out_of_range@1 device_side_assert@1");
}

TEST(a_title_stands_in_for_an_error_that_was_cut_off)
{
    assert_occurrences((Draft){1, "CUDA out of memory", "<pre>RuntimeError: CUDA ou</pre>"},
                       "cuda_oom@0 other@1");
}

TEST(later_errors_count_only_from_the_asker)
{
    assert_occurrences((Draft){1, "Help", "<p>It fails.</p>", "<pre>" NO_MODULE "</pre>",
                               "<pre>" OUT_OF_MEMORY "</pre>"},
                       "cuda_oom@3");
}

TEST(an_error_in_prose_is_narrowed_to_its_own_words)
{
    Arena arena = {0};
    const Topic *topic =
        topic_of(&arena, (Draft){1, "Help",
                                 "<p>I have two losses. With the second I see `element 0 of "
                                 "tensors does not require grad "
                                 "and does not have a grad_fn` and nothing trains.</p>"});
    size_t count = 0;
    const Occurrence *found = thread_occurrences(&arena, topic, post_texts(&arena, topic), &count);
    assert_int_equal(count, 1);
    assert_str(found->error->message,
               "element 0 of tensors does not require grad and does not have a grad_fn");
    arena_free(&arena);
}

TEST(a_thread_is_about_the_gpu_by_its_kind_or_its_errors_words)
{
    Arena arena = {0};
    assert_true(thread_of(&arena, (Draft){1, OUT_OF_MEMORY})->is_about_gpu);
    assert_true(
        thread_of(&arena, (Draft){1, "AttributeError: module 'torch.cuda' has no attribute 'amp'"})
            ->is_about_gpu);
    assert_false(thread_of(&arena, (Draft){1, NO_MODULE, "<p>I have CUDA 12.</p>"})->is_about_gpu);
    arena_free(&arena);
}

TEST(a_huge_thread_stays_within_its_ceilings)
{
    Arena arena = {0};
    Buf html = {0};
    buf_add(&html, S("<pre>"));
    for (int i = 0; i < 5000; i++)
        buf_printf(&html, "ValueError: name%d is unknown_%c%c\n", i, 'a' + i % 26,
                   'a' + i / 26 % 26);
    const char *post = buf_finish(&html, &arena).ptr;
    const Thread *thread = thread_of(&arena, (Draft){1, post, post, post, post, post});
    assert_int_equal(thread->terms.count, THREAD_MAX_TERMS);
    assert_int_equal(thread->mention_count, THREAD_MAX_MENTIONS);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_question_without_an_error_has_none),
        cmocka_unit_test(a_title_counts_unless_it_restates_the_question),
        cmocka_unit_test(the_title_tells_which_of_two_errors_is_meant),
        cmocka_unit_test(a_symptom_in_the_title_yields_to_its_cause),
        cmocka_unit_test(a_title_stands_in_for_an_error_that_was_cut_off),
        cmocka_unit_test(later_errors_count_only_from_the_asker),
        cmocka_unit_test(an_error_in_prose_is_narrowed_to_its_own_words),
        cmocka_unit_test(a_thread_is_about_the_gpu_by_its_kind_or_its_errors_words),
        cmocka_unit_test(a_huge_thread_stays_within_its_ceilings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

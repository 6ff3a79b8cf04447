/* What raises and lowers a thread's chance of helping, and which threads are then shown. */
#include "search/forum.h"

#define BACKWARD_TWICE "RuntimeError: Trying to backward through the graph a second time"

TEST(a_narrow_kind_is_enough_and_a_miscellaneous_one_is_not)
{
    post_error(1, "RuntimeError: Input and hidden tensors are not at the same device", FIX);
    post_error(2, "AttributeError: 'Corpus' object has no attribute 'vocabulary'", FIX);
    assert_str(ids_of(classify("RuntimeError: Input type (torch.FloatTensor) and weight type "
                               "(torch.cuda.FloatTensor) should be the same")),
               "1");
    const char *paste = "AttributeError: 'Scheduler' object has no attribute 'warmup'";
    assert_str(ids_of(classify(paste)), "");
    assert_str(ids_of(classify_with(paste, WITH_RELATED)), "2");
}

TEST(two_bare_assertions_have_nothing_in_common)
{
#define FAILED(statement) RAISED_IN("kit/check.py", "check", statement) "AssertionError"
    POST(1, "AssertionError", "<pre>" FAILED("assert rows == columns") "</pre>", .answer = FIX);
    assert_str(ids_of(classify_with(FAILED("assert name in known"), WITH_RELATED)), "");
    assert_str(ids_of(classify(FAILED("assert rows == columns"))), "1");
}

TEST(the_same_dtypes_come_before_others)
{
    post_error(1, "RuntimeError: Expected object of scalar type Long but got scalar type Int", FIX);
    post_error(2, "RuntimeError: Expected object of scalar type Half but got scalar type Float",
               FIX);
    Ranking ranking = classify("RuntimeError: expected scalar type Half but found Float");
    assert_str(ids_of(ranking), "2 1");
}

TEST(the_same_library_comes_before_another)
{
#define IN(package) RAISED_IN(package "/ops.py", "run", "go()") "ValueError: the axis must be fixed"
    post_error(1, IN("tensorflow"), FIX);
    post_error(2, IN("torch"), FIX);
    post_error(3, IN("jax"), FIX);
    assert_int_equal(classify(IN("torch")).hits[0].thread->id, 2);
    assert_int_equal(classify(IN("jax")).hits[0].thread->id, 3);
}

TEST(an_answer_that_says_nothing_comes_last)
{
    post_error(1, BACKWARD_TWICE, "<p>I updated the code a little and now it works. Thanks!</p>");
    post_error(2, BACKWARD_TWICE, "<p>Detach the hidden state.</p>");
    Ranking ranking = classify(BACKWARD_TWICE);
    assert_str(ids_of(ranking), "2 1");
    assert_true(ranking.hits[0].thread->answer.substance > 0.5F);
    assert_true(ranking.hits[1].thread->answer.substance == 0);
}

TEST(a_newer_thread_comes_first_only_where_versions_matter)
{
    static const char *const errors[] = {"AssertionError: Torch not compiled with CUDA enabled",
                                         BACKWARD_TWICE};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        const char *question = arena_printf(&forum.arena, "<pre>%s</pre>", errors[i]).ptr;
        for (int64_t id = 1; id <= 2; id++) {
            Topic *topic = topic_of(&forum.arena,
                                    (Draft){id, id == 1 ? "Old" : "New", question, .answer = FIX});
            topic->created_at = (40 + 8 * id) * 365 * MS_PER_DAY;
            index_put(forum.index, thread_derive(&forum.arena, FORUM, topic));
        }
        assert_str(ids_of(classify(errors[i])), i ? "1 2" : "2 1");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORUM_TEST(a_narrow_kind_is_enough_and_a_miscellaneous_one_is_not),
        FORUM_TEST(two_bare_assertions_have_nothing_in_common),
        FORUM_TEST(the_same_dtypes_come_before_others),
        FORUM_TEST(the_same_library_comes_before_another),
        FORUM_TEST(an_answer_that_says_nothing_comes_last),
        FORUM_TEST(a_newer_thread_comes_first_only_where_versions_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

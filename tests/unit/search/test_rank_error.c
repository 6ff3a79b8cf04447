/* Which threads a paste finds, in what order, and what is claimed of them. */
#include "search/forum.h"
#include "thread/examples.h"

static const Hit *best_for(const char *paste)
{
    Ranking ranking = classify(paste);
    require(ids_of(ranking).len);
    return &ranking.hits[0];
}

TEST(an_error_is_found_wherever_the_thread_states_it)
{
#define WORDS "grad can be implicitly created only for scalar outputs"
    static const Draft drafts[] = {
        {1, "Help", "<pre><code>RuntimeError: " WORDS "</code></pre>", .answer = FIX},
        {1, "Help", "<blockquote><p>RuntimeError: " WORDS "</p></blockquote>", .answer = FIX},
        {1, "Help", "<p>My loss is a vector. I get \"" WORDS "\" each time.</p>", .answer = FIX},
        {1, "Help", "<p>It fails.</p>", "<p>How?</p>", "<p>RuntimeError: " WORDS "</p>", FIX},
        {1, "Why \xE2\x80\x9C" WORDS "\xE2\x80\x9D in my GAN?", .answer = FIX},
        {1, "Grad can be implicitly created only for scalar", .answer = FIX},
        {1, "Help", .answer = "<p>Use a mean, or you get</p><pre>RuntimeError: " WORDS "</pre>"},
    };
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        post_to(FORUM, drafts[i]);
        assert_int_equal(best_for("RuntimeError: " WORDS)->match, MATCH_SAME_ERROR);
    }
}

TEST(a_misspelt_title_still_comes_first)
{
    POST(1, "Expected all tensors to be on the same devise", .answer = FIX);
    POST(2, "Should all tensors be contiguous?", .answer = FIX);
    const Hit *hit = best_for("RuntimeError: Expected all tensors to be on the same device, but "
                              "found at least two devices, cuda:0 and cpu!");
    assert_int_equal(hit->thread->id, 1);
}

TEST(a_message_that_says_something_else_is_not_the_same_error)
{
    static const char *const pairs[][2] = {
        {"RuntimeError: expected scalar type Long but found Float",
         "RuntimeError: expected scalar type Float but found Long"},
        {"AttributeError: 'tuple' object has no attribute 'to'",
         "AttributeError: 'tuple' object has no attribute 'dim'"},
        {"ModuleNotFoundError: No module named 'apex'", "ImportError: No module named torch"},
        {"RuntimeError: cuDNN error: CUDNN_STATUS_BAD_PARAM",
         "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED"},
        {"TypeError: forward() takes 1 positional argument but 2 were given",
         "TypeError: forward() takes 2 positional arguments but 4 were given"},
        {"RuntimeError: Expected 4-dimensional input for 4-dimensional weight [8, 3, 5, 5], but "
         "got 3-dimensional input of size [3, 32, 32] instead",
         "RuntimeError: Expected 4-dimensional input for 4-dimensional weight [8, 3, 5, 5], but "
         "got 2-dimensional input of size [16, 784] instead"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        post_error(1, pairs[i][1], FIX);
        post_error(2, pairs[i][0], FIX);
        Ranking ranking = classify_with(pairs[i][0], WITH_RELATED);
        assert_str(ids_of(ranking), "2 1");
        assert_int_equal(ranking.hits[0].match, MATCH_SAME_ERROR);
        assert_int_not_equal(ranking.hits[1].match, MATCH_SAME_ERROR);
        assert_int_equal(ranking.resolved_matches, 1);
    }
}

TEST(other_sizes_and_another_releases_signature_are_the_same_error)
{
    static const char *const pairs[][2] = {
        {"RuntimeError: mat1 and mat2 shapes cannot be multiplied (4x9 and 2x5)",
         "RuntimeError: mat1 and mat2 shapes cannot be multiplied (64x100 and 784x10)"},
        {"RuntimeError: Tensor for argument #2 'mat1' is on CPU, but expected it to be on GPU",
         "RuntimeError: Tensor for argument #3 'mat2' is on CPU, but expected it to be on GPU"},
        {"IndexError: Target 5 is out of bounds.", "IndexError: Target 9 is out of bounds."},
        {"TypeError: can't convert CUDA tensor to numpy. Use Tensor.cpu() first.",
         "TypeError: can't convert cuda:0 device type tensor to numpy. Use Tensor.cpu() first."},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        post_error(1, pairs[i][1], FIX);
        assert_int_equal(best_for(pairs[i][0])->match, MATCH_SAME_ERROR);
    }
}

TEST(a_generic_message_is_the_same_error_only_from_the_same_statement)
{
#define IN_LOADER \
    RAISED_IN("audio/io.py", "pick", "return tracks[n]") "IndexError: list index out of range"
    post_error(1, "IndexError: list index out of range", FIX);
    post_error(2,
               RAISED_IN("x/y.py", "first", "return rows[0]") "IndexError: list index out of range",
               FIX);
    assert_int_equal(classify("IndexError: list index out of range").resolved_matches, 0);
    assert_int_equal(classify_with(IN_LOADER, WITH_RELATED).hits[0].match, MATCH_SAME_KIND);
    post_error(3, IN_LOADER, FIX);
    assert_int_equal(best_for(IN_LOADER)->thread->id, 3);
    assert_int_equal(best_for(IN_LOADER)->match, MATCH_SAME_ERROR);
}

TEST(a_bare_key_is_not_a_search_for_that_word)
{
    POST(1, "What is a good batch size for an LSTM?", .answer = FIX);
    assert_str(ids_of(classify("KeyError: 'size'")), "");
}

TEST(a_symptom_finds_its_threads_but_promises_nothing)
{
    post_error(1, ASSERT_TRIGGERED, FIX);
    post_error(2, ASSERT_TRIGGERED, NULL);
    assert_int_equal(best_for(ASSERT_TRIGGERED)->match, MATCH_SAME_KIND);
    assert_int_equal(classify(ASSERT_TRIGGERED).unresolved_matches, 0);
    assert_int_equal(classify(ASSERT_TRIGGERED).resolved_matches, 1);
}

TEST(the_cause_comes_before_its_symptom)
{
#define KERNEL                                                                                 \
    "Loss.cu:240: nll_loss_forward: block: [0,0,0], thread: [1,0,0] Assertion `t >= 0 && t < " \
    "n_classes` failed.\n"
    post_error(1, ASSERT_TRIGGERED, FIX);
    post_error(2,
               "Loss.cu:9: f: block: [0,0,0], thread: [7,0,0] Assertion `t &gt;= 0 &amp;&amp; t "
               "&lt; n_classes` failed.",
               FIX);
    assert_str(ids_of(classify(KERNEL ASSERT_TRIGGERED)), "2 1");
}

TEST(what_the_asker_hit_after_the_answer_is_not_solved_by_it)
{
    Topic *topic = topic_of(&forum.arena, (Draft){1, "Help", "<pre>KeyError: 'label'</pre>", FIX,
                                                  "<pre>" OUT_OF_MEMORY "</pre>"});
    ((Post *)topic->posts)[1].is_accepted = true;
    index_put(forum.index, thread_derive(&forum.arena, FORUM, topic));
    assert_int_equal(classify(OUT_OF_MEMORY).resolved_matches, 0);
}

TEST(nothing_is_better_than_the_least_bad)
{
    post_error(1, OUT_OF_MEMORY, FIX);
    post_error(2, "ValueError: the sampler must not be empty", FIX);
    POST(3, "How is the loss of a batch reduced?", .answer = FIX);
    assert_str(ids_of(classify("ValueError: the flux capacitor is not calibrated")), "");
}

TEST(the_more_helpful_answer_comes_first_however_many_share_the_error)
{
    for (int64_t id = 1; id <= 200; id++)
        post_error(id, OUT_OF_MEMORY, "<p>No idea, sorry.</p>");
    post_error(150, OUT_OF_MEMORY,
               "<p>The graph of every step is kept because you add up the loss tensor. Reduce the "
               "batch size, and use this instead:</p><pre><code>total += loss.item()</code></pre>");
    assert_int_equal(best_for(OUT_OF_MEMORY)->thread->id, 150);
}

TEST(a_rare_frame_picks_its_thread_from_many)
{
#define IN_BEAM_SEARCH \
    RAISED_IN("decoding/beam.py", "expand_beams", "x = x.repeat(k)") OUT_OF_MEMORY
    for (int64_t id = 1; id <= 200; id++)
        post_error(id, RAISED_IN("torch/nn/conv.py", "forward", "return conv(x)") OUT_OF_MEMORY,
                   FIX);
    post_error(150, IN_BEAM_SEARCH, FIX);
    assert_int_equal(best_for(IN_BEAM_SEARCH)->thread->id, 150);
}

TEST(each_thread_is_counted_once_whatever_the_limit)
{
    for (int64_t id = 1; id <= 300; id++)
        POST(id, "CUDA out of memory", "<pre>" OUT_OF_MEMORY "</pre>",
             .answer = id % 3 ? NULL : FIX);
    POST(301, "RuntimeError: CUDA error: out of memory");
    for (size_t limit = 0; limit <= 50; limit += 50) {
        Ranking ranking = classify_with(OUT_OF_MEMORY, (RankOptions){.limit = limit});
        assert_int_equal(ranking.resolved_matches, 100);
        assert_int_equal(ranking.unresolved_matches, 201);
    }
}

TEST(filters_apply_to_hits_and_counts)
{
    for (int64_t id = 1; id <= 100; id++)
        post_error(id, OUT_OF_MEMORY, id == 1 ? NULL : FIX);
    SourceAddress small = {S("small.test"), S("https://small.test")};
    post_to(small, (Draft){500, "Memory", "<pre>" OUT_OF_MEMORY "</pre>", .answer = FIX});
    post_to(small, (Draft){501, "Memory again", "<pre>" OUT_OF_MEMORY "</pre>"});

    RankOptions options = {.limit = 5, .resolved_only = true, .source = small.name};
    Ranking ranking = classify_with(OUT_OF_MEMORY, options);
    assert_str(ids_of(ranking), "500");
    assert_int_equal(ranking.unresolved_matches, 1);
    options.resolved_only = false;
    assert_str(ids_of(classify_with(OUT_OF_MEMORY, options)), "500 501");
    assert_int_equal(classify_with(OUT_OF_MEMORY, (RankOptions){.limit = 50}).count, 50);
}

TEST(a_filter_loses_nothing_behind_other_sources)
{
    for (int id = 1; id <= 1000; id++)
        post_error(id,
                   arena_printf(&forum.arena, OUT_OF_MEMORY ". In step%c%c%c", 'a' + id % 26,
                                'a' + id / 26 % 26, 'a' + id / 676)
                       .ptr,
                   FIX);
    static const char *const errors[] = {
        "<pre>" OUT_OF_MEMORY "</pre>",
        "<pre>RuntimeError: CUDA error: out of memory</pre>",
        "<pre>RuntimeError: HIP out of memory. Tried to allocate 2.00 GiB</pre>",
    };
    RankOptions options = {.limit = 5, .resolved_only = true, .source = S("team")};
    assert_int_equal(classify_with(OUT_OF_MEMORY, options).resolved_matches, 1000);
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        post_to((SourceAddress){S("team")},
                (Draft){5000, "Ours", errors[i], .answer = "Shard it."});
        assert_str(ids_of(classify_with(OUT_OF_MEMORY, options)), "5000");
    }
}

TEST(another_error_that_an_answer_quotes_is_not_solved_by_it)
{
    post_error(1, "KeyError: 'model'",
               "<p>Rename it. Ignore this:</p><pre>" OUT_OF_MEMORY "</pre>");
    assert_int_equal(classify_with(OUT_OF_MEMORY, WITH_RELATED).hits[0].match, MATCH_RELATED);
}

TEST(a_cross_post_is_shown_once_but_a_shared_title_is_not_one)
{
#define ASKED(story) "Out of memory", "<p>" story "</p><pre>" OUT_OF_MEMORY "</pre>", .answer = FIX
#define UNET "I train a UNet on large scans with four workers, and it stops in the second epoch."
    POST(1, ASKED(UNET));
    post_to((SourceAddress){S("mirror.test")}, (Draft){2, ASKED(UNET)});
    POST(3, ASKED("Generating text from a small language model fails after ten prompts or so."));
    Str ids = ids_of(classify(OUT_OF_MEMORY));
    assert_true(str_equal(ids, S("1 3")) || str_equal(ids, S("3 1")));
}

TEST(an_issue_and_its_duplicates_are_shown_once)
{
    for (int64_t id = 1; id <= 4; id++) {
        Draft draft = {id, arena_printf(&forum.arena, "Case %d", (int)id).ptr,
                       "<pre>" OUT_OF_MEMORY "</pre>", .answer = FIX};
        Thread thread = *thread_of(&forum.arena, draft);
        thread.answered_in = id == 2 || id == 3;
        index_put(forum.index, &thread);
    }
    assert_str(ids_of(classify(OUT_OF_MEMORY)), "1 4");
}

TEST(ties_break_on_source_then_id)
{
    static const struct {
        SourceAddress address;
        Draft draft;
    } posted[] = {
        {{S_INIT("b")}, {1, "Alpha"}},
        {{S_INIT("a")}, {3, "Gamma"}},
        {{S_INIT("a")}, {2, "Delta"}},
    };
    for (size_t i = 0; i < COUNT_OF(posted); i++) {
        Draft draft = posted[i].draft;
        draft.question = "<pre>" OUT_OF_MEMORY "</pre>";
        draft.answer = FIX;
        post_to(posted[i].address, draft);
    }
    assert_str(ids_of(classify(OUT_OF_MEMORY)), "2 3 1");
}

TEST(threads_like_a_thread_leave_it_out)
{
    post_error(1, OUT_OF_MEMORY, FIX);
    post_error(2, OUT_OF_MEMORY, FIX);
    POST(3, "Freezing the encoder of a transformer", .answer = "<p>Set requires_grad.</p>");
    POST(4, "How to freeze a transformer's encoder", .answer = "<p>Use requires_grad.</p>");
    const Snapshot *snapshot = published();
    for (int64_t id = 1; id <= 3; id += 2) {
        const Thread *thread = snapshot_find(snapshot, FORUM.name, id);
        assert_str(ids_of(rank_similar(&forum.arena, snapshot, thread, SOLVED_ONLY)),
                   id == 1 ? "2" : "4");
    }
}

TEST(every_example_answers_its_own_question_first)
{
    size_t count = 0;
    const Topic *topics = example_topics(&forum.arena, &count);
    for (size_t i = 0; i < count; i++)
        index_put(forum.index,
                  thread_derive(&forum.arena, (SourceAddress){S(EXAMPLES_SOURCE)}, &topics[i]));
    for (size_t i = 0; i < count; i++) {
        Str question = arena_str(&forum.arena, post_texts(&forum.arena, &topics[i])[0].text);
        assert_int_equal(best_for(question.ptr)->thread->id, topics[i].id);
    }
}

TEST(an_empty_index_answers_nothing)
{
    assert_str(ids_of(classify(OUT_OF_MEMORY)), "");
    assert_str(ids_of(classify("no error here")), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORUM_TEST(an_error_is_found_wherever_the_thread_states_it),
        FORUM_TEST(a_misspelt_title_still_comes_first),
        FORUM_TEST(a_message_that_says_something_else_is_not_the_same_error),
        FORUM_TEST(other_sizes_and_another_releases_signature_are_the_same_error),
        FORUM_TEST(a_generic_message_is_the_same_error_only_from_the_same_statement),
        FORUM_TEST(a_bare_key_is_not_a_search_for_that_word),
        FORUM_TEST(a_symptom_finds_its_threads_but_promises_nothing),
        FORUM_TEST(the_cause_comes_before_its_symptom),
        FORUM_TEST(what_the_asker_hit_after_the_answer_is_not_solved_by_it),
        FORUM_TEST(nothing_is_better_than_the_least_bad),
        FORUM_TEST(the_more_helpful_answer_comes_first_however_many_share_the_error),
        FORUM_TEST(a_rare_frame_picks_its_thread_from_many),
        FORUM_TEST(each_thread_is_counted_once_whatever_the_limit),
        FORUM_TEST(filters_apply_to_hits_and_counts),
        FORUM_TEST(a_filter_loses_nothing_behind_other_sources),
        FORUM_TEST(another_error_that_an_answer_quotes_is_not_solved_by_it),
        FORUM_TEST(a_cross_post_is_shown_once_but_a_shared_title_is_not_one),
        FORUM_TEST(an_issue_and_its_duplicates_are_shown_once),
        FORUM_TEST(ties_break_on_source_then_id),
        FORUM_TEST(threads_like_a_thread_leave_it_out),
        FORUM_TEST(every_example_answers_its_own_question_first),
        FORUM_TEST(an_empty_index_answers_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

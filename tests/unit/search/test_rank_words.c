/* Word search. */
#include "search/forum.h"

static Str search_with(const char *words, RankOptions options)
{
    return ids_of(search_words(&forum.arena, published(), str_from(words), options, NULL).ranking);
}

static Str search(const char *words)
{
    return search_with(words, (RankOptions){.limit = 5});
}

TEST(words_are_found_in_titles_questions_and_replies_titles_first)
{
    POST(1, "Slow epochs", "<p>Is the prefetcher, my own prefetcher, a slow prefetcher?</p>");
    POST(2, "A prefetcher for video");
    POST(3, "Slow steps", "<p>Why?</p>", "<p>Try a prefetcher.</p>");
    POST(4, "Slow start", "<p>Why?</p>", .answer = "<pre><code>warm_cache()</code></pre>");
    assert_str(search("prefetcher"), "2 1 3");
    assert_str(search("warm_cache"), "4");
}

TEST(an_identifier_is_found_whole_and_by_its_parts)
{
    POST(1, "One", "<p>The state of my dict after a load</p>");
    POST(2, "Two", "<pre><code>model.load_state_dict(weights)</code></pre>");
    POST(3, "Three", "<p>I wrap it in <code>torch.nn.DistributedDataParallel</code></p>");
    assert_true(str_starts_with(search("load_state_dict"), S("2")));
    assert_true(str_contains(search("state dict"), S("2")));
    assert_str(search("distributeddataparallel"), "3");
    assert_str(search("nn.DistributedDataParallel"), "3");
    assert_str(search("data parallel"), "3");
}

TEST(words_match_by_stem_in_any_case_and_script)
{
    static const char *const pairs[][2] = {
        {"Freezing layers", "FREEZE layer"},  {"Problème de mémoire", "MEMOIRE"},
        {"Ошибки загрузки модели", "ошибка"}, {"Σφάλμα μνήμης", "ΣΦΆΛΜΑ"},
        {"训练时显存不足怎么办", "显存"},     {"GPUのメモリが足りない", "メモリ"},
        {"메모리가 부족합니다", "메모리"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        POST((int64_t)i + 1, pairs[i][0]);
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_str(search(pairs[i][1]), arena_printf(&forum.arena, "%zu", i + 1).ptr);
}

TEST(all_the_words_beat_some_of_them)
{
    POST(1, "Scheduler, scheduler, scheduler");
    POST(2, "A question", "<p>My cosine scheduler restarts.</p>");
    POST(3, "Cosine similarity");
    assert_true(str_starts_with(search("cosine scheduler"), S("2")));
}

TEST(nothing_is_query_syntax)
{
    POST(1, "Dropout at test time");
    assert_str(search("-dropout"), "1");
    assert_str(search("\"dropout* (test"), "1");
    assert_str(search("*"), "");
    assert_str(search(""), "");
    assert_str(search("unheard"), "");
}

TEST(common_words_count_only_when_there_are_no_others)
{
    POST(1, "What is this?");
    POST(2, "What is a hook?");
    assert_str(search("what is a hook"), "2");
    assert_true(str_starts_with(search("what is this"), S("1")));
}

TEST(a_filter_finds_its_few_among_many)
{
    for (int64_t id = 1; id <= 3000; id++)
        POST(id, arena_printf(&forum.arena, "Checkpoint %d", (int)id).ptr);
    POST(5000, "Saving", "<p>A checkpoint</p>", .answer = FIX);
    POST(5001, "Saving",
         "<p>A checkpoint</p><pre>OSError: [Errno 28] No space left on device</pre>");
    post_to((SourceAddress){S("small.test")}, (Draft){5002, "Saving", "<p>Some checkpoint</p>"});
    assert_str(search_with("checkpoint", SOLVED_ONLY), "5000");
    assert_str(search_with("checkpoint", (RankOptions){5, .kind = kind_find(S("disk_full"))}),
               "5001");
    assert_str(search_with("checkpoint", (RankOptions){5, .source = S("small.test")}), "5002");
}

TEST(a_paste_without_an_error_is_searched_as_words)
{
    POST(1, "Validation accuracy stays flat", .answer = FIX);
    POST(2, "Plotting a confusion matrix", .answer = FIX);
    const Diagnosis *diagnosis = diagnose(&forum.arena, S("my validation accuracy is flat"));
    assert_str(ids_of(rank_diagnosis(&forum.arena, published(), diagnosis, SOLVED_ONLY)), "1");
}

TEST(a_title_finds_its_thread_first)
{
    for (int id = 1; id <= 20; id++)
        POST(id, arena_printf(&forum.arena, "CUDA out of memory in epoch %d", id).ptr,
             "<p>CUDA is out of memory, so much CUDA memory.</p>", .answer = FIX);
    POST(21, "Getting CUDA out of memory");
    assert_true(str_starts_with(search("getting cuda out-of-memory?"), S("21 ")));
}

TEST(pages_hold_every_match_once_while_threads_arrive)
{
    for (int id = 1; id <= 40; id++)
        post_to((SourceAddress){id % 2 ? S("a.test") : S("b.test")},
                (Draft){id, arena_printf(&forum.arena, "Sampler %d", id).ptr,
                        id % 3 ? "<p>My loader</p>" : "<p>My sampler</p>"});
    post_to((SourceAddress){S("copy.test")}, (Draft){1, "Sampler 1", "<p>My loader</p>"});
    uint64_t seen = 0;
    SearchPlace place;
    for (int pages = 0;; pages++) {
        POST(100 + pages, arena_printf(&forum.arena, "Epoch %d shifts every score", pages).ptr);
        SearchPage page = search_words(&forum.arena, published(), S("sampler loader"),
                                       (RankOptions){.limit = 7}, pages ? &place : NULL);
        for (const Hit *hit = page.ranking.hits; hit < page.ranking.hits + page.ranking.count;
             hit++) {
            uint64_t bit = hit->thread->id < 100 ? (uint64_t)1 << hit->thread->id : 0;
            assert_false(seen & bit);
            seen |= bit;
            place = (SearchPlace){hit->score, arena_str(&forum.arena, hit->thread->source),
                                  hit->thread->id};
        }
        assert_int_equal(page.total, 40);
        if (!page.has_more)
            break;
    }
    assert_int_equal(__builtin_popcountll(seen), 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORUM_TEST(words_are_found_in_titles_questions_and_replies_titles_first),
        FORUM_TEST(an_identifier_is_found_whole_and_by_its_parts),
        FORUM_TEST(words_match_by_stem_in_any_case_and_script),
        FORUM_TEST(all_the_words_beat_some_of_them),
        FORUM_TEST(nothing_is_query_syntax),
        FORUM_TEST(common_words_count_only_when_there_are_no_others),
        FORUM_TEST(a_filter_finds_its_few_among_many),
        FORUM_TEST(a_title_finds_its_thread_first),
        FORUM_TEST(pages_hold_every_match_once_while_threads_arrive),
        FORUM_TEST(a_paste_without_an_error_is_searched_as_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

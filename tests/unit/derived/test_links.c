/* Links stay well formed whatever the forum puts in a slug or an import in a URL. */
#include "derived/topics.h"

static const Draft solved = {7, "A title", "<p>Why?</p>", .answer = "<p>Call model.eval().</p>"};

TEST(links_join_origin_slug_id_and_post)
{
    Arena arena = {0};
    const Thread *thread = thread_of(&arena, solved);
    assert_str(thread->url, "https://forum.test/t/slug/7");
    assert_str(thread->answer.url, "https://forum.test/t/slug/7/2");
    arena_free(&arena);
}

TEST(a_source_without_an_address_has_no_links)
{
    Arena arena = {0};
    const Thread *thread =
        thread_derive(&arena, (SourceAddress){S("examples")}, topic_of(&arena, solved));
    assert_str(thread->url, "");
    assert_str(thread->answer.url, "");
    arena_free(&arena);
}

TEST(a_slug_is_one_harmless_segment)
{
    static const char *const cases[][2] = {
        {"", "topic"},
        {"2024", "topic"},
        {"..", "topic"},
        {"%2E%2e", "topic"},
        {"../admin?x=1#y", "..%2Fadmin%3Fx%3D1%23y"},
        {"a \"b\"<c>\n", "a%20%22b%22%3Cc%3E%0A"},
        {"caf\xC3\xA9", "caf%C3%A9"},
        {"caf%C3%A9-100%", "caf%C3%A9-100%25"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Topic *topic = topic_of(&arena, solved);
        topic->slug = str_from(cases[i][0]);
        assert_str(thread_derive(&arena, FORUM, topic)->url,
                   arena_printf(&arena, "https://forum.test/t/%s/7", cases[i][1]).ptr);
        arena_free(&arena);
    }
}

TEST(a_given_url_replaces_the_link_if_it_is_a_web_address)
{
    Arena arena = {0};
    Topic *topic = topic_of(&arena, solved);
    topic->url = S("https://other.test/q/7?a=b c");
    ((Post *)topic->posts)[1].url = S("HTTP://other.test/a/8#\"top\"");
    const Thread *thread = thread_derive(&arena, FORUM, topic);
    assert_str(thread->url, "https://other.test/q/7?a=b%20c");
    assert_str(thread->answer.url, "HTTP://other.test/a/8#%22top%22");

    static const char *const refused[] = {"javascript:alert(1)", "//other.test/", "https:///x"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        topic->url = str_from(refused[i]);
        assert_str(thread_derive(&arena, FORUM, topic)->url, "https://forum.test/t/slug/7");
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_join_origin_slug_id_and_post),
        cmocka_unit_test(a_source_without_an_address_has_no_links),
        cmocka_unit_test(a_slug_is_one_harmless_segment),
        cmocka_unit_test(a_given_url_replaces_the_link_if_it_is_a_web_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* One page of a topic list. */
#include "unit.h"

#include "sync/discourse/topic_list.h"

static Arena arena;

/* `members` are those of topic_list, with ' for ". */
static TopicList page(const char *members)
{
    Str text = arena_printf(&arena, "{'topic_list': {%s}}", members);
    for (char *quote = NULL; (quote = strchr(text.ptr, '\''));)
        *quote = '"';
    Error error;
    json_t *json = json_parse(text, &error);
    require(json);
    TopicList listing = topic_list_from_json(&arena, json);
    json_decref(json);
    return listing;
}

static ListedTopic item(const char *members)
{
    TopicList listing = page(arena_printf(&arena, "'topics': [{'id': 1, %s}]", members).ptr);
    require(listing.count == 1);
    return listing.topics[0];
}

TEST(solved_topics_and_errors_go_first)
{
    assert_int_equal(item("'title': 'RuntimeError: x', 'has_accepted_answer': true").priority,
                     PRIORITY_SOLVED_ERROR);
    assert_int_equal(item("'title': 'Best optimiser?', 'has_accepted_answer': true").priority,
                     PRIORITY_SOLVED);
    assert_int_equal(item("'title': 'Loss is NaN'").priority, PRIORITY_ERROR);
    assert_int_equal(item("'title': 'Default notation in finance'").priority, PRIORITY_OTHER);
    assert_int_equal(item("'title': null").priority, PRIORITY_OTHER);
}

TEST(the_digest_follows_changes_and_not_views)
{
    static const char *const changes[] = {"'bumped_at': '2020-01-01T00:00:00Z'",
                                          "'posts_count': 2",
                                          "'highest_post_number': 2",
                                          "'category_id': 2",
                                          "'has_accepted_answer': true",
                                          "'title': 'New'"};
    uint64_t plain = item("'views': 1").digest;
    assert_true(item("'views': 2, 'like_count': 3, 'has_accepted_answer': false").digest == plain);
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        assert_true(item(changes[i]).digest != plain);
}

/* Mirrors hold these digests: with another formula, each would fetch its whole forum again. */
TEST(the_digest_is_that_of_earlier_releases)
{
    assert_int_equal(item("'title': 'A', 'bumped_at': '2020-01-01T00:00:00Z', 'posts_count': 2, "
                          "'highest_post_number': 3, 'category_id': 4")
                         .digest,
                     0x4324a6f446e97d62);
}

TEST(repeats_junk_and_messages_are_left_out)
{
    TopicList listing =
        page("'topics': [{'id': 2}, {'id': 2}, null, {'id': '3'}, {'id': -4}, "
             "{'id': 5, 'archetype': 'private_message'}, {'id': 6, 'visible': false}]");
    assert_int_equal(listing.count, 1);
    assert_true(listing.signature == page("'topics': [{'id': 6}, {'id': 5}, {'id': 2}]").signature);
    assert_true(listing.signature != page("'topics': [{'id': 7}, {'id': 4}, {'id': 2}]").signature);
}

TEST(a_page_may_have_a_successor_unless_it_is_short)
{
    assert_false(page("'per_page': 2, 'topics': [{'id': 1}]").may_have_more);
    assert_false(page("'more_topics_url': '/latest?page=1', 'topics': []").may_have_more);
    assert_true(page("'per_page': 1, 'topics': [{'id': 1}]").may_have_more);
    assert_true(page("'topics': [{'id': 1}]").may_have_more);
    assert_true(page("'per_page': 2, 'more_topics_url': 'x', 'topics': [{'id': 1}]").may_have_more);
}

TEST(pinned_topics_say_nothing_of_the_order)
{
    TopicList listing = page("'topics': [{'id': 1, 'pinned': true, 'bumped_at': '2001-01-01'}, "
                             "{'id': 3, 'bumped_at': '2021-01-01'}, "
                             "{'id': 2, 'bumped_at': '2020-01-01'}]");
    assert_string_equal(instant_text(listing.oldest_bump).text, "2020-01-01T00:00:00Z");
    assert_string_equal(instant_text(listing.newest_bump).text, "2021-01-01T00:00:00Z");
    assert_false(listing.ascends);
    assert_true(page("'topics': [{'id': 2}, {'id': 3}]").ascends);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solved_topics_and_errors_go_first),
        cmocka_unit_test(the_digest_follows_changes_and_not_views),
        cmocka_unit_test(the_digest_is_that_of_earlier_releases),
        cmocka_unit_test(repeats_junk_and_messages_are_left_out),
        cmocka_unit_test(a_page_may_have_a_successor_unless_it_is_short),
        cmocka_unit_test(pinned_topics_say_nothing_of_the_order),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

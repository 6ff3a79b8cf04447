/* How issues end. The authors "max", "cora" and "x[bot]" are a maintainer, a contributor and a bot.
 */
#include "conversation.h"

#include "thread/solution/issue.h"

#define HOME "https://github.com/acme/trainer"

static Arena arena;

static Topic *issue_of(IssueState state, Conversation talk)
{
    Post *posts = arena_copy(&arena, talk.posts, sizeof talk.posts);
    for (size_t i = 0; i < talk.count; i++) {
        Str author = posts[i].author;
        posts[i].created_at = (Instant)(i + 1) * MS_PER_HOUR;
        posts[i].role = str_equal(author, S("max"))    ? AUTHOR_MAINTAINER
                        : str_equal(author, S("cora")) ? AUTHOR_CONTRIBUTOR
                        : author.len                   ? AUTHOR_VISITOR
                                                       : AUTHOR_UNKNOWN;
    }
    Topic *topic = ARENA_NEW(&arena, Topic, 1);
    *topic = (Topic){1, .url = S(HOME "/issues/1"), .posts = posts, .post_count = talk.count,
                     .issue = {state, state == ISSUE_OPEN ? 0 : posts[talk.count - 1].created_at}};
    return topic;
}

#define CLOSED(...) issue_of(ISSUE_COMPLETED, CONVERSATION(__VA_ARGS__))
#define OPEN(...) issue_of(ISSUE_OPEN, CONVERSATION(__VA_ARGS__))
#define POST(topic, number) ((Post *)&(topic)->posts[(number)-1])

static Solution solve(const Topic *topic)
{
    return find_solution(&arena, topic, post_texts(&arena, topic), kind_find(S("none")));
}

static const char *ending(const Topic *topic)
{
    Solution solution = solve(topic);
    return arena_printf(&arena, "%s %d", resolution_name(solution.resolution),
                        solution.post ? solution.post->number : 0)
        .ptr;
}

#define assert_ends(topic, expected) assert_string_equal(ending(topic), expected)
#define assert_unresolved(topic) assert_ends(topic, "unresolved 0")

TEST(being_closed_solves_nothing)
{
    assert_unresolved(CLOSED("max: Closing."));
    assert_unresolved(CLOSED("max: Please provide a script that reproduces it.", "max: Closing."));
    assert_unresolved(CLOSED("ann: Solved, closing."));
    assert_unresolved(CLOSED("x[bot]: This was fixed in #12. You need to upgrade."));
    assert_unresolved(
        CLOSED(": This is an automated response. Make sure that you upgrade: `a = 1`"));
    assert_unresolved(CLOSED("max: You could try the nightly build.",
                             "x[bot]: This issue was closed because it has been inactive."));
}

TEST(a_fix_is_a_change_that_has_been_made)
{
    static const char *const made[] = {
        "max: Fixed in #12.",
        "max: This should be fixed now.",
        "cora: #12 should have fixed it.",
        "max: Thank you, #12\nshould fix this.",
        "max: I pushed a fix to main.",
        "bob: This was resolved by 3f2a9c1",
        "max: The fix is in 2.4.1.",
    };
    static const char *const not_made[] = {
        "max: This will be fixed in 2.5.",
        "max: It should be fixed in a future release.",
        "max: Was this fixed in #12?",
        "bob: The fix is merged. However, it does not work for me.",
        "max: It might be fixed by #12.",
        "max: It has not been fixed in main.",
        "bob: > Fixed in #12.\n\nWhere?",
        "max: ```\nFixed in #12\n```",
    };
    for (size_t i = 0; i < COUNT_OF(made); i++)
        assert_ends(CLOSED(made[i]), "fixed 2");
    for (size_t i = 0; i < COUNT_OF(not_made); i++)
        assert_unresolved(CLOSED(not_made[i]));
    assert_unresolved(CLOSED("max: Fixed in #12.", "ann: I still get the same error on main."));
    assert_ends(CLOSED(": Fixed in #12.", ": Closing; say if the problem persists."), "fixed 2");
    assert_unresolved(OPEN("bob: Fixed in #12."));
    assert_ends(CLOSED("max: Fixed in #12.", "ann: Still the same error.", "max: Fixed in #13."),
                "fixed 4");
}

TEST(the_change_and_its_release_are_named)
{
    FixingChange change = solve(CLOSED("max: It broke in 2.3. Fixed by other/lib#12.",
                                       "max: The fix was released in v2.4.1."))
                              .change;
    assert_str(change.url, "https://github.com/other/lib/pull/12");
    assert_str(change.version, "2.4.1");
    change = solve(CLOSED("max: The bug is in 2.3 only. Fixed in [this commit](" HOME
                          "/commit/abc1234)."))
                 .change;
    assert_str(change.url, HOME "/commit/abc1234");
    assert_str(change.version, "");

    assert_ends(CLOSED("ann: It was solved by installing torch 2.1.0a0+rocm7.0a20251015."),
                "confirmed 2");

    Topic *topic = CLOSED("max: Looking into it.", "max: #12 is the cure.");
    topic->issue.change_url = S(HOME "/pull/12");
    assert_ends(topic, "fixed 3");
    topic->issue.change_url = S(HOME "/pull/123");
    assert_str(solve(topic).excerpt, "Fixed by pull request #123 (" HOME "/pull/123).");
}

TEST(the_asker_or_other_users_confirm)
{
    const char *advice = "bob: You need to set NCCL_P2P_DISABLE=1.";
    assert_ends(OPEN(advice, "x[bot]: Hello!", "ann: Thanks, that fixed it!"), "confirmed 2");
    assert_ends(CLOSED("ann: Like this:\n```\nexport A=1\n```"), "confirmed 2");
    assert_ends(CLOSED(advice, "ann: Got it, thanks."), "confirmed 2");
    assert_ends(CLOSED(advice, "ann: It took a while.", "max: Glad to hear that it works."),
                "confirmed 2");
    assert_unresolved(CLOSED(advice, "ann: Thanks, I will try that."));
    assert_unresolved(CLOSED("max: That GPU is unsupported.", "ann: Thanks."));
    assert_unresolved(OPEN(advice, "cy: Thanks, that fixed it!"));
    Topic *own = CLOSED("max: Thanks for the report.");
    POST(own, 1)->raw = S("It fails. Setting num_workers=0 fixes it.");
    assert_ends(own, "confirmed 1");
    POST(own, 1)->raw = S("It fails. Is there a workaround? I thought that setting A=1 fixes it.");
    assert_unresolved(own);
    assert_ends(OPEN(advice, "cy: Thanks, that fixed it!", "di: That worked for me."),
                "confirmed 2");
    assert_ends(CLOSED(": You need to pass strict=False, @ann.", ": Thanks, that fixed it!"),
                "confirmed 2");

    Topic *topic = OPEN(advice, "cy: Same here.");
    POST(topic, 3)->likes = 50;
    assert_unresolved(topic);
    POST(topic, 2)->likes = 9;
    assert_ends(topic, "confirmed 2");
    POST(topic, 2)->dislikes = 8;
    assert_unresolved(topic);
}

TEST(a_maintainers_remedy_answers_unless_it_is_disputed)
{
    const char *advice = "max: You need to call model.to(device) first.";
    assert_ends(CLOSED(advice, "max: Closing."), "answered 2");
    assert_ends(issue_of(ISSUE_NOT_PLANNED, CONVERSATION(advice)), "answered 2");
    assert_unresolved(CLOSED("bob: You need to call model.to(device) first."));
    assert_unresolved(CLOSED(advice, "ann: That didn't help."));
    assert_unresolved(CLOSED("max: Could you try using the nightly build?"));
    assert_unresolved(CLOSED("max: We do not plan to support this."));

    Topic *topic = OPEN(advice);
    assert_unresolved(topic);
    POST(topic, 2)->is_pinned = true;
    assert_ends(topic, "answered 2");
    topic = CLOSED(advice);
    POST(topic, 2)->dislikes = 2;
    assert_unresolved(topic);
}

static int64_t original_of(const Topic *topic)
{
    return issue_duplicate_of(&arena, topic, post_texts(&arena, topic));
}

TEST(a_duplicate_names_an_issue_of_its_own_repository)
{
    assert_int_equal(original_of(CLOSED("max: Duplicate of #7")), 7);
    assert_int_equal(original_of(CLOSED("ann: Closing in favor of " HOME "/issues/7.")), 7);
    assert_int_equal(original_of(CLOSED("max: Duplicate of other/lib#7")), 0);
    assert_int_equal(original_of(CLOSED("max: This is not a duplicate of #7.")), 0);
    assert_int_equal(original_of(CLOSED("max: Duplicate of #7", "ann: No, it differs.")), 0);
    assert_int_equal(original_of(CLOSED("bob: Duplicate of #7")), 0);
    assert_int_equal(original_of(OPEN("max: Duplicate of #7")), 0);
    Conversation talk = CONVERSATION("x[bot]: Closed as a duplicate of #7.", "ann: Thanks.");
    assert_int_equal(original_of(issue_of(ISSUE_DUPLICATE, talk)), 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(being_closed_solves_nothing),
        cmocka_unit_test(a_fix_is_a_change_that_has_been_made),
        cmocka_unit_test(the_change_and_its_release_are_named),
        cmocka_unit_test(the_asker_or_other_users_confirm),
        cmocka_unit_test(a_maintainers_remedy_answers_unless_it_is_disputed),
        cmocka_unit_test(a_duplicate_names_an_issue_of_its_own_repository),
    };
    post_text_init();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

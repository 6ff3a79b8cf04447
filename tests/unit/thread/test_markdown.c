/* Posts that come as Markdown. */
#include "conversation.h"

static Arena arena;

static const PostText *read_last(IssueState state, const char *report, const char *reply)
{
    Post posts[] = {{.number = 1, .author = S("ann"), .raw = str_from(report)},
                    {.number = 2, .author = S("bob"), .raw = str_from(reply)}};
    Topic topic = {7, .posts = arena_copy(&arena, posts, sizeof posts), .post_count = reply ? 2 : 1,
                   .issue.state = state};
    return &post_texts(&arena, &topic)[topic.post_count - 1];
}

static Str shown(const char *markdown)
{
    const PostText *text = read_last(ISSUE_NONE, markdown, NULL);
    return rich_text_of(&arena, text->blocks, text->block_count).text;
}

TEST(quoted_and_fenced_thanks_confirm_nothing)
{
    static const char *const replies[] = {
        "ann:> Thanks, that fixed it!\n\nFor them, perhaps.",
        "ann:~~~\nThanks, that fixed it!\n~~~",
        "ann:[quote=\"cy, post:2, topic:9\"]\nThanks, that fixed it!\n[/quote]",
        "ann:<!-- Thanks, that fixed it! -> \n\n-->",
    };
    for (size_t i = 0; i < COUNT_OF(replies); i++)
        assert_int_equal(solution_of(&arena, CONVERSATION("bob: Upgrade.", replies[i])).resolution,
                         RESOLUTION_UNRESOLVED);
}

TEST(links_and_list_numbers_are_as_in_cooked_posts)
{
    assert_str(
        shown("3. Apply [the patch](https://a.example/p \"t\").\n4. See https://b.example/x"),
        "3. Apply the patch (https://a.example/p).\n\n4. See https://b.example/x");
    assert_str(shown("[Run](javascript:alert(1)) <script>x</script>"), "Run <script>x</script>");
}

TEST(a_traceback_survives_without_a_fence)
{
#define TRACEBACK                                           \
    "Traceback (most recent call last):\n"                  \
    "  File \"C:\\_a\\__init__.py\", line 1, in <module>\n" \
    "    y = a*b*c\n"                                       \
    "        ~~~^~\n"                                       \
    "TypeError: <class 'int'> is no tensor"
    assert_str(shown(TRACEBACK), TRACEBACK);
    assert_str(shown("<details>\r\n<summary>Log</summary>\r\n\r\n```text\r\n" TRACEBACK
                     "\r\n```\r\n</details>"),
               "Log\n\n" TRACEBACK);
}

TEST(a_template_is_not_the_authors_words)
{
    const char *report =
        "### Checklist\n- [x] I searched for the error first.\n"
        "### Your current environment\n***\n\n====\n```\nOS: Linux\nCPU: x86\nRAM: 1 GB\n```\n"
        "```\nCollecting\nfailed\nImportError: no libcuda\n```\n"
        "### What I ran\n```\na\nb\nc\n```\n"
        "### \xF0\x9F\x90\x9B Describe the bug\n<!-- Paste the <error> -->\nIt hangs.\n\n"
        "PyTorch version: 2.4\nIs debug build: False\nGCC version: 11\n";
    assert_str(read_last(ISSUE_OPEN, report, NULL)->text,
               "====\n\nCollecting\nfailed\nImportError: no libcuda\n\nWhat I ran\n\na\nb\nc\n\nIt "
               "hangs.");
}

TEST(a_quote_reply_is_the_other_persons_post)
{
    const PostText *text =
        read_last(ISSUE_OPEN, "It hangs at the first step.",
                  "> hangs at the first step\n\n> KeyError: 'a new one'\n\nMe too.");
    assert_int_equal(text->blocks[0].quoted_post, 1);
    assert_str(text->text, "KeyError: 'a new one'\n\nMe too.");
}

TEST(text_that_is_too_long_or_costly_to_parse_is_kept)
{
    static const char *const units[] = {"> ", "- ", "[a]: b\n[a][", "word\n"};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        Buf raw = {0};
        while (raw.len < 200 * KIB)
            buf_add(&raw, str_from(units[i]));
        buf_add(&raw, S("the end"));
        assert_true(str_ends_with(read_last(ISSUE_OPEN, raw.data, NULL)->text, S("the end")));
        buf_free(&raw);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quoted_and_fenced_thanks_confirm_nothing),
        cmocka_unit_test(links_and_list_numbers_are_as_in_cooked_posts),
        cmocka_unit_test(a_traceback_survives_without_a_fence),
        cmocka_unit_test(a_template_is_not_the_authors_words),
        cmocka_unit_test(a_quote_reply_is_the_other_persons_post),
        cmocka_unit_test(text_that_is_too_long_or_costly_to_parse_is_kept),
    };
    post_text_init();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

#include "unit.h"

#include "thread/markup/rich_text.h"
#include "thread/post_text.h"

#define TOPIC_ID 7

static Arena arena;

static const PostText *text_of(Str cooked, const char *raw)
{
    Post *post = ARENA_NEW(&arena, Post, 1);
    *post = (Post){.number = 1, .cooked = cooked, .raw = str_from(raw)};
    return post_texts(&arena, &(Topic){.id = TOPIC_ID, .posts = post, .post_count = 1});
}

/* Each block as kind[text], with the number of a quoted post after the kind. */
static void assert_blocks_of(const char *cooked, const char *raw, const char *expected)
{
    const char *const kinds[] = {"prose",  "code",    "quotation", "quoted",
                                 "onebox", "caption", "image"};
    const PostText *text = text_of(str_from(cooked), raw);
    Buf all = {0};
    for (const Block *block = text->blocks; block < text->blocks + text->block_count; block++)
        buf_printf(&all, "%s%.0d[" STR_FMT "]", kinds[block->kind], block->quoted_post,
                   STR_ARG(block->text));
    assert_str(buf_finish(&all, &arena), expected);
}

#define assert_blocks(cooked, expected) assert_blocks_of(cooked, "", expected)
#define assert_text(cooked, expected) assert_str(text_of(S(cooked), "")->text, expected)

TEST(prose_and_code)
{
    assert_blocks("", "");
    assert_blocks("bare <b>wörds</b> &amp;lt; 😀", "prose[bare wörds &lt; 😀]");
    assert_blocks("<h2>Fix</h2>\n<p>Use <code>x</code> <em>or</em> y<br>\n  then "
                  "z</p><ul><li>a</li><li>b</li></ul>",
                  "prose[Fix]prose[Use x or y\n  then z]prose[a]prose[b]");
    assert_blocks("<pre data-code-wrap=\"py\"><code class=\"lang-py\">\n  if a &lt; b:\n\n    "
                  "f()\n</code></pre>",
                  "code[  if a < b:\n\n    f()]");
    assert_blocks("<blockquote><p>Killed</p><pre><code>x</code></pre></blockquote>after",
                  "quotation[Killed]code[x]prose[after]");
    assert_blocks("<table><tr>\n<th>a</th>\n<th>b</th></tr><tr><td>1</td><td>2</td></tr></table>",
                  "prose[a | b]prose[1 | 2]");
}

#define QUOTE(attributes, title, body)                                           \
    "<aside class=\"quote no-group\" " attributes "><div class=\"title\">" title \
    "</div><blockquote>" body "</blockquote></aside>"

TEST(quoted_posts_are_not_the_authors_words)
{
    assert_blocks(QUOTE("data-post=\"3\" data-topic=\"7\"",
                        "ann:", "<pre><code>old</code></pre>") "<p>new</p>",
                  "quoted3[old]prose[new]");
    assert_text(
        QUOTE("data-post=\"3\"", "ann:", QUOTE("data-post=\"2\"", "bo:", "older") "old") "new",
        "new");
    assert_blocks(QUOTE("data-post=\"3\" data-topic=\"8\"",
                        "<a href=\"https://f.example/t/8\">Other</a>", "there"),
                  "onebox[https://f.example/t/8]quoted[there]");
    assert_blocks(QUOTE("", "", "ValueError: pasted"), "quotation[ValueError: pasted]");
}

TEST(previews_and_pictures)
{
    assert_blocks(
        "<aside class=\"onebox githubblob\" data-onebox-src=\"https://a.example/x\"><header>"
        "<a href=\"https://a.example\">a</a></header><pre>KeyError: 1</pre></aside>",
        "onebox[https://a.example/x]");
    assert_text("<aside class=\"onebox\"><a href=\"http://a.example\">a</a></aside><p>See.</p>",
                "http://a.example\n\nSee.");
    assert_blocks("<p>Look <img class=\"emoji\" alt=\":eyes:\"><div class=\"lightbox-wrapper\"><a "
                  "class=\"lightbox\">"
                  "<img src=\"x\"><div class=\"meta\"><span>shot.png</span><span>8×6 2 "
                  "KB</span></div></a></div>here</p>",
                  "prose[Look]caption[shot.png 8×6 2 KB]prose[here]");
}

static Str shown(const char *cooked)
{
    const PostText *text = text_of(str_from(cooked), "");
    return rich_text_of(&arena, text->blocks, text->block_count).text;
}

#define A(address, words) "<a href=\"" address "\">" words "</a>"

TEST(links_are_shown_with_their_addresses_but_not_analysed)
{
    const char *cooked = "<p>See <em>the</em> " A("https://a.example/x y", " <b>fix</b>") ".</p>";
    assert_str(shown(cooked), "See the  fix (https://a.example/x%20y).");
    assert_str(text_of(str_from(cooked), "")->text, "See the  fix.");
    assert_str(shown(A("https://a.example", "https://a.example") " " A("//b.example", "b")),
               "https://a.example b (https://b.example)");
    assert_str(shown(A("javascript:f()", "a") A("/u/ann", "b") A("http://train.py", "train.py")),
               "abtrain.py");
    assert_str(shown("<div>" A("http://a.example", "a<div>b</div>") "c\x04"
                                                                    "d</div>"),
               "a (http://a.example)\n\nb (http://a.example)\n\ncd");
}

TEST(images_and_list_numbers_are_shown)
{
    assert_blocks("<p>Before <img src=\"https://a.example/1.png\"><img class=\"emoji\" "
                  "src=\"https://a.example/e.png\"><img src=\"data:x\"> after</p>",
                  "prose[Before]image[https://a.example/1.png]prose[after]");
    assert_blocks(A("https://a.example/big", "<img src=\"https://a.example/small\">"),
                  "image[https://a.example/big]");
    assert_str(shown("<ol start=\"3\"><li><p>a</p><p>b</p><ul><li>c</li></ul></li><li>d<ol><li>e"
                     "</li></ol></li><li></li></ol><p>f</p>"),
               "3. a\n\nb\n\nc\n\n4. d\n\n1. e\n\nf");
}

TEST(angle_brackets_that_are_no_markup_stay)
{
    assert_text("<pre><code>File \"<stdin>\", in <module>\n<class 'int'> <AddBackward0> a<b and "
                "c>d</code></pre>",
                "File \"<stdin>\", in <module>\n<class 'int'> <AddBackward0> a<b and c>d");
    assert_text("<p><script>x</script><meta charset=\"latin1\">é<!-- note --></p>",
                "<script>x</script><meta charset=\"latin1\">é");
    assert_text("<pre>\x1B[0;31mKeyError\x1B[0m: 1</pre>", "KeyError: 1");
}

TEST(underscores_and_asterisks_come_back)
{
    assert_text("<p>def <strong>getitem</strong>(self) in torch/<strong>init</strong>.py</p>",
                "def __getitem__(self) in torch/__init__.py");
    assert_text("<p>if <strong>name</strong> == ‘<strong>main</strong>’: "
                "torch.<strong>version</strong></p>",
                "if __name__ == ‘__main__’: torch.__version__");
    assert_text("<p>C:\\torch_<em>init</em>_.py, 16<em>5</em>5</p>",
                "C:\\torch\\__init__.py, 16*5*5");
    assert_text("<p>an <em>m</em> by <em>n</em> matrix</p>", "an m by n matrix");
    assert_text("<p>The <strong>main</strong> point is <strong>not</strong> <em>that</em>.</p>",
                "The main point is not that.");
}

TEST(raw_repairs_an_unfenced_traceback)
{
    assert_blocks_of("<p>It is <strong>bad</strong>:</p><p>Traceback (most recent call last):<br>\n"
                     "File “”, line 1, in <br>\nFile “”, line 1, in <br>\nKeyError: ‘a’</p>",
                     "It is **bad**:\n\nTraceback (most recent call last):\r\n"
                     "  File \"<stdin>\", line 1, in <module>\n  File \"<string>\", line 1, in "
                     "<lambda>\n**KeyError: 'a'**",
                     "prose[It is bad:]prose[Traceback (most recent call last):\n"
                     "  File \"<stdin>\", line 1, in <module>\n  File \"<string>\", line 1, in "
                     "<lambda>\nKeyError: ‘a’]");
    assert_blocks_of("<blockquote><p>TypeError: got </p></blockquote>",
                     "> TypeError: got <class 'str'>", "quotation[TypeError: got <class 'str'>]");
}

TEST(raw_stands_in_for_missing_cooked)
{
    assert_blocks_of("", "One\ntwo\n\nthree\n```py\n  a\n\n  b\n```\nend\n```\nopen",
                     "prose[One\ntwo]prose[three]code[  a\n\n  b]prose[end]code[open]");
}

TEST(depth_and_length_lose_no_text)
{
    Buf html = {0};
    buf_add(&html, S("<p>first</p>"));
    for (int i = 0; i < 100000; i++)
        buf_add(&html, S("<span></i>"));
    buf_add(&html, S("deep &amp; last"));
    assert_str(text_of(buf_str(&html), "")->text, "first\n\ndeep & last");

    size_t size = 11 * MIB;
    buf_cut(&html, 0);
    memset(buf_reserve(&html, size), 'x', size);
    buf_cut(&html, size);
    assert_int_equal(text_of(buf_str(&html), "")->text.len, size);
    buf_free(&html);
}

TEST(the_asker_is_the_author_of_post_one)
{
    const Post posts[] = {{.number = 1, .author = S("ann")},
                          {.number = 2, .author = S("bo")},
                          {.number = 3, .author = S("ann")},
                          {.number = 4, .author = S("bo")}};
    const PostText *texts = post_texts(&arena, &(Topic){.posts = posts, .post_count = 4});
    assert_true(texts[0].is_by_asker && !texts[1].is_by_asker && texts[2].is_by_asker);
    texts = post_texts(&arena, &(Topic){.posts = posts + 1, .post_count = 3});
    assert_false(texts[0].is_by_asker || texts[2].is_by_asker);
    const Post nameless[] = {{.number = 1}, {.number = 2}};
    assert_false(post_texts(&arena, &(Topic){.posts = nameless, .post_count = 2})[1].is_by_asker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prose_and_code),
        cmocka_unit_test(quoted_posts_are_not_the_authors_words),
        cmocka_unit_test(previews_and_pictures),
        cmocka_unit_test(links_are_shown_with_their_addresses_but_not_analysed),
        cmocka_unit_test(images_and_list_numbers_are_shown),
        cmocka_unit_test(angle_brackets_that_are_no_markup_stay),
        cmocka_unit_test(underscores_and_asterisks_come_back),
        cmocka_unit_test(raw_repairs_an_unfenced_traceback),
        cmocka_unit_test(raw_stands_in_for_missing_cooked),
        cmocka_unit_test(depth_and_length_lose_no_text),
        cmocka_unit_test(the_asker_is_the_author_of_post_one),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}

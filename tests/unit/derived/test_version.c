/* Fails when what is derived from a topic changes and ANALYSER_VERSION does not, since stored
 * threads would then be compared with pastes that were read another way. */
#include "base/map.h"
#include "derived/topics.h"
#include "thread/derived/encoding.h"
#include "thread/examples.h"
#include "trace/catalogue/examples.h"

#include <inttypes.h>

/* What the example threads and the catalogue's examples do not show. */
static const Draft drafts[] = {
    {1, "Ошибка в DataLoader: 显存不足 with nn.DataParallel",
     "<p>Café, <code>pin_memory</code>.</p>"},
    {2, "Why \"Expected 4-dimensional input for 4-dimensional weight, but got 3-dimensional\"?"},
    {3, "Nothing trains",
     "<p>With two losses I see `element 0 of tensors does not require grad` each time.</p>",
     "<p>Remove the call to <code>detach()</code>.</p>", "<p>Thanks, that worked!</p>"},
    {4, "Help", "<p>It fails.</p>", "<p>How?</p>",
     "<pre>[rank1]: Traceback (most recent call last):\n"
     "[rank1]:   File \"/env/site-packages/audio/io.py\", line 9, in pick\n"
     "[rank1]:     return tracks[n]\n"
     "[rank1]: IndexError: list index out of range\n</pre>",
     "<p>The list is empty. You also get</p><blockquote>UserWarning: no files found</blockquote>"},
};

static void add_topic(Buf *output, const Topic *topic)
{
    Arena arena = {0};
    thread_encode(output, thread_derive(&arena, FORUM, topic));
    arena_free(&arena);
}

/* Each as the Markdown of a question, and of its answer. */
static void add_examples(Buf *output, const CatalogueExamples *examples)
{
    for (size_t i = 0; i < examples->count; i++) {
        Post posts[] = {
            {.number = 1, .author = S("asker"), .raw = examples->items[i].text},
            {.number = 2,
             .author = S("expert"),
             .raw = examples->items[i].text,
             .is_accepted = true},
        };
        add_topic(output, &(Topic){.id = 1, .posts = posts, .post_count = COUNT_OF(posts)});
    }
}

TEST(the_version_is_raised_whenever_the_output_changes)
{
    Arena arena = {0};
    Buf output = {0};
    for (size_t i = 0; i < COUNT_OF(drafts); i++)
        add_topic(&output, topic_of(&arena, drafts[i]));
    size_t count = 0;
    const Topic *topics = example_topics(&arena, &count);
    for (size_t i = 0; i < count; i++)
        add_topic(&output, &topics[i]);
    add_examples(&output, &kind_examples);
    add_examples(&output, &fix_examples);

    uint64_t digest = hash_str(buf_str(&output), ANALYSER_VERSION);
    uint64_t next_digest = hash_str(buf_str(&output), ANALYSER_VERSION + 1);
    buf_free(&output);
    arena_free(&arena);
    if (digest != ANALYSER_DIGEST)
        fail_msg(
            "Threads are now derived differently. In lib/thread/derived/thread.h write\n"
            "    #define ANALYSER_VERSION %d\n"
            "    #define ANALYSER_DIGEST 0x%016" PRIX64 "\n"
            "Or, if version %d was never released or only examples changed, keep it and write\n"
            "    #define ANALYSER_DIGEST 0x%016" PRIX64 "\n",
            ANALYSER_VERSION + 1, next_digest, ANALYSER_VERSION, digest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_is_raised_whenever_the_output_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

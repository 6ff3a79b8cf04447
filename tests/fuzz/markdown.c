/* Any text is an issue's report and its comments, a form feed apart, and goes the whole way into a
 * stored thread. */
#include "fuzz.h"

#include "thread/derived/encoding.h"
#include "thread/derived/thread.h"

#define MAX_POSTS 8

void fuzz(Arena *arena, Str input)
{
    static const SourceAddress address = {S_INIT("a-b"), S_INIT("https://github.com/a/b")};
    static const Str authors[] = {S_INIT("asker"), S_INIT("helper"), S_INIT("")};
    Post posts[MAX_POSTS];
    Topic topic = {1, .url = S("https://github.com/a/b/issues/1"), .posts = posts};
    topic.issue.state = (IssueState)(ISSUE_OPEN + input.len % ISSUE_DUPLICATE);
    topic.issue.change_url = input.len % 7 ? S("") : S("https://github.com/a/b/pull/2");
    Str rest = utf8_cleaned(arena, input);
    do {
        size_t i = topic.post_count++;
        posts[i] = (Post){.number = (int32_t)i + 1,
                          .author = authors[i % COUNT_OF(authors)],
                          .role = (AuthorRole)((i + input.len) % (AUTHOR_BOT + 1)),
                          .likes = (int32_t)i,
                          .raw = str_cut(&rest, '\f')};
    } while (rest.len && topic.post_count < MAX_POSTS);

    post_text_init();
    Buf stored = {0};
    thread_encode(&stored, thread_derive(arena, address, &topic));
    const Thread *thread = thread_decode(arena, address, buf_finish(&stored, arena));
    assert(thread && utf8_is_clean(thread->answer.excerpt));
    Str change = thread->answer.change.url;
    assert(utf8_is_clean(change) && (!change.len || is_web_address(change)));
}

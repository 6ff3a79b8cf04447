/* Any text is a post, as cooked HTML and as Markdown, and goes the whole way into a stored thread.
 */
#include "fuzz.h"

#include "thread/derived/encoding.h"
#include "thread/derived/thread.h"

void fuzz(Arena *arena, Str input)
{
    static const SourceAddress address = {S_INIT("forum.example"), S_INIT("https://forum.example")};
    Str text = utf8_cleaned(arena, input);
    Str rest = text, title = str_cut(&rest, '\n');
    const Post posts[] = {
        {.number = 1, .author = S("asker"), .cooked = text},
        {.number = 2, .author = S("helper"), .cooked = text, .is_accepted = input.len % 2},
        {.number = 3, .author = S("asker"), .raw = rest},
    };
    Topic topic = {
        .id = 1, .title = title, .slug = title, .posts = posts, .post_count = COUNT_OF(posts)};

    post_text_init();
    const PostText *texts = post_texts(arena, &topic);
    for (size_t i = 0; i < topic.post_count; i++)
        assert(utf8_is_clean(texts[i].text));

    Buf stored = {0};
    thread_encode(&stored, thread_derive(arena, address, &topic));
    const Thread *thread = thread_decode(arena, address, buf_finish(&stored, arena));
    assert(thread && utf8_is_clean(thread->answer.excerpt) && utf8_is_clean(thread->url));
    thread_decode(arena, address, input); /* a damaged row */
}

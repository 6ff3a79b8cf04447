/* The stored form reads back whole, and damage is refused. */
#include "base/map.h"
#include "derived/topics.h"
#include "thread/derived/encoding.h"

#include <endian.h>

static const Draft solved = {
    .id = INT64_MAX,
    .title = "Out of memory in the second epoch",
    .question = "<pre>RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB</pre>",
    .answer = "<p>Reduce the batch size, and add up <code>loss.item()</code>.</p>",
};

static Str encoded(Arena *arena, const Thread *thread)
{
    Buf bytes = {0};
    thread_encode(&bytes, thread);
    return buf_finish(&bytes, arena);
}

TEST(every_field_reads_back_under_another_origin)
{
    Arena arena = {0};
    Topic *topic = topic_of(&arena, solved);
    topic->views = 1234;
    topic->created_at = -MS_PER_DAY;
    const Thread *thread = thread_derive(&arena, FORUM, topic);
    Str bytes = encoded(&arena, thread);
    const Thread *read =
        thread_decode(&arena, (SourceAddress){S("moved"), S("http://new.test/f")}, bytes);
    require(read);

    assert_str(read->source, "moved");
    assert_str(read->url, "http://new.test/f/t/slug/9223372036854775807");
    assert_str(read->answer.url, "http://new.test/f/t/slug/9223372036854775807/2");
    assert_str(read->title, solved.title);
    assert_str(read->answer.author, "expert");
    assert_string_equal(read->kind->id, "cuda_oom");
    assert_true(read->is_about_gpu);
    assert_int_equal(read->views, 1234);
    assert_int_equal(read->created_at, -MS_PER_DAY);
    assert_int_equal(read->answer.created_at, 2 * MS_PER_DAY);
    assert_int_equal(read->resolution, RESOLUTION_ACCEPTED);
    assert_true(read->answer.helpfulness == thread->answer.helpfulness);
    assert_int_equal(read->mention_count, thread->mention_count);
    for (size_t i = 0; i < read->mention_count; i++)
        assert_int_equal(read->mentions[i].signature->hash, thread->mentions[i].signature->hash);
    assert_true(str_equal(encoded(&arena, read), bytes));
    arena_free(&arena);
}

TEST(a_bare_topic_reads_back)
{
    Arena arena = {0};
    const Thread *thread = thread_derive(&arena, FORUM, &(Topic){.id = 1});
    const Thread *read = thread_decode(&arena, FORUM, encoded(&arena, thread));
    require(read);
    assert_string_equal(read->kind->id, "none");
    assert_int_equal(read->resolution, RESOLUTION_UNRESOLVED);
    arena_free(&arena);
}

TEST(any_cut_or_changed_byte_is_refused)
{
    Arena arena = {0};
    Str bytes = encoded(&arena, thread_of(&arena, solved));
    for (size_t i = 0; i < bytes.len; i++) {
        assert_null(thread_decode(&arena, FORUM, str_take(bytes, i)));
        char *changed = arena_copy(&arena, bytes.ptr, bytes.len);
        changed[i] ^= 1;
        assert_null(thread_decode(&arena, FORUM, (Str){changed, bytes.len}));
    }
    arena_free(&arena);
}

TEST(no_length_is_trusted_even_under_a_good_checksum)
{
    Arena arena = {0};
    Str bytes = encoded(&arena, thread_of(&arena, solved));
    size_t body = bytes.len - sizeof(uint64_t), refused = 0;
    for (size_t i = 0; i < body; i++) {
        char *changed = arena_copy(&arena, bytes.ptr, bytes.len);
        changed[i] = (char)0xFF;
        uint64_t checksum = htole64(hash_str((Str){changed, body}, 0));
        memcpy(changed + body, &checksum, sizeof checksum);
        const Thread *read = thread_decode(&arena, FORUM, (Str){changed, bytes.len});
        refused += !read;
        if (read)
            assert_int_equal(encoded(&arena, read).len, bytes.len);
    }
    assert_true(refused > 0);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_reads_back_under_another_origin),
        cmocka_unit_test(a_bare_topic_reads_back),
        cmocka_unit_test(any_cut_or_changed_byte_is_refused),
        cmocka_unit_test(no_length_is_trusted_even_under_a_good_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

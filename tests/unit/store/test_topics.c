/* Writing topics, and what the feed then tells, against a real server. */
#include "fixture.h"

#include "ingest/rederive.h"
#include "store/db/pool.h"
#include "store/topics/feed.h"
#include "store/topics/topics_read.h"
#include "store/topics/topics_write.h"

static Source source;
static Feed *feed;
static Buf told;

static void tell_clear(void *out)
{
    buf_add(out, S("clear;"));
}

static void tell_put(void *out, const Thread *thread)
{
    buf_printf(out, "+%d " STR_FMT ";", (int)thread->id, STR_ARG(thread->title));
}

static void tell_remove(void *out, Str name, int64_t id)
{
    assert_str(name, "forum");
    buf_printf(out, "-%d;", (int)id);
}

static Str news_of(FeedNews *news)
{
    buf_cut(&told, 0);
    succeed(feed_catch_up(feed, news ? news : &(FeedNews){0}, &error));
    return buf_str(&told);
}

static int add_source(__attribute__((unused)) void **state)
{
    succeed(source_ensure(store, &arena, (SourceAddress){S("forum"), S("https://forum.example")},
                          &source, &error));
    feed = feed_new(store, (FeedSink){tell_clear, tell_put, tell_remove, &told, rederive}, stop);
    assert_str(news_of(NULL), "clear;");
    return 0;
}

static int remove_source(__attribute__((unused)) void **state)
{
    feed_free(feed);
    buf_free(&told);
    execute("DELETE FROM sources");
    return 0;
}

/* With a post for each digit of `post_ids`. */
static PreparedTopic topic_of(int64_t id, const char *title, const char *post_ids)
{
    Topic *topic = ARENA_NEW(&arena, Topic, 1);
    Post *posts = ARENA_NEW(&arena, Post, strlen(post_ids));
    *topic = (Topic){id, .title = str_from(title), .posts = posts, .post_count = strlen(post_ids)};
    for (int i = 0; post_ids[i]; i++)
        posts[i] = (Post){post_ids[i] - '0', .number = i + 1, .cooked = S("<p>Words</p>")};
    return topic_prepare(&arena, source.address, topic);
}

static Db *begin(void)
{
    Db *db = db_borrow(store, &error);
    succeed(db && db_script(db, "BEGIN", &error));
    return db;
}

static void commit(Db *db)
{
    succeed(db_script(db, "COMMIT", &error));
    db_release(db);
}

static WriteCounts write_all(BroughtBy by, const PreparedTopic *topics, size_t count)
{
    WriteCounts counts;
    Db *db = begin();
    succeed(topics_write(db, &source, by, topics, count, &counts, &error));
    commit(db);
    return counts;
}

static WriteCounts write_one(BroughtBy by, PreparedTopic topic)
{
    return write_all(by, &topic, 1);
}

static uint64_t withdraw(int64_t id)
{
    uint64_t count;
    Db *db = begin();
    succeed(topics_withdraw(db, &source, &id, 1, &count, &error));
    commit(db);
    return count;
}

static Str post_ids_of(int64_t id)
{
    Topic topic;
    Buf ids = {0};
    if (!topic_load(store, &arena, S("forum"), id, &topic, &error))
        return error.code == ERROR_NOT_FOUND ? S("gone") : str_from(error.message);
    for (size_t i = 0; i < topic.post_count; i++)
        buf_printf(&ids, "%d", (int)topic.posts[i].id);
    return buf_finish(&ids, &arena);
}

TEST(only_what_differs_is_written_and_told)
{
    assert_int_equal(write_one(BROUGHT_BY_IMPORT, topic_of(1, "First", "12")).added, 1);
    assert_str(news_of(NULL), "+1 First;");
    assert_int_equal(write_one(BROUGHT_BY_CRAWL, topic_of(1, "First", "12")).unchanged, 1);
    assert_str(news_of(NULL), "");
    assert_int_equal(write_one(BROUGHT_BY_CRAWL, topic_of(1, "First", "1")).changed, 1);
    assert_str(news_of(NULL), "+1 First;");
    assert_str(post_ids_of(1), "1");
}

TEST(of_two_with_one_id_the_later_stays)
{
    PreparedTopic twice[] = {topic_of(1, "Earlier", "1"), topic_of(1, "Later", "12")};
    assert_int_equal(write_all(BROUGHT_BY_IMPORT, twice, 2).added, 1);
    assert_int_equal(write_all(BROUGHT_BY_IMPORT, twice, 2).unchanged, 2);
    assert_str(news_of(NULL), "+1 Later;");
}

TEST(a_crawl_withdraws_only_what_a_crawl_brought)
{
    write_one(BROUGHT_BY_IMPORT, topic_of(1, "Imported", "1"));
    news_of(NULL);
    assert_int_equal(withdraw(1), 0);
    write_one(BROUGHT_BY_CRAWL, topic_of(1, "Imported", "1"));
    assert_int_equal(withdraw(1), 1);
    assert_str(news_of(NULL), "-1;");
    assert_int_equal(number_from("SELECT (SELECT count(*) FROM posts) + count(*) FROM threads"), 0);
}

TEST(a_moved_post_is_in_its_new_topic_only)
{
    write_one(BROUGHT_BY_CRAWL, topic_of(1, "Split", "1230"));
    write_one(BROUGHT_BY_CRAWL, topic_of(2, "Merged away", "4"));
    write_one(BROUGHT_BY_IMPORT, topic_of(3, "Imported", "53"));
    write_one(BROUGHT_BY_CRAWL, topic_of(4, "New home", "340"));
    assert_str(post_ids_of(1), "120");
    assert_str(post_ids_of(2), "gone");
    assert_str(post_ids_of(3), "53");
    assert_str(post_ids_of(4), "340");

    PreparedTopic together[] = {topic_of(5, "Before", "67"), topic_of(6, "After", "87")};
    write_all(BROUGHT_BY_CRAWL, together, 2);
    assert_str(post_ids_of(5), "6");
    assert_str(post_ids_of(6), "87");
}

TEST(a_write_erases_what_other_versions_derived)
{
    write_one(BROUGHT_BY_CRAWL, topic_of(1, "Secret", "1"));
    execute("UPDATE threads SET analyser_version = 0");
    write_one(BROUGHT_BY_CRAWL, topic_of(1, "Redacted", "1"));
    assert_int_equal(number_from("SELECT count(*) FROM threads WHERE analyser_version = 0"), 0);
}

TEST(what_another_version_wrote_or_damaged_is_derived_again)
{
    write_one(BROUGHT_BY_CRAWL, topic_of(1, "Theirs", "1"));
    execute("UPDATE threads SET analyser_version = 0");
    assert_str(news_of(NULL), "+1 Theirs;");
    assert_int_equal(number_from("SELECT count(*) FROM threads"), 2);

    write_one(BROUGHT_BY_CRAWL, topic_of(2, "Damaged", "2"));
    execute("UPDATE threads SET encoded = '\\xff' WHERE topic_id = 2");
    assert_str(news_of(NULL), "+2 Damaged;");
    assert_int_equal(number_from("SELECT count(*) FROM threads WHERE encoded = '\\xff'"), 0);
}

TEST(the_feed_starts_over_when_history_is_not_its_own)
{
    write_one(BROUGHT_BY_CRAWL, topic_of(1, "Lost in the restore", "1"));
    news_of(NULL);
    execute("DELETE FROM topics; "
            "DELETE FROM changes WHERE number = (SELECT max(number) FROM changes)");
    write_one(BROUGHT_BY_CRAWL, topic_of(2, "Under the same number", "2"));
    assert_str(news_of(NULL), "clear;+2 Under the same number;");
}

TEST(the_feed_follows_the_sources)
{
    FeedNews news;
    Db *db = begin();
    succeed(source_mark_first_crawl(db, &source, true, &error));
    commit(db);
    assert_str(news_of(&news), "");
    assert_true(news.has_sources && !news.is_complete);

    PreparedTopic topic = topic_of(1, "Kept", "1");
    write_one(BROUGHT_BY_CRAWL, topic);
    succeed(source_ensure(store, &arena, (SourceAddress){S("forum"), S("https://moved.example")},
                          &source, &error));
    assert_str(news_of(NULL), "clear;+1 Kept;");

    succeed(source_remove(store, S("forum"), &error));
    assert_str(news_of(&news), "clear;");
    assert_true(!news.has_sources && news.is_complete);

    db = begin();
    assert_false(topics_write(db, &source, BROUGHT_BY_CRAWL, &topic, 1, &(WriteCounts){0}, &error));
    assert_int_equal(error.code, ERROR_NOT_FOUND);
    commit(db);
}

#define WITH_SOURCE(test) cmocka_unit_test_setup_teardown(test, add_source, remove_source)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SOURCE(only_what_differs_is_written_and_told),
        WITH_SOURCE(of_two_with_one_id_the_later_stays),
        WITH_SOURCE(a_crawl_withdraws_only_what_a_crawl_brought),
        WITH_SOURCE(a_moved_post_is_in_its_new_topic_only),
        WITH_SOURCE(a_write_erases_what_other_versions_derived),
        WITH_SOURCE(what_another_version_wrote_or_damaged_is_derived_again),
        WITH_SOURCE(the_feed_starts_over_when_history_is_not_its_own),
        WITH_SOURCE(the_feed_follows_the_sources),
    };
    post_text_init();
    return cmocka_run_group_tests(tests, open_store, close_store);
}

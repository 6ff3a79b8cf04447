#include "unit.h"

#include "sync/discourse/topic_json.h"
#include "thread/topic.h"

#define POST(number, more) "{'id':10" #number ",'post_number':" #number ",'cooked':'x'" more "}"
#define TOPIC(more, posts) "{'id':7,'title':'T'" more ",'post_stream':{'posts':[" posts "]}}"

static Arena arena;
static Error error;

/* Single quotes stand for double ones. */
static bool try_read(const char *text, Topic *topic)
{
    Buf quoted = {0};
    for (; *text; text++)
        buf_add(&quoted, *text == '\'' ? S("\"") : (Str){text, 1});
    json_t *json = json_parse(buf_str(&quoted), &error);
    require(json);
    bool ok = topic_from_json(&arena, json, topic, &error);
    json_decref(json);
    buf_free(&quoted);
    return ok;
}

static Topic topic_of(const char *text)
{
    Topic topic;
    require(try_read(text, &topic));
    return topic;
}

static void assert_refused(const char *text, ErrorCode code, const char *reason)
{
    Topic topic;
    assert_false(try_read(text, &topic));
    assert_int_equal(error.code, code);
    assert_true(str_contains(str_from(error.message), str_from(reason)));
}

/* The accepted posts' numbers, as the digits of one number. */
static int accepted_in(Topic topic)
{
    int digits = 0;
    for (size_t i = 0; i < topic.post_count; i++)
        if (topic.posts[i].is_accepted)
            digits = digits * 10 + topic.posts[i].number;
    return digits;
}

#define FLAGGED POST(1, "") "," POST(2, ",'accepted_answer':true") "," POST(3, "") "," POST(5, "")
#define SINGULAR ",'accepted_answer':{'post_number':3}"

TEST(the_answer_is_read_from_the_newest_shape_given)
{
    assert_int_equal(accepted_in(topic_of(TOPIC("", FLAGGED))), 2);
    assert_int_equal(accepted_in(topic_of(TOPIC(",'accepted_answer':null", FLAGGED))), 2);
    assert_int_equal(accepted_in(topic_of(TOPIC(SINGULAR ",'accepted_answers':[]", FLAGGED))), 3);
    assert_int_equal(
        accepted_in(topic_of(TOPIC(SINGULAR ",'accepted_answers':[{'post_number':5}]", FLAGGED))),
        5);
    assert_int_equal(accepted_in(topic_of(TOPIC("", POST(1, ",'topic_accepted_answer':true")))), 0);
}

TEST(only_visible_regular_posts_are_kept_once_and_in_order)
{
    Topic topic = topic_of(TOPIC(
        "",
        POST(9, ",'post_type':1,'deleted_at':null") "," POST(1, "") "," POST(9, "") "," POST(
            2,
            ",'post_type':4") ","
                              "{'post_type':3}," POST(4, ",'hidden':true") "," POST(
                                  5,
                                  ",'user_deleted':true") "," POST(6,
                                                                   ",'deleted_at':'2024-01-01'")));
    assert_int_equal(topic.post_count, 2);
    assert_int_equal(topic.posts[0].number, 1);
    assert_int_equal(topic.posts[1].number, 9);
}

TEST(missing_fields_read_as_empty)
{
    Topic topic = topic_of(
        TOPIC(",'tags':null,'views':'many'", POST(1, ",'username':null,'created_at':null")));
    assert_int_equal(topic.tag_count + (size_t)topic.views, 0);
    assert_str(topic.posts[0].author, "");
    assert_int_equal(topic.created_at, INSTANT_UNKNOWN);
    assert_int_equal(topic_of(TOPIC("", POST(1, ",'created_at':'1970-01-02'"))).created_at,
                     MS_PER_DAY);
}

TEST(only_web_addresses_are_kept)
{
    assert_str(topic_of(TOPIC(",'url':'HTTPS://a.example/q?x=1'", POST(1, ""))).url,
               "HTTPS://a.example/q?x=1");
    assert_str(topic_of(TOPIC(",'url':'javascript:alert(1)//http://a'", POST(1, ""))).url, "");
    assert_str(topic_of(TOPIC(",'url':'http://a.example/\\n'", POST(1, ""))).url, "");
    assert_str(topic_of(TOPIC("", POST(1, ",'url':'/t/slug/7'"))).posts[0].url, "");
}

TEST(what_is_no_topic_says_why)
{
    assert_refused("[]", ERROR_INVALID, "object");
    assert_refused("{'id':'7'}", ERROR_INVALID, "\"id\"");
    assert_refused("{'id':7}", ERROR_INVALID, "topic 7: \"title\"");
    assert_refused(TOPIC("", ""), ERROR_INVALID, "post_stream.posts");
    assert_refused(TOPIC("", POST(1, "") ",3"), ERROR_INVALID, "posts[1]: not an object");
    assert_refused(TOPIC("", "{'post_number':4294967297}"), ERROR_INVALID, "post_number");
    assert_refused(TOPIC("", "{'post_number':1,'cooked':5}"), ERROR_INVALID, "cooked");
    assert_refused(TOPIC("", POST(1, "") ",{'post_number':1,'raw':''}"), ERROR_INVALID, "number 1");
}

TEST(what_is_not_public_is_not_kept)
{
    assert_refused(TOPIC(",'archetype':'private_message'", POST(1, "")), ERROR_NOT_FOUND,
                   "private");
    assert_refused(TOPIC(",'deleted_at':'2024-01-01'", POST(1, "")), ERROR_NOT_FOUND, "deleted");
    assert_refused(TOPIC(",'visible':false", POST(1, "")), ERROR_NOT_FOUND, "unlisted");
    assert_refused(TOPIC("", POST(1, ",'hidden':true")), ERROR_NOT_FOUND, "visible");
}

TEST(every_field_survives_a_round_trip)
{
    Topic first = topic_of(TOPIC(
        ",'slug':'s','url':'http://a/1','category_id':3,'views':44,'tags':['cuda',{'name':'amp'},0]"
        ",'created_at':'1970-01-01T00:00:01.250Z'"
        ",'accepted_answers':[{'post_number':2},{'post_number':4}]",
        POST(1, "") "," POST(2, "") "," POST(
            4, ",'username':'zoë','name':'Real Name','raw':'r','url':'http://a/2'"
               ",'reply_to_post_number':2,'created_at':'1970-01-01T00:00:02.005Z'"
               ",'actions_summary':[{'id':3,'count':9},{'id':2,'count':6}]")));
    json_t *json = topic_to_json(&first);
    Topic topic;
    require(topic_from_json(&arena, json, &topic, &error));
    json_decref(json);

    assert_int_equal(topic.id, 7);
    assert_str(topic.title, "T");
    assert_str(topic.slug, "s");
    assert_str(topic.url, "http://a/1");
    assert_int_equal(topic.category_id, 3);
    assert_int_equal(topic.views, 44);
    assert_int_equal(topic.created_at, 1250);
    assert_int_equal(topic.tag_count, 2);
    assert_str(topic.tags[1], "amp");
    assert_int_equal(accepted_in(topic), 24);
    const Post *post = &topic.posts[2];
    assert_int_equal(post->id, 104);
    assert_int_equal(post->reply_to, 2);
    assert_int_equal(post->likes, 6);
    assert_int_equal(post->created_at, 2005);
    assert_str(post->author, "zoë");
    assert_str(post->cooked, "x");
    assert_str(post->raw, "r");
    assert_str(post->url, "http://a/2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_answer_is_read_from_the_newest_shape_given),
        cmocka_unit_test(only_visible_regular_posts_are_kept_once_and_in_order),
        cmocka_unit_test(missing_fields_read_as_empty),
        cmocka_unit_test(only_web_addresses_are_kept),
        cmocka_unit_test(what_is_no_topic_says_why),
        cmocka_unit_test(what_is_not_public_is_not_kept),
        cmocka_unit_test(every_field_survives_a_round_trip),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}

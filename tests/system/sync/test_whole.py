"""A first crawl brings every topic and every post, whatever the forum lacks or ignores."""

import pytest

from harness import eventually
from standin import Forum, Response, json_response
from standin.forum import SMALL_ACTION

OPTIONAL_ROUTES = ("robots", "site", "categories", "category_list", "sitemap", "posts")
OPTIONAL_PARAMETERS = ("per_page", "order", "ascending", "solved", "include_raw")


@pytest.mark.parametrize("shape, folder", [("old", ""), ("current", "/forum")])
def test_every_topic_and_post(mirror, stand_in, shape, folder):
    forum = Forum(topics=35)
    forum.topics[1].pinned = True
    long = forum.add_topic(replies=64, accepted=50)
    long.tags = ["cuda", "ddp"]
    del long.posts[2:5]
    long.posts[5].username = long.posts[5].created_at = None
    long.posts[6].hidden = long.posts[7].user_deleted = True
    forum.reply(long, "closed", type=SMALL_ACTION)
    site = stand_in(forum, shape=shape, folder=folder)

    mirror.sync(site)

    topics = mirror.topics(site)
    assert topics.keys() == forum.topics.keys()
    assert sorted(site.fetched()) == sorted(forum.topics)
    posts = topics[long.id].posts
    assert list(posts) == [1, 2, 6, 7, 8, 9, *range(12, 66)]
    assert posts[65]["raw"] == f"Reply 64 to question {long.id}."
    assert not posts[9].get("username")
    assert (topics[long.id].accepted, topics[long.id].tags) == ([50], ["cuda", "ddp"])
    assert [len(request.query["post_ids[]"]) for request in site.asked("/posts.json")] == [20, 20, 3]
    assert all("post_ids%5B%5D=" in request.target for request in site.asked("/posts.json"))
    assert site.requests[0].path == "/robots.txt"
    assert all(request.path.startswith(folder + "/") for request in site.requests[1:])


def test_a_nul_or_half_an_emoji_costs_nothing_else(mirror, stand_in):
    forum = Forum(topics=1)
    topic = forum.add_topic("Half \ud83d a title", "before \0 between \ud83d after")
    site = stand_in(forum)
    mirror.sync(site)
    topics = mirror.topics(site)
    assert topics.keys() == forum.topics.keys()
    assert topics[topic.id].texts == ["before \ufffd between \ufffd after", "Reply 1 to question 2."]


@pytest.mark.parametrize(
    "quirks",
    [
        {"mega_topic_size": 30},
        {"missing": ["posts"]},
        {"ignored": ["post_ids[]"]},
        {"mega_topic_size": 30, "ignored": ["post_number"]},
        {"mega_topic_size": 30, "missing": ["posts"]},
        {"mega_topic_size": 30, "missing": ["posts"], "shape": "old"},
    ],
    ids=str,
)
def test_long_topics_by_other_roads(mirror, stand_in, quirks):
    forum = Forum()
    topic = forum.add_topic(replies=49)
    site = stand_in(forum, **quirks)
    mirror.sync(site)
    assert list(mirror.topics(site)[topic.id].posts) == list(range(1, 51))
    assert len(site.asked("/t/")) <= 6


def test_part_of_a_topic_is_never_stored(mirror, stand_in):
    forum = Forum(topics=1)
    forum.add_topic(replies=30)
    site = stand_in(forum, missing=["posts"], ignored=["page"])
    assert "only some of the posts" in mirror.sync(site, status=1).stderr
    assert list(mirror.topics(site)) == [1]


def test_the_list_and_the_topic_are_enough(mirror, stand_in):
    forum = Forum(topics=25)
    site = stand_in(forum, missing=OPTIONAL_ROUTES, ignored=OPTIONAL_PARAMETERS, page_size=10)
    mirror.sync(site)
    forum.topics[2].accepted = 2
    forum.delete(forum.topics[3])
    mirror.sync(site)
    topics = mirror.topics(site)
    assert topics.keys() == forum.topics.keys()
    assert topics[2].accepted == [2]


def test_muted_categories_and_tags(mirror, stand_in):
    forum = Forum(topics=3)
    muted = forum.add_category("muted", muted=True)
    [quiet] = forum.add_topics(1, muted)
    forum.topics[2].muted = True
    site = stand_in(forum)
    mirror.sync(site)
    assert mirror.topics(site).keys() == forum.topics.keys()

    quiet.accepted = 2
    site.requests.clear()
    mirror.sync(site)
    assert site.fetched() == [quiet.id]


@pytest.mark.parametrize(
    "quirks, categories, road",
    [
        ({"last_page": 4, "missing": ["site", "categories", "sitemap"]}, 0, "ascending=true"),
        ({"last_page": 1, "missing": ["sitemap"]}, 2, "/c/part-1/"),
        ({"last_page": 2, "ignored": ["ascending"], "missing": ["site", "sitemap"]}, 4, "/c/part-3/"),
        ({"last_page": 1, "sitemap_page_size": 15}, 0, "/sitemap_3.xml"),
        ({"ignored": ["page"]}, 0, "/sitemap_1.xml"),
    ],
    ids=["both orders", "categories", "categories one way", "sitemap", "no paging"],
)
def test_past_the_cap_on_paging(mirror, stand_in, quirks, categories, road):
    forum = Forum()
    parts = [forum.add_category(f"part-{n}") for n in range(categories)] or forum.categories
    for n in range(36):
        forum.add_topic(category=parts[n % len(parts)])
    site = stand_in(forum, max_page_size=5, **quirks)
    mirror.sync(site)
    assert sorted(site.fetched()) == sorted(forum.topics)
    assert site.asked(road)

    forum.delete(forum.topics[18])
    forum.topics[19].accepted = 2
    site.requests.clear()
    mirror.sync(site)
    assert mirror.topics(site).keys() == forum.topics.keys()
    assert {18, 19} == set(site.fetched())


@pytest.mark.parametrize(
    "quirks", [{"last_page": 1}, {"ignored": ["page"]}, {"last_page": 1, "ignored": ["ascending"]}], ids=str
)
def test_topics_out_of_reach_are_owned_up_to(mirror, stand_in, quirks):
    site = stand_in(Forum(topics=30), max_page_size=5, missing=["sitemap"], **quirks)
    assert "the crawl is incomplete" in mirror.sync(site, status=1).stderr
    assert len(mirror.topics(site)) >= 10
    assert len(site.asked("page=")) < 30


def test_a_full_page_that_repeats_is_not_taken_for_the_end(mirror, stand_in):
    site = stand_in(Forum(topics=4), missing=OPTIONAL_ROUTES)
    site.on("/latest", json_response({"topic_list": {"per_page": 2, "topics": [{"id": 4}, {"id": 3}]}}))
    assert "the crawl is incomplete" in mirror.sync(site, status=1).stderr


def test_a_forum_that_gives_everything_on_every_page(mirror, stand_in):
    forum = Forum(topics=4)
    site = stand_in(forum, missing=OPTIONAL_ROUTES)
    site.on("/latest", json_response({"topic_list": {"topics": [{"id": id} for id in forum.topics]}}))
    mirror.sync(site)
    assert sorted(site.fetched()) == sorted(forum.topics)


def test_a_deletion_that_shifts_the_pages_leaves_no_hole(mirror, stand_in):
    forum = Forum(topics=12)
    site = stand_in(forum, max_page_size=5, missing=OPTIONAL_ROUTES)
    site.on(r"order=created&per_page=\d+&page=0", lambda *_: forum.delete(forum.topics[12]), times=1)
    mirror.sync(site)
    assert mirror.topics(site).keys() == forum.topics.keys()


@pytest.mark.parametrize("missing", [[], ["site"], ["category_list"]], ids=str)
def test_chosen_categories(mirror, stand_in, missing):
    forum = Forum(topics=3)
    vision = forum.add_category("vision")
    wanted = forum.add_topics(2, vision) + forum.add_topics(2, forum.add_category("video", parent=vision))
    site = stand_in(forum, missing=missing)
    mirror.sync(site, "--category", "vision")
    assert sorted(site.fetched()) == list(mirror.topics(site)) == [topic.id for topic in wanted]


def test_another_choice_of_categories_erases_nothing(mirror, stand_in):
    forum = Forum(topics=2)
    forum.add_topics(2, forum.add_category("vision"))
    site = stand_in(forum)
    mirror.sync(site, "--category", "general")
    mirror.sync(site, "--category", "vision")
    assert list(mirror.topics(site)) == sorted(site.fetched()) == [1, 2, 3, 4]


def test_an_unknown_category_is_named(mirror, stand_in):
    site = stand_in(Forum(topics=1))
    assert 'no category "visoin"; it shows general' in mirror.sync(site, "--category", "visoin", status=1).stderr
    assert not site.fetched()


@pytest.mark.parametrize("ignored", [[], ["solved"]], ids=str)
def test_solved_topics_and_errors_come_first(mirror, stand_in, ignored):
    forum = Forum()
    solved_error = forum.add_topic("RuntimeError in backward", accepted=2)
    error = forum.add_topic("Training fails on two GPUs")
    solved = forum.add_topic("Which optimiser?", accepted=2)
    forum.add_topics(12)
    site = stand_in(forum, max_page_size=5, ignored=ignored)
    mirror.sync(site, "--max-topics", "3")
    assert site.fetched() == [solved_error.id, solved.id, error.id]

    mirror.sync(site)
    assert sorted(site.fetched()) == sorted(forum.topics)


def test_answers_arrive_before_the_listing_ends(mirror, stand_in):
    forum = Forum()
    for _ in range(400):
        forum.add_topic(accepted=2)
    site = stand_in(forum, max_page_size=2)
    mirror.sync(site, "--max-topics", "2", "--rate", "10")
    assert len(mirror.topics(site)) == 2
    assert len(site.asked("/latest")) < 50


def test_an_empty_forum_is_no_failure(mirror, stand_in):
    site = stand_in(Forum())
    mirror.sync(site)
    assert not mirror.topics(site)


def test_resumes_after_sigkill(mirror, stand_in):
    forum = Forum(topics=40)
    for _ in range(25):
        forum.reply(forum.topics[20], "More.")
    site = stand_in(forum, max_page_size=5)
    for moment in (r"order=created&per_page=\d+&page=5", "/t/30.json", "/t/20/posts.json"):
        site.on(moment, Response(delay=60), times=1)
        process = mirror.start_sync(site)
        eventually(lambda: site.asked(moment))
        process.kill()
    pages = [int(request.get("page")) for request in site.asked(r"order=created&per_page")]
    assert pages[:9] == [0, 1, 2, 3, 4, 5, 4, 5, 6]

    mirror.sync(site)
    topics = mirror.topics(site)
    assert topics.keys() == forum.topics.keys()
    assert len(topics[20].posts) == 27
    assert sorted(site.fetched()) == sorted([*forum.topics, 20, 30])


def test_a_topic_that_the_store_refuses_costs_no_other(mirror, stand_in):
    site = stand_in(Forum(topics=80))
    mirror.sync(site, "--max-topics", "1")
    mirror.sql("ALTER TABLE topics ADD CHECK (id <> 10)")
    assert "1 topic could not be fetched" in mirror.sync(site, status=1).stderr
    assert mirror.topics(site).keys() == site.forum.topics.keys() - {10}


def test_the_quota_holds_when_topics_are_stored_in_batches(mirror, stand_in):
    site = stand_in(Forum(topics=80))
    mirror.sync(site, "--max-topics", "70")
    assert len(site.fetched()) == len(mirror.topics(site)) == 70


def test_a_category_is_read_whatever_its_default_view(mirror, stand_in):
    forum = Forum()
    child = forum.add_category("ddp", parent=forum.add_category("distributed"))
    wanted = [forum.add_topic(category=child, accepted=accepted).id for accepted in (2, None, None)]
    site = stand_in(forum)
    mirror.sync(site, "--category", "ddp")
    assert list(mirror.topics(site)) == wanted
    assert {request.path for request in site.asked("/c/")} == {f"/c/distributed/ddp/{child.id}/l/latest.json"}

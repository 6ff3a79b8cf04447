"""Later passes see every change, cost little, and erase only on proof."""

import json

import pytest

from standin import Forum, Response, json_response
from standin.messages import refusal


@pytest.fixture
def mirrored(mirror, stand_in):
    """Gives a stand-in whose forum has been crawled once, with its log of requests cleared."""

    def crawl(forum=None, **quirks):
        site = stand_in(forum or Forum(topics=12), **quirks)
        mirror.sync(site)
        site.requests.clear()
        return site

    return crawl


def test_nothing_new_costs_the_listings_alone(mirror, mirrored):
    site = mirrored(max_page_size=5)
    mirror.sync(site)
    assert [request.path for request in site.requests] == ["/robots.txt", "/site.json"] + ["/latest.json"] * 4


@pytest.mark.parametrize("shape", ["old", "current"])
def test_changes_that_bump_nothing(mirror, mirrored, shape):
    forum = Forum(topics=12)
    solved, unsolved, deleted, trimmed, renamed = (forum.topics[id] for id in range(1, 6))
    unsolved.accepted = 2
    site = mirrored(forum, shape=shape, page_size=5, max_page_size=5)
    solved.accepted, unsolved.accepted = 2, None
    forum.delete(deleted)
    del trimmed.posts[1]
    renamed.title = "A better title"

    mirror.sync(site)

    assert sorted(site.fetched()) == [1, 2, 3, 4, 5]
    topics = mirror.topics(site)
    assert topics.keys() == forum.topics.keys()
    assert (topics[solved.id].accepted, topics[unsolved.id].accepted) == ([2], [])
    assert list(topics[trimmed.id].posts) == [1]
    assert topics[renamed.id].title == "A better title"


def test_an_answer_accepted_and_withdrawn_between_two_listings(mirror, stand_in):
    forum = Forum(topics=2)
    site = stand_in(forum)
    site.on("/t/2.json", lambda *_: setattr(forum.topics[1], "accepted", 2), times=1)
    mirror.sync(site)
    assert mirror.topics(site)[1].accepted == [2]
    forum.topics[1].accepted = None
    mirror.sync(site)
    assert mirror.topics(site)[1].accepted == []


def test_new_topics_replies_and_moved_posts(mirror, mirrored):
    site = mirrored()
    forum = site.forum
    new = forum.add_topic()
    forum.reply(forum.topics[1], "A late reply.")
    forum.move(forum.topics[2].posts[1], forum.topics[2], forum.topics[3])
    mirror.sync(site)
    assert sorted(site.fetched()) == [1, 2, 3, new.id]
    topics = mirror.topics(site)
    assert topics[1].texts[-1] == "A late reply."
    assert [id for id, topic in topics.items() if "Reply 1 to question 2." in topic.texts] == [3]


def test_edits_arrive_by_refresh(mirror, mirrored):
    site = mirrored(Forum(topics=14))
    for topic in site.forum.topics.values():
        topic.posts[0].text = "Edited."
    mirror.sql("UPDATE crawl_topics SET refresh_at = now() - topic_id * interval '1 day'")
    mirror.sql("UPDATE crawls SET refreshed_at = now() + interval '1 day'")  # so only the least is allowed
    mirror.sync(site)
    assert [id for id, topic in mirror.topics(site).items() if topic.texts[0] == "Edited."] == list(range(5, 15))

    site.requests.clear()
    mirror.sync(site, "--refresh")
    assert sorted(site.fetched()) == list(range(1, 15))
    assert all(topic.texts[0] == "Edited." for topic in mirror.topics(site).values())


@pytest.mark.parametrize("detailed_404", [False, True])
def test_deleted_and_private_topics_are_erased_and_may_return(mirror, mirrored, detailed_404):
    forum = Forum(topics=2)
    deleted, private = forum.add_topic(text="Regretted words."), forum.add_topic(text="Regretted words too.")
    site = mirrored(forum, detailed_404=detailed_404)
    assert mirror.sql("SELECT count(*) FROM posts WHERE cooked LIKE '%Regretted%'") == "2"
    forum.delete(deleted)
    private.category = forum.add_category("staff", restricted=True)
    mirror.sync(site)
    assert list(mirror.topics(site)) == [1, 2]
    assert mirror.sql("SELECT count(*) FROM posts WHERE cooked LIKE '%Regretted%'") == "0"

    forum.topics[deleted.id] = deleted
    site.requests.clear()
    mirror.sync(site)
    assert site.fetched() == [deleted.id]


def test_absence_from_the_lists_is_checked_once_and_erases_nothing(mirror, mirrored):
    site = mirrored()
    site.forum.topics[1].muted = True
    mirror.sync(site)
    mirror.sync(site)
    assert site.fetched() == [1]
    assert 1 in mirror.topics(site)


@pytest.mark.parametrize("target", ["/t/2.json", "/guide", "/broken"])
def test_a_removed_topic_that_redirects(mirror, mirrored, target):
    site = mirrored()
    site.forum.delete(site.forum.topics[1])
    site.on("/t/1.json", Response(301, headers={"Location": target}))
    site.on("/guide", Response(body=b"<html>A guide</html>"))
    site.on("/broken", Response(500))
    mirror.sync(site)
    assert mirror.topics(site).keys() == site.forum.topics.keys()


def test_a_crawl_removes_only_what_a_crawl_brought(mirror, stand_in, tmp_path):
    forum = Forum(topics=3)
    site = stand_in(forum)
    archive = tmp_path / "archive.json"
    post = {"id": 1, "post_number": 1, "cooked": "<p>Old.</p>"}
    archive.write_text(json.dumps([{"id": id, "title": "Kept", "post_stream": {"posts": [post]}} for id in (2, 99)]))
    mirror.run("import", "--source", site.url, archive)
    site.on("/t/2.json", refusal(404, "not_found"))
    mirror.sync(site)
    assert list(mirror.topics(site)) == [1, 2, 3, 99]


@pytest.mark.parametrize(
    "pattern, response, reason",
    [
        (r"\.json", refusal(403, "not_logged_in"), "needs a login"),
        (r"\.json", Response(403, b"Crawler is not allowed!"), "Crawler is not allowed"),
        ("", refusal(404, "not_found"), "stopped listing"),
        ("/t/", refusal(404, "not_found"), "refuses everything"),
        ("/t/", refusal(403, "invalid_access"), "refuses everything"),
        ("/t/", Response(403, b"Crawler is not allowed!"), "one topic after another"),
        ("page=", json_response({"topic_list": {"topics": []}}), "lists no topics"),
    ],
    ids=["login", "blocked", "all 404", "topics 404", "topics 403", "topics blocked", "empty lists"],
)
def test_a_forum_that_turns_on_us_erases_nothing(mirror, mirrored, pattern, response, reason):
    site = mirrored()
    site.on(pattern, response)
    assert reason in mirror.sync(site, "--refresh", status=1).stderr
    assert len(mirror.topics(site)) == 12
    assert mirror.sql("SELECT last_error IS NULL FROM crawls") == "f"

    site.faults.clear()
    mirror.sync(site)
    assert mirror.sql("SELECT last_error IS NULL FROM crawls") == "t"


def test_many_withdrawals_need_a_topic_that_is_still_served(mirror, mirrored):
    site = mirrored()
    for id in range(2, 13):
        site.forum.delete(site.forum.topics[id])
    site.on("/t/1.json", refusal(404, "not_found"))
    assert "refuses everything" in mirror.sync(site, status=1).stderr
    assert len(mirror.topics(site)) == 12 - 5

    site.faults.clear()
    mirror.sync(site)
    assert list(mirror.topics(site)) == [1]


def test_a_forum_that_closes_in_mid_pass_erases_nothing(mirror, mirrored):
    site = mirrored()
    site.forum.topics[1].muted = True
    site.on("order=created", lambda *_: setattr(site.quirks, "login_required", True), times=1)
    assert "login" in mirror.sync(site, status=1).stderr
    assert len(mirror.topics(site)) == 12

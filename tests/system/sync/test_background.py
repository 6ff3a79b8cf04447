"""`serve --forum`: syncing in the background, among replicas, and on a webhook's hint."""

import hashlib
import hmac
import json
import threading

import pytest

from harness import eventually
from standin import Forum, Response

SECRET = "a-webhook-secret"


def source_of(server, name):
    [source] = [each for each in server.json("/sources")["sources"] if each["name"] == name]
    return source


def deliver(server, event, secret=SECRET, instance=""):
    body = json.dumps(event).encode()
    signature = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    headers = {"X-Discourse-Event-Signature": signature, "X-Discourse-Instance": instance}
    return server.post("/webhooks/discourse", body, headers=headers).status


def test_answers_and_progress_during_a_first_crawl(mirror, stand_in):
    forum = Forum(topics=4)
    error = "RuntimeError: mat1 and mat2 shapes cannot be multiplied (4x9 and 8x2)"
    solved = forum.add_topic("Shapes", error, accepted=2)
    site = stand_in(forum)
    gate = threading.Event()
    site.on("/t/3.json", lambda *_: gate.wait(60) and None)
    server = mirror.serve("--forum", site.url)

    def classify():
        return server.classify(error)

    eventually(lambda: site.asked("/t/3.json") and [t["id"] for t in classify()["threads"]] == [solved.id])
    assert classify()["index"]["complete"] is False
    source = source_of(server, site.name)
    assert (source["state"], source["threads"], source["queued"], source["last_sync_at"]) == ("crawling", 2, 3, None)
    assert source["eta_seconds"] is not None

    gate.set()
    eventually(lambda: classify()["index"]["complete"] and source_of(server, site.name)["state"] == "idle")
    source = source_of(server, site.name)
    assert (source["threads"], source["resolved"], source["queued"], source["last_error"]) == (5, 1, 0, None)
    assert source["last_sync_at"]


def test_passes_follow_the_forum_and_outlast_its_failures(mirror, stand_in):
    forum = Forum(topics=3)
    site = stand_in(forum)
    server = mirror.serve("--forum", site.url, "--sync-interval", "0.1")
    eventually(lambda: source_of(server, site.name)["state"] == "idle")
    site.quirks.login_required = True
    eventually(lambda: source_of(server, site.name)["state"] == "failing")
    assert "login" in source_of(server, site.name)["last_error"]

    forum.topics[1].accepted = 2
    forum.delete(forum.topics[2])
    site.quirks.login_required = False
    eventually(lambda: source_of(server, site.name)["state"] == "idle")
    assert {id: topic.accepted for id, topic in mirror.topics(site).items()} == {1: [2], 3: []}


def test_a_failed_pass_does_not_wait_out_the_interval(mirror, stand_in):
    site = stand_in(Forum(topics=2))
    site.on("/latest", Response(403), times=1)
    server = mirror.serve("--forum", site.url, "--sync-interval", "3600")
    server.wait_for_log("sync_failed")
    eventually(lambda: source_of(server, site.name)["threads"] == 2)


def test_a_large_forum_is_polled_between_sweeps(mirror, stand_in):
    forum = Forum(topics=30)
    forum.topics[1].pinned = True
    site = stand_in(forum, max_page_size=2)
    mirror.sync(site)
    mirror.sql("UPDATE crawls SET sweep_pages = 1000000")
    for id in (2, 3, 4, 5):
        forum.reply(forum.topics[id], "Bumped.")
    site.requests.clear()

    mirror.serve("--forum", site.url, "--sync-interval", "0.1")
    eventually(lambda: len(site.asked("robots")) > 2)
    assert sorted(site.fetched()) == [2, 3, 4, 5]
    assert not site.asked("order=created|page=4")

    forum.topics[10].accepted = 2
    eventually(lambda: mirror.sql("UPDATE crawls SET sweep_pages = 1 RETURNING 1") and site.asked("order=created"))
    eventually(lambda: mirror.topics(site)[10].accepted)


def test_one_replica_crawls_and_another_takes_over(mirror, stand_in):
    forum = Forum(topics=6)
    site = stand_in(forum)
    site.on("/t/3.json", Response(delay=600), times=1)
    first = mirror.serve("--forum", site.url, "--contact", "first")
    eventually(lambda: site.asked("/t/3.json"))
    second = mirror.serve("--forum", site.url, "--contact", "second")
    assert source_of(second, site.name)["state"] == "crawling"
    assert not [request for request in site.requests if "second" in request.headers["user-agent"]]

    first.kill()
    eventually(lambda: source_of(second, site.name)["state"] == "idle")
    assert sorted(site.fetched()) == [1, 2, 3, 3, 4, 5, 6]


def test_the_crawl_resumes_when_its_connection_is_lost(mirror, stand_in):
    forum = Forum(topics=1)
    site = stand_in(forum)
    server = mirror.serve("--forum", site.url, "--sync-interval", "0.1")
    eventually(lambda: source_of(server, site.name)["state"] == "idle")
    holder = "FROM pg_locks JOIN pg_database d ON d.oid = database WHERE datname = current_database()"
    assert mirror.sql(f"SELECT pg_terminate_backend(pid) {holder} AND classid = x'63726177'::integer") == "t"
    forum.add_topic()
    eventually(lambda: source_of(server, site.name)["threads"] == 2)


def test_a_paused_crawl_is_listed_and_can_be_removed(mirror, stand_in):
    site = stand_in(Forum(topics=5))
    assert "queued=3" in mirror.sync(site, "--max-topics", "2").stderr
    [line] = [line for line in mirror.run("sources").stdout.splitlines() if site.name in line]
    assert "paused" in line
    mirror.run("sources", "remove", site.name)
    assert mirror.sql("SELECT count(*) FROM crawl_topics") == "0"
    mirror.sync(site)
    assert len(mirror.topics(site)) == 5


@pytest.fixture
def hooked(mirror, stand_in):
    """Two forums that share a secret, a replica that crawls them, and one that only takes their webhooks."""
    sites = [stand_in(Forum(topics=4)) for _ in range(2)]
    mirror.env["HOOK"] = SECRET
    sources = mirror.sources_file([{"url": site.url, "webhook_secret_env": "HOOK"} for site in sites])
    crawler = mirror.serve("--sources", sources, "--sync-interval", "3600")
    eventually(lambda: all(source_of(crawler, site.name)["state"] == "idle" for site in sites))
    for site in sites:
        site.requests.clear()
    return mirror.serve("--sources", sources, "--sync-interval", "3600"), *sites


def test_a_webhook_only_queues_a_refetch(mirror, hooked):
    server, site, other = hooked
    forum = site.forum
    forum.topics[1].posts[0].text = "Edited."
    forum.topics[2].accepted = 2
    forum.delete(forum.topics[3])
    assert deliver(server, {"post": {"topic_id": 4}}, secret="another secret") == 401
    assert server.post("/webhooks/discourse", b'{"post": {"topic_id": 4}}').status == 401
    assert deliver(server, {"ping": "OK"}) == deliver(server, {"user": {"id": 4}}) == 200
    assert not site.requests

    post = {"id": 4, "topic_id": 1, "cooked": "<p>Forged.</p>", "raw": "Forged."}
    for event in ({"post": post}, {"solved": {"id": 4, "topic_id": 2}}, {"topic": {"id": 3}}):
        assert deliver(server, event, instance=site.url) == 200
    eventually(lambda: source_of(server, site.name)["queued"] == 0)
    topics = mirror.topics(site)
    assert (list(topics), topics[1].texts[0], topics[2].accepted) == ([1, 2, 4], "Edited.", [2])
    assert not other.requests


def test_a_webhook_in_mid_fetch_is_not_lost(mirror, hooked):
    server, site, _ = hooked
    event = {"topic": {"id": 1}}

    def edit_meanwhile(*_):
        site.forum.topics[1].posts[0].text = "Edited meanwhile."
        deliver(server, event, instance=site.url)

    site.on("/t/1.json", edit_meanwhile, times=1)
    deliver(server, event, instance="https://another-name.invalid")
    eventually(lambda: mirror.topics(site)[1].texts[0] == "Edited meanwhile.")


def test_no_webhooks_without_a_secret(mirror, stand_in):
    server = mirror.serve("--forum", stand_in(Forum()).url)
    assert deliver(server, {"ping": "OK"}) == 404


def test_a_mirror_that_nobody_syncs_goes_stale(mirror, stand_in):
    site = stand_in(Forum(topics=1))
    mirror.sync(site)
    server = mirror.serve()
    assert not source_of(server, site.name)["stale"]
    mirror.sql("UPDATE crawls SET synced_at = now() - interval '200 days'")
    assert source_of(server, site.name)["stale"]
    assert "nothing has synced it for 200 days" in mirror.run("sources").stdout


def test_a_429_shows_as_a_wait(mirror, stand_in):
    site = stand_in(Forum(topics=1))
    site.on("/latest", Response(429, headers={"Retry-After": "600"}))
    server = mirror.serve("--forum", site.url)
    eventually(lambda: source_of(server, site.name)["waiting_until"])


def test_a_mistyped_url_leaves_no_source_behind(mirror, stand_in):
    site = stand_in(Forum(topics=1), folder="/forum")
    mirror.run("sync", "--forum", site.root + "/froum", status=1)
    assert mirror.sql("SELECT count(*) FROM sources") == "0"
    server = mirror.serve("--forum", site.root + "/froum")
    eventually(lambda: server.json("/sources")["sources"][0]["state"] == "failing")
    assert server.stop() == 0
    assert mirror.sql("SELECT count(*) FROM sources") == "0"

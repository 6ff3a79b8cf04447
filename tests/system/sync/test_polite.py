"""What we send, how fast, and what we do when the forum is slow, broken or not a forum."""

import re

import pytest

from harness import eventually
from standin import Forum, Response, json_response

HTML = Response(body=b"<!DOCTYPE html><html><body>One moment</body></html>", headers={"Content-Type": "text/html"})


def test_an_honest_agent_on_one_compressed_connection(mirror, stand_in):
    site = stand_in(Forum(topics=5))
    mirror.sync(site, "--contact", "ops@example.org")
    [agent] = {request.headers["user-agent"] for request in site.requests}
    assert re.fullmatch(r"precedent/[\d.]+ \(.*ops@example\.org\)", agent)
    assert "crawler" in agent and "discourse" not in agent.lower()  # or Discourse takes us for a browser
    assert all("gzip" in request.headers["accept-encoding"] for request in site.requests)
    assert len({request.client_port for request in site.requests}) == 1


@pytest.mark.parametrize("rules", ["Disallow: /", "Disallow: /*.json", "Disallow: /forum/t/"])
def test_robots_may_forbid_the_crawl(mirror, stand_in, rules):
    site = stand_in(Forum(topics=2), folder="/forum", robots=f"User-agent: precedent\n{rules}\n")
    assert "robots.txt" in mirror.sync(site, status=1).stderr
    assert [request.path for request in site.requests] == ["/robots.txt"]


def test_robots_may_forbid_parts(mirror, stand_in):
    site = stand_in(Forum(topics=3), robots="User-agent: *\nDisallow: /t/2.*\nDisallow: /site*\nCrawl-delay: 0.05\n")
    assert "robots.txt" in mirror.sync(site).stderr
    assert sorted(site.fetched()) == [1, 3]
    assert not site.asked("/site")
    assert site.requests[-1].time - site.requests[1].time > 0.05 * (len(site.requests) - 4)


def test_robots_txt_is_followed_to_another_host_without_the_key(mirror, stand_in):
    site, other = stand_in(Forum(topics=1), api_key="key"), stand_in(Forum(), robots="User-agent: *\nDisallow: /\n")
    site.on("robots", Response(301, headers={"Location": f"{other.root}/robots.txt"}))
    mirror.env["KEY"] = "key"
    assert "robots.txt disallows" in mirror.sync_sources([{"url": site.url, "api_key_env": "KEY"}], status=1).stderr
    assert [(each.path, "api-key" in each.headers) for each in site.requests + other.requests] == [
        ("/robots.txt", False)
    ] * 2


def test_nothing_is_asked_while_robots_txt_fails(mirror, stand_in):
    site = stand_in(Forum(topics=1))
    site.on("robots", Response(503))
    assert "robots.txt: HTTP 503" in mirror.sync(site, status=1).stderr
    assert {request.path for request in site.requests} == {"/robots.txt"}
    gaps = [b.time - a.time for a, b in zip(site.requests, site.requests[1:])]
    assert len(gaps) == 4 and gaps[-1] > 1.5


def test_forums_on_one_host_and_port_share_the_rate_and_its_pauses(mirror, stand_in):
    site = stand_in(Forum(topics=4), folder="/a")
    neighbour = site.add_neighbour(Forum(topics=4), "/b")
    site.on("/a/t/", Response(429, headers={"Retry-After": "1"}), times=1)
    mirror.sync(site, "--forum", neighbour, "--rate", "20")
    times = [request.time for request in site.requests]
    assert times[-1] - times[0] > 1 + (len(times) - 5) / 20
    refused = site.asked("/a/t/")[0].time
    assert not [time for time in times if refused + 0.5 < time < refused + 1]
    assert len(site.fetched()) == 9


@pytest.mark.parametrize(
    "response, seconds",
    [
        (Response(429, b"Slow down", {"Retry-After": "2"}), 2),
        (Response(429, b"Slow down", {"Retry-After": "Thu, 01 Jan 2015 00:00:00 GMT"}), 1),
        (json_response({"errors": ["Slow down"], "error_type": "rate_limit", "extras": {"wait_seconds": 2}}, 429), 2),
        (Response(429, b"<html>429 Too Many Requests</html>"), 5),
    ],
    ids=["header", "past date", "body", "neither"],
)
def test_every_429_is_waited_out(mirror, stand_in, response, seconds):
    site = stand_in(Forum(topics=2))
    site.on("/t/", response, times=1)
    mirror.sync(site)
    refused, following = site.asked("/t/")[:2]
    assert following.time - refused.time >= seconds
    assert len(mirror.topics(site)) == 2


def test_a_429_of_hours_ends_the_pass(mirror, stand_in):
    site = stand_in(Forum(topics=2))
    site.on("/t/", Response(429, headers={"Retry-After": "7200"}))
    assert "rate limit (429)" in mirror.sync(site, status=1).stderr
    assert len(site.fetched()) == 1


def test_passing_faults_are_retried(mirror, stand_in):
    faults = [
        Response(502, b"<html>Bad Gateway</html>"),
        Response(body=b'{"post_stream": {"posts": [{"id"'),
        Response(body=b"{}" * 500, cut=True),
        json_response({"maintenance": True}),
        HTML,
        Response(delay=60),
        Response(body=b" " * 100, drip=0.1),
    ]
    site = stand_in(Forum(topics=len(faults)))
    for id, fault in enumerate(faults, 1):
        site.on(f"/t/{id}.json", fault, times=1)
    site.on("/latest", HTML, times=1)
    mirror.sync(site, "--fetch-timeout", "0.5")
    assert len(mirror.topics(site)) == len(faults)


def test_what_still_fails_stays_queued(mirror, stand_in):
    site = stand_in(Forum(topics=3))
    site.on("/t/3.json", Response(500))
    stderr = mirror.sync(site, status=1).stderr
    assert "1 topic could not be fetched" in stderr and "/t/3.json: HTTP 500" in stderr
    assert list(mirror.topics(site)) == [1, 2]

    site.faults.clear()
    site.requests.clear()
    mirror.sync(site)
    assert site.fetched() == [3]


def test_a_list_that_fails_halfway_is_a_failure(mirror, stand_in):
    site = stand_in(Forum(topics=8), max_page_size=5)
    site.on("&page=1", Response(403, b"Crawler is not allowed!"))
    assert "HTTP 403" in mirror.sync(site, status=1).stderr
    assert len(mirror.topics(site)) == 5


def test_a_reply_has_a_size_limit_once_decompressed(mirror, stand_in):
    site = stand_in(Forum(topics=2))
    site.on("/t/2.json", Response(body=b" " * (33 << 20)))
    assert "larger than 32 MiB" in mirror.sync(site, status=1).stderr
    assert list(mirror.topics(site)) == [1]


@pytest.mark.parametrize(
    "response", [Response(delay=600), Response(429, headers={"Retry-After": "600"})], ids=["transfer", "pause"]
)
def test_a_stop_cuts_any_wait_short(mirror, stand_in, response):
    site = stand_in(Forum(topics=2))
    site.on("/t/", response)
    process = mirror.start_sync(site, "--fetch-timeout", "600")
    eventually(site.fetched)
    assert process.stop() == 1
    assert mirror.sql("SELECT count(priority), count(failed_at) FROM crawl_topics") == "2|0"


def test_a_second_sync_says_that_there_is_a_first(mirror, stand_in):
    site = stand_in(Forum(topics=2))
    site.on("/t/", Response(delay=600))
    mirror.start_sync(site)
    eventually(site.fetched)
    asked = len(site.requests)
    assert "another process is already crawling" in mirror.sync(site, status=1).stderr
    assert len(site.requests) == asked


@pytest.mark.parametrize(
    "response, reason",
    [
        (Response(404, b"<html>Not found</html>"), "not a Discourse forum"),
        (Response(302, headers={"Location": "/login"}), "a login is required"),
        (Response(302, headers={"Location": "/latest.json"}), "redirects more than 5 times"),
    ],
    ids=["404", "login", "loop"],
)
def test_a_url_that_is_no_open_forum(mirror, stand_in, response, reason):
    site = stand_in(Forum(topics=1))
    site.on("", response)
    assert reason in mirror.sync(site, status=1).stderr


def test_a_web_page_is_no_forum(mirror, stand_in):
    site = stand_in(Forum(topics=1), missing=["site", "categories"])
    site.on("robots|latest", HTML)
    assert "not a Discourse forum" in mirror.sync(site, status=1).stderr

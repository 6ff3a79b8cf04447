"""GitHub's token and rate limits, and a repository that `serve` mirrors."""

import json
import time

import pytest

from harness import eventually
from harness.pastes import OUT_OF_MEMORY
from standin import Forum, Repository, Response
from standin.github import problem

TOKEN = "s3cret-token"


def small():
    repository = Repository()
    for _ in range(3):
        repository.add_issue()
    return repository


def limited(status, message, **headers):
    response = problem(status, message)
    response.headers.update({name.replace("_", "-"): value for name, value in headers.items()})
    return response


def only_source(mirror):
    [source] = json.loads(mirror.run("sources", "--json").stdout)["sources"]
    return source


def test_a_server_gets_only_its_own_token(mirror, github):
    site = github(small(), token=TOKEN)
    mirror.env.update(PRECEDENT_GITHUB_TOKEN="for-github-com", WORK_TOKEN=TOKEN, STALE_TOKEN="expired-token")
    assert "private and needs a token" in mirror.sync_github(site, status=1).stderr
    assert not any("authorization" in request.headers for request in site.requests)
    site.on("/issues", problem(401, "Bad credentials: expired-token"), times=1)
    stderr = mirror.sync_github(site, status=1, token_env="STALE_TOKEN").stderr
    assert "refuses the token" in stderr and "expired-token" not in stderr
    assert json.loads(mirror.run("sources", "--json").stdout)["sources"] == []

    assert TOKEN not in mirror.sync_github(site, "--log-level", "debug", token_env="WORK_TOKEN").stderr
    assert (only_source(mirror)["type"], only_source(mirror)["threads"]) == ("github", 3)


@pytest.mark.parametrize("header", ["Link", "Location"])
def test_the_token_follows_no_link_out_of_the_api(mirror, github, header):
    site, other = github(small(), token=TOKEN), github(small())
    mirror.env["WORK_TOKEN"] = TOKEN
    for url in (other.api_url + "/repos/acme/trainer/issues", site.api_url + "/../../elsewhere"):
        value = f'<{url}>; rel="next"' if header == "Link" else url
        site.on("sort=created", Response(200 if header == "Link" else 302, b"[]", {header: value}), times=1)
        assert "outside" in mirror.sync_github(site, status=1, token_env="WORK_TOKEN").stderr
    assert not other.requests and not site.asked("elsewhere")


@pytest.mark.parametrize("quota", [1, 0], ids=["last request", "refused"])
def test_the_quota_is_waited_for(mirror, github, quota):
    site = github(small())

    def use_up(request, _):
        site.quota, site.reset_at = quota, time.time() + 1
        return site.answer(request)

    site.on("sort=created", use_up, times=1)
    mirror.sync_github(site)
    assert site.requests[2].time - site.requests[1].time >= 1
    assert len(site.asked("sort=created")) == 2 - quota
    assert len(mirror.issues(site)) == 3


def test_a_secondary_limit_is_waited_for(mirror, github):
    site = github(small())
    site.on("/comments", limited(403, "You have exceeded a secondary rate limit.", Retry_After="1"), times=1)
    mirror.sync_github(site)
    refused, following = site.asked("/comments")[:2]
    assert following.time - refused.time >= 1


@pytest.mark.parametrize(
    "fault, seconds",
    [
        (limited(403, "You have exceeded a secondary rate limit."), 60),
        (limited(403, "API rate limit exceeded", X_RateLimit_Remaining="0", X_RateLimit_Reset="RESET"), 3000),
    ],
    ids=["secondary", "primary"],
)
def test_a_long_wait_shows_in_sources(mirror, github, fault, seconds):
    site, began = github(small()), time.time()
    fault.headers = {name: value.replace("RESET", str(int(began) + seconds)) for name, value in fault.headers.items()}
    site.on("/issues", fault)
    server = mirror.serve("--sources", mirror.sources_file([site.source]))
    eventually(lambda: server.json("/sources")["sources"][0]["waiting_until"])
    assert float(mirror.sql("SELECT extract(epoch FROM waiting_until) FROM crawls")) >= began + seconds - 1
    assert "waiting for a rate limit until" in mirror.run("sources").stdout
    assert (only_source(mirror)["state"], len(site.requests)) == ("crawling", 1)


def test_replicas_mirror_a_repository_once_beside_a_forum(mirror, github, stand_in):
    site, forum = github(small()), stand_in(Forum(topics=2))
    issue = site.repository.add_issue("Training stops", OUT_OF_MEMORY, comments=0)
    flags = ["--sources", mirror.sources_file([site.source]), "--forum", forum.url, "--sync-interval", 0.2]
    servers = [mirror.serve(*flags), mirror.serve(*flags)]
    eventually(lambda: all(server.json("/readyz")["index"]["threads"] == 6 for server in servers))

    site.repository.comment(issue, "You need to lower the batch size to 8.")
    site.repository.close(issue)
    [hit] = eventually(lambda: servers[1].classify(OUT_OF_MEMORY)["threads"])
    assert (hit["source"], hit["id"], hit["resolution"]) == (site.name, 4, "answered")
    assert hit["answer"]["url"] == f"{site.page_url(issue)}#issuecomment-{issue.comments[0].id}"
    assert len({request.client_port for request in site.requests}) == 1


def test_a_mistyped_repository_is_wrong_usage(mirror):
    assert "OWNER/REPO" in mirror.run("sync", "--github", "no-slash", status=2).stderr

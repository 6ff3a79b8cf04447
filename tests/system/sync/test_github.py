"""A repository's mirror is whole, costs few requests, and stays current."""

import re
from datetime import timedelta

import pytest

from harness.pastes import OUT_OF_MEMORY
from standin import Repository, Response
from standin.github import instant, problem

REPORT = f"```\n{OUT_OF_MEMORY}\n```"
ONE_ISSUE = r"/issues/\d+"


def repository_of(count, **options):
    repository = Repository(**options)
    for number in range(count):
        repository.add_issue(comments=number % 4, closed=number % 2)
        repository.add_pull(comments=1)
    return repository


def bodies(issue):
    return [comment.get("body") for comment in issue["comments"]]


def assert_whole(mirror, site):
    held = {number: (issue["title"], issue["state"], bodies(issue)) for number, issue in mirror.issues(site).items()}
    assert held == {
        issue.number: (
            issue.title,
            "closed" if issue.closed_at else "open",
            [None if comment.hidden else comment.body for comment in issue.comments],
        )
        for issue in site.repository.issues.values()
        if not issue.is_pull
    }


@pytest.mark.parametrize("step", [timedelta(minutes=7), timedelta(seconds=0.3)], ids=["quiet", "busy"])
def test_the_lists_bring_everything_past_their_caps(mirror, github, step):
    site = github(repository_of(60, step=step), page_size=10, last_page=3)
    mirror.sync_github(site)
    assert_whole(mirror, site)
    assert len(site.asked("/issues/comments")) > 3
    assert all("/comments" in request.path for request in site.asked(ONE_ISSUE))  # only while the lists were read
    assert mirror.sql("SELECT count(*) FROM crawl_parts") == "0"
    assert {request.headers["x-github-api-version"] for request in site.requests} == {"2022-11-28"}


def test_few_requests_at_first_and_fewer_later(mirror, github):
    site = github(repository_of(320))
    mirror.sync_github(site)
    assert len(site.asked(r"/issues(/comments)?\?")) <= 1 + 7 + 9
    assert len(site.asked(ONE_ISSUE)) <= 7 * 4 + 1
    site.requests.clear()
    mirror.sync_github(site)
    assert len(site.requests) == 2


@pytest.mark.parametrize("fault", [problem(404, "Not Found"), problem(502, "Server Error")])
def test_without_the_list_of_comments_each_issue_is_asked(mirror, github, fault):
    site = github(Repository(), page_size=5)
    for comments in (0, 2, 12, 1):
        site.repository.add_issue(comments=comments, body=None)
    site.on("/issues/comments", fault)
    mirror.sync_github(site)
    assert_whole(mirror, site)
    assert not site.asked("/issues/1")


def test_closed_issues_with_errors_come_first_and_the_rest_next_time(mirror, github):
    site = github(Repository())
    add = site.repository.add_issue
    order = [add(body=REPORT, closed=True), add(closed=True), add(body=REPORT), add()]
    for count in (1, 2, 3, 4):
        mirror.sync_github(site, "--max-topics", 1)
        assert set(mirror.issues(site)) == {issue.number for issue in order[:count]}


@pytest.mark.parametrize("place", [r"/issues\?.*page=4", r"/issues/comments.*since"])
def test_a_killed_crawl_goes_on_where_it_was(mirror, github, place):
    site = github(repository_of(30), page_size=10)
    site.on(place, lambda *_: crawler.popen.kill(), times=1)
    crawler = mirror.start("sync", "--sources", mirror.sources_file([site.source]))
    assert crawler.wait() == -9
    mirror.sync_github(site)
    assert_whole(mirror, site)
    assert len(site.asked(r"/issues\?.*sort=created")) <= 7


def test_a_cursor_that_has_expired_starts_the_list_again(mirror, github):
    site = github(repository_of(10), page_size=5)
    site.on("after=", Response(403, b"{}"), times=1)
    mirror.sync_github(site, status=1)
    site.on("after=", problem(422, "Invalid cursor"), times=1)
    mirror.sync_github(site)
    assert_whole(mirror, site)


def test_the_poll_sees_changes_without_a_sweep(mirror, github):
    site = github(repository_of(20), page_size=5)
    repository = site.repository
    mirror.sync_github(site)
    repository.change(repository.issues[3].comments[0], body="Edited, years later.")
    repository.change(repository.issues[5].comments[0], hidden=True)
    repository.change(repository.issues[1], title="Another title")
    repository.reopen(repository.issues[7])
    repository.comment(repository.issues[9], "One more.")
    repository.comment(repository.issues[2], "On a pull request.")
    for _ in range(6):
        repository.add_issue()
    site.requests.clear()
    mirror.sync_github(site)
    assert_whole(mirror, site)
    assert not site.asked("sort=created")
    assert {int(re.search(r"issues/(\d+)", each.path)[1]) for each in site.asked(ONE_ISSUE)} <= {3, 5, 7, 9}

    site.requests.clear()
    mirror.sync_github(site)
    assert len(site.requests) == 2


def test_an_edit_is_not_lost_while_the_list_of_comments_fails(mirror, github):
    site = github(repository_of(3))
    mirror.sync_github(site)
    site.repository.change(site.repository.issues[3].comments[0], body="Edited.")
    new = site.repository.add_issue()
    site.on("/issues/comments", problem(502, "Server Error"))
    mirror.sync_github(site)
    assert new.number in mirror.issues(site)
    site.faults.clear()
    mirror.sync_github(site)
    assert_whole(mirror, site)


@pytest.mark.parametrize("page_size, flags", [(100, []), (2, ["--refresh"])])
def test_a_sweep_sees_deletions_and_transfers(mirror, github, page_size, flags):
    site = github(repository_of(8), page_size=page_size)
    repository = site.repository
    mirror.sync_github(site)
    repository.delete(repository.issues[1])
    repository.transfer(repository.issues[3])
    del repository.issues[5]  # moved to a private repository: 404
    repository.issues[7].comments.pop(0)
    mirror.sync_github(site, *flags)
    assert_whole(mirror, site)
    assert not site.asked("/acme/other")


def test_a_large_repository_is_swept_daily(mirror, github):
    site = github(repository_of(8), page_size=2)
    mirror.sync_github(site)
    site.repository.delete(site.repository.issues[1])
    mirror.sql("UPDATE crawls SET swept_at = now() - interval '1 day'")
    mirror.sync_github(site)
    assert_whole(mirror, site)


@pytest.mark.parametrize(
    "pattern, fault",
    [
        ("/issues", problem(404, "Not Found")),
        (r"/issues\?", Response(body=b"[]")),
        (ONE_ISSUE, problem(404, "Not Found")),
        (ONE_ISSUE, problem(403, "Resource not accessible")),
    ],
)
def test_an_outage_erases_nothing(mirror, github, pattern, fault):
    site = github(repository_of(4))
    mirror.sync_github(site)
    site.repository.delete(site.repository.issues[1])
    site.repository.comment(site.repository.issues[7], "Its other comments must now be asked for.")
    site.on(pattern, fault)
    mirror.sync_github(site, status=1)
    assert set(mirror.issues(site)) >= {3, 5, 7}


@pytest.mark.parametrize("moment", ["sort=updated", ONE_ISSUE], ids=["between passes", "during one"])
def test_a_renamed_repository_is_followed(mirror, github, moment):
    site = github(repository_of(4))
    mirror.sync_github(site)
    site.repository.issues[7].comments.pop()
    site.repository.change(site.repository.issues[7], title="Changed")

    def rename(request, _):
        site.repository.rename("acme/coach")
        return site.route(request)

    site.on(moment, rename, times=1)
    mirror.sync_github(site, status=None)
    assert len(mirror.issues(site)) == 4
    mirror.sync_github(site)
    assert_whole(mirror, site)


def test_the_change_that_closed_an_issue_is_found(mirror, github):
    site = github(Repository())
    repository = site.repository
    by_pull, by_bot, by_commit, unmerged, reopened = (repository.add_issue(body=REPORT) for _ in range(5))
    pull = repository.add_pull(f"Fixes #{by_pull.number}, and closes other/project#{unmerged.number}")
    landed = repository.add_pull(f"Fixes {site.page_url(by_bot)}", merged=False)
    landed.labels.append("Merged")
    repository.add_pull(f"Fixes #{unmerged.number}", merged=False)
    repository.add_pull(f"Fixes #{reopened.number}")
    for issue in (by_pull, by_bot, unmerged, by_commit):
        repository.close(issue)
    by_commit.events.append({"event": "closed", "commit_id": "ab12" * 10, "created_at": instant(repository.now)})
    repository.now += timedelta(days=90)
    repository.close(reopened)
    mirror.sync_github(site)
    mirror.sync_github(site, "--refresh")

    server = mirror.serve()
    threads = [server.json(f"/threads/{site.name}/{number}") for number in range(1, 6)]
    assert [thread["resolution"] for thread in threads] == ["fixed"] * 3 + ["unresolved"] * 2
    commit = f"{site.root}/acme/trainer/commit/{'ab12' * 10}"
    assert [each["answer"]["url"] for each in threads[:3]] == [site.page_url(pull), site.page_url(landed), commit]
    assert threads[0]["answer"]["change"] == {"url": site.page_url(pull), "version": None}
    assert re.fullmatch(r"Fixed by pull request #6 \(.*\): Mend the loader", threads[0]["answer"]["excerpt"])
    assert len(site.asked("/3/timeline")) == 1 and not site.asked("/1/timeline")

"""GitHub's issues, as the REST API and gh give them."""
import json

from harness import eventually, topic
from harness.pastes import OUT_OF_MEMORY

NAME = "github.com-acme-trainer"
HOME = "https://github.com/Acme/Trainer"
WHEN = "2024-03-04T10:00:00Z"
ADVICE = "You need to lower the batch size to 8."


def issue(number, *comments, home=HOME, **fields):
    return {
        "html_url": f"{home}/issues/{number}",
        "number": number,
        "title": "Training stops",
        "state": "closed",
        "user": {"login": "ann"},
        "created_at": WHEN,
        "body": OUT_OF_MEMORY,
        "comments": [
            {"user": {"login": "bob"}, "author_association": "MEMBER", "body": each} if isinstance(each, str) else each
            for each in comments
        ],
        **fields,
    }


def load(precedent, records, *flags, status=0):
    return precedent.run("import", *flags, "-", input=json.dumps(records), status=status).stderr


def test_each_issue_goes_to_its_repository(precedent):
    pull = issue(3, pull_request={})
    stderr = load(precedent, [issue(1), issue(1, home="https://git.example/a/b"), pull, issue(2, home=HOME.lower())])
    assert f"{NAME}: 2 added" in stderr and "git.example-a-b: 1 added" in stderr
    assert "1 skipped as pull requests" in stderr
    load(precedent, [topic(1, "A topic", "Why?"), issue(1)], "--source", "https://forum.example")
    sources = json.loads(precedent.run("sources", "--json").stdout)["sources"]
    assert [(each["type"], each["threads"]) for each in sources] == [("discourse", 1), ("github", 1), ("github", 2)]


def test_what_cannot_be_placed_or_is_partial_is_named(precedent):
    homeless = issue(2, html_url=None)
    stderr = load(precedent, [issue(1, comments=3), homeless], status=1)
    assert "list of its comments" in stderr and "does not name its repository" in stderr
    assert "needs --source" in load(precedent, [topic(1, "A topic", "Why?")], status=2)
    assert "mine: 1 added" in load(precedent, [homeless], "--source", HOME, "--name", "mine")


def test_ghs_shape_is_read_and_survives_an_export(precedent):
    def comment(id, login, body, **fields):
        url = f"{HOME}/issues/7#issuecomment-{id}"
        return {"id": "IC_kw", "url": url, "author": {"login": login}, "body": body, "createdAt": WHEN, **fields}

    liked = [{"content": "THUMBS_UP", "users": {"totalCount": 4}}, {"content": "CONFUSED", "users": {"totalCount": 1}}]
    record = {
        "url": f"{HOME}/issues/7",
        "number": 7,
        "title": "Training stops",
        "body": OUT_OF_MEMORY,
        "author": {"login": "ann", "name": "Full Name", "is_bot": False},
        "labels": [{"name": "bug"}],
        "state": "CLOSED",
        "stateReason": "COMPLETED",
        "createdAt": WHEN,
        "closedAt": WHEN,
        "closedByPullRequestsReferences": [{"number": 9, "url": f"{HOME}/pull/9"}],
        "comments": [
            comment(11, "eve", "Buy my coin", isMinimized=True),
            comment(12, "bob", "Fixed by #9, which is in v2.1.", authorAssociation="OWNER", reactionGroups=liked),
        ],
    }
    load(precedent, [record])
    [exported] = precedent.exported()
    assert "coin" not in json.dumps(exported) and "Full Name" not in json.dumps(exported)
    assert exported["comments"][1]["reactions"] == {"+1": 4, "-1": 1}
    assert "1 unchanged" in load(precedent, [exported])

    thread = precedent.serve().json(f"/threads/{NAME}/7")
    assert [post["post_number"] for post in thread["posts"]] == [1, 3]
    assert (thread["resolution"], thread["kind"], thread["created_at"]) == ("fixed", "cuda_oom", WHEN)
    assert thread["answer"]["url"] == f"{HOME}/issues/7#issuecomment-12"
    assert thread["answer"]["change"] == {"url": f"{HOME}/pull/9", "version": "2.1"}


def test_a_duplicate_follows_its_original(precedent):
    def shown(number):
        thread = server.json(f"/threads/{NAME}/{number}")
        return thread["resolution"], thread["answer"] and thread["answer"]["thread_id"]

    circle = [issue(4, "Duplicate of #5"), issue(5, "Duplicate of #4")]
    load(precedent, [issue(3, "Duplicate of #2"), issue(2, f"Closing as a duplicate of {HOME}/issues/1."), *circle])
    server = precedent.serve()
    assert [shown(number) for number in (2, 3, 4)] == [("unresolved", None)] * 3
    load(precedent, [issue(1, ADVICE)])
    eventually(lambda: shown(2) == shown(3) == ("answered", 1))
    assert server.json(f"/threads/{NAME}/3")["answer"]["excerpt"] == ADVICE

    [row] = server.json("/stats")["rows"]
    assert (row["answered"], row["fixed"], row["resolution_rate"]) == (3, 0, 0.6)

    assert server.stop() == 0
    precedent.sql("DELETE FROM threads")  # as after an upgrade
    reply = json.loads(precedent.run("classify", "--json", input=OUT_OF_MEMORY).stdout)
    assert reply["unresolved_matches"] == 2  # those in the circle
    precedent.sql("DELETE FROM threads")
    server = precedent.serve()
    assert shown(3) == ("answered", 1)
    load(precedent, [issue(1, ADVICE, state="open")])
    eventually(lambda: shown(3) == ("unresolved", None))


def test_dates_are_read_as_people_save_them_or_named(precedent):
    spellings = ["2024-03-04T10:00:00+0000", "2024-03-04 10:00:00", "2024-03-04 10:00:00 UTC", "2024-03-04 12:00+02"]
    spellings += [1709546400, 1709546400000, "4 March"]
    topics = [topic(id, "A topic", "Why?", created_at=when) for id, when in enumerate(spellings, 1)]
    stderr = load(precedent, topics, "--source", "https://forum.example")
    assert 'record 7, line 1: the date "4 March" is left out' in stderr and "1 with a date left out" in stderr
    assert [each["created_at"] for each in precedent.exported()[:6]] == ["2024-03-04T10:00:00.000Z"] * 6

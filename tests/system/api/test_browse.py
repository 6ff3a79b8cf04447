"""/search, /threads and /kinds"""
import pytest

from harness import eventually, topic


def ids(reply):
    return [thread["id"] for thread in reply["threads"]]


def test_search_finds_identifiers_whole_and_by_their_parts(solved):
    assert ids(solved.json("/search", q="pin_memory"))[0] == 5
    assert ids(solved.json("/search", q="pin")) == [5]


def test_search_filters(solved):
    assert ids(solved.json("/search", q="memory", kind="cuda_oom")) == [3]
    assert ids(solved.json("/search", q="pictures")) == []
    assert ids(solved.json("/search", q="pictures", resolved_only="false")) == [4]
    assert ids(solved.json("/search", q="memory", source="elsewhere")) == []


@pytest.mark.parametrize("words", ["-pin", '"pin', "pin AND NOT *", "pin'); --", "(pin|", "%\0pin"])
def test_search_has_no_syntax(solved, words):
    assert ids(solved.json("/search", q=words)) == [5]


def test_a_thread_has_its_posts_its_errors_and_those_like_it(solved):
    thread = solved.json("/threads/forum.example/4")

    assert (thread["resolution"], thread["answer"], thread["kind"]) == ("unresolved", None, "matmul_shape")
    [question] = thread["posts"]
    assert (question["author"], question["created_at"]) == ("asker", "2024-03-04T10:00:00Z")
    assert "line 31, in <module>\n    logits" in question["text"]
    assert [block["type"] for block in question["blocks"]] == ["text", "code"]
    assert [(error["kind"], error["post_number"]) for error in thread["errors"]] == [("matmul_shape", 1)]
    assert thread["similar"][0]["id"] == 1


@pytest.mark.parametrize(
    "filters, expected",
    [
        ({}, [1, 2, 3, 4, 5]),
        ({"kind": "", "cuda": "", "since": "", "resolution": ""}, [1, 2, 3, 4, 5]),
        ({"kind": "matmul_shape"}, [1, 4]),
        ({"family": "memory"}, [3]),
        ({"resolution": "unresolved"}, [4]),
        ({"resolution": "resolved", "cuda": "false"}, [1, 5]),
        ({"cuda": "true"}, [2, 3]),
        ({"source": "elsewhere"}, []),
        ({"since": "2024-03-04", "until": "2024-03-04"}, [1, 2, 3, 4, 5]),
        ({"since": "2024-03-04T11:00:01+01:00"}, []),
        ({"until": "2024-03-04T10:00:00Z"}, []),
    ],
)
def test_threads_are_filtered(solved, filters, expected):
    reply = solved.json("/threads", **filters)
    assert (ids(reply), reply["total"], reply["next"]) == (expected, len(expected), None)


@pytest.mark.parametrize(
    "sort, order", [("newest", [6, 5, 4, 3, 2, 1]), ("oldest", [1, 2, 3, 4, 5, 6]), ("views", [2, 5, 1, 4, 3, 6])]
)
def test_pages_stay_right_while_threads_arrive(precedent, sort, order):
    def numbered(number, day, views):
        return topic(number, "A question", "<p>Why?</p>", created_at=f"2024-01-{day:02}T00:00:00Z", views=views)

    precedent.load([numbered(number, number + 1, number % 3) for number in range(1, 7)])
    server = precedent.serve()
    page = server.json("/threads", sort=sort, limit=2)
    seen = ids(page)

    precedent.load([numbered(99, 1 if sort == "oldest" else 30, 1000)])  # before the page that was read
    eventually(lambda: server.json("/threads")["total"] == 7)
    while page["next"]:
        page = server.json("/threads", cursor=page["next"], limit=2)
        seen += ids(page)
    assert seen == order


def test_kinds_are_listed_with_their_counts(solved):
    kinds = {each["kind"]: each for each in solved.json("/kinds")["kinds"]}
    assert (kinds["matmul_shape"]["thread_count"], kinds["matmul_shape"]["resolved_count"]) == (2, 1)
    assert (kinds["cuda_oom"]["cuda"], kinds["syntax"]["cuda"], kinds["worker_died"]["symptom"]) == (True, False, True)
    assert all(each["advice"] for each in kinds.values())
    for kind, words in [("matmul_shape", "mat1 and mat2"), ("native_crash", "segfault"), ("missing_key", "KeyError")]:
        assert any(words in example for example in kinds[kind]["examples"])


def test_a_kind_has_its_figures_fixes_and_threads(solved):
    kind = solved.json("/kinds/cuda_oom")
    assert (kind["stats"]["resolution_rate"], kind["stats"]["median_hours_to_answer"]) == (1, 2)
    assert (kind["fixes"][0]["fix"], ids(kind)) == ("smaller_batch", [3])

    unseen = solved.json("/kinds/disk_full")
    assert (unseen["stats"]["threads"], unseen["stats"]["resolution_rate"], unseen["fixes"]) == (0, None, [])


@pytest.mark.parametrize(
    "target",
    [
        "/search",
        "/search?q=+",
        "/search?q=a&kind=nope",
        "/threads?kind=nope",
        "/threads?family=nope",
        "/threads?limit=0",
        "/threads?limit=201",
        "/threads?sort=nope",
        "/threads?cursor=nope",
        "/threads?cursor=views.1.1.a&sort=newest",
        "/threads?since=yesterday",
        "/threads?until=2024-02-30",
        "/threads?since=2024-02-01&until=2024-01-01",
        "/threads?resolution=nope",
        "/threads?cuda=nope",
    ],
)
def test_a_bad_option_is_refused(solved, target):
    reply = solved.get(target)
    assert (reply.status, reply.json["code"]) == (400, "invalid_option")


@pytest.mark.parametrize(
    "path",
    [
        "/threads/forum.example/6",
        "/threads/other/1",
        "/threads/forum.example/x",
        "/threads/%ff/1",
        "/threads/forum.example",
        "/kinds/nope",
        "/assets/nope.js",
        "/nope",
    ],
)
def test_what_is_not_there_is_not_found(solved, path):
    reply = solved.get(path)
    assert (reply.status, reply.json["code"]) == (404, "not_found")

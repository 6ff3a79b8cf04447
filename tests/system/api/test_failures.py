"""/stats/failures, as a caller sees it."""
import csv
import datetime
import io

import pytest

from harness import eventually
from harness.pastes import FORUM, MATMUL, NO_MODULE


def rows(server, **query):
    return server.json("/stats/failures", **query)["rows"]


@pytest.fixture
def server(precedent):
    precedent.load(FORUM)
    return precedent.serve()


def test_failures_are_counted_by_kind_fingerprint_and_label(server):
    server.classify(MATMUL, **{"label.team": "vision"})
    matmul = server.classify({"traceback": MATMUL, "labels": {"team": "speech", "gpus": 8}, "limit": 0})["fingerprint"]
    server.post("/classify/batch", {"items": [{"traceback": NO_MODULE}], "labels": {"team": "vision"}})
    server.classify(MATMUL, record="false")
    server.classify("nothing failed here")

    assert rows(server) == [
        {"kind": "matmul_shape", "count": 2, "without_precedent": 0},
        {"kind": "missing_module", "count": 1, "without_precedent": 1},
    ]
    assert rows(server, group_by="fingerprint", limit=1) == [
        {"fingerprint": matmul, "count": 2, "without_precedent": 0}
    ]
    assert [
        (row["label.team"], row["label.gpus"], row["count"]) for row in rows(server, group_by="label.team,label.gpus")
    ] == [("vision", None, 2), ("speech", "8", 1)]


def test_filters(server):
    for paste, team in [(MATMUL, "vision"), (MATMUL, "speech"), (NO_MODULE, "vision")]:
        server.classify(paste, **{"label.team": team, "label.gpus": "8"})

    def count(**query):
        return sum(row["count"] for row in rows(server, **query))

    assert count(kind="matmul_shape") == count(**{"label.team": "vision", "label.gpus": "8"}) == 2
    assert count(kind="matmul_shape", **{"label.team": "vision"}) == 1
    assert count(**{"label.team": "nobody"}) == count(**{"label.other": "8"}) == 0
    assert count(kind="", **{"label.team": ""}) == 3
    assert server.get("/stats/failures", kind="no_such_kind").status == 400


def test_the_ceilings_on_labels_speak(server):
    items = [{"labels": {f"name{number:02}": "v"}} for number in range(33)]
    items += [{"labels": {"name00": str(number)}} for number in range(200)]
    server.post("/classify/batch", {"items": [{"traceback": NO_MODULE, **item} for item in items], "limit": 0})

    labels = server.json("/stats/labels")
    assert [row["name"] for row in labels["rows"]] == [f"name{number:02}" for number in range(32)]
    assert [(row["values"], row["state"]) for row in labels["rows"][:2]] == [(200, "full"), (1, "counted")]
    assert labels["refused"] == server.json("/stats/failures", group_by="label.name32")["refused_labels"] == ["name32"]
    assert server.json("/stats/failures", group_by="label.name31")["refused_labels"] == []
    assert "precedent_failure_labels_dropped_total 1\n" in server.get("/metrics").text
    assert "label_dropped name=name32" in server.log


def test_periods(server):
    before = datetime.datetime.now(datetime.timezone.utc).date()
    server.classify(MATMUL)
    after = datetime.datetime.now(datetime.timezone.utc).date()

    assert rows(server, interval="day")[0]["time"] in (f"{before}T00:00:00Z", f"{after}T00:00:00Z")
    assert rows(server, since=before, until=after)[0]["count"] == 1
    assert rows(server, until=before - datetime.timedelta(1)) == rows(server, since=after + datetime.timedelta(1)) == []


def test_a_job_counts_once_across_replicas_and_restarts(precedent, server):
    other = precedent.serve()
    for replica in (server, server, other):
        replica.classify(MATMUL, job_id="4711")
    other.classify({"traceback": MATMUL, "job_id": 4712})
    eventually(lambda: [row["count"] for row in rows(server)] == [2])

    other.classify(MATMUL, job_id="4713")
    other.stop()
    again = precedent.serve()
    again.classify(MATMUL, job_id="4711")
    assert [row["count"] for row in rows(again)] == [3]


def test_labels_stay_text_in_csv(server):
    values = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"]
    for value in [*values, 'a,"b"\nc', "\x1b[2J\a\u202e"]:
        server.classify(MATMUL, **{"label.note": value})
    table = server.get("/stats/failures", group_by="label.note", format="csv").text
    assert {row["label.note"] for row in csv.DictReader(io.StringIO(table))} == {
        *("'" + value for value in values),
        'a,"b"\nc',
        r"\x1b[2J\x07\u202e",
    }


@pytest.mark.parametrize(
    "labels", [["a"], {"a b": "c"}, {"": "c"}, {"a": "v" * 129}, {"a": {}}, dict.fromkeys("abcdefghi", "v")]
)
def test_bad_labels_are_refused(solved, labels):
    reply = solved.post("/classify", {"traceback": MATMUL, "labels": labels})
    assert (reply.status, reply.json["code"]) == (400, "invalid_option")


@pytest.mark.parametrize("group_by", ["family", "label.", 'label.a"b', "kind,fingerprint,label.a,label.b,label.c"])
def test_bad_groups_are_refused(solved, group_by):
    assert solved.get("/stats/failures", group_by=group_by).json["code"] == "invalid_option"

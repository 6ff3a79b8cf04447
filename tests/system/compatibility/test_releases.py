"""What each release stored still opens whole, and what it offered still works."""
import json
from pathlib import Path

import pytest

from harness.pastes import TIMEOUT
from system.compatibility.record import SERVE_FLAGS, offered_names

RELEASES = sorted(Path(__file__).parent.glob("format-*"))
# These may get better, or are for people. They keep their type, and nothing more.
FREE_TO_CHANGE = {
    "advice",
    "detail",
    "excerpt",
    "fingerprint",
    "fingerprint_version",
    "reasons",
    "request_id",
    "score",
    "similar",
    "title",
    "took_ms",
    "version",
}


def type_of(value):
    return float if type(value) is int else type(value)


def assert_kept(old, new, where):
    """`new` may have more fields than `old`, and /kinds more kinds."""
    assert type_of(new) is type_of(old), where
    if isinstance(old, dict):
        for key in old:
            assert key in new, f"{where}.{key} is gone"
            if key in FREE_TO_CHANGE and not (key == "excerpt" and isinstance(old[key], list)):  # a job's is stored
                assert type_of(new[key]) is type_of(old[key]), f"{where}.{key}"
            else:
                assert_kept(old[key], new[key], f"{where}.{key}")
    elif isinstance(old, list):
        if where == "/kinds.kinds":
            new = [next((each for each in new if each["kind"] == kind["kind"]), None) for kind in old]
        assert len(new) == len(old), where
        for number, pair in enumerate(zip(old, new)):
            assert_kept(*pair, f"{where}[{number}]")
    else:
        assert new == old, where


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, precedent):
    precedent.sql((request.param / "dump.sql").read_text())
    return request.param


def test_there_is_a_release():
    assert RELEASES


def test_its_topics_open_whole(precedent, release):
    exports = {path.stem.removeprefix("export-"): lines(path) for path in release.glob("export-*.jsonl")}
    assert exports and {source: precedent.exported("--source", source) for source in exports} == exports


def test_its_notes_open_whole_and_its_jobs_take_more_reports(precedent, release):
    notes = lines(release / "notes.jsonl") if (release / "notes.jsonl").exists() else []
    exported = [json.loads(line) for line in precedent.run("notes", "export").stdout.splitlines()]
    assert [{key: new[key] for key in old} for old, new in zip(notes, exported, strict=True)] == notes

    server = precedent.serve(*SERVE_FLAGS)
    before = server.json("/jobs", job_id="two-nodes")["jobs"]
    server.classify(TIMEOUT, job_id="two-nodes", host="gpu-042", keep="true")
    [job] = server.json("/jobs", job_id="two-nodes")["jobs"]
    assert job["reports"] == (3 if before else 1)
    assert all((job["id"], job["culprit"]) == (old["id"], old["culprit"]) for old in before)


def test_its_calls_and_names_still_work(precedent, release):
    server = precedent.serve(*SERVE_FLAGS)
    for call in lines(release / "calls.jsonl"):
        reply = server.request(call["method"], call["target"], call["body"])
        assert reply.status == call["status"], call["target"]
        assert_kept(call["reply"], reply.json, call["target"])
    assert set((release / "names.txt").read_text().splitlines()) <= set(offered_names(precedent, server))


@pytest.mark.parametrize("new", [{}, {"kind": "b", "advice": []}, {"kind": "a", "advice": "text"}])
def test_a_break_is_noticed(new):
    with pytest.raises(AssertionError):
        assert_kept({"kind": "a", "advice": []}, new, "")

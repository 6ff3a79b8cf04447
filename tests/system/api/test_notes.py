"""Notes: writing them, when they apply, and who may change them."""
import json

import pytest

from harness import eventually
from harness.pastes import BAD_LABEL, MATMUL, NO_MODULE, OUT_OF_MEMORY

CONTENT = {"title": "Ours", "text": "Ask in **#infra**."}
STEPS = "".join(f"step {number} loss 0.5\n" for number in range(100, 300))
TOKEN = "hf_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7"


def missing(path):
    return f"FileNotFoundError: [Errno 2] No such file or directory: '{path}'\n"


def failed_assertion(statement):
    return f'Traceback (most recent call last):\n  File "a.py", line 3, in f\n    {statement}\nAssertionError\n'


@pytest.fixture(scope="module")
def shared(module_precedent):
    return module_precedent.serve()


@pytest.fixture
def server(shared):
    yield shared
    for note in shared.json("/notes", limit=200)["notes"]:
        assert shared.request("DELETE", f"/notes/{note['id']}").status == 204


def add(server, **fields):
    reply = server.post("/notes", CONTENT | fields)
    assert reply.status == 201, reply.text
    return reply.json


def titles(server, paste, **query):
    return [note["title"] for note in server.classify(paste, **query)["notes"]]


def test_a_note_is_written_read_replaced_and_deleted(server):
    reply = server.post("/notes", CONTENT | {"kind": "cuda_oom", "action": "retry", "url": "https://wiki.example/oom"})
    note, path = reply.json, reply.headers["Location"]
    assert server.json(path) == note == server.json("/notes")["notes"][0]
    verdict = server.classify(OUT_OF_MEMORY)
    assert (verdict["action"], verdict["action_from"]) == ("retry", "note")
    assert verdict["notes"] == [{key: note[key] for key in ("id", "title", "text", "blocks", "url", "action")}]

    changed = server.request("PUT", path, note | {"title": "Changed", "action": None}).json
    assert server.json(path) == changed and changed["created_at"] == note["created_at"]
    verdict = server.classify(OUT_OF_MEMORY)
    assert (verdict["notes"][0]["title"], verdict["action_from"]) == ("Changed", "catalogue")

    assert server.request("DELETE", path).status == 204
    assert titles(server, OUT_OF_MEMORY) == []
    for target in (path, "/notes/%ff"):
        assert [server.request(method, target, note).status for method in ("GET", "PUT", "DELETE")] == [404] * 3


def test_the_list_has_pages(server):
    ids = {add(server, kind="cuda_oom")["id"] for _ in range(5)}
    first = server.json("/notes", limit=3)
    second = server.json("/notes", limit=3, cursor=first["next"])
    assert sorted(note["id"] for note in first["notes"] + second["notes"]) == sorted(ids)
    assert second["next"] is None
    assert server.get("/notes", cursor="x").status == 400


def test_the_most_specific_comes_first_and_the_first_action_counts(server):
    add(server, title="example", traceback=MATMUL)
    add(server, title="long phrase", phrase="RuntimeError: mat1*CANNOT be multiplied", action="fix_environment")
    add(server, title="kind", kind="matmul_shape", action="retry")
    add(server, title="short phrase", phrase="mat2 shapes", action="check_node")
    add(server, title="another's", phrase="mat3 shapes")

    assert titles(server, MATMUL) == ["example", "long phrase", "short phrase", "kind"]
    [result] = server.post("/classify/batch", {"items": [{"traceback": MATMUL}]}).json["results"]
    assert result["action"] == "fix_environment"
    assert titles(server, NO_MODULE) == []


@pytest.mark.parametrize(
    "example, same, other",
    [
        (missing("/data/a.pt"), "[rank3]: " + missing("/data/a.pt"), missing("/data/b.pt")),
        (failed_assertion("assert x"), "step 1\n" + failed_assertion("assert x"), failed_assertion("assert y")),
        (BAD_LABEL, BAD_LABEL.replace("[3,0,0]", "[9,0,0]"), MATMUL),
        ("bash: line 1: 7 Segmentation fault (core dumped) python a.py", None, "Killed"),
        (f"ValueError: Invalid token {TOKEN} for the hub", None, "ValueError: Invalid token for the hub"),
        (missing("https://me:hunter2@host/a.pt"), None, missing("https://me:hunter2@host/b.pt")),
    ],
)
def test_an_example_stands_for_that_very_error(server, example, same, other):
    note = add(server, traceback=example)
    assert server.request("PUT", f"/notes/{note['id']}", note).json["error_key"] == note["error_key"]
    assert (titles(server, same or example), titles(server, other)) == (["Ours"], [])


@pytest.mark.parametrize("keep", ["false", "true"])
@pytest.mark.parametrize(
    "phrase, paste",
    [
        ("quota DAEMON*went away", "the quota daemon on mds1 went away"),
        ("quota DAEMON*went away", STEPS + "the quota daemon on mds1 went away\n" + missing("/a")),
        ("quota daemon", STEPS + json.dumps({"level": "info", "message": "the quota daemon went away"})),
        ("login1 quotad[*]: gone", STEPS + "Mar  3 10:00:01 login1 quotad[77]: gone"),
        ("[rank3]: FileNotFound", "[rank3]: " + missing("/a")),
        ("out = model(batch)", OUT_OF_MEMORY),
    ],
)
def test_a_line_that_holds_a_phrase_is_an_error(server, phrase, paste, keep):
    add(server, phrase=phrase, action="check_node")
    verdict = server.classify(paste, keep=keep)
    assert (verdict["outcome"], verdict["action"], verdict["action_from"]) == ("failed", "check_node", "note")


def test_a_phrase_is_told_from_lines_that_differ_only_in_their_digits(server):
    add(server, phrase="scratch volume 17 is gone", action="check_node")
    others = STEPS * 20 + "scratch volume 42 is gone\n" + STEPS.replace("step ", "step 10")
    assert server.classify(others)["notes"] == []
    assert server.classify(others + "scratch volume 17 is gone\n")["action"] == "check_node"


def test_an_error_that_was_survived_does_not_decide_the_action(server):
    add(server, phrase="quota daemon", action="retry")
    survived = STEPS + "the quota daemon went away\n" + STEPS.replace("step ", "step 10")
    for paste, exit_code in [(survived + MATMUL, 1), (survived, 0)]:
        verdict = server.classify(paste, exit_code=exit_code)
        assert ([note["action"] for note in verdict["notes"]], verdict["action_from"]) == ([None], "catalogue")
    assert server.classify(survived, exit_code=1)["action"] == "retry"


def test_the_reports_show_notes_above_the_advice_and_as_text(server):
    add(server, kind="cuda_oom", title="<b>Ours</b>\x1b[2J", text="Use the big queue.\n```\n# mine")
    for format in ("text", "markdown"):
        report = server.post("/classify", OUT_OF_MEMORY, format=format).text
        assert report.index("Ours") < report.index("Use the big queue.") < report.index("What to do")
        assert "\x1b" not in report and ("<b>" in report) == (format == "text")


def test_only_the_cause_is_stored_and_without_its_secrets(module_precedent, server):
    add(server, traceback="private remark\n" + failed_assertion(f"assert login('{TOKEN}')"))
    stored = module_precedent.sql("SELECT notes::text FROM notes")
    assert "assert login(" in stored and TOKEN not in stored and "private remark" not in stored


@pytest.mark.parametrize(
    "fields, named",
    [
        ({}, "exactly one"),
        ({"kind": "cuda_oom", "phrase": "long enough"}, "exactly one"),
        ({"kind": "no_such_kind"}, "`kind`"),
        ({"phrase": "a*b*c*d*e*f*g"}, "`phrase`"),
        ({"phrase": "ошибка"}, "`phrase`"),
        ({"phrase": " " * 10}, "`phrase`"),
        ({"phrase": "two lines\nof text"}, "`phrase`"),
        ({"phrase": "x" * 201}, "`phrase`"),
        ({"traceback": "all is well"}, "`traceback`"),
        ({"traceback": 7}, "`traceback`"),
        ({"job": "0" * 32}, "`job`"),
        ({"kind": "cuda_oom", "title": " "}, "`title`"),
        ({"kind": "cuda_oom", "text": ["a"]}, "`text`"),
        ({"kind": "cuda_oom", "action": "panic"}, "`action`"),
        ({"kind": "cuda_oom", "url": "javascript:alert(1)"}, "`url`"),
    ],
)
def test_a_bad_note_is_refused(server, fields, named):
    reply = server.post("/notes", CONTENT | fields)
    assert (reply.status, reply.json["code"]) == (400, "invalid_option") and named in reply.json["detail"]


def test_notes_reach_other_replicas_and_outlast_an_outage(own_postgres, fragile):
    writer, reader = fragile.serve(), fragile.serve()
    add(writer, kind="cuda_oom")
    eventually(lambda: titles(reader, OUT_OF_MEMORY))
    own_postgres.stop()
    assert writer.post("/notes", CONTENT | {"kind": "cuda_oom"}).json["code"] == "database_unavailable"
    eventually(lambda: "precedent_database_up 0" in reader.get("/metrics").text)
    assert titles(reader, OUT_OF_MEMORY) == ["Ours"]

    own_postgres.start()
    eventually(lambda: writer.get("/notes").status == 200)
    add(writer, kind="cuda_oom", title="Newer")
    eventually(lambda: titles(reader, OUT_OF_MEMORY) == ["Newer", "Ours"])


def test_export_and_import(module_precedent, server, precedent, tmp_path):
    for fields in [{"traceback": BAD_LABEL}, {"phrase": "mat2 shapes", "action": "retry"}, {"kind": "cuda_oom"}]:
        add(server, **fields)
    exported = module_precedent.run("notes", "export").stdout
    other = precedent.serve()
    for said in ("3 notes added or changed", "0 notes added or changed, 3 unchanged"):
        assert said in precedent.run("notes", "import", "-", input=exported).stderr
        assert precedent.run("notes", "export").stdout == exported
    eventually(lambda: titles(other, BAD_LABEL))

    lines = [json.dumps(CONTENT | {"traceback": NO_MODULE}), '{"title": "no text"}', '{"cut']
    (tmp_path / "mine.jsonl").write_text("\r\n".join(lines), "utf-16")
    for said in ("1 notes added or changed", "0 notes added or changed"):
        complaints = precedent.run("notes", "import", tmp_path / "mine.jsonl", status=1).stderr
        assert said in complaints and "line 2: `text`" in complaints and "line 3: " in complaints
    assert len(other.json("/notes")["notes"]) == 4
    precedent.run("notes", "import", status=2)


def edits(server, **headers):
    """The statuses of one change of each sort. An editor's are 400 and 404, since they are all bad ones."""
    calls = [("POST", "/notes"), ("PUT", "/notes/x"), ("DELETE", "/notes/x"), ("DELETE", "/jobs/x")]
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return {server.request(*call, {}, headers).status for call in calls}


@pytest.mark.parametrize("readers, without_key, with_readers", [("", 401, 401), ("reader", 401, 403)])
def test_changes_need_an_editors_key(module_precedent, readers, without_key, with_readers):
    server = module_precedent.serve(env={"PRECEDENT_API_KEYS": readers, "PRECEDENT_EDITOR_KEYS": "editor"})
    assert edits(server) == {without_key}
    assert edits(server, Authorization="Bearer reader") == {with_readers}
    assert edits(server, Authorization="Bearer editor") == {400, 404}
    assert server.get("/notes").status == (401 if readers else 200)
    assert server.get("/notes", headers={"Authorization": "Bearer editor"}).status == 200


def test_with_readers_keys_alone_nobody_edits(module_precedent):
    assert edits(module_precedent.serve(env={"PRECEDENT_API_KEYS": "reader"}), Authorization="Bearer reader") == {403}


def test_a_foreign_page_changes_nothing(module_precedent):
    server = module_precedent.serve("--cors-origin", "https://friend.example", "--public-url", "https://us.example/p/")
    for origin in ("https://foe.example", "null", "http://127.0.0.1:1", "https://us.example.foe.example"):
        assert edits(server, Origin=origin) == {403}
    for origin in (server.url, "https://friend.example", "https://us.example"):
        assert edits(server, Origin=origin) == {400, 404}
    assert edits(server, Origin="https://proxy.example", Sec_Fetch_Site="same-origin") == {400, 404}
    assert server.get("/notes", headers={"Origin": "https://foe.example"}).status == 200

"""Kept jobs: what is stored and when, many reports of one job, and the lists."""
import concurrent.futures
import csv
import io
import json
import random

import pytest

from harness import eventually
from harness.pastes import BAD_LABEL, FORUM, MATMUL, NO_MODULE, OUT_OF_MEMORY, TIMEOUT, XID

TOKEN = "hf_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7"
STEPS = "".join(f"step {number} loss 0.5\n" for number in range(100))
ONLY_IN_A_JOB = {"job_id", "at", "labels", "reports", "excerpt"}


@pytest.fixture(scope="module")
def shared(module_precedent):
    module_precedent.load(FORUM)
    return module_precedent.serve()


@pytest.fixture
def server(module_precedent, shared):
    shared.get("/stats/failures")  # stores what is pending
    module_precedent.sql("DELETE FROM jobs; DELETE FROM failure_counts; DELETE FROM failure_receipts")
    yield shared
    for note in shared.json("/notes")["notes"]:
        shared.request("DELETE", f"/notes/{note['id']}")


def timeout_of(rank):
    return TIMEOUT.replace("ank0", f"ank{rank}").replace("ank 0", f"ank {rank}")


def keep(server, paste, **query):
    verdict = server.classify(paste, keep="true", **query)
    assert verdict["job_error"] is None
    return verdict


def whole(server, verdict):
    return server.json(f"/jobs/{verdict['job']['id']}")


def without(verdict, *keys):
    return {key: value for key, value in verdict.items() if key not in {"took_ms", *keys}}


def listed(server, **query):
    return [job["job_id"] for job in server.json("/jobs", **query)["jobs"]]


def counts(server):
    return {row["kind"]: row["count"] for row in server.json("/stats/failures")["rows"]}


def form(*parts):
    """A multipart body and its header, from (field, file name or None, content)."""
    body = ""
    for field, name, text in parts:
        file_name = f'; filename="{name}"' if name else ""
        body += f'--edge\r\nContent-Disposition: form-data; name="{field}"{file_name}\r\n\r\n{text}\r\n'
    return {"body": body + "--edge--\r\n", "headers": {"Content-Type": "multipart/form-data; boundary=edge"}}


def everything_stored(precedent):
    tables = precedent.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").split()
    return precedent.sql("".join(f"SELECT t::text FROM {table} t;" for table in tables))


@pytest.mark.parametrize(
    "paste",
    [BAD_LABEL, STEPS + TIMEOUT, XID, "sglang\n" + STEPS + OUT_OF_MEMORY, "Traceback (most recent call last):\n"],
    ids=["assertion", "timeout", "xid", "framework named far above", "cut off"],
)
def test_a_kept_job_opens_as_it_was_answered(server, paste):
    verdict = keep(server, paste, job_id="a/1 ü", **{"label.team": "vision"})
    job = whole(server, verdict)
    assert without(verdict, "job") == without(server.classify(paste), "job")
    assert without(job, *ONLY_IN_A_JOB, "threads") == without(verdict, "threads")
    assert verdict["job"]["url"] == f"{server.url}/#/jobs/{verdict['job']['id']}"
    assert (job["job_id"], job["labels"], job["reports"]) == ("a/1 ü", {"team": "vision"}, 1)
    [row] = server.json("/jobs")["jobs"]
    assert all(row[key] == job[key] for key in ("at", "kind", "action", "outcome", "error_key", "fingerprint"))


@pytest.mark.parametrize(
    "policy, kept", [("never", []), ("asked", ["keep=true"]), ("all", ["keep=true", "limit=1"])]
)
def test_what_is_kept(module_precedent, server, policy, kept):
    server = module_precedent.serve("--keep-jobs", policy, "--public-url", "https://us.example/p/")
    for number, query in enumerate(["keep=true", "limit=1", "keep=false", "record=false", "keep=true&record=false"]):
        verdict = server.post(f"/classify?{query}", f"private {number}\nValueError: number {number}").json
        assert (verdict["job"] is not None) == (query in kept)
        assert (verdict["job_error"] is not None) == ("keep=true" in query and query not in kept)
        assert not verdict["job"] or verdict["job"]["url"].startswith("https://us.example/p/#/jobs/")
    server.stop()
    stored = everything_stored(module_precedent)
    assert [number for number in range(5) if f"private {number}" in stored] == list(range(len(kept)))


def test_every_way_of_asking(server):
    verdicts = [
        server.classify({"traceback": MATMUL, "keep": True}),
        server.classify("keep=true&traceback=" + MATMUL),
        server.classify(**form(("file", "a.log", MATMUL), ("keep", None, "true"))),
        server.classify(STEPS * 100 + MATMUL, keep="true"),
        *server.post("/classify/batch", {"items": [{"traceback": MATMUL, "keep": True}]}).json["results"],
        *server.post("/classify/batch", {"items": [{"traceback": MATMUL}], "keep": True}).json["results"],
    ]
    assert len(listed(server)) == len(verdicts)
    for verdict in verdicts:
        assert "mat1 and mat2" in whole(server, verdict)["excerpt"][0]["lines"][-1]["text"]
    report = server.post("/classify", MATMUL, keep="true", format="text").text
    assert f"/#/jobs/{server.json('/jobs')['jobs'][0]['id']}" in report


def test_the_excerpt_is_the_lines_around_the_errors(module_precedent, server):
    log = "far above\n" + STEPS + MATMUL + "step 100 loss 0.5\n" * 5 + "far below\n"
    verdict = keep(server, log)
    [file] = whole(server, verdict)["excerpt"]
    assert [line["text"] for line in file["lines"]] == log.splitlines()[96:-1]
    assert [line["number"] for line in file["lines"]] == list(range(97, 113))
    assert [line["number"] for line in file["lines"] if line["in_error"]][0] == 102
    assert server.classify(log, excerpt="true", record="false")["excerpt"] == [file]
    stored = everything_stored(module_precedent)
    assert "far above" not in stored and "far below" not in stored


def test_the_excerpt_of_a_large_job_is_bounded_and_shows_the_cause(server):
    logs = [STEPS + timeout_of(rank) + ("x" * 900 + "\n") * 5 for rank in range(400)]
    logs[333] = STEPS + OUT_OF_MEMORY
    verdict = server.classify(**form(*(("file", f"rank{rank}.log", log) for rank, log in enumerate(logs))), keep="true")
    excerpt = whole(server, verdict)["excerpt"]
    assert len(json.dumps(excerpt, separators=(",", ":"))) <= 64 * 1024
    [lines] = [file["lines"] for file in excerpt if file["file"] == "rank333.log"]
    assert [line["text"] for line in lines][-4:] == OUT_OF_MEMORY.splitlines()


@pytest.mark.parametrize(
    "message",
    [
        f"ValueError: Invalid token {TOKEN} for the hub",
        "FileNotFoundError: [Errno 2] No such file or directory: 'https://me:hunter2@host/a.pt'",
        "AssertionError",
    ],
)
def test_secrets_are_masked_in_every_field_and_change_no_key(module_precedent, server, message):
    log = f"""export DB_PASSWORD=hunter2
RuntimeWarning: sent Authorization: Bearer hunter2
Traceback (most recent call last):
  File "/tmp/{TOKEN}/a.py", line 3, in f
    assert login(password="hunter2")
{message}
"""
    request = form(("file", f"{TOKEN}.log", log), ("file", f"{TOKEN}.png", "\x89PNG\r\n\x1a\n\0\0\0\0"))
    options = {"label.url": "https://me:hunter2@host", "host": TOKEN}
    verdict = server.classify(**request, keep="true", **options)
    plain = server.classify(**request, record="false", **options)
    job = whole(server, verdict)
    for key in ("error_key", "fingerprint", "kind"):
        assert verdict[key] == plain[key] == job[key]
    assert len(listed(server, error_key=plain["error_key"])) == 1

    server.post("/notes", {"title": "Ours", "text": "Log in again.", "job": verdict["job"]["id"]})
    assert whole(server, verdict)["notes"] == server.classify(log, record="false")["notes"] != []
    assert counts(server)
    stored = everything_stored(module_precedent) + json.dumps(job) + server.log
    assert "assert login(" in stored and "hunter2" not in stored and TOKEN[3:].lower() not in stored.lower()


def test_64_nodes_report_at_once_through_two_replicas(module_precedent, server):
    replicas = [server, module_precedent.serve()]
    nodes = random.Random(1).sample(range(64), 64)

    def report(node):
        log = STEPS + (XID if node == 41 else timeout_of(node))
        return keep(replicas[node % 2], log, job_id="4711", host=f"gpu-{node:03}")

    with concurrent.futures.ThreadPoolExecutor(64) as pool:
        verdicts = list(pool.map(report, nodes))
    [row] = server.json("/jobs")["jobs"]
    assert {verdict["job"]["id"] for verdict in verdicts} == {row["id"]}
    assert (row["reports"], row["action"], row["culprit"]["host"]) == (64, "check_node", "gpu-041")
    assert any("Xid" in line["text"] for file in whole(server, verdicts[0])["excerpt"] for line in file["lines"])
    replicas[1].stop()
    assert counts(server) == {row["kind"]: 1}


def test_a_later_report_moves_the_count_and_a_repeated_one_changes_nothing(server):
    first = server.classify(TIMEOUT, job_id="7", keep="false")
    assert counts(server) == {first["kind"]: 1}
    keep(server, TIMEOUT, job_id="7", host="a", **{"label.team": "vision"})
    second, again = (keep(server, XID, job_id="7", host="b", **{"label.team": "x", "label.rack": "9"}) for _ in "12")

    assert without(second) == without(again) and second["kind"] != first["kind"]
    assert counts(server) == {second["kind"]: 1}
    job = whole(server, again)
    assert (job["reports"], job["labels"]) == (2, {"team": "vision", "rack": "9"})
    assert listed(server, **{"label.rack": "9"}) == ["7"]


def test_filters_and_pages(server):
    keep(server, MATMUL, job_id="a", **{"label.team": "vision", "label.gpus": "8"})
    xid = keep(server, XID, job_id="b", host="gpu-041", **{"label.team": "vision"})
    matmul = keep(server, MATMUL, job_id="c", **{"label.team": "speech", "label.gpus": "8"})
    assert listed(server) == listed(server, since="2020-01-01", kind="", **{"label.team": ""}) == ["c", "b", "a"]
    for key in ("kind", "action", "error_key", "fingerprint"):
        assert (listed(server, **{key: matmul[key]}), listed(server, **{key: xid[key]})) == (["c", "a"], ["b"])
    assert listed(server, host="gpu-041") == listed(server, job_id="b", **{"label.team": "vision"}) == ["b"]
    assert listed(server, **{"label.team": "vision", "label.gpus": "8"}) == ["a"]
    assert listed(server, kind="matmul_shape", action="fix_code", **{"label.team": "speech"}) == ["c"]
    assert listed(server, until="2020-01-01") == listed(server, error_key="0" * 16) == listed(server, host="'") == []

    for query in ({}, {"kind": "matmul_shape"}, {"label.gpus": "8"}):
        first = server.json("/jobs", limit=1, **query)
        assert [first["jobs"][0]["job_id"], *listed(server, cursor=first["next"], **query)] == listed(server, **query)
    assert server.json("/jobs", limit=3)["next"] is None
    for bad in ("kind", "action", "outcome", "error_key", "cursor", "since", "limit"):
        assert server.get("/jobs", **{bad: "x"}).json["code"] == "invalid_option"


def test_statistics_and_gauges(module_precedent, server):
    host = '=gpu"\\41'
    verdicts = [keep(server, paste, job_id=number) for number, paste in enumerate([MATMUL, MATMUL, MATMUL, NO_MODULE])]
    module_precedent.sql("UPDATE jobs SET at = at - interval '3 days' WHERE number = (SELECT min(number) FROM jobs)")
    server.post("/notes", {"title": "Ours", "text": "Load the module.", "phrase": "named 'einops'"})
    xid = [keep(server, XID, host=host) for _ in range(2)][-1]

    rows = server.json("/stats/errors")["rows"]
    assert [(row["kind"], row["jobs"], row["has_note"], row["has_precedent"], row["trend"][-4:]) for row in rows] == [
        ("matmul_shape", 3, False, True, [1, 0, 0, 2]),
        (xid["kind"], 2, False, False, [0, 0, 0, 2]),
        ("missing_module", 1, True, False, [0, 0, 0, 1]),
    ]
    assert rows[0]["last_job"] == verdicts[2]["job"]["id"] and rows[0]["message"] == MATMUL.splitlines()[-1]
    lately = rows[0]["last_seen"][:10]
    assert server.json("/stats/errors", new_since=lately)["rows"] == rows[1:]
    [row] = server.json("/stats/errors", since=lately, kind="matmul_shape")["rows"]
    assert (row["jobs"], row["first_seen"]) == (2, rows[0]["first_seen"])
    assert server.json("/stats/errors", limit=2)["truncated"]

    [row] = server.json("/stats/hosts")["rows"]
    assert (row["host"], row["jobs"], row["check_node"], row["kinds"]) == (host, 2, 2, [xid["kind"]])
    [row] = csv.DictReader(io.StringIO(server.get("/stats/hosts", format="csv").text))
    assert (row["host"], row["kinds"]) == ("'" + host, xid["kind"])

    eventually(lambda: f"precedent_host_check_node_jobs{{host={json.dumps(host)}}} 2\n" in server.get("/metrics").text)
    metrics = server.get("/metrics").text
    assert xid["error_key"] in metrics and verdicts[0]["error_key"] not in metrics


def test_a_note_outlives_its_job(server):
    verdict = keep(server, NO_MODULE)
    path = f"/jobs/{verdict['job']['id']}"
    server.post("/notes", {"title": "Ours", "text": "Load it.", "job": verdict["job"]["id"], "action": "retry"})
    assert server.json(path)["action"] == "retry"
    assert server.request("DELETE", path).status == 204
    for target in (path, "/jobs/%ff"):
        assert server.get(target).status == server.request("DELETE", target).status == 404
    assert keep(server, NO_MODULE)["action"] == server.json("/jobs")["jobs"][0]["action"] == "retry"


def test_jobs_expire(module_precedent, server):
    keep(server, MATMUL, job_id="old", **{"label.team": "vision"})
    module_precedent.sql("UPDATE jobs SET at = at - interval '31 days'")
    keep(server, MATMUL, job_id="new")
    eventually(lambda: listed(server) == ["new"])
    assert module_precedent.sql("SELECT (SELECT count(*) FROM job_records), count(*) FROM job_labels") == "1|0"


def test_a_foreign_page_keeps_nothing(module_precedent, server):
    foreign = {"Origin": "https://foe.example"}
    assert server.request("POST", "/classify", "keep=true&traceback=" + MATMUL, foreign).status == 403
    batch = {"items": [{"traceback": MATMUL}, {"traceback": MATMUL, "keep": True}]}
    assert server.request("POST", "/classify/batch", batch, foreign).status == 403
    keeping_all = module_precedent.serve("--keep-jobs", "all")
    assert keeping_all.classify(MATMUL, headers=foreign)["job"] is None
    keeping_all.stop()
    assert listed(server) == []
    assert keep(server, MATMUL, headers={"Origin": server.url})["job"]


def test_the_command_keeps_and_applies_notes(module_precedent, server):
    server.post("/notes", {"title": "Ours", "text": "Requeue.", "phrase": "quota daemon went away"})
    flags = ["classify", "--keep", "--job-id", "7", "--label", "team=vision", "--public-url", server.url]
    report = module_precedent.run(*flags, input="the quota daemon went away\n").stdout
    [row] = server.json("/jobs", **{"label.team": "vision"})["jobs"]
    assert "Requeue." in report and f"{server.url}/#/jobs/{row['id']}" in report
    assert counts(server) == {row["kind"]: 1}
    offline = module_precedent.run("classify", "--keep", "--offline", "--json", input=MATMUL).stdout
    assert "offline" in json.loads(offline)["job_error"]


def test_a_kept_job_survives_sigkill_and_an_outage_costs_only_the_keeping(own_postgres, fragile):
    server = fragile.serve()
    server.post("/notes", {"title": "Ours", "text": "Halve the batch.", "kind": "cuda_oom"})
    verdict = keep(server, MATMUL)
    server.kill()
    server = fragile.serve()
    assert whole(server, verdict)["kind"] == "matmul_shape"

    def assert_not_kept(verdict):
        assert (verdict["kind"], verdict["job"], verdict["notes"][0]["title"]) == ("cuda_oom", None, "Ours")
        assert "database" in verdict["job_error"]

    own_postgres.freeze()
    batch = {"items": [{"traceback": OUT_OF_MEMORY}] * 20, "keep": True}
    assert_not_kept(server.post("/classify/batch", batch).json["results"][-1])
    own_postgres.thaw()
    own_postgres.stop()
    assert_not_kept(server.classify(OUT_OF_MEMORY, keep="true"))
    assert "precedent_job_reports_not_kept_total 21\n" in server.get("/metrics").text
    own_postgres.start()
    eventually(lambda: server.classify(OUT_OF_MEMORY, keep="true")["job"])

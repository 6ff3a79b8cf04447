"""Record this release for test_releases.py. In tests/: python3 -m system.compatibility.record format-N"""
import contextlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Postgres, Precedent, code, post, topic
from harness.pastes import BAD_LABEL, FORUM, MATMUL, NO_MODULE, OUT_OF_MEMORY, TIMEOUT, XID
from harness.postgres import tool
from standin import Forum, GitHub, Repository, StandIn

EVERY_FIELD = topic(
    6,
    "Ünïcode, and no module",
    code(NO_MODULE),
    post(
        "<p>Run pip install einops.</p>",
        raw="Run `pip install einops`.",
        url="https://mirror.example/a/6",
        reply_to_post_number=1,
        actions_summary=[{"id": 2, "count": 3}],
    ),
    post("<p>Thanks, that worked!</p>", "asker"),
    tags=["install"],
    views=40,
    category_id=2,
    url="https://mirror.example/q/6",
)
# So that nothing that a release stored has expired, and its links are the same.
SERVE_FLAGS = ["--failure-days", 36500, "--job-days", 36500, "--public-url", "https://precedent.example"]
NOTES = [
    {"title": "Ünïcode", "text": "See [the wiki](https://wiki.example).", "traceback": NO_MODULE},
    {"title": "Quota", "text": "Requeue.", "phrase": "quota daemon*went away", "action": "retry"},
    {"title": "Memory", "text": "Use `--big`.", "kind": "cuda_oom", "url": "https://wiki.example/oom"},
]
REPORTS = [
    {"traceback": TIMEOUT, "job_id": "two-nodes", "host": "gpu-040", "labels": {"team": "speech"}, "exit_code": 134},
    {"traceback": XID, "job_id": "two-nodes", "host": "gpu-041", "state": "FAILED"},
    {"traceback": "export PASSWORD=hunter2\n" + BAD_LABEL},
    {"traceback": "the quota daemon on mds1 went away", "job_id": "noted"},
]
OPTIONS = {"limit": 1, "resolved_only": False, "source": "forum.example", "exit_code": 1, "record": False}
REQUESTS = [
    ("POST", "/classify?limit=1&record=false&source=forum.example", BAD_LABEL),
    ("POST", "/classify", {"traceback": OUT_OF_MEMORY, **OPTIONS}),
    ("POST", "/classify?job_id=counted-already&label.team=vision&limit=1&source=forum.example", MATMUL),
    ("POST", "/classify?limit=many", MATMUL),
    ("POST", "/classify/batch", {"items": [{"id": 1, "traceback": NO_MODULE}, {"id": 2, "traceback": ""}], **OPTIONS}),
    ("POST", "/webhooks/discourse", "{}"),
    *(
        ("GET", target, None)
        for target in [
            "/search?q=pin_memory&limit=1&source=forum.example",
            "/threads?sort=oldest&source=forum.example&since=2024-01-01&until=2025-01-01",
            "/threads?kind=matmul_shape&family=shape&resolution=unresolved",
            "/threads/forum.example/6",
            "/kinds",
            "/kinds/cuda_oom?source=forum.example",
            "/stats?source=forum.example",
            "/stats?group_by=family,source&interval=month&cuda=true&source=forum.example",
            "/stats/fixes?kind=cuda_oom&source=forum.example",
            "/stats/failures?group_by=kind,label.team",
            "/stats/labels",
            "/threads?source=issues",
            "/sources",
            "/healthz",
            "/readyz",
        ]
    ),
]


def remember(server):
    """Add notes and kept jobs. Returns the requests that read them back."""
    notes = [server.post("/notes", note).json["id"] for note in NOTES]
    jobs = [server.classify(report | {"keep": True})["job"]["id"] for report in REPORTS]
    server.post("/notes", {"title": "Labels", "text": "Count from 0.", "job": jobs[2]})
    today = server.json("/jobs")["jobs"][0]["at"][:10]
    targets = [
        "/notes",
        f"/notes/{notes[0]}",
        "/jobs",
        "/jobs?host=gpu-041&label.team=speech",
        *(f"/jobs/{job}?limit=0" for job in dict.fromkeys(jobs)),
        f"/stats/errors?until={today}",
        "/stats/hosts",
    ]
    return [("GET", target, None) for target in targets]


def offered_names(precedent, server):
    """Each command with each of its flags and secrets, and each metric."""
    commands = re.findall(r"^  (\w+) ", precedent.run("--help").stdout, re.M)
    settings = [
        f"{command} {name}"
        for command in commands
        for name in re.findall(r"^  (--[\w-]+|PRECEDENT_\w+)", precedent.run(command, "--help").stdout, re.M)
    ]
    return commands + settings + re.findall(r"^# TYPE (\w+)", server.get("/metrics").text, re.M)


def fill(precedent):
    precedent.load([*FORUM, EVERY_FIELD])
    forum = Forum()
    for _ in range(3):
        forum.add_topic("Memory again", OUT_OF_MEMORY, replies=1, accepted=2)
    with StandIn(forum) as site:
        sources = json.dumps([{"name": "crawled", "url": site.url, "rate": 1000}])
        precedent.run("sync", "--sources", sources)
    repository = Repository()
    fixed = repository.add_issue("Labels again", f"```\n{BAD_LABEL}```", comments=2)
    repository.add_pull(f"Fixes #{fixed.number}")
    repository.close(fixed)
    duplicate = repository.add_issue("Labels once more", BAD_LABEL, comments=0)
    repository.comment(duplicate, f"Duplicate of #{fixed.number}")
    repository.close(duplicate, "duplicate")
    with GitHub(repository) as site:
        precedent.run("sync", "--sources", json.dumps([site.source | {"name": "issues", "rate": 1000}]))


def record(precedent, folder):
    fill(precedent)
    server = precedent.serve(*SERVE_FLAGS)
    calls = []
    for method, target, body in [*remember(server), *REQUESTS]:
        reply = server.request(method, target, body)
        calls.append({"method": method, "target": target, "body": body, "status": reply.status, "reply": reply.json})
    (folder / "calls.jsonl").write_text("".join(json.dumps(call) + "\n" for call in calls))
    (folder / "names.txt").write_text("\n".join(offered_names(precedent, server)) + "\n")
    server.stop()

    for source in ("forum.example", "crawled", "issues"):
        (folder / f"export-{source}.jsonl").write_text(precedent.run("export", "--source", source).stdout)
    (folder / "notes.jsonl").write_text(precedent.run("notes", "export").stdout)
    dump = subprocess.check_output([tool("pg_dump"), "--no-owner", precedent.database_url], text=True)
    (folder / "dump.sql").write_text(re.sub(r"^(--.*|\\(un)?restrict .*|)\n", "", dump, flags=re.M))


if __name__ == "__main__":
    destination = Path(__file__).parent / sys.argv[1]
    destination.mkdir()
    with tempfile.TemporaryDirectory() as scratch, contextlib.closing(Postgres()) as postgres:
        with contextlib.closing(Precedent(Path(scratch), postgres.url())) as program:
            record(program, destination)

"""Check every answer to a long run of requests, and the memory, while two sources change and PostgreSQL restarts."""
import argparse
import collections
import concurrent.futures
import contextlib
import gzip
import itertools
import json
import random
import statistics
import tempfile
import threading
import time
from pathlib import Path

import psutil

from harness import Postgres, Precedent, eventually
from harness.pastes import BAD_LABEL, FORUM, MATMUL, NO_MODULE, OUT_OF_MEMORY, TIMEOUT, XID
from standin import Forum, GitHub, Repository, StandIn

CLIENTS = 4
LIVE_TOPICS = 300
RESTART_EVERY_SECONDS = 15
ALLOWED_GROWTH = 1.1  # from the second quarter of the run to the last
AWAY = (503, b'"code":"database_unavailable"'), (503, b'"code":"overloaded"')

Call = collections.namedtuple("Call", "weight request answers")


def call(weight, target, body, status, mark, *headers, needs_database=False):
    body = body.encode() if isinstance(body, str) else body
    lines = [f"{'POST' if body else 'GET'} {target} HTTP/1.1", "Host: h", f"Content-Length: {len(body)}", *headers]
    answers = [(status, mark.encode()), *(AWAY if needs_database else ())]
    return Call(weight, "\r\n".join([*lines, "", ""]).encode() + body, answers)


def first_thread(number):
    return f'"threads":[{{"source":"forum.example","id":{number},'


CALLS = [
    call(300, "/classify?source=forum.example", MATMUL, 200, first_thread(1)),
    call(200, "/classify?source=forum.example&label.team=a", BAD_LABEL.encode("utf-16"), 200, first_thread(2)),
    call(
        200,
        "/classify?job_id=7",
        json.dumps({"traceback": OUT_OF_MEMORY}),
        200,
        '{"kind":"cuda_oom"',
        "Content-Type: application/json",
    ),
    call(80, "/classify?format=text", NO_MODULE, 200, "kind missing_module"),
    call(40, "/classify", gzip.compress(MATMUL.encode()), 200, '{"kind":"matmul_shape"', "Content-Encoding: gzip"),
    call(
        40,
        "/classify",
        f'--edge\r\nContent-Disposition: form-data; name="file"\r\n\r\n{BAD_LABEL}\r\n--edge--\r\n',
        200,
        '{"kind":"target_out_of_range"',
        "Content-Type: multipart/form-data; boundary=edge",
    ),
    call(2, "/classify", "step 1 loss 0.5\n" * 20_000 + MATMUL, 200, '"input_line":20006'),
    call(10, "/classify/batch", json.dumps({"items": [{"traceback": MATMUL}] * 3 + [7]}), 200, '"count":3,'),
    call(20, "/classify?limit=x", MATMUL, 400, '"code":"invalid_option"'),
    call(20, "/classify", '{"traceback": ', 400, '"code":"invalid_json"', "Content-Type: application/json"),
    call(40, "/search?q=pin_memory", "", 200, first_thread(5)),
    call(10, "/threads?source=forum.example", "", 200, '"total":5,'),
    call(10, "/stats?source=forum.example", "", 200, '{"threads":5,"accepted":4,'),
    call(5, "/kinds/cuda_oom", "", 200, '"fix":"smaller_batch"'),
    call(5, "/metrics", "", 200, "precedent_index_ready 1"),
    call(10, "/nowhere", "", 404, '"code":"not_found"'),
    call(5, "/threads/forum.example/3", "", 200, "Reduce the batch size", needs_database=True),
    call(2, "/sources", "", 200, '"name":"forum.example"', needs_database=True),
    call(10, "/classify", "the quota daemon went away", 200, '"action_from":"note"'),
    call(1, "/jobs?label.team=a&limit=5", "", 200, '"jobs":[', needs_database=True),
    call(0.2, "/stats/errors", "", 200, '"rows":[', needs_database=True),
    call(0.2, "/stats/hosts", "", 200, '"rows":[', needs_database=True),
    call(1, "/notes", "", 200, '"title":"Quota"', needs_database=True),
    call(10, "/classify?keep=true&label.team=a", MATMUL, 200, '{"kind":"matmul_shape"'),
    call(10, "/classify?keep=true&job_id=shared", MATMUL, 200, '{"kind":"matmul_shape"'),
    call(1, "/stats/failures", "", 200, '"rows":[', needs_database=True),
]


def read_reply(stream):
    status, length = int(stream.readline().split()[1]), 0
    while (line := stream.readline()) != b"\r\n":
        length = int(line[15:]) if line.startswith(b"Content-Length:") else length
    return status, stream.read(length)


def keep_calling(server, count, seed):
    """Over connections of a thousand requests each. Returns how often each status came."""
    pick, statuses = random.Random(seed), collections.Counter()
    for done in range(0, count, 1000):
        with server.connect() as connection, connection.makefile("rb") as stream:
            for each in pick.choices(CALLS, [each.weight for each in CALLS], k=min(1000, count - done)):
                connection.sendall(each.request)
                status, body = read_reply(stream)
                assert any(status == wanted and mark in body for wanted, mark in each.answers), (
                    each.request[:80],
                    body,
                )
                statuses[status] += 1
    return statuses


def add_issues(repository):
    """One that a pull request fixes, and its duplicate."""
    issue = repository.add_issue("Memory again", f"```\n{OUT_OF_MEMORY}```", comments=2)
    repository.add_pull(f"Fixes #{issue.number}")
    repository.close(issue)
    duplicate = repository.add_issue("Memory once more", OUT_OF_MEMORY, comments=0)
    repository.comment(duplicate, f"Duplicate of #{issue.number}")
    repository.close(duplicate, "duplicate")


def disturb(forum, repository, postgres, server, finished):
    """Keep the sources changing at a steady size, and restart the database. Returns the restarts and the memory."""
    restarts, memory, restarted_at = 0, [], time.monotonic()
    while not finished.wait(0.25):
        forum.delete(forum.topics[min(forum.topics)])
        forum.add_topic("Memory again", OUT_OF_MEMORY, replies=2, accepted=2)
        for number in sorted(repository.issues)[:3]:
            repository.delete(repository.issues[number])
        add_issues(repository)
        memory.append(psutil.Process(server.pid).memory_info().rss)
        if time.monotonic() - restarted_at > RESTART_EVERY_SECONDS:
            postgres.stop(("fast", "immediate")[restarts % 2])
            postgres.start()
            restarts, restarted_at = restarts + 1, time.monotonic()
    return restarts, memory


def keep_remembering(server, finished):
    """Keep jobs of two reports each, and add and delete notes. Returns the ids of the jobs that were confirmed."""
    confirmed = []
    for number in itertools.count():
        if finished.wait(0.05):
            return confirmed
        reports = [(XID, "gpu-041"), (TIMEOUT, "gpu-040")][:: (-1) ** number]
        verdicts = [server.classify(log, keep="true", job_id=f"soak-{number}", host=host) for log, host in reports]
        assert all(bool(verdict["job"]) != bool(verdict["job_error"]) for verdict in verdicts)
        if all(verdict["job"] for verdict in verdicts):
            confirmed.append(verdicts[0]["job"]["id"])
        note = server.post("/notes", {"title": "Brief", "text": "Gone soon.", "phrase": f"passing phrase {number}"})
        assert note.status in (201, 503), note.text
        if note.status == 201:
            assert server.request("DELETE", note.headers["Location"]).status in (204, 503)


def soak(precedent, postgres, site, github, requests):
    forum, repository = site.forum, github.repository
    precedent.load(FORUM)
    sources = json.dumps([{"url": site.url}, github.source])
    server = precedent.serve("--sources", sources, "--rate", 500, "--sync-interval", 0.5, "--log-level", "info")
    server.post("/notes", {"title": "Quota", "text": "Requeue.", "phrase": "quota daemon went", "action": "retry"})
    finished, began = threading.Event(), time.monotonic()
    with concurrent.futures.ThreadPoolExecutor(CLIENTS + 2) as pool:
        disturbing = pool.submit(disturb, forum, repository, postgres, server, finished)
        remembering = pool.submit(keep_remembering, server, finished)
        try:
            counts = pool.map(lambda seed: keep_calling(server, requests // CLIENTS, seed), range(CLIENTS))
            statuses = sum(counts, collections.Counter())
        finally:
            finished.set()
    restarts, memory = disturbing.result()
    seconds, quarter = time.monotonic() - began, len(memory) // 4
    early, late = statistics.median(memory[quarter : 2 * quarter]), statistics.median(memory[-quarter:])

    eventually(
        lambda: server.get(f"/threads/127.0.0.1-{site.url.rpartition(':')[2]}/{max(forum.topics)}").status == 200, 120
    )
    last_issue = f"/threads/{github.name}/{max(repository.issues)}"
    eventually(lambda: server.get(last_issue).json.get("resolution") == "fixed", 120)
    jobs = remembering.result()
    assert jobs and all(server.json(f"/jobs/{job}")["culprit"]["host"] == "gpu-041" for job in jobs)
    print(f"{statuses.total():,} right answers in {seconds:.0f} s, by status: {dict(sorted(statuses.items()))}")
    print(f"{restarts} database restarts; {len(site.requests):,} requests to the forum, whose last topic arrived")
    print(f"{len(github.requests):,} requests to GitHub, whose last issue arrived with its original's answer")
    print(f"{len(jobs):,} jobs of two reports were confirmed as kept, and each is there with the right culprit")
    print(f"resident memory: {early / 1e6:.1f} MB in the second quarter, {late / 1e6:.1f} MB in the last")
    assert late < early * ALLOWED_GROWTH, "memory grew"
    assert server.stop() == 0


def main():
    parser = argparse.ArgumentParser("scripts/soak", description=__doc__)
    parser.add_argument("--requests", type=int, default=1_000_000)
    requests = parser.parse_args().requests
    forum = Forum()
    for _ in range(LIVE_TOPICS):
        forum.add_topic("Memory again", OUT_OF_MEMORY, replies=2, accepted=2)
    repository = Repository()
    for _ in range(LIVE_TOPICS // 3):
        add_issues(repository)
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Postgres()) as postgres,
        StandIn(forum) as site,
        GitHub(repository) as github,
        contextlib.closing(Precedent(Path(folder), postgres.url(), "release")) as precedent,
    ):
        soak(precedent, postgres, site, github, requests)


if __name__ == "__main__":
    main()

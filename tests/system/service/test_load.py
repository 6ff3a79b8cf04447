"""Under load: short work passes long work, long work ends in order, and memory has a bound.

No test here reads a clock. An endless upload stands for long work, so whatever ends has passed it.
"""
import contextlib
import functools
import gzip
import http.client
import json
import lzma
import re
import select
import socket
import struct
import subprocess
from subprocess import PIPE

import pytest

from harness import eventually
from harness.packing import MULTIPART, as_parts
from harness.pastes import MATMUL, TIMEOUT, XID

MIB = 2**20
LINES = b"step 1200 loss 0.3141 lr 0.0003 tokens 48211 grad_norm 1.27 ...\n" * 16384
NO_LIMIT = ("--max-body", 10**15)
SMALL_MEMORY = 256 * MIB


@functools.cache
def endless():
    """Three layers of gzip, which expand to 100 GiB."""
    return gzip.compress(gzip.compress(gzip.compress(LINES) * 1000) * 100)


def head(length, target="/classify", *headers):
    return "\r\n".join([f"POST {target} HTTP/1.1", "Host: h", f"Content-Length: {length}", *headers, "", ""]).encode()


def status_of(connection):
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    return reply.status


def reply_of(connection):
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    return json.load(reply)


def logged(server, status):
    return re.findall(rf"request_id=(\S+) .* status={status} ", server.log)


@pytest.fixture
def send():
    """Sends a request without waiting for its reply."""
    with contextlib.ExitStack() as stack:

        def sent(server, body, *head_arguments, length=None):
            connection = stack.enter_context(server.connect())
            connection.sendall(head(length or len(body), *head_arguments) + body)
            return connection

        yield sent


@pytest.mark.parametrize("flavour", ["test", "race"])
def test_short_work_passes_long_work_which_ends_when_its_client_hangs_up(precedent, send, flavour):
    server = precedent.using(flavour).serve(*NO_LIMIT, "--threads", 1)
    small, large = endless(), endless().ljust(MIB, b"\0")
    bombs = [send(server, body) for body in (small, small, small, small, large)]
    bombs.append(send(server, small.ljust(70_000, b"\0"), length=MIB))

    assert server.get("/stats").status == 200
    for log in (MATMUL.encode(), gzip.compress(MATMUL.encode()), LINES[:100_000] + b"\n" + MATMUL.encode()):
        assert server.classify(as_parts({"a": log}), headers=MULTIPART)["kind"] == "matmul_shape"

    bombs[0].setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # a reset
    for connection in bombs:
        connection.close()
    eventually(lambda: len(logged(server, 499)) == len(bombs))


def test_long_work_goes_on_for_a_client_that_only_ended_its_side(precedent, send):
    server = precedent.serve(*NO_LIMIT)
    connection = send(server, endless())
    connection.shutdown(socket.SHUT_WR)
    assert connection.recv(99) == b"HTTP/1.1 100 Continue\r\n\r\n"
    assert server.get("/stats").status == 200 and not logged(server, 499)
    connection.close()
    eventually(lambda: logged(server, 499))


def test_long_uploads_wait_for_those_that_came_before(precedent, send):
    server = precedent.using("release").serve(*NO_LIMIT, "--threads", 1)
    bombs = [send(server, endless().ljust(70_000, b"\0"), length=8 * MIB) for _ in range(4)]
    server.get("/stats")
    broken = send(server, b"\x1f\x8b".ljust(70_000), length=8 * MIB)  # its first turn would be its last
    server.classify(LINES)
    broken.close()
    server.classify(LINES)
    assert not logged(server, "4..")
    bombs[0].close()
    eventually(lambda: len(logged(server, "4..")) == 2)


def test_the_command_comes_back_when_it_is_told_to(precedent, send, tmp_path):
    server = precedent.using("release").serve()
    uploads = [send(server, b"", "/classify", "Expect: 100-continue", length=8 * MIB) for _ in range(128)]
    assert all(each.recv(99).startswith(b"HTTP/1.1 100") for each in uploads)
    assert status_of(send(server, b"", length=8 * MIB)) == 503
    assert precedent.run("classify", "--server", server.url, input=MATMUL).stdout

    (tmp_path / "job.log").write_bytes(LINES + MATMUL.encode())
    with (tmp_path / "job.log").open() as log, (tmp_path / "report").open("w") as report:
        command = precedent.start("classify", "--server", server.url, stdin=log, stdout=report)
    command.wait_for_log("Trying again in 2 s")
    uploads[0].close()
    assert command.wait() == 0
    assert "line 16390" in (tmp_path / "report").read_text()


def test_replies_that_nobody_reads_have_a_ceiling_together(precedent, send):
    server = precedent.using("release").serve("--request-memory", SMALL_MEMORY)
    batch = json.dumps({"limit": 0, "items": [{"id": "x" * 2 * MIB}] * 4}).encode()  # each id comes back
    before, readers = server.peak_memory(), []
    for _ in range(12):
        readers.append(send(server, batch, "/classify/batch"))
        readers[-1].recv(1, socket.MSG_PEEK)
    assert server.peak_memory() - before < SMALL_MEMORY
    assert server.classify(MATMUL)["kind"] == "matmul_shape"
    assert set(map(status_of, readers)) == {200, 503}

    for connection in readers:
        connection.close()
    eventually(lambda: server.post("/classify/batch", batch).status == 200)


def test_decompressors_windows_are_within_the_bound(precedent, send):
    server = precedent.using("release").serve(*NO_LIMIT, "--request-memory", SMALL_MEMORY)
    nuls = b"\x28\xb5\x2f\xfd\x00\x88" + b"\x02\x00\x10\x00" * 10**6  # zstd: a window of 128 MiB, and 128 GB for it
    before = server.peak_memory()
    bombs = [send(server, gzip.compress(nuls)) for _ in range(6)]
    eventually(lambda: len(logged(server, 503)) >= 5)
    assert server.peak_memory() - before < SMALL_MEMORY
    assert b"--request-memory" in select.select(bombs, [], [])[0][0].recv(9999)
    assert server.classify(lzma.compress(LINES + MATMUL.encode(), preset=0))["kind"] == "matmul_shape"


def test_reports_are_answered_when_many_wait_for_a_database_that_hangs(fragile, own_postgres, send):
    server = fragile.serve()
    own_postgres.freeze()
    reports = [send(server, b"Killed", f"/classify?keep=true&job_id={number % 100}") for number in range(200)]
    reply = server.post("/classify/batch", {"keep": True, "items": [{"traceback": MATMUL}] * 2})
    assert all("database" in reply_of(each)["job_error"] for each in reports)
    own_postgres.thaw()
    assert [each["kind"] for each in reply.json["results"]] == ["matmul_shape"] * 2


@pytest.mark.parametrize("flavour, nodes", [("release", 600), ("test", 40), ("race", 40)])
def test_all_reports_of_a_job_are_kept_and_those_that_wait_share_a_commit(precedent, send, flavour, nodes):
    server = precedent.using(flavour).serve()
    with subprocess.Popen(["psql", "-Xqt", precedent.database_url], stdin=PIPE, stdout=PIPE, bufsize=0) as holder:
        holder.stdin.write(b"BEGIN; LOCK job_records IN EXCLUSIVE MODE; SELECT 1;\n")
        holder.stdout.readline()
        logs = [(XID if node == 7 else TIMEOUT).encode() for node in range(nodes)]
        target = "/classify?keep=true&job_id=4711&excerpt=true&host=gpu-{0}&label.rack-{1}=a"
        reports = [send(server, log, target.format(node, node % 3)) for node, log in enumerate(logs)]
        twice = send(server, logs[-1], target.format(nodes - 1, 0))
        assert server.classify(MATMUL)["kind"] == "matmul_shape"
    verdicts = [reply_of(each) for each in [*reports, twice]]

    [job] = server.json("/jobs")["jobs"]
    assert (job["reports"], job["culprit"]["host"], len(job["labels"])) == (nodes, "gpu-7", 3)
    assert all(verdict["job"]["id"] == job["id"] and verdict["excerpt"] for verdict in verdicts)
    assert len({json.dumps(verdict["errors"]) for verdict in verdicts}) < nodes / 4

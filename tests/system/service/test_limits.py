"""Everything that a client can make grow has a ceiling, and a client past one delays nobody else."""
import contextlib
import gzip
import json
import os
import resource
import select
import signal
import time
from pathlib import Path

import pytest

from harness import eventually
from harness.pastes import MATMUL

MIB = 2**20
MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
MEMORY_CAP = 150 * MIB  # over what the server had; it catches a blow-up, and is no target


def head(length, *headers, target="/classify"):
    return "\r\n".join([f"POST {target} HTTP/1.1", "Host: h", f"Content-Length: {length}", *headers, "", ""]).encode()


def status_line(connection):
    return connection.recv(65536).partition(b"\r\n")[0].decode()


@contextlib.contextmanager
def within_memory_cap(server):
    before = server.peak_memory()
    yield
    assert server.peak_memory() - before < MEMORY_CAP


@pytest.fixture
def release(precedent):
    """The optimised build, since a sanitizer's own memory would hide the program's."""
    return precedent.using("release")


@pytest.fixture(scope="module")
def small(module_precedent):
    return module_precedent.serve("--max-body", 1000)


def test_an_announced_size_is_refused_before_the_body(small):
    for headers in ([], ["Expect: 100-continue"]):
        with small.connect() as connection:
            connection.sendall(head(1001, *headers))
            assert status_line(connection).startswith("HTTP/1.1 413")


@pytest.mark.parametrize(
    "body",
    [b"x" * (20 * MIB), [b"x" * 600] * 2, [b"x" * MIB] * 20, gzip.compress(b"x" * 1001)],
    ids=["announced and sent anyway", "chunked", "chunked and long", "gzipped"],
)
def test_a_client_that_sends_too_much_gets_to_read_the_refusal(small, body):
    reply = small.post("/classify", body)
    assert (reply.status, reply.json["code"]) == (413, "too_large")
    assert "1000 bytes" in reply.json["detail"]


def test_gzipped_files_share_the_limit(small):
    part = b'--edge\r\nContent-Disposition: form-data; name="file"\r\n\r\n%s\r\n' % gzip.compress(b"x" * 600)
    assert [small.post("/classify", part * count + b"--edge--\r\n", headers=MULTIPART).status for count in (1, 2)] == [
        200,
        413,
    ]


def test_a_body_of_exactly_the_limit_is_taken(small):
    assert small.classify(MATMUL.ljust(1000))["kind"] == "matmul_shape"


def test_json_may_be_16_mib_and_no_more(release):
    server, headers = release.serve(), {"Content-Type": "application/json"}
    largest = json.dumps({"traceback": MATMUL}).encode().ljust(16 * MIB)
    assert server.classify(largest, headers=headers)["kind"] == "matmul_shape"
    for body in (largest + b" ", [largest, b" "], gzip.compress(largest + b" ")):
        assert server.post("/classify", body, headers=headers).status == 413


def test_bombs_are_refused_in_bounded_memory(release):
    server = release.serve("--max-body", 200 * MIB)
    as_json = {"Content-Type": "application/json"}
    with within_memory_cap(server):
        assert server.post("/classify", gzip.compress(b"x" * MIB) * 20_000).status == 413
        assert server.post("/classify", b"[" + b"{}," * (5 * MIB) + b"0]", headers=as_json).status == 413
        assert server.post("/classify", b'{"a":' * 50_000, headers=as_json).status == 400
        assert server.classify(b'{"a": [' + b"{}," * (5 * MIB) + b"0]}")["kind"] == "none"


def test_a_gigabyte_streams_and_small_requests_pass_it(release):
    server = release.serve()
    block = b"step 1200 loss 0.3141 lr 0.0003 tokens 48211 grad_norm 1.27 ...\n" * 16384
    answered = []

    def gigabyte():
        for number in range(1023):
            yield block
            if number % 256 == 0:  # the upload cannot end before this is answered
                answered.append(server.classify(MATMUL)["kind"])
        yield MATMUL.encode()

    with within_memory_cap(server):
        assert server.classify(gigabyte())["error"]["input_line"] == 1023 * 16384 + 6
    assert answered == ["matmul_shape"] * 4


def test_a_slow_query_delays_no_other_lane(fragile, own_postgres):
    server = fragile.serve()
    own_postgres.freeze()
    with server.connect() as stuck:
        stuck.sendall(b"GET /sources HTTP/1.1\r\nHost: h\r\n\r\n")
        assert server.classify(MATMUL * 500)["kind"] == "matmul_shape"
        assert server.get("/stats").status == 200
        assert status_line(stuck).startswith("HTTP/1.1 503")
    own_postgres.thaw()


@pytest.mark.parametrize(
    "start, drip",
    [(b"", b""), (b"GET /", b"a"), (b"GET / HTTP/1.1\r\n", b"X: y\r\n"), (head(10**6), b"x")],
    ids=["silence", "request line", "headers", "body"],
)
def test_a_trickling_client_is_cut_off(precedent, start, drip):
    server = precedent.serve("--request-timeout", 0.5)
    with server.connect() as connection:

        def is_cut():
            try:
                connection.sendall(drip)
                return select.select([connection], [], [], 0.05)[0] and not connection.recv(1)
            except ConnectionError:
                return True

        connection.sendall(start)
        eventually(is_cut)


@pytest.fixture
def crowd():
    """Holds many connections."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
    with contextlib.ExitStack() as stack:
        yield lambda server, count: [stack.enter_context(server.connect()) for _ in range(count)]


def test_a_thousand_idle_connections_keep_nobody_out(release, crowd):
    server = release.serve()
    with within_memory_cap(server):
        crowd(server, 1100)
        assert server.classify(MATMUL)["kind"] == "matmul_shape"


def test_idle_connections_make_way_when_the_server_is_full(precedent, crowd):
    server = precedent.serve("--max-connections", 20, "--request-timeout", 3600)
    crowd(server, 30)
    assert server.classify(MATMUL)["kind"] == "matmul_shape"


@contextlib.contextmanager
def paused(server):
    """What is sent meanwhile reaches the server all at once."""
    server.popen.send_signal(signal.SIGSTOP)
    os.waitpid(server.pid, os.WUNTRACED)
    try:
        yield
    finally:
        server.popen.send_signal(signal.SIGCONT)


def test_requests_that_wait_for_a_busy_thread_are_not_taken_for_idle_connections(precedent, crowd):
    server = precedent.serve("--max-connections", 40, "--request-timeout", 3600, "--threads", 1)
    connections, log = crowd(server, 39), (MATMUL * 30).encode()
    assert server.get("/healthz").status == 200
    with paused(server):
        for connection in connections:
            connection.sendall(head(len(log)) + log)
        time.sleep(1)
    assert all(status_line(connection).startswith("HTTP/1.1 200") for connection in connections)


def test_a_burst_that_exactly_fills_the_http_librarys_batch_is_answered(precedent, crowd):
    server = precedent.serve("--request-timeout", 3600, "--threads", 1)
    connections = crowd(server, 128)
    assert server.get("/healthz").status == 200
    time.sleep(0.05)  # for the end of that one's connection, which would be one more event
    with paused(server):
        for connection in connections:
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: h\r\n\r\n")
    assert all(status_line(connection).startswith("HTTP/1.1 200") for connection in connections)


def test_overload_is_a_503_and_passes(release, crowd):
    server = release.serve()
    uploads = crowd(server, 512)
    for connection in uploads:
        connection.sendall(head(MIB, "Expect: 100-continue"))
        assert status_line(connection).startswith("HTTP/1.1 100")

    refused = server.post("/classify", MATMUL * 500)
    assert (refused.status, refused.json["code"], refused.headers["Retry-After"]) == (503, "overloaded", "2")
    assert server.classify(MATMUL)["kind"] == "matmul_shape"
    uploads[0].close()
    eventually(lambda: server.post("/classify", MATMUL * 500).status == 200)


def test_held_bodies_have_a_ceiling_together(release, crowd):
    server, size = release.serve(), 15 * MIB
    body = json.dumps({"traceback": MATMUL}).encode().ljust(size)
    uploads = crowd(server, 24)
    for connection in uploads:
        connection.sendall(head(size, "Content-Type: application/json") + body[:-1])
    eventually(lambda: server.peak_memory() > 256 * MIB)

    def finish(connection):
        connection.sendall(body[-1:])
        return status_line(connection).split()[1]

    assert set(map(finish, reversed(uploads))) == {"200", "503"}
    assert server.classify(body)["kind"] == "matmul_shape"


def test_a_multipart_body_has_a_most_files(release):
    part = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nfine\r\n'
    server = release.serve()
    with within_memory_cap(server):
        replies = [
            server.post("/classify", part * count + b"--edge--\r\n", headers=MULTIPART) for count in (250_000, 250_001)
        ]
    assert [each.status for each in replies] == [200, 413]


def test_a_burst_of_connections_is_shared_among_the_network_threads(precedent, crowd):
    server = precedent.serve("--threads", 2)
    for connection in crowd(server, 16):
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: h\r\n\r\n")
        assert status_line(connection).startswith("HTTP/1.1 200")
    watched = [path.read_text().count("tfd:") for path in Path(f"/proc/{server.pid}/fdinfo").iterdir()]
    assert [count for count in watched if count] == [9, 9]  # each epoll has eight clients, and its wake-up

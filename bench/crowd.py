"""What a crowd of clients does to the service: slow readers, bombs, hang-ups, and a whole cluster at once."""
import contextlib
import gzip
import http.client
import json
import lzma
import resource
import select
import socket
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from .material import Material
from .service import Service

MB = 10**6
SLOW_READERS, REPLY_BYTES = 30, 25 * MB
BOMBS, BOMB_BYTES = 8, 1000 * MB
UPLOADS, UPLOAD_BYTES = 200, 50 * MB
NODES = 512, 4000
MOST_SLOW_READERS, WINDOWS, STALLED = 512, 32, 3500
REQUEST_MEMORY, CONNECTION_MEMORY = 2**30, 192 * 2**10  # as docs/operations.md states them
STEP = b"step 100 loss 0.250\n"
TIMEOUT = (
    "[rank{0}]:[E301 10:10:00.5 ProcessGroupNCCL.cpp:616] [Rank {0}] Watchdog caught collective operation timeout: "
    "WorkNCCL(SeqNum=4, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600003 milliseconds before timing out.\n"
)
XID = "[8123.456789] NVRM: Xid (PCI:0000:3b:00): 79, pid=4242, name=python, GPU has fallen off the bus.\n"
MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
Figures = Iterator[tuple[str, str]]


def send(service: Service, target: str, body: bytes, length: int = 0) -> socket.socket:
    """Without waiting for the reply. With a greater `length`, the body never ends."""
    connection = socket.create_connection(("127.0.0.1", service.port))
    head = f"POST {target} HTTP/1.1\r\nHost: h\r\nContent-Length: {length or len(body)}\r\n\r\n"
    connection.sendall(head.encode() + body)
    return connection


def is_answered(connection: socket.socket) -> bool:
    """Waits for the status, and reads nothing."""
    return connection.recv(12, socket.MSG_PEEK).endswith(b"200")


def reply_of(connection: socket.socket) -> tuple[int, bytes]:
    with contextlib.closing(http.client.HTTPResponse(connection)) as reply:
        reply.begin()
        return reply.status, reply.read()


def large_batch(service: Service, pastes: list[str]) -> bytes:
    """A small request for a reply of about REPLY_BYTES, whatever the threads are."""

    def batch(line: str, count: int) -> bytes:
        options = {"limit": 50, "related": True, "record": False}
        return json.dumps({**options, "items": [{"traceback": line}] * count}).encode()

    lines = [paste.strip().splitlines()[-1] for paste in pastes[:20]]
    size, line = max((len(service.call("/classify/batch", batch(line, 1))[1]), line) for line in lines)
    return batch(line, min(REPLY_BYTES // size, 1000))


def seconds_until_idle(service: Service) -> float:
    began = time.perf_counter()
    while True:
        waited, cpu = time.perf_counter() - began, service.cpu_seconds()
        time.sleep(0.25)
        if service.cpu_seconds() - cpu < 0.02:
            return waited


def slow_readers(service: Service, pastes: list[str]) -> Figures:
    batch = large_batch(service, pastes)
    reply_size = len(service.call("/classify/batch", batch)[1])
    service.forget_peak_memory()
    memory = service.memory()
    with contextlib.ExitStack() as stack:
        readers = [stack.enter_context(send(service, "/classify/batch", batch)) for _ in range(SLOW_READERS)]
        answered = sum(map(is_answered, readers))
    added = (service.memory("VmHWM") - memory) / MB
    yield (
        f"{SLOW_READERS} replies of {reply_size / MB:.0f} MB that nobody reads",
        f"{answered} held, {SLOW_READERS - answered} refused; they added {added:,.0f} MB",
    )


def bombs(service: Service, pastes: list[str]) -> Figures:
    bomb = gzip.compress(STEP * (10 * MB // len(STEP)), 9) * (BOMB_BYTES // (10 * MB))
    form = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%s\r\n--edge--\r\n'
    requests: dict[str, tuple[str, bytes | None, dict[str, str]]] = {
        "multipart": ("/classify", form % pastes[0].encode(), MULTIPART),
        "gzipped": ("/classify", form % gzip.compress(pastes[0].encode()), MULTIPART),
        "/stats": ("/stats", None, {}),
    }
    with ThreadPoolExecutor(BOMBS) as senders:
        sent = [senders.submit(send, service, "/classify", bomb) for _ in range(BOMBS)]
        time.sleep(0.25)
        for name, request in requests.items():
            slowest = max(service.call(*request)[0] for _ in range(10))
            yield f"beside {BOMBS} gzips of {BOMB_BYTES // MB:,} MB, slowest of 10: {name}", f"{slowest * 1e3:,.0f} ms"
    connections = [each.result() for each in sent]
    unfinished = BOMBS - len(select.select(connections, [], [], 0)[0])
    if unfinished < BOMBS // 2:
        raise RuntimeError("the gzips were done too soon for these figures to mean anything")
    for each in connections:
        each.close()
    yield f"work after the {unfinished} unfinished ones hang up", f"{seconds_until_idle(service):.1f} s"


def cluster(service: Service) -> Figures:
    log = b"".join(Material(seed=3).job_log(UPLOAD_BYTES))
    began = time.perf_counter()

    def upload(_: int) -> tuple[int, float]:
        """As curl sends a large file: it asks leave first."""
        with socket.create_connection(("127.0.0.1", service.port)) as connection:
            head = f"POST /classify HTTP/1.1\r\nHost: h\r\nContent-Length: {len(log)}\r\nExpect: 100-continue\r\n\r\n"
            connection.sendall(head.encode())
            if connection.recv(12, socket.MSG_PEEK).endswith(b"100"):
                connection.sendall(log)
            return reply_of(connection)[0], time.perf_counter() - began

    service.forget_peak_memory()
    memory = service.memory()
    with ThreadPoolExecutor(UPLOADS) as clients:
        replies = list(clients.map(upload, range(UPLOADS)))
    done = [seconds for status, seconds in replies if status == 200]
    refused = [seconds for status, seconds in replies if status != 200]
    yield (
        f"{UPLOADS} uploads of {UPLOAD_BYTES // MB} MB at once",
        f"{len(done)} done: first {min(done):.1f} s, median {statistics.median(done):.1f} s, last {max(done):.1f} s",
    )
    yield "the rest", f"{len(refused)} refused within {max(refused, default=0):.1f} s"
    yield "memory that they added", f"{(service.memory('VmHWM') - memory) / MB:,.0f} MB"


def one_job(service: Service, nodes: int) -> Figures:
    """Each node reports its eight ranks' timeouts, and one a GPU's fault too."""
    job_id, began, cpu = f"crowd-{time.time_ns()}", time.perf_counter(), service.cpu_seconds()
    with contextlib.ExitStack() as stack:
        connections = []
        for node in range(nodes):
            errors = "".join(TIMEOUT.format(8 * node + gpu) for gpu in range(8)) + XID * (node == nodes // 2)
            target = f"/classify?keep=true&job_id={job_id}&host=gpu-{node}"
            connections.append(stack.enter_context(send(service, target, STEP * 100 + errors.encode())))
        kept = sum(bool(json.loads(reply_of(each)[1]).get("job")) for each in connections)
    seconds, cpu = time.perf_counter() - began, service.cpu_seconds() - cpu
    [job] = json.loads(service.call(f"/jobs?job_id={job_id}")[1])["jobs"]
    if job["reports"] != kept or (kept == nodes and job["culprit"]["host"] != f"gpu-{nodes // 2}"):
        raise RuntimeError(f"{kept} reports were confirmed, but the job is {job}")
    yield f"{nodes:,} nodes report one job at once", f"{kept:,} kept, in {seconds:.1f} s and {cpu:.1f} s of CPU"


def everything_at_once(service: Service, pastes: list[str]) -> Figures:
    """All that takes memory: bodies that stall, the windows of `xz -9`, and replies that nobody reads."""
    as_xz_9 = {"id": lzma.FILTER_LZMA2, "preset": 0, "dict_size": 64 * 2**20}  # its window, without its time
    window = lzma.compress(STEP * (100 * MB // len(STEP)), filters=[as_xz_9])
    batch = large_batch(service, pastes)
    service.forget_peak_memory()
    memory = service.memory()
    with contextlib.ExitStack() as stack:
        for _ in range(STALLED):
            stack.enter_context(send(service, "/classify", STEP * 3200, length=64 * 2**10 - 1))
        requests = [("/classify", window)] * WINDOWS + [("/classify/batch", batch)] * MOST_SLOW_READERS
        waiting = [stack.enter_context(send(service, *request)) for request in requests]
        answered = sum(map(is_answered, waiting))
    connections = STALLED + len(waiting)
    added, bound = service.memory("VmHWM") - memory, REQUEST_MEMORY + connections * CONNECTION_MEMORY
    yield (
        f"{STALLED:,} stalled bodies, {WINDOWS} xz files, {MOST_SLOW_READERS} unread batches",
        f"{answered} answered; they added {added / MB:,.0f} MB of the {bound / MB:,.0f} allowed",
    )


def measure_crowds(service: Service, pastes: list[str]) -> Figures:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    yield from slow_readers(service, pastes)
    yield from bombs(service, pastes)
    yield from cluster(service)
    for nodes in NODES:
        yield from one_job(service, nodes)
    yield from everything_at_once(service, pastes)

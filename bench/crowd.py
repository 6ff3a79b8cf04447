"""What a crowd of clients does to the service: slow readers, bombs, hang-ups, and a whole cluster at once."""
import contextlib
import gzip
import http.client
import json
import socket
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from .material import Material
from .service import Service

MB = 10**6
SLOW_READERS = 30
BOMBS, BOMB_BYTES = 8, 1000 * MB
UPLOADS, UPLOAD_BYTES = 200, 50 * MB
MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
Figures = Iterator[tuple[str, str]]


def send(service: Service, target: str, body: bytes) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", service.port))
    connection.sendall(f"POST {target} HTTP/1.1\r\nHost: h\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
    return connection


def seconds_until_idle(service: Service) -> float:
    began = time.perf_counter()
    while True:
        waited, cpu = time.perf_counter() - began, service.cpu_seconds()
        time.sleep(0.25)
        if service.cpu_seconds() - cpu < 0.02:
            return waited


def slow_readers(service: Service, pastes: list[str]) -> Figures:
    batch = json.dumps({"limit": 50, "related": True, "record": False, "items": [{"traceback": pastes[0]}] * 1000})
    service.forget_peak_memory()
    memory = service.memory()
    with contextlib.ExitStack() as stack:
        readers = [stack.enter_context(send(service, "/classify/batch", batch.encode())) for _ in range(SLOW_READERS)]
        answered = sum(each.recv(12, socket.MSG_PEEK).endswith(b"200") for each in readers)
    added = (service.memory("VmHWM") - memory) / MB
    yield f"{SLOW_READERS} batches that nobody reads", f"{answered} answered; they added {added:,.0f} MB"


def bombs(service: Service, pastes: list[str]) -> Figures:
    bomb = gzip.compress(b"step 100 loss 0.250\n" * (MB // 2), 9) * (BOMB_BYTES // (10 * MB))
    form = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%s\r\n--edge--\r\n'
    requests: dict[str, tuple[str, bytes | None, dict[str, str]]] = {
        "multipart": ("/classify", form % pastes[0].encode(), MULTIPART),
        "gzipped multipart": ("/classify", form % gzip.compress(pastes[0].encode()), MULTIPART),
        "/stats": ("/stats", None, {}),
    }
    with ThreadPoolExecutor(BOMBS) as senders:
        sent = [senders.submit(send, service, "/classify", bomb) for _ in range(BOMBS)]
        time.sleep(1)
        for name, request in requests.items():
            slowest = max(service.call(*request)[0] for _ in range(10))
            yield f"beside {BOMBS} gzips of {BOMB_BYTES // MB:,} MB, slowest of 10: {name}", f"{slowest * 1e3:,.0f} ms"
    for each in sent:
        each.result().close()
    yield "work after their clients hang up", f"{seconds_until_idle(service):.1f} s"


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
            reply = http.client.HTTPResponse(connection)
            reply.begin()
            return reply.status, time.perf_counter() - began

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


def measure_crowds(service: Service, pastes: list[str]) -> Figures:
    yield from slow_readers(service, pastes)
    yield from bombs(service, pastes)
    yield from cluster(service)

"""Serves a site on a loopback port, records every request, and injects faults."""

from __future__ import annotations

import gzip
import re
import ssl
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Callable, Self
from urllib.parse import parse_qs, urlsplit

from .forum import Forum
from .messages import Request, Response
from .routes import Quirks, View

# Given the request and the response that it would have had; returns another, or None to let that one pass.
Tamper = Callable[[Request, Response], "Response | None"]


@dataclass
class Fault:
    pattern: str
    tamper: Tamper
    times: float


class Site:
    def __init__(self, certificate: Path | None = None) -> None:
        """`certificate` holds a private key too, and turns TLS on."""
        self.requests: list[Request] = []
        self.faults: list[Fault] = []
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *arguments: Handler(self, *arguments))
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        self.root = f"{'https' if certificate else 'http'}://127.0.0.1:{self.port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def on(self, pattern: str, tamper: Tamper | Response, times: float = float("inf")) -> None:
        """Tampers with the next requests whose path and query the pattern finds."""
        fixed = tamper if isinstance(tamper, Response) else None
        self.faults.append(Fault(pattern, tamper if callable(tamper) else lambda *_: fixed, times))

    def asked(self, pattern: str) -> list[Request]:
        return [request for request in self.requests if re.search(pattern, request.target)]

    def answer(self, request: Request) -> Response:
        raise NotImplementedError

    def respond(self, request: Request) -> Response:
        self.requests.append(request)
        response = self.answer(request)
        for fault in list(self.faults):
            if fault.times and re.search(fault.pattern, request.target):
                fault.times -= 1
                return fault.tamper(request, response) or response
        return response


class StandIn(Site):
    """Discourse."""

    def __init__(self, forum: Forum, certificate: Path | None = None, **quirks: Any) -> None:
        super().__init__(certificate)
        self.forum, self.quirks = forum, Quirks(**quirks)
        self._neighbours: list[tuple[Forum, Quirks]] = []
        self.url = self.root + self.quirks.folder
        self.name = f"127.0.0.1-{self.port}" + self.quirks.folder.replace("/", "-")

    def add_neighbour(self, forum: Forum, folder: str) -> str:
        """Serves another forum on the same port, and returns its URL."""
        self._neighbours.append((forum, Quirks(folder=folder)))
        return self.root + folder

    def fetched(self) -> list[int]:
        """The ids of the topics asked for, in order."""
        matches = (re.search(r"/t/(\d+)\.json", request.path) for request in self.requests)
        return [int(match[1]) for match in matches if match]

    def answer(self, request: Request) -> Response:
        neighbours = (each for each in self._neighbours if request.path.startswith(each[1].folder + "/"))
        return View(*next(neighbours, (self.forum, self.quirks)), request).answer()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, site: Site, *arguments: Any) -> None:
        self.site = site
        super().__init__(*arguments)

    def log_message(self, format: str, *args: Any) -> None:
        """Site.requests is the log."""

    def handle(self) -> None:
        try:
            super().handle()
        except (ConnectionError, ssl.SSLError):
            pass  # the client gave up, or was killed

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(url.path, parse_qs(url.query), self.path, headers, time.monotonic(), self.client_address[1])
        response = self.site.respond(request)
        body, extra = response.body, {}
        if "gzip" in headers.get("accept-encoding", ""):
            body, extra = gzip.compress(body, 1), {"Content-Encoding": "gzip"}
        self.site.closing.wait(response.delay)
        self.send_response(response.status)
        for name, value in {**response.headers, **extra, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.send_body(body[: len(body) // 2] if response.cut else body, response.drip)
        self.close_connection = response.cut

    def send_body(self, body: bytes, drip: float) -> None:
        while drip and body and not self.site.closing.wait(drip):
            self.wfile.write(body[:1])
            body = body[1:]
        self.wfile.write(body)

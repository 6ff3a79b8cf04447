"""The optimised binary on a private cluster, as a benchmark drives it."""
import contextlib
import http.client
import os
import re
import subprocess
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "build/precedent"
ENVIRONMENT = {"PATH": os.environ["PATH"]}  # so that no DATABASE_URL of the user's gets made-up topics
START_CAP_SECONDS = 600


@dataclass
class Service:
    pid: int
    port: int
    seconds_to_ready: float

    def memory(self, field: str = "VmRSS") -> int:
        status = dict(line.split(":", 1) for line in Path(f"/proc/{self.pid}/status").read_text().splitlines())
        return 1024 * int(status[field].split()[0])

    def forget_peak_memory(self) -> None:
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def call(
        self, target: str, body: bytes | Iterable[bytes] | None = None, headers: dict[str, str] | None = None
    ) -> tuple[float, bytes]:
        """The seconds that a request took, and its reply, which must be a 200."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            began = time.perf_counter()
            connection.request("GET" if body is None else "POST", target, body, headers or {})
            response = connection.getresponse()
            content = response.read()
            if response.status != 200:
                raise RuntimeError(f"{target} answered {response.status}: {content!r}")
            return time.perf_counter() - began, content


def import_topics(data: Path, topics: Path) -> float:
    began = time.perf_counter()
    subprocess.run(
        [BINARY, "import", "--data", data, "--source", "https://bench.example", topics], env=ENVIRONMENT, check=True
    )
    return time.perf_counter() - began


@contextlib.contextmanager
def running(command: list[str], log: Path, ready: str, env: dict[str, str] | None = None) -> Iterator[Service]:
    """Run a server until the block ends. `ready` finds its port in its log, once it is ready."""
    began = time.perf_counter()
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=ENVIRONMENT | (env or {}))
    try:
        while not (found := re.search(ready, log.read_text())):
            if process.poll() is not None or time.perf_counter() - began > START_CAP_SECONDS:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.01)
        yield Service(process.pid, int(found[1]), time.perf_counter() - began)
    finally:
        process.terminate()
        process.wait()


def serving(data: Path, *flags: str, env: dict[str, str] | None = None) -> contextlib.AbstractContextManager[Service]:
    """With its default settings, so it logs every request, to a file."""
    command = [str(BINARY), "serve", "--data", str(data), "--listen", "127.0.0.1:0", *flags]
    return running(command, data.with_suffix(".log"), r"info ready url=\S+:(\d+)", env)

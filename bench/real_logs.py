"""Real logs, which have far more errors in them than a made-up one, beside grep."""
import itertools
import os
import resource
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .service import Service

SIZE = 200_000_000
ROUNDS = 5  # of each in turn
GREP = ["grep", "-aciE", "error|traceback|exception|killed|failed|signal"]


def grep_seconds(log: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*GREP, log], env={"PATH": os.environ["PATH"], "LC_ALL": "C"}, stdout=subprocess.PIPE, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def classify_seconds(service: Service, body: bytes) -> float:
    before = service.cpu_seconds()
    service.call("/classify", body)
    return service.cpu_seconds() - before


def measure_real_logs(service: Service, paths: list[Path], folder: Path) -> Iterator[tuple[str, str]]:
    """The logs are joined, and repeated up to SIZE."""
    block = b"\n".join(path.read_bytes() for path in paths) + b"\n"
    body = b"".join(itertools.repeat(block, SIZE // len(block) + 1))[:SIZE]
    (folder / "real.log").write_bytes(body)
    rounds = [(classify_seconds(service, body), grep_seconds(folder / "real.log")) for _ in range(ROUNDS)]
    ours, theirs = (statistics.median(each[side] for each in rounds) for side in (0, 1))
    yield "200 MB of real logs: CPU time; grep's", f"{ours:.2f} s; {theirs:.2f} s, so {ours / theirs:.1f} times"

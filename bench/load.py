"""Load from wrk."""
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .service import Service


@dataclass
class Load:
    per_second: float
    mean: float
    median: float
    p99: float


def apply_load(service: Service, pastes: Path, connections: int, seconds: int, target: str = "/classify") -> Load:
    """A `%d` in the target becomes the request's number."""
    script = Path(__file__).with_suffix(".lua")
    command = [
        "wrk",
        "-t1",
        f"-c{connections}",
        f"-d{seconds}s",
        "--timeout=30s",
        "-s",
        str(script),
        f"http://127.0.0.1:{service.port}",
        "--",
        str(pastes),
        target,
    ]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    *figures, errors = map(float, output.partition("RESULT")[2].split())
    if errors:
        raise RuntimeError(f"some requests failed:\n{output}")
    return Load(*figures)

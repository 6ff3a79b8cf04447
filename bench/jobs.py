"""Measure kept jobs among a million others, and what notes cost /classify."""
import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from .load import apply_load
from .material import Material
from .service import BINARY, ENVIRONMENT, Service, serving

NOTES = 1000
ROUNDS = 5
CONNECTIONS = 16
LONG_LOG_BYTES = 100 * 2**20

# Copies of the few jobs that were really kept, spread over 29 days. A few errors are common and most
# are rare, half of the jobs blame one of 2,000 hosts, and one kind and one label died out weeks ago.
FILL = """
CREATE TEMP TABLE model AS SELECT row_number() OVER () - 1 AS n, * FROM jobs JOIN job_records ON job = number;
CREATE TEMP TABLE made AS SELECT i, floor(20000 * random() ^ 4)::bigint AS error FROM generate_series(1, :jobs) i;
SET client_min_messages = warning;
TRUNCATE jobs, error_tallies, host_tallies, tally_changes RESTART IDENTITY CASCADE;
INSERT INTO jobs (at, error_key, fingerprint, kind, action, outcome, host, labels)
SELECT date_trunc('milliseconds', now() - interval '29 days' * (1 - i::float / :jobs)), 1 + error, 1 + error / 4,
    CASE WHEN i < :jobs / 10 THEN 'disk_full' ELSE kind END,
    CASE WHEN i % 20 = 0 THEN 'check_node' ELSE action END, outcome,
    CASE WHEN i % 2 = 0 THEN 'gpu-' || floor(2000 * random() ^ 2) END,
    jsonb_build_object('team', CASE WHEN i < :jobs / 10 THEN 'gone' ELSE 't' || i % 12 END, 'user', 'u' || i % 997)
FROM made JOIN model ON n = error % (SELECT count(*) FROM model) ORDER BY i;
INSERT INTO job_records
SELECT i, md5(i::text), 'job-' || i, now(), 1, rank, gpu, message, cause,
    CASE WHEN i > :jobs - 100 THEN content ELSE '' END
FROM made JOIN model ON n = error % (SELECT count(*) FROM model) ORDER BY i;
INSERT INTO job_labels SELECT number, at, key, value FROM jobs, jsonb_each_text(labels);
DO $$ BEGIN WHILE EXISTS (SELECT FROM tally_changes) LOOP PERFORM pg_sleep(1); END LOOP; END $$;
VACUUM ANALYZE;
CHECKPOINT;
"""
FILTERS = [
    "",
    "kind=cuda_oom",
    "kind=disk_full",
    "kind=shared_library",
    "action=check_node",
    "outcome=failed",
    "error_key=0000000000000001",
    "error_key=0000000000004e00",
    "fingerprint=0000000000000001",
    "host=gpu-0",
    "host=gpu-1999",
    "job_id=job-5",
    "label.team=t3",
    "label.team=gone",
    "label.team=nobody",
    "label.user=u7",
    "since={week_ago}",
    "until={week_ago}",
]


def show(label: str, figure: str) -> None:
    print(f"{label:<66}{figure}", flush=True)


def days_ago(days: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - days * 86400))


def fill(service: Service, data: Path, pastes: list[str], jobs: int) -> None:
    for paste in pastes[:50]:
        service.call("/classify?keep=true", paste.encode())
    command = ["psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-v", f"jobs={jobs}", "-U", "precedent", "postgres"]
    subprocess.run(command, input=FILL, text=True, env=ENVIRONMENT | {"PGHOST": str(data / "cluster")}, check=True)


def median_ms(service: Service, target: str) -> float:
    return 1e3 * statistics.median(service.call(target)[0] for _ in range(ROUNDS))


def measure_lists(service: Service) -> None:
    """A page is the slower of the first and the second."""
    for each in FILTERS:
        target = "/jobs?" + each.format(week_ago=days_ago(7))
        cursor = json.loads(service.call(target)[1])["next"]
        pages = [target, *([f"{target}&cursor={cursor}"] if cursor else [])]
        show(target, f"{max(median_ms(service, page) for page in pages):.1f} ms")


def measure_statistics(service: Service) -> None:
    for route in ("/stats/errors", "/stats/hosts"):
        extra = [f"&new_since={days_ago(1)}", f"&new_since={days_ago(7)}"] if "errors" in route else []
        for each in ["", "&label.team=t3", "&kind=cuda_oom", *extra]:
            show(f"a week of {route}{each}", f"{median_ms(service, f'{route}?since={days_ago(7)}{each}'):.0f} ms")
        show(f"all of {route}", f"{median_ms(service, route):.0f} ms")


def kept_so_far(service: Service) -> int:
    return int(service.call("/metrics")[1].partition(b"\nprecedent_job_reports_kept_total ")[2].split()[0])


def measure_keeping(service: Service, bodies: Path, seconds: int) -> None:
    before = kept_so_far(service)
    load = apply_load(service, bodies, CONNECTIONS, seconds, "/classify?keep=true&label.team=t3&job_id=new-%d")
    per_second = (kept_so_far(service) - before) / seconds
    show(f"jobs kept, over {CONNECTIONS} connections", f"{per_second:,.0f} a second, p99 {load.p99 * 1e3:.0f} ms")


def write_notes(data: Path, material: Material) -> None:
    """Six in ten are phrases, in the words that logs use. Any that fits a paste is part of its reply."""
    notes: list[dict[str, str]] = []
    for number in range(NOTES):
        phrase = f"{material.prose(1, 3)} {material.name()} * {material.prose(2, 4)}"
        example = f"ValueError: {material.prose(5, 9)}"
        match = {"traceback": example} if number % 10 < 4 else {"phrase": phrase}
        notes.append({"title": f"Note {number}", "text": material.prose(20, 60), **match})
    notes[0] = {"title": "Memory", "text": material.prose(20, 60), "kind": "cuda_oom"}
    lines = "".join(json.dumps(note) + "\n" for note in notes)
    command = [str(BINARY), "notes", "import", "-", "--data", str(data)]
    subprocess.run(command, input=lines, text=True, env=ENVIRONMENT, check=True)


def cpu_for(service: Service, bodies: Path, log: bytes) -> tuple[float, float]:
    """The seconds of CPU for one paste, and for the long log."""
    began = service.cpu_seconds()
    requests = apply_load(service, bodies, 4, 2).per_second * 2
    between = service.cpu_seconds()
    service.call("/classify", log)
    return (between - began) / requests, service.cpu_seconds() - between


def measure_notes(folder: Path, bodies: Path) -> None:
    """The least of each, since whatever else runs can only add to it."""
    log = b"".join(Material(seed=3).job_log(LONG_LOG_BYTES))
    write_notes(folder / "noted", Material(seed=4))
    with serving(folder / "plain") as plain, serving(folder / "noted") as noted:
        rounds = [cpu_for(plain, bodies, log) + cpu_for(noted, bodies, log) for _ in range(ROUNDS)]
    paste, long, noted_paste, noted_long = (min(each[column] for each in rounds) for column in range(4))
    show(f"CPU for a paste, without and with {NOTES:,} notes", f"{paste * 1e6:.0f} µs, {noted_paste * 1e6:.0f} µs")
    show(f"CPU for a log of {LONG_LOG_BYTES >> 20} MiB, likewise", f"{long:.2f} s, {noted_long:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench-jobs", description=__doc__)
    parser.add_argument("--jobs", type=int, default=1_000_000, help="0 measures only the notes (default 1000000)")
    parser.add_argument("--seconds", type=int, default=10, help="of keeping jobs (default 10)")
    options = parser.parse_args()
    material = Material(seed=2)
    pastes = [material.paste() for _ in range(1000)]
    with tempfile.TemporaryDirectory(prefix="precedent-bench-") as name:
        folder = Path(name)
        bodies = folder / "pastes"
        bodies.write_text("\0".join(pastes))
        measure_notes(folder, bodies)
        if not options.jobs:
            return
        with serving(folder / "data") as service:
            fill(service, folder / "data", pastes, options.jobs)
            show("kept jobs", f"{options.jobs:,}")
            measure_lists(service)
            measure_statistics(service)
            measure_keeping(service, bodies, options.seconds)


if __name__ == "__main__":
    main()

"""Measure precedent beside Xapian and beside a server that does nothing.

The topics and pastes are made up, unless you give your own.
"""
import argparse
import json
import statistics
import tempfile
from pathlib import Path

from . import peer
from .crowd import measure_crowds
from .load import apply_load
from .material import Material, read_lines, write_topics
from .real_logs import measure_real_logs
from .service import ROOT, Service, import_topics, running, serving

MB = 1e6
ROUNDS = 3  # of each contestant in turn, so that a machine that drifts wrongs none of them
BUSY_CONNECTIONS = 16
ROUTES = [
    "/search?q=cuda+out+of+memory",
    "/threads",
    "/threads?sort=views&limit=200",
    "/threads/bench.example/{id}",
    "/kinds",
    "/kinds/cuda_oom",
    "/stats",
    "/stats?group_by=kind,source&interval=day",
    "/stats?format=csv",
    "/stats/fixes",
    "/stats/failures?group_by=kind,fingerprint",
    "/sources",
    "/metrics",
]


def show(label: str, figure: str) -> None:
    print(f"{label:<58}{figure}", flush=True)


def measure_speed(service: Service, folder: Path, pastes: list[str], seconds: int, index: Path | None) -> None:
    bodies = folder / "pastes"
    bodies.write_text("\0".join(pastes))
    reply_size = round(statistics.mean(len(service.call("/classify", paste.encode())[1]) for paste in pastes))
    show("mean paste; mean reply", f"{bodies.stat().st_size // len(pastes):,} bytes; {reply_size:,} bytes")

    ours, constant, theirs = [], [], []
    with running(
        [str(ROOT / "build/bench/ceiling"), str(reply_size)], folder / "ceiling.log", r"port (\d+)"
    ) as ceiling:
        for _ in range(ROUNDS):
            ours.append(apply_load(service, bodies, 1, seconds))
            constant.append(apply_load(ceiling, bodies, 1, seconds))
            if index:
                theirs.append(peer.query_seconds(index, pastes))
        busy = {
            "precedent": apply_load(service, bodies, BUSY_CONNECTIONS, 2 * seconds),
            "the ceiling": apply_load(ceiling, bodies, BUSY_CONNECTIONS, 2 * seconds),
        }

    # With one connection, the inverse of the rate is the mean, the client's own time included.
    timings = {
        name: (
            statistics.median(1 / load.per_second for load in loads),
            statistics.median(load.median for load in loads),
        )
        for name, loads in (("precedent, a whole /classify", ours), ("the ceiling, a constant", constant))
    }
    if index:
        timings["Xapian, its query alone"] = (
            statistics.median(map(statistics.fmean, theirs)),
            statistics.median(statistics.median(each) for each in theirs),
        )
    for name, (mean, median) in timings.items():
        show(f"one at a time: {name}", f"mean {mean * 1e6:,.0f} µs, median {median * 1e6:,.0f} µs")
    if index:
        (mean, median), _, (peer_mean, peer_median) = timings.values()
        show(
            "precedent is faster than Xapian by",
            f"{peer_mean / mean:.1f}× in the mean, {peer_median / median:.1f}× in the median",
        )
    for name, load in busy.items():
        show(f"{BUSY_CONNECTIONS} connections: {name}", f"{load.per_second:,.0f} a second, p99 {load.p99 * 1e3:.1f} ms")


def measure_routes(service: Service) -> None:
    some_id = json.loads(service.call("/threads?limit=1")[1])["threads"][0]["id"]
    for route in ROUTES:
        slowest = max(service.call(route.format(id=some_id))[0] for _ in range(5))
        show(f"slowest of 5: {route}", f"{slowest * 1e3:.1f} ms")


def measure_long_log(service: Service) -> None:
    size = 2**30 - 2**20
    service.forget_peak_memory()
    memory, cpu = service.memory(), service.cpu_seconds()
    service.call("/classify", Material(seed=3).job_log(size))
    show("a 1 GiB log over HTTP", f"{size / MB / (service.cpu_seconds() - cpu):,.0f} MB for each second of CPU")
    show("memory that it added", f"{(service.memory('VmHWM') - memory) / MB:.1f} MB")


def measure(options: argparse.Namespace, topics: Path, pastes: list[str], folder: Path) -> None:
    show("import", f"{import_topics(folder / 'data', topics):.1f} s")
    index = None if options.no_peer else folder / "xapian"
    if index:
        peer.build(index, read_lines(topics))
    with serving(folder / "data") as service:
        show("threads", f"{json.loads(service.call('/readyz')[1])['index']['threads']:,}")
        show("start to ready, PostgreSQL's own start included", f"{service.seconds_to_ready:.2f} s")
        measure_speed(service, folder, pastes, options.seconds, index)
        show("resident memory; its peak", f"{service.memory() / MB:,.0f} MB; {service.memory('VmHWM') / MB:,.0f} MB")
        measure_routes(service)
        measure_long_log(service)
        if options.logs:
            for name, figure in measure_real_logs(service, options.logs, folder):
                show(name, figure)
        if options.crowds:
            for name, figure in measure_crowds(service, pastes):
                show(name, figure)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument(
        "--threads",
        type=int,
        nargs="+",
        default=[100_000],
        metavar="N",
        help="how many topics to make up; several numbers show the growth (default 100000)",
    )
    parser.add_argument("--topics", type=Path, nargs="+", metavar="FILE", help="Discourse topics as JSON Lines instead")
    parser.add_argument("--pastes", type=Path, metavar="FILE", help='JSON Lines of {"text": PASTE} instead')
    parser.add_argument("--logs", type=Path, nargs="+", metavar="FILE", help="also time these real logs, beside grep")
    parser.add_argument("--seconds", type=int, default=3, help="of each round of load (default 3)")
    parser.add_argument("--no-peer", action="store_true", help="leave Xapian out")
    parser.add_argument("--crowds", action="store_true", help="also slow readers, bombs and 200 uploads (minutes)")
    options = parser.parse_args()

    material = Material(seed=2)
    pastes = (
        [line["text"].replace("\0", "") for line in read_lines(options.pastes)]
        if options.pastes
        else [material.paste() for _ in range(1000)]
    )
    for corpus in options.topics or options.threads:
        with tempfile.TemporaryDirectory(prefix="precedent-bench-") as name:
            folder = Path(name)
            topics = corpus if options.topics else folder / "topics.jsonl"
            if not options.topics:
                write_topics(topics, corpus)
            measure(options, topics, pastes, folder)
        print()


if __name__ == "__main__":
    main()

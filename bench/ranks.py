"""Time `precedent classify` on a job of thousands of ranks, all but one of which time out."""
import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from .service import BINARY, ENVIRONMENT

RANKS_PER_HOST = 8
STEPS = 5
SILENT_RANK = 333


def host_of(rank: int) -> str:
    return f"gpu-{rank // RANKS_PER_HOST:05}"


def lines_of(rank: int, world: int) -> Iterator[str]:
    gpu, pid = rank % RANKS_PER_HOST, 4000 + rank % 997
    nccl = f"{host_of(rank)}:{pid}:{pid} [{gpu}] NCCL INFO"
    yield f"{nccl} Bootstrap : Using ib0:10.0.{rank // 2048}.{rank // RANKS_PER_HOST % 256}<0>"
    yield f"{nccl} Channel 00/0 : {rank}[{gpu}] -> {(rank + 1) % world}[0] via P2P/CUMEM"
    yield f"{nccl} comm 0x55d0 rank {rank} nranks {world} cudaDev {gpu} busId {gpu}b000 - Init COMPLETE"
    for step in range(1, STEPS + 1):
        yield f"[rank{rank}]: 2026-03-02 10:00:{step:02} INFO step {step} loss 0.{rank % 89}"
    if rank == SILENT_RANK:
        return
    timeout = (
        f"[Rank {rank}] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9141, OpType=ALLREDUCE, "
        f"NumelIn=1024, NumelOut=1024, Timeout(ms)=600000) ran for {600000 + rank % 97} milliseconds before timing out."
    )
    yield f"[rank{rank}]:[E302 10:10:09.120 ProcessGroupNCCL.cpp:616] {timeout}"
    yield f"[rank{rank}]: Traceback (most recent call last):"
    yield f'[rank{rank}]:   File "/work/train.py", line 90, in <module>'
    yield f"[rank{rank}]:     loss.backward()"
    yield f"[rank{rank}]: torch.distributed.DistBackendError: NCCL communicator was aborted on rank {rank}."


def write_files(folder: Path, world: int) -> None:
    for rank in range(world):
        (folder / host_of(rank)).mkdir(exist_ok=True)
        (folder / host_of(rank) / f"rank{rank}.log").write_text("\n".join(lines_of(rank, world)) + "\n")


def write_interleaved(folder: Path, world: int) -> None:
    """The worst order: each rank writes one line in turn."""
    ranks = [lines_of(rank, world) for rank in range(world)]
    with open(folder / "train.log", "w") as log:
        while lines := [line for rank in ranks if (line := next(rank, ""))]:
            log.write("\n".join(lines) + "\n")


def measure(name: str, write: Callable[[Path, int], None], world: int) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder, usage = Path(temporary, "job"), Path(temporary, "usage")
        folder.mkdir()
        write(folder, world)
        # A child's peak memory starts at its parent's, so a small process has to start it.
        command = ["time", "-q", "-f", "%U %S %M", "-o", str(usage), str(BINARY), "classify", "--offline", "--json"]
        reply = json.loads(subprocess.run([*command, folder], env=ENVIRONMENT, stdout=subprocess.PIPE).stdout)
        user, system, kibibytes = map(float, usage.read_text().split())
    culprit = reply["culprit"] or {}
    verdict = reply["kind"], culprit.get("rank"), culprit.get("host")
    if verdict != ("collective_timeout", SILENT_RANK, host_of(SILENT_RANK)):
        raise SystemExit(f"{world} ranks, {name}: the verdict is wrong: {verdict}")
    print(f"{world:>6} ranks, {name:<12} {user + system:5.2f} s of CPU {kibibytes * 1024 / 1e6:5.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.ranks", description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[8192, 81920], metavar="RANKS")
    for world in parser.parse_args().sizes:
        measure("as files", write_files, world)
        measure("interleaved", write_interleaved, world)


if __name__ == "__main__":
    main()

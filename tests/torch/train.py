"""A small data-parallel training run on gloo, with faults put into chosen ranks. scripts/check-torch starts it.

    train.py [FLAGS] [FAULT:RANK:STEP[:ATTEMPT]...]
"""
import argparse
import ctypes
import datetime
import os
import signal
import threading
import time
import traceback
from pathlib import Path

import torch
import torch.distributed as dist
from torch._C import _distributed_c10d as c10d
from torch.distributed.elastic.multiprocessing.errors import record

STEPS = 8
TIMEOUT_SECONDS = 8


def dump(form):
    """Without stack traces, which hold this machine's paths."""
    content = c10d._dump_fr_trace_json() if form == "json" else c10d._dump_fr_trace(includeStackTraces=False)
    path = Path("dumps", f"trace_{dist.get_rank()}" + ".json" * (form == "json"))
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)


def make_batch(fault):
    return torch.randn(16, 30 if fault == "bad_batch" else 32), torch.randint(10, (16,))


def suffer(fault):
    if fault == "missing_file":
        open("shards/part-00007.bin", "rb")
    elif fault == "caught":
        try:
            raise ConnectionError("the metrics server did not answer")
        except ConnectionError:
            traceback.print_exc()
    elif fault == "sigkill":
        os.kill(os.getpid(), signal.SIGKILL)
    elif fault == "segfault":
        ctypes.string_at(0)
    elif fault == "hang":
        time.sleep(600)


def train(options):
    attempt = os.environ.get("TORCHELASTIC_RESTART_COUNT", "0")
    store, rank, world_size = next(dist.rendezvous("env://"))
    # The agent's store outlives an attempt, and gloo would find the old workers' addresses in it.
    dist.init_process_group("gloo", store=dist.PrefixStore(attempt, store), rank=rank, world_size=world_size)
    faults = [(*each.split(":"), attempt)[:4] for each in options.faults]
    faults = [(name, int(victim), int(step)) for name, victim, step, when in faults if when == attempt]
    model = torch.nn.Linear(32, 10)
    if dist.get_debug_level() != dist.DebugLevel.DETAIL:  # under which PyTorch 2.14's wrapper crashes on a CPU
        model = torch.nn.parallel.DistributedDataParallel(model)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    pair = dist.new_subgroups(2)[0] if options.pairs else None
    dist.barrier()
    for group in {None, pair}:  # only now, since a busy machine may be slow to start
        dist.distributed_c10d._set_pg_timeout(datetime.timedelta(seconds=TIMEOUT_SECONDS), group)

    for step in range(1, STEPS + 1):
        fault = next((name for name, *place in faults if place == [rank, step]), None)
        if options.dumps and any(step == each[2] for each in faults):
            timer = threading.Timer(TIMEOUT_SECONDS / 2, dump, [options.dumps])
            timer.daemon = True
            timer.start()
        suffer(fault)
        if pair:
            dist.all_reduce(torch.ones(4), group=pair)
        inputs, labels = make_batch(fault)
        loss = torch.nn.functional.cross_entropy(model(inputs), labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total = loss.detach().reshape(1)
        if fault == "mismatch":
            dist.broadcast(total, 0)
        else:
            dist.all_reduce(total)
        if rank == 0:
            print(f"step {step}/{STEPS} loss {total.item() / world_size:.4f}", flush=True)

    if options.dumps:
        dump(options.dumps)
    dist.destroy_process_group()
    if rank == 0:
        print("Training complete.", flush=True)


def spawned(rank, options):
    os.environ.update(RANK=str(rank), WORLD_SIZE=str(options.spawn))
    train(options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--dumps", choices=["pickle", "json"])
    parser.add_argument("--pairs", action="store_true", help="also reduce within groups of two")
    parser.add_argument("--spawn", type=int, default=0)
    parser.add_argument("--record", action="store_true", help="give torchrun an error file")
    parser.add_argument("faults", nargs="*")
    options = parser.parse_args()
    if options.spawn:
        torch.multiprocessing.spawn(spawned, (options,), options.spawn)
    else:
        (record(train) if options.record else train)(options)

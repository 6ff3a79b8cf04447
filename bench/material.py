"""Made-up pastes, topics and logs, recombined from the example threads and the catalogue's advice."""
import gzip
import html
import itertools
import json
import random
import re
import tomllib
from collections.abc import Iterator
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from .service import ROOT

Topic = dict[str, Any]

EXAMPLES = [path.read_text() for path in sorted((ROOT / "lib/thread/examples").glob("*.md"))]
NUMBER = re.compile(r"\b\d\d+\b")
MODULES = ["nn/modules/module", "nn/functional", "autograd/__init__", "utils/data/dataloader", "optim/optimizer"]
FIRST_POST_AT, FORUM_SECONDS = 1_500_000_000, 9 * 365 * 86400
SHARE_WITH_A_TRACEBACK, SHARE_OF_ANSWERS_ACCEPTED = 0.4, 0.5


def read_lines(path: Path) -> Iterator[Any]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        yield from map(json.loads, lines)


class Material:
    def __init__(self, seed: int) -> None:
        self.pick = random.Random(seed)
        kinds = [
            kind
            for path in sorted((ROOT / "lib/trace/catalogue/kinds").glob("*.toml"))
            for kind in tomllib.loads(path.read_text()).values()
            if isinstance(kind, dict) and "title" in kind
        ]
        self.titles = [text.split("\n")[0].lstrip("# ") for text in EXAMPLES] + [kind["title"] for kind in kinds]
        self.tracebacks = [text.split("```")[1].strip("\n") for text in EXAMPLES]
        prose = " ".join(EXAMPLES + [line for kind in kinds for line in kind["advice"] if isinstance(line, str)])
        # The prose's own words, with their frequencies, and a long tail of rare ones.
        self.words = re.findall(r"[A-Za-z_]{2,}", prose)
        self.words += [self.name() for _ in range(len(self.words) // 8)]

    def name(self) -> str:
        return "".join(self.pick.choices("bcdfgklmnprstvaeiou", k=7))

    def prose(self, least: int, most: int) -> str:
        return " ".join(self.pick.choices(self.words, k=self.pick.randrange(least, most)))

    def frame(self) -> str:
        module, line = self.pick.choice(MODULES), self.pick.randrange(10, 2000)
        return (
            f'  File "/opt/conda/lib/python3.10/site-packages/torch/{module}.py", line {line}, in {self.name()}\n'
            f"    return self.{self.name()}(*args, **kwargs)\n"
        )

    def paste(self) -> str:
        """An example's traceback with new numbers, and library frames to bring it to a real one's size."""
        text = NUMBER.sub(lambda _: str(self.pick.randrange(10, 5000)), self.pick.choice(self.tracebacks))
        frames = "".join(self.frame() for _ in range(self.pick.randrange(2, 30)))
        return text.replace("(most recent call last):\n", "(most recent call last):\n" + frames, 1)

    def post(self, topic: int, number: int, when: int) -> Topic:
        cooked = f"<p>{self.prose(20, 200)}</p>"
        if number == 1 and self.pick.random() < SHARE_WITH_A_TRACEBACK:
            cooked += f"<pre><code>{html.escape(self.paste())}</code></pre>"
        return {
            "id": topic * 10 + number,
            "post_number": number,
            "username": "asker" if number % 2 else self.name(),
            "cooked": cooked,
            "created_at": datetime.fromtimestamp(when, timezone.utc).isoformat(),
            "accepted_answer": number == 2 and self.pick.random() < SHARE_OF_ANSWERS_ACCEPTED,
        }

    def topic(self, number: int, total: int) -> Topic:
        asked_at = FIRST_POST_AT + number * FORUM_SECONDS // total
        waits = [self.pick.randrange(60, 100_000) for _ in range(self.pick.randrange(5))]
        times = itertools.accumulate(waits, initial=asked_at)
        posts = [self.post(number, place, when) for place, when in enumerate(times, 1)]
        title = self.prose(4, 10) if self.pick.random() < 0.7 else self.pick.choice(self.titles)
        return {"id": number, "title": title, "created_at": posts[0]["created_at"], "post_stream": {"posts": posts}}

    def job_log(self, size: int) -> Iterator[bytes]:
        """About `size` bytes of a healthy training log from eight ranks, and then a failure."""
        shapes = [
            "INFO trainer: epoch {0} step {1} loss {2:.4f} lr 3.0e-04 grad_norm {2:.2f} tokens/s 48211",
            "INFO eval: step {1} error_rate {2:.3f} failed_samples 0",
            "Epoch {0}:  41%|████      | {1}/9000 [02:11<03:05,  2.81it/s, loss={2:.3f}]\r",
            "WARNING loader: slow read of /data/shard-{1}.tar took {2:.1f} s",
        ]
        lines = (
            f"2025-01-29T14:18:{step % 60:02}.270476Z [rank{step % 8}]: "
            + self.pick.choices(shapes, (80, 5, 14, 1))[0].format(step // 1000, step, self.pick.random())
            + "\n"
            for step in range(8000)
        )
        block = "".join(lines).encode()
        yield from itertools.repeat(block, size // len(block))
        yield self.paste().encode()


def write_topics(path: Path, count: int) -> None:
    material = Material(seed=1)
    with path.open("w") as lines:
        lines.writelines(json.dumps(material.topic(number, count)) + "\n" for number in range(1, count + 1))

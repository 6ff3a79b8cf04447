"""Marks, gathered by measure, and the calls that every scorer makes."""
import gzip
import json
import re
import urllib.error
import urllib.parse
import urllib.request
from collections import defaultdict
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Scores:
    """A measure is the mean of its marks. A mark is true or false, or a share from 0 to 1."""

    def __init__(self) -> None:
        self.marks: dict[str, list[tuple[str, float]]] = defaultdict(list)

    def add(self, measure: str, case: Json, mark: float) -> None:
        self.marks[measure].append((str(case["id"]), mark))

    def show(self, with_misses: bool) -> None:
        for measure, marks in sorted(self.marks.items()):
            print(f"{sum(mark for _, mark in marks) / len(marks):6.1%} of {len(marks):<5} {measure}")
            misses = dict.fromkeys(case for case, mark in marks if not mark)
            if with_misses and misses:
                print("      ", *misses)


def read_cases(path: Path) -> list[Json]:
    """JSON Lines, plain or gzipped."""
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in content.split(b"\n") if line.strip()]


def call(url: str, query: Json | None = None, body: bytes | None = None, media_type: str = "text/plain") -> Json:
    """A refusal is a reply too: it has none of the fields that earn marks."""
    request = urllib.request.Request(f"{url}?{urllib.parse.urlencode(query or {})}", body, {"Content-Type": media_type})
    try:
        reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        content: Json = json.load(reply)
    return content


def quotes_any(error: Json | None, phrases: list[str]) -> bool:
    """Only letters and digits count, so that wrapping and quoting do not."""

    def plain(text: str) -> str:
        return re.sub(r"[\W_]", "", text.lower(), flags=re.ASCII)

    return bool(error) and any(plain(each) in plain(f"{error['type']}{error['message']}") for each in phrases if error)

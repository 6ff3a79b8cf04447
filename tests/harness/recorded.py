"""The real PyTorch jobs that scripts/check-torch runs, and how a verdict on one is judged.

A job's folder holds its output under `files/`, and in `job.json` its exit code and the acceptable values of each
field of the verdict.
"""
import json

from .paths import ROOT

RECORDED = ROOT / "tests/system/jobs/recorded"


def exit_code(job):
    return json.loads((job / "job.json").read_text())["exit_code"]


def mistakes(job, reply):
    culprit = reply.get("culprit") or {}
    found = {**reply, "rank": culprit.get("rank"), "host": culprit.get("host")}
    accepted = json.loads((job / "job.json").read_text())["accepted"]
    return [
        f"{field} is {found.get(field)}, not {' or '.join(map(str, values))}"
        for field, values in accepted.items()
        if found.get(field) not in values
    ]

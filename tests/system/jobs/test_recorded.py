"""Real PyTorch jobs, as `scripts/check-torch --record` kept them, get the right verdict."""
import pytest

from harness.packing import MULTIPART, as_parts
from harness.recorded import RECORDED, exit_code, mistakes


@pytest.mark.parametrize("name", sorted(job.name for job in RECORDED.iterdir()))
def test_verdict(solved, name):
    job = RECORDED / name
    paths = sorted(path for path in (job / "files").rglob("*") if path.is_file())
    files = {str(path.relative_to(job / "files")): path.read_bytes() for path in paths}
    for order in files, dict(reversed(files.items())):
        reply = solved.request("POST", "/classify", as_parts(order), MULTIPART, exit_code=exit_code(job), limit=0)
        assert mistakes(job, reply.json) == []


def test_the_facts_are_the_culprits_and_not_its_victims(solved):
    log = (RECORDED / "sigkill/files/agent0.log").read_text()
    facts = solved.classify(log)["facts"]

    assert "SIGTERM" in log
    assert (facts["rank"], facts["signal"], facts["exit_code"]) == (2, "SIGKILL", -9)

"""The manual's commands work, and its links lead somewhere."""
import json
import os
import re
import subprocess

import pytest

from harness import BINARIES, ROOT
from harness.pastes import MATMUL

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def shell(script, server, folder):
    script = script.replace("localhost:8080", f"127.0.0.1:{server.port}")
    env = {"PATH": f"{BINARIES['test'].parent}:{os.environ['PATH']}"}
    return subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], cwd=folder, env=env, text=True)


def test_the_readmes_request_gets_the_reply_that_it_shows(precedent, tmp_path):
    [session] = blocks("README.md", "console")
    log, command, shown = re.fullmatch(r"\$ cat error.log\n(.*)\$ (curl [^\n]*)\n(.*)", session, re.S).groups()
    (tmp_path / "error.log").write_text(log)
    assert re.fullmatch(
        ".*".join(map(re.escape, shown.split("...\n"))), shell(command, precedent.serve(), tmp_path), re.S
    )


def test_the_guides_commands(solved, tmp_path):
    (tmp_path / "error.log").write_text(MATMUL)
    ways, report, fields, groups = (shell(block, solved, tmp_path) for block in blocks("docs/api.md", "sh"))

    assert [json.loads(line)["threads"] for line in ways.splitlines()] == [solved.classify(MATMUL)["threads"]] * 5
    assert "kind matmul_shape" in report
    assert json.loads(fields)["action"] == "fix_code"
    assert json.loads(groups)[0]["ids"] == [1, 2]


def test_the_ways_to_send_a_jobs_files(solved, tmp_path):
    for host, log in {"gpu-040": "fine", "gpu-041": MATMUL}.items():
        (tmp_path / "run-17" / host).mkdir(parents=True)
        (tmp_path / "run-17" / host / "dmesg.txt").write_text(log)
        subprocess.check_call(["tar", "czf", f"{host}.tar.gz", "-C", f"run-17/{host}", "."], cwd=tmp_path)
    for command in blocks("docs/inputs.md", "sh")[0].splitlines():
        assert "gpu-041/dmesg.txt" in shell(f"HOME=. {command}", solved, tmp_path)


def test_the_guides_requests(solved):
    targets = re.findall(r"\? \| `(/[^`]+)`", prose(ROOT / "docs/api.md"))
    assert len(targets) > 5
    assert [target for target in targets if solved.get(target).status != 200] == []


def test_the_flags_and_metrics_that_operations_names_exist(module_precedent, solved):
    page = prose(ROOT / "docs/operations.md")
    offered = module_precedent.run("serve", "--help").stdout + solved.get("/metrics").text
    named = re.findall(r"(?<=`)--[\w-]+|\bprecedent_\w+", page)
    assert named and [name for name in named if name not in offered] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]

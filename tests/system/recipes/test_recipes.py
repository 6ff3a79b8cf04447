"""The recipes, run from docs/recipes.md and the files that it links."""
import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import yaml

from harness import BINARIES, ROOT, code, topic

DOCS = ROOT / "docs"
RECIPES = (DOCS / "recipes.md").read_text()
KEY = "a-key"
MESSAGE = "CUDA out of memory. Tried to allocate 2.00 GiB"
FAILING_PROGRAM = f"raise RuntimeError({MESSAGE!r})"
LOG = f"""step 7
Traceback (most recent call last):
  File "train.py", line 3, in <module>
    model(batch)
RuntimeError: {MESSAGE}
"""
ANSWER = "https://forum.example/t/topic-1/1/2"


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", RECIPES, re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def program(module_precedent):
    module_precedent.load([topic(1, "Memory runs out", code(LOG), "<p>Reduce the batch size.</p>", accepted=2)])
    return module_precedent


@pytest.fixture(scope="module")
def server(program):
    return program.serve(env={"PRECEDENT_API_KEYS": KEY})


@pytest.fixture
def folder():
    """A job's working folder."""
    with tempfile.TemporaryDirectory() as name:
        Path(name, "job.log").write_text(LOG)
        yield Path(name)


@pytest.fixture
def run(server, folder):
    def run(*command, status=0, input="", **variables):
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "PYTHONDONTWRITEBYTECODE": "1",
               "PRECEDENT_SERVER": server.url, "PRECEDENT_API_KEY": KEY, **variables}
        done = subprocess.run(command, input=input, cwd=folder, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run


def counted(server, label):
    """The failures under each value of a label."""
    reply = server.request("GET", "/stats/failures", headers={"Authorization": f"Bearer {KEY}"},
                           group_by=f"label.{label}")
    return {row[f"label.{label}"]: row["count"] for row in reply.json["rows"] if row[f"label.{label}"]}


def test_curl(program, run, folder):
    (folder / "rank0.log").write_text("step 7\n")
    (folder / "rank1.log").write_text(LOG)
    address = program.serve().url
    report, cause, action, figures = (run("bash", "-eo", "pipefail", "-c", block, PRECEDENT_SERVER=address)
                                      for block in blocks("sh"))

    assert ANSWER in report
    assert (json.loads(cause)["input_file"], json.loads(cause)["input_line"]) == ("rank1.log", 5)
    assert action == "fix_code\n"
    [row] = csv.DictReader(figures.splitlines())
    assert (row["kind"], row["resolution_rate"]) == ("cuda_oom", "1")


def test_python(server, run):
    script = blocks("python")[0]
    assert run(sys.executable, "-c", script).splitlines()[1:] == [f"same_error {ANSWER}"]
    assert counted(server, "team") == {"vision": 1}


def test_the_ci_steps_fail_the_job_and_summarise_it(server, run, folder):
    [workflow] = blocks("yaml")
    train, diagnose = yaml.safe_load(workflow)
    (folder / "job.log").unlink()
    (folder / "train.py").write_text(FAILING_PROGRAM)
    github = {"GITHUB_REPOSITORY": "lab/model", "GITHUB_RUN_ID": "5", "GITHUB_RUN_ATTEMPT": "1", "GITHUB_JOB": "train",
              "GITHUB_STEP_SUMMARY": "summary.md"}

    run("bash", "-eo", "pipefail", "-c", train["run"], status=1)
    run("bash", "-eo", "pipefail", "-c", diagnose["run"], **github)

    summary = (folder / "summary.md").read_text()
    assert ANSWER in summary and "```" in summary
    assert counted(server, "repository") == {"lab/model": 1}


def test_the_script_hook_reports_an_uncaught_exception_alone(server, run, folder):
    shutil.copy(DOCS / "recipes/precedent_hook.py", folder)
    (folder / "fails.py").write_text(blocks("python")[1] + FAILING_PROGRAM)
    (folder / "stops.py").write_text(blocks("python")[1] + "raise KeyboardInterrupt")
    output = run("sh", "-c", '"$0" stops.py 2>&1; "$0" fails.py 2>&1', sys.executable, status=1)

    assert output.count(ANSWER) == 1 and output.index(f"RuntimeError: {MESSAGE}") < output.index(ANSWER)
    assert counted(server, "from")["script"] == 1


KUBECTL = """#!/bin/sh
[ "$1 $2" = "--namespace vision" ] && shift 2 || exit 1
case "$*" in
"get job train -o json") echo '{"metadata": {"namespace": "vision", "name": "train", "uid": "'$JOB_UID'"}}' ;;
"get pods --selector controller-uid=$JOB_UID -o json") cat pods.json ;;
logs*) cat "$2.$4$5" ;;
esac
"""


def pod(name, node, **status):
    return {"metadata": {"name": name}, "spec": {"nodeName": node, "containers": [{"name": "main"}]}, "status": status}


def ended(reason, code):
    return {"terminated": {"reason": reason, "exitCode": code}}


@pytest.mark.parametrize("status, logs, kind", [
    ({"containerStatuses": [{"name": "main", "state": ended("OOMKilled", 137)}]}, {"main": "step 7\n"}, "host_oom"),
    ({"containerStatuses": [{"name": "main", "state": {"running": {}}, "lastState": ended("Error", 1)}]},
     {"main--previous": LOG, "main": ""}, "cuda_oom"),
    ({"initContainerStatuses": [{"name": "fetch", "state": ended("Error", 1)}]}, {"fetch": LOG}, "cuda_oom"),
    ({"reason": "Evicted", "message": "The node was low on resource: memory."}, {}, "host_oom"),
])
def test_the_kubernetes_recipe_keeps_a_jobs_pods_as_one_job(server, run, folder, status, logs, kind):
    peer = pod("train-1", "gpu-2", containerStatuses=[{"name": "main", "state": {"running": {}}}])
    (folder / "pods.json").write_text(json.dumps({"items": [pod("train-0", "gpu-1", **status), peer]}))
    (folder / "train-1.main").write_text("step 7\n")
    for name, text in logs.items():
        (folder / f"train-0.{name}").write_text(text)
    (folder / "kubectl").write_text(KUBECTL)
    (folder / "kubectl").chmod(0o755)

    report = run(DOCS / "recipes/report-job", "train", "--namespace", "vision", JOB_UID=folder.name,
                 PATH=f"{folder}:{BINARIES['test'].parent}:{os.environ['PATH']}")

    [job] = server.request("GET", "/jobs", headers={"Authorization": f"Bearer {KEY}"},
                           job_id=f"vision/train/{folder.name}").json["jobs"]
    assert job["id"] in report and (job["kind"], job["reports"]) == (kind, 2)


@pytest.fixture
def notebook(run, folder):
    """Runs cells in IPython, after the recipe's."""
    shutil.copy(DOCS / "recipes/precedent_hook.py", folder)
    [load] = blocks("ipython")
    return lambda *cells, **variables: run(sys.executable, "-m", "IPython", "--simple-prompt", "--colors=NoColor",
                                           input=load + "\n".join(cells) + "\n", **variables)


def test_the_jupyter_hook_reports_failed_cells_alone(server, notebook):
    output = notebook("6 * 7", "raise KeyboardInterrupt", FAILING_PROGRAM)

    assert output.count(ANSWER) == 1
    assert output.index(f"RuntimeError: {MESSAGE}") < output.index(ANSWER)
    assert counted(server, "from")["notebook"] == 1


def test_the_jupyter_hook_says_in_one_line_that_it_was_refused(notebook):
    output = notebook(FAILING_PROGRAM, PRECEDENT_API_KEY="another")

    assert "precedent gave no report: HTTP Error 401" in output
    assert "urllib" not in output

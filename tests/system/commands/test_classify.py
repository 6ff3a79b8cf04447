"""precedent classify, here, offline and through --server; and precedent health."""
import gzip
import json
import os
import subprocess
import tempfile

import pytest

from harness.packing import PNG, tar, zip_
from harness.pastes import BAD_LABEL, MATMUL
from harness.waiting import free_port


@pytest.fixture(params=["here", "by a server"])
def classify(request, module_precedent, solved):
    flags = [] if request.param == "here" else ["--server", solved.url + "/"]
    return lambda *arguments, **options: module_precedent.run("classify", *flags, *arguments, **options)


def test_the_report_and_the_json_are_the_services(classify, solved):
    assert classify(input=MATMUL).stdout == solved.post("/classify", MATMUL, format="text").text
    assert {**json.loads(classify("--json", input=MATMUL).stdout), "took_ms": 0} == {
        **solved.classify(MATMUL),
        "took_ms": 0,
    }


def test_options(classify):
    def threads(*flags):
        return [each["id"] for each in json.loads(classify("--json", *flags, input=MATMUL).stdout)["threads"]]

    assert (threads("--unresolved"), threads("--limit", 0), threads("--source", "a b&c")) == ([1, 4], [], [])
    assert "kind host_oom" in classify("--exit-code", -9).stdout


def test_files_are_one_job(classify, tmp_path):
    kernel_line, _, traceback = BAD_LABEL.partition("\n")
    (tmp_path / "rank 0.log").write_text(traceback)
    (tmp_path / "rank1.log").write_text(kernel_line, encoding="utf-16")
    error = json.loads(classify("--json", "rank 0.log", "rank1.log", cwd=tmp_path).stdout)["error"]
    assert (error["input_file"], error["input_line"]) == ("rank1.log", 1)


def test_a_gzipped_log_is_read(classify, tmp_path):
    (tmp_path / "job.log.gz").write_bytes(gzip.compress(b"fine\n" * 100_000 + MATMUL.encode()))
    assert "Cause (line 100006 of job.log.gz)" in classify("job.log.gz", cwd=tmp_path).stdout


@pytest.fixture
def job(tmp_path):
    folder = tmp_path / "job"
    for name in ("gpu-040", "gpu-041", ".git"):
        (folder / name).mkdir(parents=True)
    (folder / "gpu-040/train.log").write_text("fine\n" * 30_000)
    (folder / "gpu-041/logs.tar").write_bytes(tar({"train.log": MATMUL.encode()}))
    (folder / ".git/old.log").write_text(BAD_LABEL)
    (folder / "fit.py").write_text(BAD_LABEL)
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe")
    with (folder / "huge.png").open("wb") as image:  # over --max-body, and so it must not be sent
        image.write(PNG)
        image.truncate(2**34)
    return folder


def test_a_folder_is_a_job(classify, job):
    def files(*paths):
        reply = json.loads(classify("--json", *paths, cwd=job.parent).stdout)
        return [each["input_file"] for each in reply["errors"]]

    assert {"name": "huge.png", "reason": "a PNG image"} in json.loads(classify("--json", job).stdout)["skipped_files"]
    assert files(job) == files("job/") == ["gpu-041/train.log"]
    assert files("job/gpu-040", "job/gpu-041/") == ["job/gpu-041/train.log"]
    assert files(job / "gpu-041/logs.tar") == ["train.log"]


def test_an_archive_may_be_piped_in(classify):
    assert "of a/b.log)" in classify(input=zip_({"a/b.log": MATMUL})).stdout


@pytest.mark.parametrize(
    "arguments, input, complaint",
    [
        ([], b"", "empty"),
        (["/nowhere.log"], b"", "cannot read /nowhere.log"),
        (["."], b"", "empty"),
        ([], PNG, "a PNG image"),
        ([], zip_({"a.log": MATMUL})[:99], "cut short"),
    ],
    ids=["no input", "no such file", "an empty folder", "an image", "half an archive"],
)
def test_nothing_to_read_fails(classify, tmp_path, arguments, input, complaint):
    done = classify(*arguments, input=input, cwd=tmp_path, status=1)
    assert complaint in done.stderr and not done.stdout


def test_the_flags_that_describe_a_job_are_the_services_options(classify, solved):
    log = "2026-03-01T09:00:00,000000+01:00 NVRM: Xid (PCI:0000:9b:00): 79, GPU has fallen off the bus.\nstep 1\n"
    for options in {"host": "gpu 7&"}, {"started_at": "2026-03-01T10:00:00+01:00", "state": "timeout"}:
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        report = classify("--format", "markdown", *flags, input=log).stdout
        assert report == solved.post("/classify", log, format="markdown", **options).text
        assert report != solved.post("/classify", log, format="markdown").text
    assert "`started_at` must be" in classify("--started-at", "noon", status=2).stderr


def test_keeping_and_counting(classify, solved, request):
    name = request.node.name

    def send(job_id, *flags):
        flags = "--json", "--job-id", name + job_id, "--label", f"test={name}", *flags
        return json.loads(classify(*flags, input=MATMUL).stdout)["job"]

    assert send("a", "--keep", "--no-record") is None and send("b") is None
    kept = send("c", "--keep", "--host", "n1")
    assert send("c", "--keep", "--host", "n2")["id"] == kept["id"]
    job = solved.json(f"/jobs/{kept['id']}")
    assert (job["job_id"], job["labels"], job["reports"]) == (name + "c", {"test": name}, 2)
    assert [row["count"] for row in solved.json("/stats/failures", **{"label.test": name})["rows"]] == [2]


def test_offline_asks_nobody_and_keeps_nothing(private):
    env = {"PRECEDENT_SERVER": f"http://127.0.0.1:{free_port()}"}
    done = private.run("classify", "--offline", "--keep", "--json", input=MATMUL, env=env)
    reply = json.loads(done.stdout)
    assert (reply["threads"][0]["match"], reply["index"]["examples"], reply["job"]) == ("same_error", True, None)
    assert "offline" in reply["job_error"] and not done.stderr and not private.data.exists()


def test_with_nothing_named_and_no_data_folder_the_answer_is_offline(private):
    """Not as root, whose default folder does not depend on HOME. The other user may not reach the binary by name."""
    user = os.geteuid() or 65534
    with tempfile.TemporaryDirectory() as home, private.binary.open("rb") as binary:
        os.chown(home, user, -1)
        done = subprocess.run([f"/proc/self/fd/{binary.fileno()}", "classify"], pass_fds=[binary.fileno()], user=user,
                              input=MATMUL, env={"HOME": home}, capture_output=True, text=True, check=True)
        assert "matmul_shape" in done.stdout and "offline" in done.stderr and not os.listdir(home)


def test_the_key_comes_from_the_environment(precedent):
    url = precedent.serve(env={"PRECEDENT_API_KEYS": "k1"}).url
    assert "PRECEDENT_API_KEY" in precedent.run("classify", "--server", url, input=MATMUL, status=1).stderr
    assert (
        "matmul_shape"
        in precedent.run("classify", "--server", url, input=MATMUL, env={"PRECEDENT_API_KEY": "k1"}).stdout
    )


def test_health_tells_whether_a_service_is_ready(module_precedent, solved):
    assert '"ready"' in module_precedent.run("health", env={"PRECEDENT_LISTEN": f"0.0.0.0:{solved.port}"}).stdout
    assert "no answer" in module_precedent.run("health", "--listen", f"127.0.0.1:{free_port()}", status=1).stderr

"""From dropped files, folders and archives to a whole job's diagnosis."""
import gzip
import io
import tarfile

import pytest
from selenium.webdriver import Keys

OOM = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
RANKS = 3


def steps(rank, first, last):
    return "".join(f"[rank{rank}]: step {step} | loss 2.{step}\n" for step in range(first, last + 1))


def rank_log(rank):
    """Rank 2 outlives one error, and dies of another at line 506. The rest wait for it."""
    if rank == 2:
        retry = "[rank2]: ConnectionResetError: [Errno 104] Connection reset by peer\n"
        return f"{steps(2, 1, 200)}{retry}{steps(2, 201, 504)}[rank2]: {OOM}\n"
    return steps(rank, 1, 504) + (
        f"[rank{rank}]:[E312 03:24:07.118 ProcessGroupNCCL.cpp:632] [Rank {rank}] Watchdog caught collective operation "
        "timeout: WorkNCCL(SeqNum=9141, OpType=ALLREDUCE, NumelIn=4, NumelOut=4, Timeout(ms)=600000) ran for 600021 "
        "milliseconds before timing out.\n")


@pytest.fixture(scope="module")
def server(module_precedent):
    return module_precedent.using("release").serve()


def diagnose(page, *paths):
    page.drop(*paths)
    page.find(".files", paths[-1].name)
    page.find(".composer .primary").click()


def test_a_folder_gets_its_culprit_its_ranks_and_a_way_to_every_line(page, server, tmp_path):
    (tmp_path / "job/.git").mkdir(parents=True)
    (tmp_path / "job/.git/log").write_text("KeyError: 'clutter'")
    (tmp_path / "job/fit.py").write_text("KeyError: 'code'")
    (tmp_path / "job/loss.png").write_bytes(PNG)
    (tmp_path / "job/model.safetensors").write_bytes(bytes(2 << 20))
    for rank in range(RANKS):
        (tmp_path / f"job/rank{rank}.log").write_text(rank_log(rank))
    page.open(server.url, "kinds")
    diagnose(page, tmp_path / "job")

    page.find(".outcome", "The job failed")
    page.find(".culprit-box h2", "rank 2")
    assert sorted(page.texts(".skipped-files li")) == ["job/fit.py is source code.", "job/loss.png is a PNG image.",
                                                       "job/model.safetensors is weights or data."]
    assert (page.texts(".hosts .culprit"), page.texts(".hosts .waited")) == (["2"], ["0", "1"])
    page.find(".legend li", "Waited for another (2)ranks 0–1")

    page.find(".summary button", "line 506 of job/rank2.log").click()
    page.find(".line.cause:focus", OOM)
    assert page.is_in_sight(page.find(".file-name", "job/rank2.log"))
    page.find("button", "Last 50").send_keys(Keys.ENTER)
    page.find(".line:focus", "step 441 ")

    page.click("2 times")
    page.find("button", "2 of 2")
    assert page.is_in_sight(page.find(".line.symptom", "[Rank 1]"))

    assert "Connection reset" not in page.find("main").text
    page.click("1 error that the job survived")
    page.click("line 201 of job/rank2.log")
    page.find(".line:focus", "Connection reset")


def tar_gz(text):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        member = tarfile.TarInfo("logs/stderr")
        member.size = len(text.encode())
        tar.addfile(member, io.BytesIO(text.encode()))
    return archive.getvalue()


def test_logs_are_read_however_they_were_saved(page, server, tmp_path):
    log = f"step 1\r\n 10%|\r 20%|\r\n\x1b[31m{OOM}\x1b[0m\r 30%|\r\n"
    two_members = gzip.compress(log[:9].encode()) + gzip.compress(log[9:].encode())
    (tmp_path / "other").mkdir()
    (tmp_path / 'other/städ"err').write_text("fine\n" * 9)
    page.open(server.url)
    for content, name in [(log.encode(), "städ_err (2)"), (log.encode("utf-16"), "städ_err (2)"),
                          (two_members, "städ_err (2)"), (tar_gz(log), "logs/stderr")]:
        (tmp_path / 'städ"err').write_bytes(content)
        page.drop(tmp_path / 'other/städ"err')
        page.find(".files", "städ_err")
        page.drop(tmp_path / 'städ"err')
        page.find(".files", "(2)")
        page.press(Keys.CONTROL, Keys.ENTER)
        assert page.cause_line() == ("3", OOM)
        assert page.texts(".file-name")[0].endswith(name)
        assert [text.strip() for text in page.texts(".line .text")[:2]] == ["step 1", "20%|"]
        page.click("New diagnosis")
        page.find("#paste")


def test_a_file_that_cannot_be_read_does_not_block_the_rest(page, server, tmp_path):
    page.expects_refusals = True
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"step 1\n" * 99)[:-20])
    (tmp_path / "gone.log").write_text("step 1\n")
    page.open(server.url)
    diagnose(page, tmp_path / "cut.gz")
    assert "curl" not in page.find("[role=alert]", "cut.gz").text

    page.drop(tmp_path / "gone.log")
    page.find(".files", "gone.log")
    (tmp_path / "gone.log").unlink()
    page.press(OOM, Keys.CONTROL, Keys.ENTER)
    assert page.cause_line() == ("1", OOM)
    assert page.texts(".skipped-files code") == ["cut.gz", "gone.log"]


def test_a_huge_log_stays_out_of_the_document(page, server, tmp_path):
    noise = "step 1000 | loss 0.1234 | 400 images a second\n"
    (tmp_path / "job.log").write_text(noise * 1_000_000 + OOM + "\n")
    page.open(server.url)
    diagnose(page, tmp_path / "job.log")
    assert page.cause_line() == ("1,000,001", OOM)
    assert len(page.texts(".line")) < 50

"""A job's files, however they are packed; and files that are no logs."""
import bz2
import functools
import gzip
import lzma
import pickle
import random
import tarfile
import zipfile

import pytest

from harness.packing import MULTIPART, PNG, Pipe, as_parts, multipart, tar, zip_, zstd
from harness.pastes import MATMUL

LOG = MATMUL.encode()
NOISE = random.Random(1).randbytes(100_000)
STEPS = b"".join(b"step %d loss 0.%d\n" % (step, step * 7919 % 10007) for step in range(9000))
JOB = {"gpu-040/train.log": STEPS, "gpu-041/größe.log": STEPS + LOG, "empty.log": b""}
CHECKPOINT = zip_({"model/data.pkl": b"\x80\x02}.", "model/version": b"3\n"}, zipfile.ZIP_STORED)
COMPRESSORS = {"gzip": gzip.compress, "zstd": zstd, "xz": lzma.compress, "bzip2": bz2.compress}
ARCHIVES = {
    "zip": zip_(JOB),
    "zip, stored": zip_(JOB, zipfile.ZIP_STORED),
    "zip from a pipe": zip_(JOB, out=Pipe),
    "zip from a pipe, stored": zip_(JOB, zipfile.ZIP_STORED, Pipe),
    "zip with bzip2": zip_(JOB, zipfile.ZIP_BZIP2),
    "tar": tar(JOB),
    "GNU tar of a dot": tar({f"./{name}": log for name, log in JOB.items()}, tarfile.GNU_FORMAT),
    "two tars joined": tar({"first.log": STEPS}) + tar(JOB),
    "tar in a zip": zip_({"logs.tar": tar(JOB)}),
    "an archive for each node": zip_({"gpu-041.tgz": gzip.compress(tar({"größe.log": STEPS + LOG}))}),
    **{f"tar with {name}": compress(tar(JOB)) for name, compress in COMPRESSORS.items()},
}


def place(reply):
    return reply["kind"], reply["error"]["input_file"], reply["error"]["input_line"]


def encrypted(archive):
    return archive[:6] + bytes([archive[6] | 1]) + archive[7:]


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at:][1:]


def nested(content, layers):
    return functools.reduce(lambda inner, _: lzma.compress(inner, preset=0), range(layers), content)


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_is_its_files(solved, name):
    expected = ("matmul_shape", "gpu-041/größe.log", 9006)
    assert place(solved.classify(ARCHIVES[name])) == expected
    assert place(solved.classify(as_parts({"job.bin.zip": ARCHIVES[name]}), headers=MULTIPART)) == expected


@pytest.mark.parametrize("compress", COMPRESSORS.values(), ids=COMPRESSORS)
def test_a_compressed_log_is_the_log(solved, compress):
    assert place(solved.classify(compress(STEPS) + compress(LOG))) == ("matmul_shape", None, 9006)
    files = {"empty.z": compress(b""), "a/job.log.z": compress(MATMUL.encode("utf-16"))}
    assert place(solved.classify(as_parts(files), headers=MULTIPART)) == ("matmul_shape", "a/job.log.z", 6)
    assert solved.post("/classify", compress(b"")).json["code"] == "empty_paste"


TEXTS = {
    "after a hole": bytes(300_001) + b"\n" + LOG,
    "after noise": NOISE[:3000] + b"\n" + LOG,
    "with NULs between the lines": LOG.replace(b"\n", b"\n\0\0\0"),
    "in UTF-32": MATMUL.encode("utf-32-be"),
    "in UTF-16, after Chinese": ("训练开始\n" * 20 + MATMUL).encode("utf-16"),
    "in GBK": ("训练开始\n" * 9000 + MATMUL).encode("gbk"),
    "beginning like an image": b"GIF89a frames: 12\n" + LOG,
    "under eight layers": nested(LOG, 8),
}


@pytest.mark.parametrize("name", TEXTS)
def test_an_odd_log_is_still_a_log(solved, name):
    assert solved.classify(TEXTS[name])["kind"] == "matmul_shape"


NO_LOGS = {
    "a PNG image": PNG,
    "a PDF document": b"%PDF-1.4\n1 0 obj << /Title (RuntimeError: CUDA out of memory) >> endobj\n",
    "a PyTorch checkpoint": CHECKPOINT,
    "a safetensors checkpoint": b'\x40\0\0\0\0\0\0\0{"weight": {"dtype": "F32", "shape": [2, 2]}}' + NOISE,
    "a Python pickle": pickle.dumps({"loss": [0.5, 0.25]}),
    "a 7z archive": b"7z\xbc\xaf\x27\x1c\0\4" + NOISE,
    "binary data": NOISE,
    "loss.png is a PNG image": gzip.compress(tar({"loss.png": PNG, "empty.log": b""})),
}


@pytest.mark.parametrize("name", NO_LOGS)
def test_what_is_no_log_is_named(solved, name):
    for reply in (
        solved.post("/classify", NO_LOGS[name], exit_code=1),
        solved.post("/classify", as_parts({"upload": NO_LOGS[name]}), headers=MULTIPART),
    ):
        assert (reply.status, reply.json["code"]) == (415, "not_a_log")
        assert name in reply.json["detail"]


BROKEN = {
    **{f"{name}, cut at a third": (each[: len(each) // 3], "cut short") for name, each in ARCHIVES.items()},
    **{f"{name}, less a byte": (compress(tar(JOB))[:-1], "cut short") for name, compress in COMPRESSORS.items()},
    **{f"{name}, and more": (compress(STEPS) + LOG, "damaged") for name, compress in COMPRESSORS.items()},
    "a tar cut between files": (tar({"a.log": LOG.ljust(1024), "b.log": LOG})[:1536], "cut short"),
    "a zip cut between files": (zip_(JOB).rpartition(b"PK\3\4")[0], "cut short"),
    "a zip with a wrong sum": (flipped(zip_(JOB, zipfile.ZIP_STORED), 999), "damaged"),
    "a zip in a gzip with a wrong sum": (flipped(gzip.compress(zip_(JOB)), -6), "damaged"),
    "a password": (encrypted(zip_(JOB)), "an encrypted zip archive"),
    "nine layers": (nested(LOG, 9), "more than 8 layers"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_archive_is_never_taken_for_a_whole_one(solved, name):
    body, words = BROKEN[name]
    for reply in (solved.post("/classify", body), solved.post("/classify", as_parts({"a": body}), headers=MULTIPART)):
        assert (reply.status, reply.json.get("code")) == (400, "invalid_body")
        assert words in reply.json["detail"]


def test_other_files_beside_a_log_are_listed(solved):
    archive = zip_({"loss.png": PNG, "__MACOSX/._a.log": b"\0\5\x16\7", "._b": NOISE, "last.pt": CHECKPOINT, "a": LOG})
    files = {"cut.gz": gzip.compress(STEPS)[:-9], "job.zip": archive, "secret.zip": encrypted(archive)}
    reply = solved.classify(as_parts(files), headers=MULTIPART)
    assert place(reply) == ("matmul_shape", "a", 6)
    assert {each["name"]: each["reason"].partition(" (")[0] for each in reply["skipped_files"]} == {
        "cut.gz": "a gzip file that is cut short or damaged",
        "last.pt": "a PyTorch checkpoint",
        "loss.png": "a PNG image",
        "secret.zip": "an encrypted zip archive",
    }


def test_source_code_is_read_only_by_itself(solved):
    code = b'"""It may end in\nRuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB\n"""\n'
    reply = solved.classify(zip_({"code/fit.py": code, "fit.py.log": STEPS}))
    assert (reply["kind"], reply["skipped_files"]) == ("none", [{"name": "code/fit.py", "reason": "source code"}])
    assert solved.classify(as_parts({"fit.py": code}), headers=MULTIPART)["kind"] == "cuda_oom"


def test_a_part_with_a_file_name_is_a_log_whatever_its_field(solved):
    body = multipart(("host", "a.log", LOG), ("limit", "b.log", b"0"), ("state", None, b"Killed"))
    reply = solved.classify(body, headers=MULTIPART)
    assert (place(reply), len(reply["errors"]), len(reply["threads"])) == (("matmul_shape", "a.log", 6), 1, 1)


@pytest.fixture(scope="module")
def small(module_precedent):
    return module_precedent.serve("--max-body", 50_000)


BOMBS = {
    "xz": lzma.compress(b"x" * 50_001),
    "NULs": bz2.compress(bytes(10**6)),
    "files together": zip_({"a": b"x" * 30_000, "b": b"x" * 30_000}, out=Pipe),
    "files at two depths": zip_({"a": b"x" * 30_000, "b": gzip.compress(b"x" * 30_000)}),
    "a file that is passed over": zip_({"a.log": LOG, "b.png": PNG + bytes(60_000)}, out=Pipe),
    "a layer between": lzma.compress(gzip.compress(b"") * 5000 + gzip.compress(LOG)),
}


@pytest.mark.parametrize("name", BOMBS)
def test_the_limit_counts_what_every_layer_gives(small, name):
    reply = small.post("/classify", BOMBS[name])
    assert (reply.status, reply.json["code"]) == (413, "too_large")
    assert "50000 bytes" in reply.json["detail"]


def test_a_log_of_exactly_the_limit_may_be_packed(small):
    assert small.classify(zip_({"a.log": LOG.ljust(50_000)}))["kind"] == "matmul_shape"

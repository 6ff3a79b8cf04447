"""However a paste is sent, the answer is the same."""
import gzip
import json
import socket
import urllib.parse

import pytest

from harness.packing import MULTIPART, multipart
from harness.pastes import BAD_LABEL, MATMUL

PASTE = BAD_LABEL.encode()
LONG_LOG = b"step 7 loss 0.25\n" * 40_000
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
JSON = {"Content-Type": "application/json; charset=utf-8"}
GZIP = {"Content-Encoding": "gzip"}
OBJECT = json.dumps({"traceback": BAD_LABEL}).encode()


def pieces(content, size):
    return [content[at : at + size] for at in range(0, len(content), size)]


def answer(reply):
    return {**reply, "took_ms": None}


WAYS = {
    "curl's default type": (PASTE, FORM),
    "a type we do not know": (PASTE, {"Content-Type": "application/octet-stream"}),
    "the object": (OBJECT, JSON),
    "the object with a byte order mark": (b"\xef\xbb\xbf" + OBJECT, JSON),
    "the object under curl's default type": (OBJECT, FORM),
    "a notebook's lines": (json.dumps({"ename": "E", "traceback": BAD_LABEL.splitlines()}), JSON),
    "a form": (urllib.parse.urlencode({"limit": 5, "traceback": BAD_LABEL, "submit": "Go"}), FORM),
    "a form that nobody encoded": (b"traceback=" + PASTE + b"&limit=5", FORM),
    "multipart": (multipart(("traceback", None, PASTE)), MULTIPART),
    "multipart with a charset": (
        multipart(("log", None, PASTE)),
        {"Content-Type": 'multipart/form-data;boundary="edge";charset=UTF-8'},
    ),
    "multipart with a preamble, and headers in lower case": (
        b"Hello.\r\n--e  \r\ncontent-disposition: form-data; name=log\r\n\r\n" + PASTE + b"\r\n--e--",
        {"Content-Type": "Multipart/Form-Data; charset=utf-8; Boundary=e"},
    ),
    "multipart within multipart": (
        b'--o\r\nContent-Disposition: form-data; name="f"\r\nContent-Type: multipart/mixed; boundary=edge\r\n\r\n'
        + multipart(("f", None, gzip.compress(PASTE)))
        + b"\r\n--o--\r\n",
        {"Content-Type": "multipart/form-data; boundary=o"},
    ),
    "a gzipped file, gzipped on the way": (gzip.compress(gzip.compress(PASTE)), GZIP),
    "gzip": (gzip.compress(PASTE), GZIP),
    "gzip in two members": (gzip.compress(PASTE[:50]) + gzip.compress(PASTE[50:]), GZIP),
    "gzip unannounced": (gzip.compress(PASTE), FORM),
    "the object gzipped": (gzip.compress(OBJECT), JSON | GZIP),
    "multipart gzipped": (gzip.compress(multipart(("log", None, PASTE))), MULTIPART | GZIP),
    "a gzipped file in multipart": (multipart(("log", None, gzip.compress(PASTE))), MULTIPART),
    "chunks of one byte": (pieces(PASTE, 1), {}),
    "the object in chunks": (pieces(OBJECT, 7), JSON),
    "UTF-16": (BAD_LABEL.encode("utf-16"), {}),
    "the object in UTF-16": (OBJECT.decode().encode("utf-16"), JSON),
    "UTF-16 without a mark": (BAD_LABEL.encode("utf-16-le"), {}),
    "stray bytes": (PASTE + b"\n\xff\xfe\x00\xc3\n", {}),
    "stray bytes in the object": (OBJECT.replace(b"  # 100", b" \xff\x00\\u0000\\ud83d # 100"), JSON),
    "a NUL in the error": (PASTE.replace(b"` failed", b"` fai\0led"), {}),
    "a NUL in the object's error": (OBJECT.replace(b"` failed", b"` fai\\u0000led"), JSON),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_answer_is_that_of_the_clean_paste(solved, way):
    body, headers = WAYS[way]
    assert answer(solved.classify(body, headers=headers)) == answer(solved.classify(PASTE))


LONG_WAYS = {
    "raw": (LONG_LOG + PASTE, {}),
    "small chunks": (pieces(LONG_LOG + PASTE, 100), {}),
    "gzip": (gzip.compress(LONG_LOG + PASTE, compresslevel=0), GZIP),
    "the object": (json.dumps({"traceback": (LONG_LOG + PASTE).decode()}), JSON),
    "multipart": (multipart(("file", "job.log", LONG_LOG + PASTE)), MULTIPART),
    "a logger's JSON": (b'{"level": "info"}\r\n' * 40_000 + PASTE, {}),
}


@pytest.mark.parametrize("way", LONG_WAYS)
def test_a_long_body_loses_no_line(solved, way):
    body, headers = LONG_WAYS[way]
    reply = solved.classify(body, headers=headers)
    assert (reply["kind"], reply["error"]["input_line"]) == ("target_out_of_range", 40_001)


def test_a_log_that_begins_like_an_object_may_be_larger_than_one(solved):
    reply = solved.classify(b"{'lr': 0.1}\n" + (b"x" * 1023 + b"\n") * 17_000 + PASTE)
    assert reply["error"]["input_line"] == 17_002


def test_several_files_are_one_job(solved):
    kernel_line, _, traceback = PASTE.partition(b"\n")
    body = multipart(
        ("file", "rank0.log", traceback),
        ("file", "empty.log", b""),
        ("limit", None, b"1"),
        ("file", "rank1.log", (b"fine\n" + kernel_line).decode().encode("utf-16")),
    )
    reply = solved.classify(body, headers=MULTIPART)

    assert (reply["kind"], len(reply["threads"])) == ("target_out_of_range", 1)
    assert (reply["error"]["input_file"], reply["error"]["input_line"]) == ("rank1.log", 2)


def read_to_end(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


def test_http_1_0(solved):
    with solved.connect() as connection:
        connection.sendall(b"POST /classify HTTP/1.0\r\nContent-Length: %d\r\n\r\n%s" % (len(PASTE), PASTE))
        assert json.loads(read_to_end(connection).partition(b"\r\n\r\n")[2])["kind"] == "target_out_of_range"


def test_expect_continue_and_then_a_second_request(solved):
    head = b"POST /classify HTTP/1.1\r\nHost: h\r\nContent-Length: %d\r\n%s\r\n\r\n"
    with solved.connect() as connection:
        connection.sendall(head % (len(LONG_LOG + PASTE), b"Expect: 100-continue"))
        assert connection.recv(65536).startswith(b"HTTP/1.1 100 ")
        connection.sendall(LONG_LOG + PASTE + head % (len(MATMUL), b"Connection: close") + MATMUL.encode())
        replies = read_to_end(connection).split(b"HTTP/1.1 200 OK")[1:]
    assert [json.loads(each.partition(b"\r\n\r\n")[2])["kind"] for each in replies] == [
        "target_out_of_range",
        "matmul_shape",
    ]


@pytest.mark.parametrize(
    "body, headers, status, code",
    [
        (PASTE, GZIP, 400, "invalid_body"),
        (gzip.compress(PASTE)[:-9], GZIP, 400, "invalid_body"),
        (LONG_LOG, GZIP, 400, "invalid_body"),
        (PASTE, {"Content-Encoding": "br"}, 415, "unsupported_encoding"),
        (PASTE, {"Content-Type": "multipart/form-data"}, 400, "invalid_body"),
        (PASTE, MULTIPART, 400, "invalid_body"),
        (multipart(("file", "a.log", PASTE))[:-12], MULTIPART, 400, "invalid_body"),
        (multipart(("file", "a.gz", gzip.compress(PASTE)[:-9])), MULTIPART, 400, "invalid_body"),
        (multipart(("limit", None, b"1" * 5000)), MULTIPART, 400, "invalid_option"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_body_is_refused(solved, body, headers, status, code):
    reply = solved.post("/classify", body, headers=headers)
    assert (reply.status, reply.json["code"]) == (status, code)


@pytest.mark.parametrize(
    "body",
    [
        OBJECT[:-1] + b",}",
        OBJECT[:-1] + b', "limit": 1,}\n',
        b'{\n  "labels": {"team": "a"},\n  ' + OBJECT[1:-1],
        b'{"traceback": "' + PASTE + b'", "exit_code": 1}',
        repr({"limit": 1, "traceback": BAD_LABEL}).encode(),
    ],
    ids=["a comma", "a comma after an option", "cut short", "unescaped", "Python's"],
)
def test_a_broken_object_is_no_log_unless_it_is_called_one(solved, body):
    reply = solved.post("/classify", body, headers=FORM)
    assert (reply.status, reply.json["code"]) == (400, "invalid_json")
    assert solved.post("/classify", body, headers={"Content-Type": "text/plain"}).status == 200


@pytest.mark.parametrize(
    "start", [b'{"host": "a", "traceback": null}\r\n', b'{"level": 1, "host": "a", "traceback": ', b'{"traceback": "']
)
def test_a_log_that_begins_like_a_broken_object_is_a_log(solved, start):
    assert solved.classify(start + b"\n" + PASTE, headers=FORM)["kind"] == "target_out_of_range"


def test_a_client_may_end_its_side_before_it_reads(solved):
    body = LONG_LOG * 10 + PASTE
    with solved.connect() as connection:
        connection.sendall(b"POST /classify HTTP/1.1\r\nHost: h\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
        connection.shutdown(socket.SHUT_WR)
        assert b'"kind":"target_out_of_range"' in read_to_end(connection)

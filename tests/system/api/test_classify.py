"""POST /classify: what it says, and its options."""
import pytest

from harness.pastes import BAD_LABEL, MATMUL, NO_MODULE, OUT_OF_MEMORY


def ids(reply):
    return [thread["id"] for thread in reply["threads"]]


def test_a_paste_gets_its_cause_and_the_thread_that_solved_it(solved):
    reply = solved.classify(MATMUL)

    assert (reply["kind"], reply["family"], reply["confidence"], reply["action"]) == (
        "matmul_shape",
        "shape",
        "high",
        "fix_code",
    )
    assert reply["error"]["type"] == "RuntimeError"
    assert reply["error"]["input_line"] == 6
    assert reply["error"]["frame"] == {"file": "train.py", "line": 31, "function": "<module>"}
    assert reply["error"]["raised_at"]["line"] == 114
    assert "1568" in reply["advice"][0]
    first = reply["threads"][0]
    assert (first["id"], first["match"], first["resolution"]) == (1, "same_error", "accepted")
    assert first["answer"]["url"] == "https://forum.example/t/topic-1/1/2"
    assert first["answer"]["excerpt"] == "Change the layer to nn.Linear(1568, 10)."
    assert reply["unresolved_matches"] == 1
    assert reply["index"] == {"threads": 5, "complete": True, "examples": False}


def test_the_cause_need_not_be_the_last_error(solved):
    reply = solved.classify(BAD_LABEL)

    assert [(error["kind"], error["role"], error["input_line"]) for error in reply["errors"]] == [
        ("target_out_of_range", "cause", 1),
        ("device_side_assert", "symptom", 5),
    ]
    assert ids(reply)[0] == 2


def test_facts_are_typed(solved):
    assert solved.classify(OUT_OF_MEMORY)["facts"]["requested_bytes"] == 20 * 2**20


def test_no_thread_is_better_than_a_wrong_one(solved):
    reply = solved.classify(NO_MODULE)
    assert (reply["kind"], reply["threads"]) == ("missing_module", [])


def test_text_without_an_error_is_searched_as_words(solved):
    reply = solved.classify("how does pin_memory work")
    assert (reply["kind"], reply["error"], reply["fingerprint"], ids(reply)[0]) == ("none", None, None, 5)


def test_options_choose_the_threads(solved):
    assert 4 not in ids(solved.classify(MATMUL))
    assert 4 in ids(solved.classify(MATMUL, resolved_only="false"))
    assert 4 in ids(solved.classify({"traceback": MATMUL, "resolved_only": False}))
    assert ids(solved.classify(MATMUL, source="forum.example"))[0] == 1
    assert ids(solved.classify(MATMUL, source="elsewhere.example")) == []
    assert ids(solved.classify({"traceback": MATMUL, "limit": 0}, limit=3)) == []


@pytest.mark.parametrize("log", ["epoch 3 loss 0.21\n", ""])
def test_the_exit_code_speaks_when_the_log_is_silent(solved, log):
    reply = solved.classify(log, exit_code=137)
    assert (reply["kind"], reply["error"]["input_line"]) == ("host_oom", None)
    assert solved.classify(MATMUL, exit_code=137)["kind"] == "matmul_shape"


@pytest.mark.parametrize("asking", [{"format": "text"}, {"headers": {"Accept": "text/plain"}}])
def test_the_report_is_for_a_terminal(solved, asking):
    reply = solved.post("/classify", BAD_LABEL, **asking)

    assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"
    for expected in (
        "kind target_out_of_range",
        "Cause (line 1",
        "symptom, line 5",
        "https://forum.example/t/topic-2/2/2",
        "| Your labels must lie",
    ):
        assert expected in reply.text


def test_the_report_says_when_a_cause_has_no_precedent_but_not_a_symptom(solved):
    assert "No resolved thread" in solved.post("/classify", NO_MODULE, format="text").text
    symptom = solved.post("/classify", BAD_LABEL.partition("\n")[2], format="text").text
    assert "its cause is not in the paste" in symptom and "No resolved thread" not in symptom


def test_a_browser_library_that_accepts_anything_gets_json(solved):
    assert solved.classify(MATMUL, headers={"Accept": "application/json, text/plain, */*"})["kind"] == "matmul_shape"


def test_a_report_cannot_drive_the_terminal(solved):
    report = solved.post("/classify", "ValueError: bad \x1b]0;title\x07 \x9b2J \x08 value\n", format="text").text
    assert "ValueError" in report
    assert not set("\x1b\x07\x9b\x08") & set(report)


@pytest.mark.parametrize(
    "body", ["", " \r\n\t", "\n".encode("utf-16"), {}, {"traceback": " "}, {"trace": MATMUL}, "traceback="]
)
def test_an_empty_paste_is_refused(solved, body):
    reply = solved.post("/classify", body)
    assert (reply.status, reply.json["code"]) == (400, "empty_paste")


@pytest.mark.parametrize(
    "name, value",
    [
        ("limit", 51),
        ("limit", -1),
        ("limit", "many"),
        ("limit", ""),
        ("limit", 1.5),
        ("limit", True),
        ("limit", 2**70),
        ("resolved_only", "perhaps"),
        ("exit_code", "x"),
        ("record", 7),
        ("format", "xml"),
        ("job_id", "j" * 257),
        ("source", "s" * 300),
    ],
)
def test_a_bad_option_is_named(solved, name, value):
    for reply in (
        solved.post("/classify", MATMUL, **{name: value}),
        solved.post("/classify", {"traceback": MATMUL, name: value}),
    ):
        assert (reply.status, reply.json["code"]) == (400, "invalid_option")
        assert f"`{name}` must be" in reply.json["detail"]


@pytest.mark.parametrize(
    "body, code",
    [
        ('{"traceback": "cut', "invalid_json"),
        ("[]", "invalid_json"),
        (MATMUL, "invalid_json"),
        ("[" * 5000, "invalid_json"),
        ('{"traceback": 7}', "invalid_option"),
        ('{"traceback": ["a", 7]}', "invalid_option"),
    ],
)
def test_bad_json_is_refused(solved, body, code):
    reply = solved.post("/classify", body, headers={"Content-Type": "application/json"})
    assert (reply.status, reply.json["code"]) == (400, code)


def test_a_paste_is_neither_logged_nor_stored(module_precedent, solved):
    secret = "zebra_crossing"
    solved.classify(f"KeyError: '{secret}'", job_id=secret)
    solved.get("/search", q=secret)
    solved.get(f"/{secret}")
    assert solved.json("/stats/failures")["rows"]

    tables = module_precedent.sql("SELECT oid::regclass FROM pg_class WHERE relkind = 'r' AND oid >= 16384").split()
    everything = module_precedent.sql("".join(f"SELECT t::text FROM {table} t;" for table in tables))
    assert "missing_key" in everything
    assert secret not in everything + solved.log + solved.get("/metrics").text
    assert secret.encode().hex() not in everything

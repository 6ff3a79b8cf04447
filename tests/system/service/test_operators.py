"""Metrics, logs, and how the binary is built."""
import json
import re
import subprocess

from harness import BINARIES, eventually
from harness.pastes import FORUM, MATMUL
from harness.postgres import PASSWORD


def samples(server):
    lines = [line for line in server.get("/metrics").text.splitlines() if not line.startswith("#")]
    return {name.removeprefix("precedent_"): float(value) for name, value in (line.rsplit(" ", 1) for line in lines)}


def test_metrics_count_and_pass_promtool(precedent):
    precedent.load(FORUM)
    server = precedent.serve()
    server.classify(MATMUL)
    server.post("/classify", "")

    eventually(lambda: samples(server)['http_request_duration_seconds_count{route="/classify"}'] == 2)
    found = samples(server)
    assert found['http_requests_total{route="/classify",status="400"}'] == 1
    assert found['classifications_total{kind="matmul_shape"}'] == 1
    assert (found["index_threads"], found["database_up"], found["pool_connections"]) == (5, 1, 8)
    subprocess.run(["promtool", "check", "metrics"], input=server.get("/metrics").body, check=True)


def test_a_paths_methods_share_its_series(solved):
    for method in ("GET", "PUT", "DELETE"):
        solved.request(method, "/notes/missing")

    eventually(lambda: samples(solved)['http_request_duration_seconds_count{route="/notes/{id}"}'] == 3)
    series = [line.rpartition(" ")[0] for line in solved.get("/metrics").text.splitlines() if line[0] != "#"]
    assert len(series) == len(set(series))


def test_no_client_can_add_a_series(solved):
    def series_after(word):
        for target in (f"/{word}", f"/kinds/{word}", f"/threads/{word}/1", "/metrics"):
            solved.get(target)
        solved.request(word.upper(), "/classify")
        solved.classify(MATMUL, **{f"label.{word}": word})
        eventually(lambda: f"method={word.upper()}" in solved.log)
        return {name for name in samples(solved) if "status" not in name or "200" not in name}

    assert series_after("first") == series_after("second")


def test_a_request_is_one_line_with_its_id(solved):
    made = solved.get("/kinds/nope").headers["X-Request-Id"]
    eventually(
        lambda: re.search(
            rf"info request request_id={made} method=GET route=/kinds/{{kind}} status=404 ms=", solved.log
        )
    )
    assert solved.get("/stats", headers={"X-Request-Id": "proxy-7"}).headers["X-Request-Id"] == "proxy-7"
    assert re.fullmatch("[0-9a-f]{16}", solved.get("/stats", headers={"X-Request-Id": "a b=c"}).headers["X-Request-Id"])


def test_json_logs_are_json_to_the_end_and_hold_no_secret(precedent):
    server = precedent.serve("--log-format", "json", "--log-level", "debug", env={"PRECEDENT_API_KEYS": "open-sesame"})
    reply = server.get("/metrics", headers={"Authorization": "Bearer open-sesame"})
    server.stop()

    events = [json.loads(line) for line in server.log.splitlines()]
    assert [each["route"] for each in events if each.get("request_id") == reply.headers["X-Request-Id"]] == ["/metrics"]
    assert not re.search(f"open-sesame|{PASSWORD}", server.log + reply.text)


def test_the_binary_is_hardened():
    found = subprocess.run(
        ["readelf", "-lWd", "--dyn-syms", BINARIES["release"]], capture_output=True, text=True
    ).stdout
    for mark in ("GNU_RELRO", "BIND_NOW", r"Flags:.* PIE", r"GNU_STACK.* RW ", "__stack_chk_fail", r"__\w+printf_chk"):
        assert re.search(mark, found), mark

"""Methods, keys and CORS."""
import re

import pytest

from harness.contract import reference
from harness.pastes import MATMUL

KEYS = {"PRECEDENT_API_KEYS": "first-key, second-key"}
ORIGIN = "https://grafana.example"
OPEN_PATHS = {"/healthz", "/readyz", "/", "/assets/{file}", "/assets/{folder}/{file}", "/webhooks/discourse"}


def operations():
    for path, item in reference()["paths"].items():
        yield from ((method.upper(), path, re.sub(r"{\w+}", "x", path)) for method in item)


@pytest.fixture(scope="module")
def guarded(module_precedent):
    return module_precedent.serve("--cors-origin", f"{ORIGIN}/", env=KEYS)


def test_every_route_but_the_open_ones_needs_a_key(guarded):
    refused = {path for method, path, target in operations() if guarded.request(method, target).status == 401}
    assert refused == set(reference()["paths"]) - OPEN_PATHS
    assert {
        path for path, item in reference()["paths"].items() if [*item.values()][0].get("security") == []
    } == OPEN_PATHS


@pytest.mark.parametrize("header", ["Bearer first-key", "bearer  second-key"])
def test_any_of_the_keys_opens(guarded, header):
    assert guarded.classify(MATMUL, headers={"Authorization": header})["kind"] == "matmul_shape"


@pytest.mark.parametrize(
    "header",
    [
        "",
        "Bearer",
        "Bearer ",
        "Bearer first",
        "Bearer first-key2",
        "Basic first-key",
        "first-key",
        "Bearer first-key, second-key",
    ],
)
def test_nothing_else_does(guarded, header):
    reply = guarded.post("/classify", MATMUL, headers={"Authorization": header})
    assert (reply.status, reply.json["code"]) == (401, "unauthorized")
    assert reply.headers["WWW-Authenticate"].startswith("Bearer")
    assert "first-key" not in reply.text + guarded.log


def test_a_listed_origin_may_ask_and_read(guarded):
    asked = guarded.request("OPTIONS", "/classify", headers={"Origin": ORIGIN, "Access-Control-Request-Method": "POST"})
    assert (asked.status, asked.headers["Access-Control-Allow-Origin"]) == (204, ORIGIN)
    assert "Authorization" in asked.headers["Access-Control-Allow-Headers"]

    refused = guarded.get("/stats", headers={"Origin": ORIGIN})
    assert (refused.headers["Access-Control-Allow-Origin"], refused.headers["Vary"]) == (ORIGIN, "Origin")


@pytest.mark.parametrize("origin", [f"{ORIGIN}.evil.example", "http://grafana.example", "null"])
def test_no_other_origin_may(guarded, origin):
    assert "Access-Control-Allow-Origin" not in guarded.get("/healthz", headers={"Origin": origin}).headers


def test_a_wrong_method_names_the_right_ones(solved):
    for method, _, target in operations():
        reply = solved.request("PATCH", target)
        assert (reply.status, reply.json["code"]) == (405, "method_not_allowed")
        assert method in reply.headers["Allow"]


@pytest.mark.parametrize(
    "target", ["/healthz", "/threads", "/threads/forum.example/1", "/stats?format=csv", "/", "/nope"]
)
def test_head_mirrors_get(solved, target):
    got, head = solved.get(target), solved.request("HEAD", target)
    assert (head.status, head.body) == (got.status, b"")
    assert (head.headers["Content-Type"], int(head.headers["Content-Length"])) == (
        got.headers["Content-Type"],
        len(got.body),
    )


def test_an_unchanged_file_is_not_sent_again(solved):
    tag = solved.get("/").headers["ETag"]
    assert solved.get("/", headers={"If-None-Match": tag}).status == 304
    assert solved.get("/openapi.yaml", headers={"If-None-Match": tag}).status == 200


def test_listening_beyond_loopback_without_a_key_warns(precedent):
    assert "no_key" in precedent.serve("--listen", "0.0.0.0:0").log
    assert "no_key" not in precedent.serve("--listen", "0.0.0.0:0", env=KEYS).log
    assert "no_key" not in precedent.serve().log

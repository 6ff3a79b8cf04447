"""Grafana is not here to run, so each panel's request is made as the Infinity data source would make it."""
import json
import string
from datetime import datetime, timedelta, timezone

import pytest
import yaml

from harness import ROOT, code, topic
from harness.pastes import XID

GRAFANA = ROOT / "docker/grafana"
DASHBOARD = json.loads((GRAFANA / "dashboards/precedent.json").read_text())
[DATA_SOURCE] = yaml.safe_load((GRAFANA / "provisioning/datasources/precedent.yaml").read_text())["datasources"]
PANELS = [panel for panel in DASHBOARD["panels"] if panel["type"] != "row"]

KEY = "a-key"
ERROR = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
NULL_FOR_AN_IMPORT = {"eta_seconds", "last_sync_at", "last_error"}
HAS_TYPE = {
    "boolean": lambda value: type(value) is bool,
    "number": lambda value: type(value) in (int, float),
    "string": lambda value: type(value) is str,
    "timestamp": datetime.fromisoformat,
}


def days_from_now(days):
    """As Grafana writes a time."""
    when = datetime.now(timezone.utc) + timedelta(days=days)
    return when.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def interpolated(text):
    variables = {each["name"]: each["current"]["value"] for each in DASHBOARD["templating"]["list"]}
    variables |= {"__from:date:iso": days_from_now(-30), "__to:date:iso": days_from_now(1)}
    for name, value in variables.items():
        text = text.replace(f"${{{name}}}", value)
    return text


def headers():
    value = string.Template(DATA_SOURCE["secureJsonData"]["httpHeaderValue1"]).substitute(PRECEDENT_API_KEY=KEY)
    return {DATA_SOURCE["jsonData"]["httpHeaderName1"]: value}


def fields_named_by(panel):
    """Those that its overrides and its sorting refer to."""
    overridden = [override["matcher"]["options"] for override in panel["fieldConfig"]["overrides"]]
    sorts = [key for step in panel.get("transformations", []) for key in step["options"].get("sort", [])]
    return {*overridden, *(key["field"] for key in sorts)}


@pytest.fixture(scope="module")
def server(module_precedent):
    answer = {"cooked": "<p>Reduce the batch size.</p>", "username": "helper", "created_at": days_from_now(-1)}
    module_precedent.load([topic(1, "Memory runs out", code(ERROR), answer, accepted=2, created_at=days_from_now(-2))])
    server = module_precedent.serve(env={"PRECEDENT_API_KEYS": KEY})
    assert server.classify(XID, headers=headers(), keep="true", host="gpu-041", **{"label.team": "vision"})["job"]
    return server


@pytest.mark.parametrize("panel", PANELS, ids=lambda panel: panel["title"])
def test_a_panel_gets_the_columns_that_it_names(server, panel):
    [target] = panel["targets"]
    assert target["datasource"] == {"type": DATA_SOURCE["type"], "uid": DATA_SOURCE["uid"]}
    query = {param["key"]: interpolated(param["value"]) for param in target["url_options"]["params"]}

    reply = server.request(target["url_options"]["method"], target["url"], headers=headers(), **query)

    assert reply.status == 200, reply.text
    [row] = reply.json[target["root_selector"]]
    for column in target["columns"]:
        value = row[column["selector"]]
        assert value is None if column["selector"] in NULL_FOR_AN_IMPORT else HAS_TYPE[column["type"]](value), column
    shown = {column["text"] for column in target["columns"]} or set(row)  # with none named, Infinity shows all
    assert fields_named_by(panel) <= shown

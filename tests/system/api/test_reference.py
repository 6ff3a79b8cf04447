"""openapi.yaml is whole, and agrees with the program. The harness checks every test's replies against it."""
import re
import tomllib

import jsonschema
import pytest

from harness import ROOT
from harness.contract import assert_valid, follow, reference

FACT_TYPES = {"bytes": "integer", "integers": "array", "strings": "array"}


def nodes(tree):
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from nodes(child)


def test_it_is_served_as_it_stands(solved):
    assert solved.get("/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()
    assert solved.json("/healthz")["version"] == reference()["info"]["version"]


def test_it_has_the_routes_of_the_route_table():
    table = set(re.findall(r'{"(\w+)", +"(/[^"]*)"', (ROOT / "server/routes.c").read_text()))
    assert table == {(method.upper(), path) for path, item in reference()["paths"].items() for method in item}


def test_it_has_every_problem_with_its_status():
    problems = re.findall(r'= {"(\w+)", (\d+)}', (ROOT / "lib/http/problem.c").read_text())
    code = reference()["components"]["schemas"]["Problem"]["properties"]["code"]
    assert re.findall(r"\| `(\w+)` \| (\d+) \|", code["description"]) == problems
    assert code["enum"] == [name for name, _ in problems]


def test_it_has_every_fact_as_the_catalogue_describes_it():
    keys = tomllib.loads((ROOT / "lib/trace/catalogue/kinds/facts.toml").read_text())["keys"]
    facts = reference()["components"]["schemas"]["Facts"]["properties"]
    assert {key: (fact["type"], fact["description"]) for key, fact in facts.items()} == {
        key: (FACT_TYPES.get(fact["type"], fact["type"]), fact["description"]) for key, fact in keys.items()
    }


def test_its_schemas_are_valid_and_its_examples_fit_them():
    for schema in reference()["components"]["schemas"].values():
        jsonschema.Draft202012Validator.check_schema(schema)
    examples = [node for node in nodes(reference()) if follow(node) and "example" in node]
    assert len(examples) > 8
    for node in examples:
        assert_valid(node["schema"], node["example"], "an example")


@pytest.mark.parametrize(
    "wrong",
    [
        {"threads": "5", "complete": True, "examples": False},
        {"threads": 5},
        {"threads": 5, "complete": True, "examples": False, "undescribed": 1},
    ],
)
def test_the_check_can_fail(wrong):
    with pytest.raises((jsonschema.ValidationError, AssertionError)):
        assert_valid({"$ref": "#/components/schemas/Index"}, wrong, "Index")

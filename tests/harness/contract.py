"""Holds real replies to openapi.yaml, strictly: a field that it does not describe fails too."""
import functools
import re

import jsonschema
import yaml

from .paths import ROOT


@functools.cache
def reference():
    return yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)


def follow(node):
    while "$ref" in node:
        node = functools.reduce(dict.__getitem__, node["$ref"].split("/")[1:], reference())
    return node


def validator(schema):
    return jsonschema.Draft202012Validator(schema, resolver=jsonschema.RefResolver("", reference()))


def parts_for(schema, value):
    """The plain schemas that together describe `value`."""
    schema = follow(schema)
    chosen = [each for each in schema.get("oneOf", []) if validator(each).is_valid(value)]
    return [schema] + [part for each in schema.get("allOf", []) + chosen for part in parts_for(each, value)]


def assert_described(schemas, value, where):
    parts = [part for schema in schemas for part in parts_for(schema, value)]
    if isinstance(value, list):
        for item in value:
            assert_described([part["items"] for part in parts if "items" in part], item, where)
    elif isinstance(value, dict) and any("properties" in part for part in parts):
        for key, item in value.items():
            inner = [part["properties"][key] for part in parts if key in part.get("properties", {})]
            inner += [
                each
                for part in parts
                for pattern, each in part.get("patternProperties", {}).items()
                if re.search(pattern, key)
            ]
            inner += [part["additionalProperties"] for part in parts if "additionalProperties" in part]
            assert inner, f"openapi.yaml does not describe {where}.{key}"
            assert_described(inner, item, f"{where}.{key}")


def assert_valid(schema, value, where):
    validator(schema).validate(value)
    assert_described([schema], value, where)


def check_reply(method, path, reply):
    media_type = reply.headers.get_content_type()
    if method in ("HEAD", "OPTIONS") or reply.status in (202, 204, 304):
        return
    if reply.status >= 400 and (path, media_type) != ("/mcp", "application/json"):
        assert media_type == "application/problem+json"
        assert reply.json["status"] == reply.status
        return assert_valid(reference()["components"]["schemas"]["Problem"], reply.json, "Problem")

    pattern = next(each for each in reference()["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each) + "/?", path))
    content = follow(reference()["paths"][pattern][method.lower()]["responses"][str(reply.status)])["content"]
    assert media_type in content or "*/*" in content
    if media_type == "application/json":
        assert_valid(content[media_type]["schema"], reply.json, pattern)

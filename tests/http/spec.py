"""Checks a reply against openapi.yaml."""

import functools
import json

import jsonschema
import yaml

from support.process import ROOT

SPEC = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)


def resolve(node):
    while "$ref" in node:
        node = functools.reduce(dict.get, node["$ref"].split("/")[1:], SPEC)
    return node


def inline(node):
    """The schema with no references left."""
    if isinstance(node, list):
        return [inline(item) for item in node]
    if isinstance(node, dict):
        return {key: inline(value) for key, value in resolve(node).items()}
    return node


def names_in(node):
    """Every member name that an inlined schema, or a document, uses at any depth."""
    if isinstance(node, list):
        return set().union(*map(names_in, node))
    return set(node).union(*map(names_in, node.values())) if isinstance(node, dict) else set()


@functools.cache
def checker(schema_text):
    schema = inline(json.loads(schema_text))
    return jsonschema.Draft202012Validator(schema), names_in(schema)


def validate(document, schema):
    validator, known = checker(json.dumps(schema))
    validator.validate(document)
    assert names_in(document) <= known, "the reply has a member that the spec lacks"


def check_reply(method, path, reply):
    assert reply.headers["X-Request-Id"]
    if method == "OPTIONS" and reply.status == 204 or path.startswith("/assets/"):
        return
    if reply.status in (404, 405):
        assert method.lower() not in SPEC["paths"].get(path, {})
        response = SPEC["components"]["responses"]["BadRequest"]
    else:
        operation = SPEC["paths"][path]["get" if method == "HEAD" else method.lower()]
        response = resolve(operation["responses"][str(reply.status)])
    for name, header in response["headers"].items():
        assert name in reply.headers or not resolve(header).get("required"), name
    if reply.status == 304:
        return
    media_type = reply.headers.get_content_type()
    schema = response["content"][media_type]["schema"]
    if method != "HEAD":
        validate(reply.json if media_type.endswith("json") else reply.text, schema)
        assert reply.status < 400 or reply.json["status"] == reply.status

import re

import pytest

import spec
from client import SAMPLE, Server
from support.process import ROOT

ROUTES = {path: sorted(map(str.upper, item)) for path, item in spec.SPEC["paths"].items()}
PAGE = "https://page.example"


@pytest.mark.parametrize("path, methods", ROUTES.items())
def test_methods(server, path, methods):
    allowed = ", ".join([*methods, "OPTIONS"]).replace("GET", "GET, HEAD")
    refused = server.request("PUT", path, "x" * 100000)
    assert (refused.outcome, refused.headers["Allow"]) == ("method_not_allowed", allowed)
    head = server.request("HEAD", path)
    assert (head.status, head.body) == ({"GET": 200, "POST": 405}.get("".join(methods), 400), b"")

    asking = {"Origin": PAGE, "Access-Control-Request-Method": methods[0]}
    preflight = server.request("OPTIONS", path, headers=asking)
    assert preflight.status == 204
    assert preflight.headers["Allow"] == allowed
    if path != "/metrics":
        assert preflight.headers["Access-Control-Allow-Methods"] == allowed
        assert "Content-Type" in preflight.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize(
    "path", ["/nope", "/walkout/", "/healthz%00x", "/%0d%0aX:%ff", "other", "/assets/../x"]
)
def test_unknown_paths(server, path):
    assert server.get(path).outcome == "not_found"


def test_the_spec_is_served_and_has_the_programs_version(server):
    assert server.get("/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()
    assert f'version="{spec.SPEC["info"]["version"]}"' in server.get("/metrics").text


def test_a_target_in_full(server):
    with server.wire() as wire:
        assert wire.get("http://test/healthz").reply("GET", "/healthz").status == 200


def test_request_ids(server):
    def id_for(sent):
        return server.get("/healthz", headers={"X-Request-Id": sent}).headers["X-Request-Id"]

    assert id_for("a-B_1." + "x" * 58) == "a-B_1." + "x" * 58
    made = {id_for(sent) for sent in ["x" * 65, 'a"b', "a b", "", "é"]}
    assert len(made) == 5 and all(re.fullmatch("[0-9a-f]{16}", each) for each in made)


def test_a_connection_outlives_errors(server):
    with server.wire() as wire:
        assert wire.post("x").reply().status == 422
        assert wire.post(SAMPLE, "/nope").reply(target="/nope").status == 404
        assert wire.get("/healthz").reply("GET", "/healthz").status == 200
        assert wire.post(SAMPLE).reply().json["answer"] == "101"


@pytest.mark.parametrize(
    "version, headers",
    [
        ("1.1", "Content-Length: 5\r\nTransfer-Encoding: chunked"),
        ("1.1", "Content-Length: 5\r\nContent-Length: 5"),
        ("1.1", "Content-Length: 0\r\nContent-Length: 5"),
        ("1.1", "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked"),
        ("1.1", "Transfer-Encoding: gzip, chunked"),
        ("1.1", "Transfer-Encoding : chunked"),
        ("1.1", "Content-Length : 5"),
        ("1.1", "Content-Length: +5"),
        ("1.0", "Transfer-Encoding: chunked"),
    ],
)
def test_ambiguous_framing_is_refused_and_ends_the_connection(server, version, headers):
    smuggled = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n"
    with server.wire() as wire:
        head = f"POST /walkout HTTP/{version}\r\nHost: test\r\n{headers}\r\n\r\n"
        wire.sendall(f"{head}0\r\n\r\n{smuggled}".encode())
        received = wire.makefile("rb").read()
    assert set(re.findall(rb"HTTP/1\.\d (\d+)", received)) == {b"400"}
    assert b"empty_body" not in received


def test_any_page_may_read_answers_and_errors(server):
    for body in SAMPLE, "x":
        headers = server.post("/walkout", body, headers={"Origin": PAGE}).headers
        assert headers["Access-Control-Allow-Origin"] == headers["Timing-Allow-Origin"] == "*"
        exposed = headers["Access-Control-Expose-Headers"].split(", ")
        assert set(exposed) == {
            "Server-Timing",
            "X-Request-Id",
            "X-Warnings",
            "Retry-After",
            "ETag",
        }


@pytest.mark.parametrize(
    "setting, origin, allowed, vary",
    [
        (f"http://localhost:3000, {PAGE}/", PAGE, PAGE, "Origin"),
        (PAGE, PAGE + ".evil.example", None, "Origin"),
        ("https://a.example:443/", "https://a.example", "https://a.example", "Origin"),
        ("http://[::1]:80", "http://[::1]", "http://[::1]", "Origin"),
        ("https://a.example:80", "https://a.example", None, "Origin"),
        (PAGE, "https://page", None, "Origin"),
        ("none", PAGE, None, None),
        ("none", "none", None, None),
    ],
)
def test_cors_origin(setting, origin, allowed, vary):
    with Server("--cors-origin", setting) as server:
        for method in "OPTIONS", "POST":
            headers = server.request(method, "/walkout", headers={"Origin": origin}).headers
            assert (
                headers["Access-Control-Allow-Origin"] == headers["Timing-Allow-Origin"] == allowed
            )
            assert headers["Vary"] == vary


def test_gaps_in_a_query_are_no_parameters(server):
    reply = server.post("/walkout?&with_path&&with_grid&", SAMPLE)
    assert "path" in reply.json and "warnings" not in reply.json


@pytest.mark.parametrize(
    "text, other, chosen", [("0.5", "0.19", "text/plain"), ("0.19", "0.5", "application/json")]
)
def test_qualities_are_decimal_fractions(server, text, other, chosen):
    accept = f"text/plain;q={text}, application/json;q={other}"
    reply = server.post("/walkout", SAMPLE, headers={"Accept": accept})
    assert reply.headers.get_content_type() == chosen


def test_a_target_in_full_with_no_path_is_the_root(server):
    with server.wire().get("http://test") as wire:
        assert wire.reply("GET", "/").body == server.get("/").body


@pytest.mark.parametrize("method", ["GET", "OPTIONS", "POST"])
def test_no_page_may_read_the_metrics(server, method):
    reply = server.request(method, "/metrics", headers={"Origin": "https://a.example"})
    assert not [name for name in reply.headers if "-Allow-" in name]


def head_of(server, line, *headers):
    with server.wire() as wire:
        wire.sendall("\r\n".join([f"{line} HTTP/1.1", "Host: x", *headers, "", ""]).encode())
        return wire.recv(65536).decode()


def test_a_preflight_for_an_unknown_route_lets_the_page_see_the_404(server):
    asks = ["Origin: http://a.example", "Access-Control-Request-Method: POST"]
    head = head_of(server, "OPTIONS /walkuot", *asks)
    assert head.startswith("HTTP/1.1 204") and "Access-Control-Allow-Headers" in head
    assert head_of(server, "OPTIONS /walkuot").startswith("HTTP/1.1 404")


def test_a_415_names_the_encoding_that_is_taken(server):
    reply = server.post("/walkout", "1", headers={"Content-Encoding": "br"})
    assert (reply.status, reply.headers["Accept-Encoding"]) == (415, "gzip")


@pytest.mark.parametrize("scheme", ["http", "HTTP", "https", "hTTpS"])
def test_a_full_target(server, scheme):
    assert head_of(server, f"GET {scheme}://x:1/healthz").startswith("HTTP/1.1 200")


@pytest.mark.parametrize("target", ["/docs", "/walkout/generate"])
def test_each_line_of_if_none_match_counts(server, target):
    tag = server.get(target).headers["ETag"]
    for place in range(4):
        lines = [f"If-None-Match: {tag if i == place else chr(34) * 2}" for i in range(3)]
        assert head_of(server, f"GET {target}", *lines)[9:12] == ("304" if place < 3 else "200")


@pytest.mark.parametrize("name", ["gr%69d", "%67%72%69%64", "with_path=false&%47rid"])
def test_a_fields_name_may_be_escaped(server, name):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.post("/walkout", f"{name}=001/111", headers=headers).json["answer"] == "11"

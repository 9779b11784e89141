"""The address bar, forms, strings and caches."""

import gzip
import json
import subprocess
from urllib.parse import quote, unquote_plus, urlencode

import pytest

from client import SAMPLE, Server
from support.forms import SAMPLE_LIST, lines

URL_ENCODED = {"Content-Type": "application/x-www-form-urlencoded"}
MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
TEXT = "001\n111\n101\n"


def multipart(*parts):
    """Each part is a name, a file's name or None, and bytes."""
    body = b""
    for name, file, content in parts:
        more = "" if file is None else f'; filename="{file}"'
        head = f'--edge\r\nContent-Disposition: form-data; name="{name}"{more}\r\n\r\n'
        body += head.encode() + content + b"\r\n"
    return body + b"--edge--\r\n"


@pytest.mark.parametrize("grid", ["001/111/101", "0,0,1/1,1,1/1,0,1/", TEXT, json.dumps(SAMPLE)])
def test_a_grid_in_the_query_string(server, grid):
    assert server.get(f"/walkout?with_path&grid={quote(grid)}&format=text").text == "101 RDDR\n"


def test_more_in_the_query_string(server):
    assert server.get("/walkout?grid=0110/").json["cols"] == 4
    assert server.get("/walkout?grid=01/1x").json["line"] == 2
    assert server.get("/walkout?grid=0&grid=1").outcome == "bad_request"
    assert "Only a GET" in server.post("/walkout?grid=0", SAMPLE).json["warnings"][0]
    assert "body of a GET" in server.request("GET", "/walkout?grid=0", SAMPLE).json["warnings"][0]
    for path in "/walkout", "/cheerbob":
        example = next(word for word in server.get(path).json["detail"].split() if "?" in word)
        assert server.get(example.rstrip(",")).status == 200


@pytest.mark.parametrize(
    "headers, body",
    [
        (URL_ENCODED, urlencode({"with_path": "on", "grid": TEXT.replace("\n", "\r\n")})),
        (URL_ENCODED, "grid=001/111/101&with_path=true"),
        (URL_ENCODED, "grid=001/111/101&with_path=true\r\n"),
        (URL_ENCODED, f"with_path=true&grid={TEXT}"),
        (URL_ENCODED, f"grid={TEXT}&with_path"),
        (
            MULTIPART,
            multipart(("with_path", None, b"1"), ("f", "", b""), ("grid", None, TEXT.encode())),
        ),
        (
            MULTIPART,
            multipart(
                ("any", "a.gz", gzip.compress(TEXT.encode(), mtime=0)), ("with_path", None, b"1")
            ),
        ),
        (MULTIPART, multipart(("f", "a", TEXT.encode().ljust(300000)), ("with_path", None, b"1"))),
        (MULTIPART, json.dumps(SAMPLE | {"with_path": "true"})),
        (URL_ENCODED, json.dumps(SAMPLE | {"with_path": True, "note": "&grid=1"})),
        ({}, json.dumps(json.dumps(SAMPLE | {"with_path": True}))),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_forms(server, headers, body):
    assert server.post("/walkout?format=text", body, headers=headers).text == "101 RDDR\n"


@pytest.mark.parametrize(
    "body, code",
    [
        (multipart(("a", "a", b"1\n"), ("grid", None, b"0")), "bad_request"),
        (multipart(("a", "a", b"1\n"))[:-12], "bad_request"),
        (multipart(("gird", None, b"1\n")), "empty_body"),
    ],
)
def test_refused_forms(server, body, code):
    assert server.post("/walkout", body, headers=MULTIPART).outcome == code


def test_curl_sends_a_file_as_a_form(server, tmp_path):
    (tmp_path / "list").write_text(lines(f"{r} {c}" for r, c in SAMPLE_LIST))
    for field in "file=@list", "preferences=<list":
        command = [
            "curl",
            "-s",
            "--noproxy",
            "*",
            "-F",
            field,
            server.url + "/cheerbob?format=text",
        ]
        assert subprocess.check_output(command, cwd=tmp_path) == b"1 1\n2 2\n2 3\n"


@pytest.mark.parametrize(
    "text, rows", [(TEXT, ["001", "111", "101"]), ("011/", ["011"]), ('"0","1"/', ["01"])]
)
def test_a_json_string_is_read_as_its_text(server, text, rows):
    assert server.post("/walkout?with_grid", json.dumps(text)).json["grid"] == rows


def as_values(server, text):
    yield server.get(f"/walkout?grid={quote(text)}")
    yield server.post("/walkout", urlencode({"grid": text}), headers=URL_ENCODED)
    yield server.post("/walkout", multipart(("grid", None, text.encode())), headers=MULTIPART)
    yield server.post("/walkout", {"grid": text})
    yield server.post("/walkout", json.dumps(text))


@pytest.mark.parametrize("between", ["", *", ;\t"])
def test_one_row_is_said_on_purpose(server, between):
    row = between.join("001111101")
    for reply in as_values(server, row):
        assert 'grid.map(row => row.join("") + "/").join("")' in reply.json["detail"]
    for text in row + "/", row + "\n", row + "\r\n ":
        assert [reply.json["cols"] for reply in as_values(server, text)] == [9] * 5
    reply = server.post("/walkout/diagnose", {"input": row, "output": "1"})
    assert "flattened" in reply.json["detail"]


@pytest.mark.parametrize(
    "headers, body",
    [(URL_ENCODED, b"grid=01/11"), (MULTIPART, multipart(("f", "a", b"01\n11\n")))],
)
def test_a_zipped_form(server, headers, body):
    headers = headers | {"Content-Encoding": "gzip"}
    assert server.post("/walkout", gzip.compress(body), headers=headers).json["answer"] == "11"


@pytest.mark.parametrize("typed", ["100%%20sure", "%", "a%2", "%zz%41", "a+b%2Bc", "%00%41"])
def test_a_query_string_and_a_form_are_decoded_as_the_url_standard_says(server, typed):
    meant = quote(unquote_plus(typed))
    level = "/walkout/generate?format=text&seed="
    assert server.get(level + typed).text == server.get(level + meant).text
    by_form = server.post("/walkout", f"grid=1&x{typed}=1", headers=URL_ENCODED)
    assert by_form.json["warnings"] == server.get(f"/walkout?grid=1&x{meant}=1").json["warnings"]


@pytest.mark.parametrize(
    "headers, body",
    [
        (URL_ENCODED, "input=01/11&output=11"),
        (MULTIPART, multipart(("input", None, b"01/11"), ("output", None, b"11"))),
        (MULTIPART, multipart(("input", "a", b"01\n11\n"), ("output", "b", b"11"))),
    ],
)
def test_a_form_is_told_that_the_route_takes_json(server, headers, body):
    assert "takes JSON" in server.post("/walkout/diagnose", body, headers=headers).json["detail"]


def test_with_grid_as_a_member(server):
    cases = [SAMPLE, SAMPLE | {"with_grid": "false"}]
    results = server.post("/walkout", {"cases": cases, "with_grid": "true"}).json["results"]
    assert [result.get("grid") for result in results] == [SAMPLE["grid"], None]


@pytest.mark.parametrize("target", ["/", "/docs", "/assets/main.js", "/walkout/generate?seed=a"])
def test_entity_tags(server, target):
    tag = server.get(target).headers["ETag"]
    for known in tag, f'"other", W/{tag}':
        with server.wire() as wire:
            for _ in range(2):
                wire.sendall(
                    f"GET {target} HTTP/1.1\r\nHost: x\r\nIf-None-Match: {known}\r\n\r\n".encode()
                )
                head = wire.recv(65536)
                assert (
                    head.startswith(b"HTTP/1.1 304")
                    and head.endswith(b"\r\n\r\n")
                    and tag.encode() in head
                )
    assert server.get("/walkout/generate?seed=b", headers={"If-None-Match": tag}).status == 200


def test_negotiated_replies_vary_by_accept(server):
    assert server.get("/walkout?grid=1").headers["Vary"] == "Accept"
    with Server("--cors-origin=http://a") as listed:
        assert listed.post("/walkout", SAMPLE).headers["Vary"] == "Origin, Accept"


def test_a_broken_array_is_quoted_and_placed_as_it_was_written(server):
    assert 'Found "["' in server.post("/walkout", "[[#0, 1,\n[0, 1, 1, 0]]").json["detail"]
    row = "[" + "1, " * 8 + "0]"
    problem = server.post("/walkout", f"[{row},\n {row.replace('0', '0, 0')},\n]").json
    assert (problem["line"], problem["column"]) == (2, 3)


def test_bobs_list_may_be_typed_on_one_line(server):
    typed = "1 2, 3 3, 3 1,1 1, 2 2, 2 3, 3 2, 2 1, 1 3"
    assert server.post("/cheerbob", typed).json["answer"] == [[1, 1], [2, 2], [2, 3]]
    assert server.post("/cheerbob", typed.replace("3 3", "3")).json["column"] == 6
    assert server.post("/cheerbob", typed.replace("3 3", "")).status == 422


def test_a_quoted_column_is_rows_and_has_no_header(server):
    for text, answer in (('"1"\n"1"\n"0"\n', "110"), ('"1"\n"1"\n', "11")):
        assert server.post("/walkout", text).json["answer"] == answer


@pytest.mark.parametrize(
    "parameters, disposition, boundary, before, after",
    [
        ("; boundary=edge", "; name=file; filename=grid.txt", "edge", "", ""),
        ("; boundary=edge; charset=UTF-8", '; name="grid"', "edge", "", ""),
        ('; charset=UTF-8;Boundary="a b;c"', ";name=grid", "a b;c", "", "\r\n"),
        (";boundary=b", "; filename*=utf-8''a.txt; name=f", "b", "", "\r\nThe end."),
        ("; boundary=0", '; filename="a\\"; name=x.txt"; name="f"', "0", "A preamble.\r\n", ""),
    ],
)
def test_forms_as_other_clients_write_them(
    server, parameters, disposition, boundary, before, after
):
    body = f"{before}--{boundary}\r\ncontent-type: text/plain\r\n"
    body += f"content-disposition: form-data{disposition}\r\n\r\n{TEXT}\r\n--{boundary}--{after}"
    headers = {"Content-Type": "Multipart/Form-Data" + parameters}
    assert server.post("/walkout?format=text", body, headers=headers).text == "101\n"


def test_a_file_within_a_nested_multipart(server):
    inner = b'--in\r\nContent-Disposition: file; filename="a"\r\n\r\n01\n11\r\n--in--'
    body = multipart(("f", None, inner)).replace(
        b'"f"', b'"f"\r\nContent-Type: multipart/mixed; boundary=in'
    )
    assert server.post("/walkout", body, headers=MULTIPART).json["answer"] == "11"


@pytest.mark.parametrize(
    "fields",
    [
        "with_path&grid=001/111/101",
        "grid=001/111/101&with_path",
        "with_path=&&grid=g=[[0,0,1],[1,1,1],[1,0,1]]",
        "%77ith_path=on&grid=0+0+1%0A1+1+1%0a1+0+1&note=100%",
    ],
)
def test_a_form_field_acts_as_a_query_parameter_does(server, fields):
    assert server.get(f"/walkout?{fields}").json["path"] == "RDDR"
    assert server.post("/walkout", fields + "&format=", headers=URL_ENCODED).json["path"] == "RDDR"


BOB = ["1 2", "3 3", "3 1", "1 1", "2 2", "2 3", "3 2", "2 1", "1 3"]


@pytest.mark.parametrize(
    "puzzle, field, text",
    [
        ("walkout", "grid", "001/111/101"),
        ("walkout", "grid", "0,0,1 / 1,1,1 / 1,0,1"),
        ("cheerbob", "preferences", " / ".join(BOB)),
        ("cheerbob", "preferences", "/".join(BOB).replace(" ", ",")),
        ("cheerbob", "preferences", ", ".join(BOB[:4]) + ",\n" + ", ".join(BOB[4:])),
        ("cheerbob", "preferences", " / ".join(BOB[:4]) + "\n" + " / ".join(BOB[4:])),
    ],
)
def test_the_same_text_works_wherever_it_is_sent(server, puzzle, field, text):
    replies = [
        server.get(f"/{puzzle}?{field}={quote(text)}"),
        server.post(f"/{puzzle}", urlencode({field: text}), headers=URL_ENCODED),
        *(server.post(f"/{puzzle}", body) for body in (text, json.dumps(text), {field: text})),
    ]
    answer = "101" if puzzle == "walkout" else [[1, 1], [2, 2], [2, 3]]
    assert [reply.json.get("answer") for reply in replies] == [answer] * 5


@pytest.mark.parametrize("before", ["\t", "```\n", "\xa0", "\n\u200b"])
@pytest.mark.parametrize("side", [8, 400])
def test_tidying_stops_at_a_raster(server, before, side):
    raster = (b"\n\t\xc2\xa0\n```\n\x1a" * side * side)[: side * side // 8]
    raster = raster[1:] + b"\x1a"
    bits = "".join(f"{byte:08b}" for byte in raster)
    reply = server.post("/walkout?with_grid", f"{before}P4\n{side} {side}\n".encode() + raster)
    assert "".join(reply.json["grid"]) == bits


@pytest.mark.parametrize(
    "method, target, body, words",
    [
        ("POST", "/walkout", "{grid: [001, 111]}", "shell removed"),
        ("POST", "/walkout", "'{grid:[001,111],with_path:true}'", "grid=001/111/101"),
        ("POST", "/walkout/check", "{grid: [01], path: R}", "@file.json"),
        ("POST", "/walkout", "g.txt", "--data-binary @g.txt"),
        ("POST", "/cheerbob", "C:\\new\\list.csv", "name of a file"),
        ("GET", "/walkout?grid=001,111,101", None, "001/111/101"),
        ("GET", "/walkout", SAMPLE, "body of a GET"),
        ("PUT", "/walkout", SAMPLE, "GET or POST"),
        ("POST", "/cheerbob", lines(["0 1", *BOB[1:]]), "Line 1, column 1: Found 0"),
        ("POST", "/cheerbob", lines(["0 1", "2 0", *BOB[2:]]), "Line 1, column 1: Found 0"),
        ("POST", "/cheerbob", {"preferences": "1 2"}, "has 1 square"),
        ("GET", "/walkout?gird=001/111", None, 'Did you mean "grid"?'),
        ("GET", "/health", None, 'Did you mean "/healthz"?'),
        ("POST", "/walkout/", SAMPLE, 'Did you mean "/walkout"?'),
        ("POST", "/walkout", {"gird": ["1"]}, 'Did you mean "grid"?'),
    ],
)
def test_an_error_names_the_real_cause(server, method, target, body, words):
    assert words in server.request(method, target, body).json["detail"]


def test_only_a_misspelt_name_gets_a_suggestion(server):
    reply = server.post("/walkout?path=true&colour=1", SAMPLE | {"with-trace": 1, "name": "a"})
    guesses = [text.partition("Did you mean ")[2] for text in reply.json["warnings"]]
    assert guesses == ['"with_path"?', "", '"with_trace"?', ""]
    assert "Did you" not in server.get("/elsewhere").json["detail"]

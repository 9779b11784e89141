"""Any puzzle, written in any accepted form, reads back the same."""

import random

import pytest

import oracle
from client import SAMPLE, run
from support.forms import GRID_FORMS, LIST_FORMS, SAMPLE_LIST, WRAPPINGS, random_rows


def variants(body):
    return [body] if isinstance(body, bytes) else [wrap(body) for wrap in WRAPPINGS.values()]


@pytest.mark.parametrize("form", GRID_FORMS)
def test_grids(server, form):
    dice = random.Random(form)
    sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (11, 10), (1, 64), (3, 8)]
    sizes += [(dice.randint(1, 12), dice.randint(1, 140)) for _ in range(5)]
    for rows, cols in sizes:
        grid = random_rows(dice, rows, cols, dice.choice([0.1, 0.5, 0.7]))
        answer = oracle.solve(grid)
        for body in variants(GRID_FORMS[form](grid)):
            reply = server.post("/walkout?with_grid=true", body).json
            (result,) = reply.get("results", [reply])
            assert (result.get("grid"), result.get("answer")) == (grid, answer), body
    assert run("walkout", stdin=body).stdout.decode() == answer + "\n"


@pytest.mark.parametrize("form", LIST_FORMS)
def test_lists(server, form):
    dice = random.Random(form)
    for squares in [dice.sample(SAMPLE_LIST, 9) for _ in range(3)]:
        clean = server.post("/cheerbob?format=text", squares).text
        for body in variants(LIST_FORMS[form](squares)):
            assert server.post("/cheerbob?format=text", body).text == clean, body
    assert run("cheerbob", stdin=body).stdout.decode() == clean


@pytest.mark.parametrize(
    "text, rows, cols",
    [
        ("1", 1, 1),
        ("1 1\n", 1, 2),
        ("1 1\n1\n", 1, 1),
        ("1 1\n1 0\n", 2, 2),
        ("1\n1\n0\n", 3, 1),
        ("10\n11\n", 2, 2),
        ("10 1\n" + "0\n" * 10, 10, 1),
        ("P4 8 2 \n\r", 2, 8),
        ("P4\r\n8 1\r\n\n", 1, 8),
    ],
)
def test_what_reads_wholly_as_rows_is_rows(server, text, rows, cols):
    reply = server.post("/walkout", text).json
    assert (reply["rows"], reply["cols"]) == (rows, cols)


@pytest.mark.parametrize("body", ["P4 8 2\r\n\0\n", "P4\n8 2\n\0\n\n", "ï»¿00000000\n00001010"])
def test_nothing_shifts_or_drops_the_first_row(server, body):
    assert server.post("/walkout?with_grid", body).json["grid"] == ["00000000", "00001010"]


def test_a_contest_file_of_one_case_is_a_batch(server):
    assert len(server.post("/walkout", "1\n1 1\n1\n").json["results"]) == 1


@pytest.mark.parametrize(
    "kind", ["application/json", "application/x-www-form-urlencoded", "text/csv"]
)
def test_the_bytes_decide(server, kind):
    for body in SAMPLE, "001\n111\n101":
        assert server.post("/walkout", body, headers={"Content-Type": kind}).json["answer"] == "101"


def test_chunked_uploads(server):
    pieces = (bytes([byte]) for byte in WRAPPINGS["gzip"]("001\n111\n101\n"))
    assert server.post("/walkout", pieces).json["answer"] == "101"


def test_only_what_was_ignored_is_warned_of(server):
    assert "warnings" not in server.post("/walkout", "# note\n,0,1\n0,1,1\n").json
    assert "warnings" not in server.post("/walkout", SAMPLE | {"note": None}).json
    warnings = server.post(
        "/walkout?paht=1", {"cases": [SAMPLE | {"withpath": 1}] * 3, "n": 3}
    ).json["warnings"]
    assert [sentence.split('"')[1] for sentence in warnings] == ["paht", "n", "withpath"]


def test_warnings_are_bounded_and_stay_text(server):
    hostile = {f"{i}\r\nX-Evil: é%\x1b" + "\\ü" * 500: 1 for i in range(500)}
    assert len(server.post("/walkout", SAMPLE | hostile).json["warnings"]) == 8
    reply = server.post("/walkout?format=text", SAMPLE | hostile)
    assert reply.text == "101\n" and "X-Evil" not in reply.headers
    header = reply.headers["X-Warnings"]
    assert header.isascii() and len(header) < 2000 and "%C3%A9%25" in header


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("padding", [0, 2045, 2046, 2047])  # a pair across two steps of decoding
def test_a_utf_16_pair_is_one_character(server, encoding, padding):
    text = "\ufeff" + "\n" * padding + "𠮷野家 😀\n01\n11\n"
    assert '"𠮷野家 😀"' in server.post("/walkout", text.encode(encoding)).json["warnings"][0]


@pytest.mark.parametrize("title", ["Ĳssel", "Λαβύρινθος", "भूलभुलैया", "ᏣᎳᎩ", "ⵜⴰⵎⴰⵣⵉⵖⵜ", "미로"])
def test_a_title_in_any_script(server, title):
    assert title in server.post("/walkout", title + "\n01\n11\n").json["warnings"][0]


def test_a_title_in_latin_1(server):
    reply = server.post("/walkout", "Übung\n01\n11\n".encode("latin-1")).json
    assert reply["answer"] == "11" and "\\xdcbung" in reply["warnings"][0]

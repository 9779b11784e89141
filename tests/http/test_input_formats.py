"""Any puzzle, written in any accepted form, reads back the same."""

import gzip
import random

import pytest

import oracle
from client import SAMPLE, run
from support.forms import GRID_FORMS, LIST_FORMS, ROOMY_GRID_FORMS, SAMPLE_LIST, WRAPPINGS
from support.forms import lines, random_rows, wrapped

ALL_GRID_FORMS = GRID_FORMS | ROOMY_GRID_FORMS


@pytest.mark.parametrize("form", ALL_GRID_FORMS)
def test_grids(server, form):
    """tests/unit/test_formats.c tries each format at many sizes, and with every typo."""
    dice = random.Random(form)
    grid = random_rows(dice, dice.randint(4, 12), dice.randint(4, 140), 0.5)
    answer, bodies = oracle.solve(grid), wrapped(ALL_GRID_FORMS[form](grid))
    for body in bodies:
        reply = server.post("/walkout?with_grid=true", body).json
        (result,) = reply.get("results", [reply])
        assert (result.get("grid"), result.get("answer")) == (grid, answer), body
    assert run("walkout", stdin=dice.choice(bodies)).stdout.decode() == answer + "\n"


@pytest.mark.parametrize(
    "text, words",
    [
        ("1,1,1\n2,0,1\n", "empty corner"),
        ("0,1,1\n1,0,1\n2,1,1\n", "empty corner"),
        ("a,b,c\n0,1,1\n1,0,1\n2,1,1\n", "empty corner"),
        ("0,1,2\n1,1,0\n1,1,0\n", "give the columns names"),
        ("1 2\n0 1\n", "If it is the size"),
    ],
)
def test_what_has_two_readings_is_refused_with_both(server, text, words):
    problem = server.post("/walkout", text).json
    assert words in problem["detail"] and "2 a 0 or a 1" in problem["detail"]
    assert text.splitlines()[problem["line"] - 1][problem["column"] - 1] == "2"


@pytest.mark.parametrize(
    "text, grid",
    [
        ("1,0,1\n2,1,1\n3,0,0\n", ["01", "11", "00"]),
        ("a,b\n1,0,1\n2,1,1\n3,0,0\n", ["01", "11", "00"]),
        ("1,2,3\n0,1,1\n", ["011"]),
        (",a,b\n1,1,1\n2,0,1\n", ["11", "01"]),
        ("row,1,2\n1,1,1\n2,0,1\n", ["11", "01"]),
        ("Level one\nFirst draft\n001\n111\n", ["001", "111"]),
        ("Level one\nDraft 1\n0 1\n1 1\n", ["01", "11"]),
        ("True story\n0 1\n1 1\n", ["01", "11"]),
        ("Truth table\nFalse,True\nTrue,True\n", ["01", "11"]),
        ("P1 3 2 001111", ["001", "111"]),
    ],
)
def test_what_has_one_reading_is_read(server, text, grid):
    assert server.post("/walkout?with_grid", text).json["grid"] == grid


# How a program writes a row: its two cells, what stands between them, and what goes around all.
SPELLINGS = [
    ("0", "1", ",", "[[_]]"),
    ('"0"', '"1"', ",", "[[_]]"),
    ('"0"', '"1"', ", ", "[[_]]"),
    ("false", "true", ",\r\n\t\t", "[[_]]"),
    ("0.0", "1", ",\n" + " " * 20, "[[_]]"),
    ("0", "1", "," + " " * 50, "[[_]]"),
    ("0", "1", ",", "_\n"),
    ("False", "True", ";", "_\n"),
    ("0.000000000000000000e+00", "1.000000000000000000e+00", " ", "_\n"),
]


@pytest.mark.parametrize("zero, one, between, around", SPELLINGS)
@pytest.mark.parametrize("cols", [63, 64, 65, 700, 16384, 16385, 40000])
def test_a_long_row_whose_spelling_changes_here_and_there(server, zero, one, between, around, cols):
    dice = random.Random(cols)
    (row,) = random_rows(dice, 1, cols, 0.5)
    cells = [one if digit == "1" else zero for digit in row]
    for col in dice.sample(range(cols), 5):
        cells[col] = f" {row[col]}.0"
    reply = server.post("/walkout?with_grid", around.replace("_", between.join(cells)))
    assert reply.json["grid"] == [row]


@pytest.mark.parametrize("zero, one, between, around", SPELLINGS)
def test_one_wrong_byte_deep_in_a_long_row_is_found(server, zero, one, between, around):
    for cell, col in (zero, 300), (one, 333):
        for place in range(len(cell + between)):
            cells = [each + between for each in [zero, one, one] * 200] + [zero]
            cells[col] = cells[col][:place] + "3" + cells[col][place + 1 :]
            reply = server.post("/walkout", around.replace("_", "".join(cells)))
            assert reply.status in (400, 422), cells[col]
            if place == cell.index(cell.strip('"')) and "0" in zero:
                assert f"Cell {col + 1} of row 1" in reply.json["detail"]


def test_tabs_that_indent_a_raw_line_in_a_string_change_nothing(server):
    reply = server.post("/walkout?with_grid", '["\n\t001", "\n\t111"]')
    assert reply.json["grid"] == ["001", "111"]
    squares = ",".join(f'"\n\t{row} {col}"' for row, col in SAMPLE_LIST)
    reply = server.post("/cheerbob?with_preferences", f"[{squares}]")
    assert reply.json["preferences"] == SAMPLE_LIST


@pytest.mark.parametrize("side", [2, 3, 10, 11])
@pytest.mark.parametrize("between", ["", " ", ","])
def test_one_number_over_a_square_is_its_side(server, side, between):
    grid = random_rows(random.Random(side), side, side)
    text = f"{side}\n" + lines(between.join(row) for row in grid)
    assert server.post("/walkout?with_grid", text).json["grid"] == grid


@pytest.mark.parametrize(
    "text, rows, warning",
    [
        ("01\n11\n\n00\n", 3, "above row 3"),
        ("01\r\n\r\n11\r\n00\r\n", 3, "above row 2"),
        ("0 1\n\n1 1\n\n\n0 0\n", 3, "above row 3"),
        ("0,1\n,\n1,1\n", 2, "above row 2"),
        ("\n01\n\n11 \n \n00\n\n\n", 3, None),
        ("Level 3\n0 1\n1 1\n", 2, "Level 3"),
        ("Level 1\n0 1\n1 1\n", 2, "Level 1"),
        ("Level: 1\n011\n111\n", 2, "Level: 1"),
        ("  Level one\n0 1 1\n1 0 0\n", 2, "Level one"),
        ("# 011\n0110\n", 1, None),
        ("grid=111\r\n000\r\n", 2, "grid="),
        ("[[1., 0], [0, 1]]", 2, "column 4 has a point"),
        ("[[1.e0, -.0]]", 1, "a point"),
        ('{"grid": "01\n11"}', 2, "raw tab or line break"),
        ('["0\t1"]', 1, "raw tab"),
        ('{"width": 6, "height": 4, "grid": ["010", "111"]}', 2, "height"),
    ],
)
def test_what_is_read_with_a_warning_and_what_without(server, text, rows, warning):
    reply = server.post("/walkout", text).json
    assert reply["rows"] == rows and (
        warning in reply["warnings"][0] if warning else "warnings" not in reply
    )


def test_several_images_are_a_batch(server):
    grids = [["01", "11"], ["0" * 9], ["1"]]
    body = GRID_FORMS["raw PBM"](grids[0]) + GRID_FORMS["plain PBM"](grids[1]).encode()
    body = gzip.compress(body + GRID_FORMS["raw PBM"](grids[2]))
    assert [
        each["grid"] for each in server.post("/walkout?with_grid", body).json["results"]
    ] == grids


@pytest.mark.parametrize("form", LIST_FORMS)
def test_lists(server, form):
    dice = random.Random(form)
    for squares in [dice.sample(SAMPLE_LIST, 9) for _ in range(3)]:
        clean = server.post("/cheerbob?format=text", squares).text
        for body in wrapped(LIST_FORMS[form](squares)):
            reply = server.post("/cheerbob?with_preferences", body).json
            assert reply.get("results", [reply])[0].get("preferences") == squares, body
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


@pytest.mark.parametrize("body", ["P4 8 2\r\n\0\n", "P4\n8 2\n\0\n\n"])
def test_nothing_shifts_or_drops_the_first_row(server, body):
    assert server.post("/walkout?with_grid", body).json["grid"] == ["00000000", "00001010"]


def test_a_contest_file_of_one_case_is_a_batch(server):
    assert len(server.post("/walkout", "1\n1 1\n1\n").json["results"]) == 1


@pytest.mark.parametrize(
    "kind", ["application/json", "application/x-www-form-urlencoded", "text/csv"]
)
def test_the_content_type_is_ignored(server, kind):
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


def test_only_labels_that_count_from_0_are_a_pandas_header(server):
    rows = "0,0,1\n1,1,1\n"
    assert server.post("/walkout", ",0,1\n" + rows).json["answer"] == "11"
    assert server.post("/walkout", ",1,0\n" + rows).outcome == "invalid_grid"

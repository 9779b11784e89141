"""Each refusal names its cause and its place."""

import gzip
import subprocess

import pytest

from client import SAMPLE, run
from support.forms import SAMPLE_LIST, lines

GOOD_GZIP = gzip.compress(b"01\n11\n", mtime=0)
LONG_ROW = "[0,1,1,0,1,0,0,1,1]"
BOB_LINES = lines(f"{r} {c}" for r, c in SAMPLE_LIST)

# A body, the place (a pointer, or a line and a column), and words that the detail must have.
GRIDS = [
    ("001111101", (1, 1), "--data-binary"),
    ("0,1,1,0", (1, 1), "--data-binary"),
    ("P12 10 1", (1, 1), "--data-binary"),
    ("ï»¿001\n111\n", (1, 1), "could hold a row"),
    ("#\n1\n0\n", (1, 1), '"#"'),
    ("Truw False\nTrue True\n", (1, 1), '"Truw"'),
    ("Flase\nTrue\n", (1, 1), '"F"'),
    (" 0 1\n0 0 1\n1 1 1\n", (2, 1), "3 cells"),
    ("Input: 01\n111\n101\n", (2, 1), "3 cells"),
    (",1,0\n", (1, 1), "empty"),
    ("S01\n111\n", (1, 1), '"S"'),
    ("OO1\n111\n", (1, 1), '"O"'),
    ("lOI\n111\n", (1, 1), '"l"'),
    (b"\xff01\n111\n", (1, 1), "\\xff"),
    ("Title\n" * 101 + "01\n", (101, 1), '"T"'),
    ("'[[0,1]]'", (1, 1), "drop the quotes"),
    (",0,1\n0,0 1\n", (2, 3), "commas"),
    (",0,1,2\n0,001\n", (2, 3), "3 columns"),
    ("P4\n8 2 \n\0\n", (1, 1), "more data"),
    ("P4\r\n8 1\r\n", (1, 1), "cut off"),
    ("NaN,0,1\n1,1,1\n", (1, 1), '"NaN"'),
    ("start,1,1\n0,0,1\n", (1, 1), '"start"'),
    ("row,0,1\n0,1,1\n1,0,0\n", (1, 1), '"row"'),
    ("# 1 1\n0 0 1\n", (1, 1), '"#"'),
    ("False,F\nlse\nTrue,True\n", (1, 7), '"F"'),
    ("True,False\nFalse,Ture\n", (2, 7), "True or False"),
    ("Flase\nTrue\n", (1, 1), "True or False"),
    ("My maze\n001\n111\n", (1, 1), "is a title, remove it"),
    ("О01\n111\n", (1, 1), '"О"'),
    ("Input: 0x1\n111\n", (1, 9), '"x"'),
    ("Row 0: 01\nRow 1: 11\n", (2, 10), "remove the text before each row"),
    ("g = [\n[0, 1],\n#[1, 1],\n]", (3, 1), "could hold a row"),
    ("101101\n101 101\n", (2, 1), "ragged"),
    ("2 3 1\n001\n111\n", (1, 1), "3 numbers"),
    ("1\n2 3 0 0\n001\n111\n", (2, 1), "4 numbers"),
    ("3\n0110\n0011\n", (2, 1), "asks for 3"),
    ("0,00\t1,00\n1,00\t1,00\n", (1, 3), "decimal commas"),
    ("001\\n111\\n101", (1, 4), "typed \\n"),
    ("1\n1 2\n01\nSample Output\n1\n", (4, 1), "Sample Output"),
    (";0;1\n;1;1\n1;1\n", (3, 1), "empty cell"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", (1, 1), "PNG"),
    (b"\xff\xd8\xff\xe0\0\x10JFIF", (1, 1), "JPEG"),
    (b"GIF89a\x02\0\x02\0", (1, 1), "GIF"),
    ("P5 2 1 255 ab", (1, 1), "PGM"),
    (b"\x93NUMPY\x01\0v\0{'descr'\n", (1, 1), "savetxt"),
    (b"PK\x03\x04\x14\0", (1, 1), "CSV"),
    ("[[0 1 ... 1]\n [1 1 ... 0]]", (1, 7), "left out"),
    ("[[0, 1],\n ...,\n [1, 1]]", (2, 2), "left out"),
    ("[[0 1]\n [x 1]]", (2, 3), '"x"'),
    ("[[0, 1],\n [1],]", (2, 3), "Row 2 has 1"),
    ("[[0 1]\n [1 1]", (2, 7), "still open"),
    ("maze = [[0, 1], [1, 1]]]\n", (1, 24), "closes no"),
    ("{{0, 1}, {1, 1]}", (1, 15), "does not match"),
    ("g = [[0,,1], [1,1]]\n", (1, 9), "comma"),
    ("[0 1 1 0]", (1, 1), "flat"),
    ("[[[0 1]]\n [[1 1]]]", (2, 2), "second table"),
    ("[[0,1]]\n[[1,1]]\n", (2, 1), "second table"),
    ('["01"]\n["10"]\n', (1, 2), "one table"),
    ("[[2 2]\n [0 1]\n [1 1]]", (1, 3), '"2"'),
    ({"width": 4, "height": 3, "grid": "011000111001"}, "/width", "12 columns"),
    ({"width": 2, "height": 3, "grid": ["011", "000"]}, "/width", "swapped"),
    ({"width": 3, "height": 3, "grid": ["011", "000"]}, "/height", "2 rows"),
    ("grid 101\n111\n101\n", (1, 1), "could be a title or a comment, or could hold a row"),
    ("Level one\nLevel: 101\n111\n", (2, 1), "could hold a row"),
    ("# 0110\n0110\n", (1, 1), "could hold a row"),
    ("01\n11\n\n00\n10\n", (4, 1), "second grid"),
    ("array([0, 1,\n       1, 1])\n", (1, 6), "flat"),
    ("2 1\n0 1\n", (1, 1), "size, or a row with a typo"),
    ("3\n4\n0110\n0x10\n1111\n", (4, 2), '"x"'),
    ("1 2 3\n011\n", (2, 4), "1 of the 2 rows"),
    ({"size": 3, "grid": "001111101"}, "/grid", "flattened"),
    ("#01\n111\n", (1, 1), '"#"'),
    (b"01\n1\xed\xa0\x80\n", (2, 2), '"\\xed"'),
    ("01\n1\u202e\n", (2, 2), '"\\u202e"'),
    ("█01\n111\n", (1, 1), '"█"'),
    ("０01\n111\n", (1, 1), '"０"'),
    ("01\r\n\r\n1é\r\n", (3, 2), '"é"'),
    ("01\n# late\n11\n", (2, 1), '"#"'),
    ("01\nTitle\n11\n", (2, 1), '"T"'),
    (b"01\n1\xff\n", (2, 2), "\\xff"),
    ("01\n11\n".encode("utf-16-le"), (1, 2), "UTF-16"),
    ("0,0.9\n1,1\n", (1, 3), '"0.9"'),
    ("1\n0.9\n", (2, 1), '"0.9"'),
    ("0,1e1\n1,1\n", (1, 3), '"1e1"'),
    ("0,01\n1,1\n", (1, 3), '"01"'),
    ("0,,1\n1,1,1\n", (1, 3), "empty"),
    ("0,1,,\n1,1,,\n", (1, 5), "empty"),
    ("0,1\n1;1\n", (2, 1), "Mixed"),
    ("0 1\n11\n", (2, 1), "Mixed"),
    ("01\n1 1\n", (2, 1), "Mixed"),
    ("0,1 1\n1,1,1\n", (1, 3), "mixed"),
    ("001\n11\n101\n", (2, 1), "Row 2 has 2 cells"),
    ("3 2\n001\n111\n", (2, 1), "swapped"),
    ("3 3\n001\n111\n", (3, 4), "2 of the 3 rows"),
    ("2\n1 2\n01\n", (3, 3), "1 of the 2 cases"),
    ("1\n1 2\n01\n11\n", (4, 1), "after the last case"),
    ("1\n2 x\n01\n", (2, 1), '"2 x"'),
    ("2 0\n", (1, 1), "at least 1"),
    ("Only a title\n", (1, 13), "no rows"),
    (",0,1\n0,1,1\n2,1,1\n", (3, 1), "index 1"),
    (",0,1,2\n0,1,1\n", (2, 3), "3 columns"),
    ("P1\n2 2\n0 1 1\n", (3, 6), "cut off"),
    ("P1\n2 1\n0 2\n", (3, 3), '"2"'),
    ("P1\n2 1\n0 1 1\n", (3, 5), "more data"),
    ("P4\n9 2\nabc", (1, 1), "cut off"),
    ("P4\n8 1\nab", (1, 1), "more data"),
    ("P1\n2 x\n", (2, 3), "height"),
    ({"gird": ["0"]}, "", '"gird"'),
    ({"grid": []}, "/grid", "empty"),
    ({"grid": [""]}, "/grid/0", "empty"),
    ({"grid": 1}, "/grid", "array of rows"),
    ([0, 1, 1, 0], "/0", "flat"),
    ({"Maze": [[0, 0.9]]}, "/Maze/0/1", "0.9"),
    ({"grid": [[0, None]]}, "/grid/0/1", "null"),
    ({"grid": [[0, "10"]]}, "/grid/0/1", '"10"'),
    ({"grid": [[0] * 30 + [2]]}, "/grid/0/30", "2"),
    ({"grid": [[[0] * 30]]}, "/grid/0/0", "an array"),
    ({"grid": [[0] * 30, [0] * 29]}, "/grid/1", "29 cells"),
    ({"grid": "01\n1x"}, "/grid", "Cell 2 of row 2"),
    ({"grid": ["001", "111"], "n": 3, "m": 2}, "/n", "swapped"),
    ({"cases": [SAMPLE, SAMPLE, {"grid": ["0", "2"]}]}, "/cases/2/grid/1", '"2"'),
    ({"cases": [["0"]]}, "/cases/0", "object"),
    ({"cases": SAMPLE}, "/cases", "array"),
]

LISTS = [
    (BOB_LINES.replace("\n", ""), (1, 1), "--data-binary"),
    (lines(f"{r - 1} {c - 1}" for r, c in SAMPLE_LIST), (1, 1), "not from 0"),
    ("x,y\n" + BOB_LINES.replace(" ", ","), (1, 1), "row and col"),
    ("# x y\n" + BOB_LINES, (1, 1), "row and col"),
    ("# col row\nrow col\n" + BOB_LINES, (2, 1), "row and col"),
    (" ".join(BOB_LINES.split()).replace("3 3", "1 2"), (1, 5), "already number 1"),
    ([{"row": 1, "col": 1, "rank": 4}], "/0", '"rank"'),
    ("[(1, 2), (1, 2)]", (1, 11), "already"),
    ("row 1 col 2\n", (1, 1), "a row and a column"),
    ('"row 1 col 2"', (1, 1), "a row and a column"),
    ("[1 2, 3 3, 3 1, 1 1, 2 2, 2 3, 3 2, 2 1, 1 3]", (1, 1), "each square in brackets"),
    (BOB_LINES[:-4], (8, 4), "[1, 3] is missing"),
    (BOB_LINES + "1 1\n", (10, 1), "tenth"),
    (BOB_LINES.replace("3 3", "1 2"), (2, 1), "already number 1"),
    (BOB_LINES.replace("3 3", "3 4"), (2, 3), "4"),
    (BOB_LINES.replace("3 3", "33"), (2, 1), "a row and a column"),
    (BOB_LINES.replace("3 3", "3,3"), (2, 1), "Mixed"),
    ([[r - 1, c - 1] for r, c in SAMPLE_LIST], "/0/0", "not from 0"),
    ([2, 9, 7, 1, 5, 6, 8, 4, 3], "/0", "order or ranks"),
    ([[4, 1, 9], [8, 5, 6], [3, 7, 2]], "/0", '"ranks"'),
    ({"preferences": [[1, 2.5]]}, "/preferences/0/1", "2.5"),
    ({"preferences": SAMPLE_LIST[:8]}, "/preferences", "8 squares"),
    ({"prefs": SAMPLE_LIST}, "", '"prefs"'),
    ([{"row": 1}], "/0", '"col"'),
    ({"cases": [{"preferences": [{"row": 1, "col": 0}]}]}, "/cases/0/preferences/0/col", "from 1"),
    ({"ranks": [[4, 1, 9], [8, 5, 6], [3, 7, 4]]}, "/ranks/2/2", "twice"),
    ({"ranks": [[3, 0, 8], [7, 4, 5], [2, 6, 1]]}, "/ranks/0/1", "from 1"),
    ({"ranks": [4, 1, 9, 8, 5, 6, 3, 7, 2]}, "/ranks", "three rows"),
]

BROKEN_JSON = [
    ('{"grid": ["01", "11"]', (1, 22), "cut off"),
    ('{"grid": ["01",\r\n\n', (1, 16), "cut off"),
    ('// my maze\n{"grid": ["01"]}', (1, 1), 'Remove "// my maze"'),
    ('const body = {"grid": ["01"]};', (1, 1), "other text before it"),
    ('{"grid": ["01"] // top\n}', (1, 17), "comment"),
    ('{"grid": ["01", "1', (1, 17), "cut off"),
    ('{"grid": ["01"]}\n{"grid": ["10"]}\n', (2, 1), '"cases"'),
    ("{grid: [[0, 1], [1, 1]]}", (1, 2), "double quotes"),
    ('{"grid": ["01"]} x', (1, 18), "x"),
    ('{"grid": ["01"]}{"grid": ["01"]}', (1, 17), "{"),
    ("{'grid': ['01']}", (1, 2), "double quotes"),
    ('{"grid": ["01"],}', (1, 17), "double quotes"),
    ('{"é": 1,\r\n "grid": [True]}', (2, 11), "True"),
    ('{"grid": [[001], [000]]}', (1, 12), "001"),
    ('["01\\u000011"]', (1, 5), "NUL"),
    ('["01\\uZZZZ11"]', (1, 5), "hexadecimal"),
    ('["01\\udcff"]', (1, 5), "surrogate"),
    ('["01\\ud83d\\n"]', (1, 5), "surrogate"),
    ('["01\\x31"]', (1, 5), "no escape"),
    ('{"grid": [[0, NaN]]}', (1, 15), "true, false or null. Found: NaN"),
    ('{"grid": ["0"], "n": -Infinity}', (1, 22), "true, false or null"),
    ('["01\x0011"]', (1, 5), "control"),
    ('["01"]\x00junk', (1, 7), "control"),
    (b'["01\xc0\x80"]', (1, 5), "UTF-8"),
    (b'["\xff01101001"]', (1, 3), "UTF-8"),
    (b'["01\xed\xa0\x80"]', (1, 5), "UTF-8"),  # a surrogate
    (b'["01\xf4\x90\x80\x80"]', (1, 5), "UTF-8"),  # past U+10FFFF
    (b'["01\xe2\x82"]', (1, 5), "UTF-8"),
    ("[" * 2000, (1, 1001), "nested"),
    (f"[{LONG_ROW} x]", (1, 22), "x"),
    ("[" + LONG_ROW.replace(",", ",\r\n") + " x]", (9, 4), "x"),
    (f"{{{LONG_ROW}: 1}}", (1, 2), "double quotes"),
]

BAD_REQUESTS = [
    ('{"grid": ["0"], "GRID": ["1"]}', "/GRID", "twice"),
    ('{"x": 1, "grid": ["0"], "y": 1, "x": 2}', "", '"x" is given twice'),
    ({"grid": ["0"], "maze": ["0"]}, "/maze", "twice"),
    ({"grid": ["0"], "rows": 1, "n": 1}, "/n", "twice"),
    ({"grid": ["0"], "cases": []}, "/cases", "twice"),
    ({"grid": ["0"], "with_path": "yes"}, "/with_path", "true or false"),
    (GOOD_GZIP[:-5], None, "cut off"),
    (GOOD_GZIP[:-6] + b"XX" + GOOD_GZIP[-4:], None, "check"),
    (GOOD_GZIP + b"junk", None, "follows"),
    ("01\n11".encode("utf-16")[:-1], None, "an incomplete character"),
    (b"\xff\xfe0\x00\x00\xd8\n\x00", None, "an incomplete character at byte 5"),
    (b"\xfe\xff\x000\xdc\x00\xd8\x00", None, "an incomplete character at byte 5"),
]

CASES = [
    *(("/walkout", "invalid_grid", *case) for case in GRIDS),
    *(("/cheerbob", "invalid_preferences", *case) for case in LISTS),
    *(("/walkout", "invalid_json", *case) for case in BROKEN_JSON),
    *(("/walkout", "bad_request", *case) for case in BAD_REQUESTS),
    ("/cheerbob", "bad_request", {"preferences": [], "ranks": []}, "/ranks", "twice"),
    ("/cheerbob", "bad_request", {"cases": [], "ranks": []}, "/cases", "twice"),
    ("/walkout", "empty_body", "", None, "grid"),
    ("/cheerbob", "empty_body", "\ufeff \r\n", None, "preferences"),
    ("/walkout?format=xml", "bad_request", SAMPLE, None, "json, text, explain or"),
    ("/walkout?with_path=%FF%0A", "bad_request", SAMPLE, None, "\\xff\\x0a"),
    ("/walkout?format=text&FORMAT=text", "bad_request", SAMPLE, None, "twice"),
    ("/walkout/check", "invalid_json", "01\n11\n", None, "path"),
    ("/walkout/check", "invalid_grid", {"path": "R"}, "", '"grid"'),
    ("/walkout/check", "invalid_moves", SAMPLE | {"path": "RRR"}, "/path", "Step 3"),
    ("/walkout/check", "invalid_moves", SAMPLE | {"path": "U"}, "/path", "Step 1"),
    ("/walkout/check", "invalid_moves", SAMPLE | {"path": "Ré"}, "/path", "Step 2"),
    ("/walkout/check", "invalid_moves", SAMPLE | {"path": ["R"]}, "/path", "string"),
    *(
        ("/cheerbob/check", "invalid_moves", {"preferences": SAMPLE_LIST, "moves": moves}, *rest)
        for moves, *rest in [
            ([[1, 2]], "/moves/0", "Bob has"),
            ([[1, 1], [1, 1]], "/moves/1", "you have"),
            ([[0, 1]], "/moves/0/0", "from 1"),
            ([[1, 1], [2, 2], [2, 3], [1, 3]], "/moves/3", "after the end"),
        ]
    ),
]


@pytest.mark.parametrize(
    "target, code, body, place, words", CASES, ids=lambda value: ascii(value)[:40]
)
def test_refusals(server, target, code, body, place, words):
    problem = server.post(target, body).json
    found = (problem["line"], problem["column"]) if "line" in problem else problem.get("pointer")
    assert (problem.get("code"), found) == (code, place), problem
    assert words in problem["detail"]


def test_curl_d_strips_the_line_breaks_of_a_file(server, tmp_path):
    (tmp_path / "grid").write_text("001\n111\n101\n")
    command = ["curl", "-s", "--noproxy", "*", "-d", "@grid", server.url + "/walkout"]
    output = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "invalid_grid" in output and "--data-binary" in output


def test_curl_is_blamed_only_where_it_can_be_the_cause(server):
    for body in bytes(range(14, 256)), GOOD_GZIP[:-5], "P4\n9 2\nabc", b"\xff\xfe0":
        assert "curl" not in server.post("/walkout", body).json["detail"]
    for puzzle in "walkout", "cheerbob":
        done = run(puzzle, stdin="1 2 x")
        assert done.returncode == 1 and b"curl" not in done.stderr
    assert run("walkout", stdin="0110").stdout == b"110\n"


def test_an_error_keeps_the_warnings_that_may_explain_it(server):
    reply = server.post("/cheerbob", "first " + BOB_LINES)
    assert "8 squares" in reply.json["detail"] and "first 1 2" in reply.headers["X-Warnings"]


def test_an_unknown_encoding(server):
    assert server.post("/walkout", SAMPLE, headers={"Content-Encoding": "br"}).status == 415


def test_a_column_counts_characters_and_not_bytes(server):
    reply = server.post("/walkout", '{"é€😀": ?}')
    assert (reply.outcome, reply.json["column"]) == ("invalid_json", 9)


@pytest.mark.parametrize("digits", ["x041", "0x41", "00x1", "004x"])
def test_each_digit_of_a_unicode_escape_is_checked(server, digits):
    reply = server.post("/walkout", '{"grid": ["01\\u%s1"]}' % digits)
    assert reply.outcome == "invalid_json" and "four hexadecimal" in reply.json["detail"]

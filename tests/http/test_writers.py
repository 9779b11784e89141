"""A known puzzle is printed as programs print it. The reply is that puzzle or an error.

PUZZLED_TEST_SEED draws other bodies.
"""

import collections
import contextlib
import http.client
import json
import os
import random
import textwrap
from urllib.parse import quote, urlencode

import pytest

from support.forms import GRID_FORMS, SAMPLE_LIST, cells, lines, nested, random_rows, ranks

ROUNDS = 1500
WORDS = "row rows col column columns x y r c grid maze Level seed size by of from first the".split()
JOINTS = [" ", " ", " ", ", ", ": ", " = ", "=", "-", "_", " (", ") ", "/", ""]
PREFIXES = ["grid ", "WARNING:root:", 'g = """', "maze", "[INFO] ", "12:01:10 got ", "# ", "// "]
ROW_FORMS = ["rows", "spaces", "CSV", "padded CSV", "quoted CSV", "TSV", "True and False"]
WRITERS = [GRID_FORMS[name] for name in ROW_FORMS] + [
    lambda g: lines(" ".join(f"{cell:.18e}" for cell in row) for row in cells(g)),
    lambda g: lines(cells(g)),
    lambda g: lines(map(tuple, cells(g, bool))),
]
ARRAY_FORMS = ["numpy print", "numpy repr", "Python", "Python strings", "C", "MATLAB"]
ARRAY_WRITERS = [GRID_FORMS[name] for name in ARRAY_FORMS]


class Trial:
    """Sends bodies on one connection, and counts how many were read and how many refused."""

    def __init__(self, server, name):
        self.dice = random.Random(name + os.environ.get("PUZZLED_TEST_SEED", ""))
        self.connection = http.client.HTTPConnection(server.host, server.port, timeout=120)
        self.counts, self.wrong = collections.Counter(), []

    def check(self, expected, body, puzzle="walkout", query="", headers={}):
        member = "grid" if puzzle == "walkout" else "preferences"
        target = f"/{puzzle}?with_{member}{query}"
        self.connection.request("GET" if query else "POST", target, body and body.encode(), headers)
        reply = json.loads(self.connection.getresponse().read())
        read = [each.get(member) for each in reply.get("results", [reply])]
        self.counts["refused" if "code" in reply else "read"] += 1
        if "code" not in reply and read != expected:
            self.wrong.append((body or query, read))
        return "code" not in reply

    def grid(self, fewest_rows=1):
        size = self.dice.randint(fewest_rows, 6), self.dice.choice([1, 2, 2, 3, 3, 4, 9, 20])
        return random_rows(self.dice, *size, 0.5)

    def prose(self):
        """It starts with a word, and is no label."""
        dice, text = self.dice, self.dice.choice(WORDS)
        for _ in range(dice.randint(0, 5)):
            number = dice.choice(["0", "1", "2", "3", "9", "10", "11", "101", "2024"])
            text += dice.choice(JOINTS) + dice.choice([dice.choice(WORDS), number])
        is_label = text[:4] in ("grid", "maze") and text[4:].lstrip()[:1] in (":", "=")
        return self.prose() if is_label else dice.choice(["", "# "]) + text


@pytest.fixture
def trial(server, request):
    trial = Trial(server, request.node.name)
    with contextlib.closing(trial.connection):
        yield trial
    assert not trial.wrong, "\n".join(map(repr, trial.wrong[:8]))


def test_any_text_before_the_first_row(trial):
    for _ in range(ROUNDS):
        grid, write = trial.grid(), trial.dice.choice(WRITERS + ARRAY_WRITERS)
        prefix = trial.dice.choice([*PREFIXES, trial.prose() + trial.dice.choice(" :=,")])
        trial.check([grid], prefix + write(grid))
    assert trial.counts["read"] > ROUNDS / 20


def test_a_labelled_first_row_with_another_separator(trial):
    for _ in range(ROUNDS):
        grid, dice = trial.grid(fewest_rows=2), trial.dice
        first, others = dice.sample(["", " ", ",", ", ", "\t", ";"], 2)
        label = dice.choice([*PREFIXES, "grid: ", "first "])
        trial.check([grid], lines([label + first.join(grid[0]), *map(others.join, grid[1:])]))


def test_a_set_has_no_order(trial):
    squares, grid = trial.dice.sample(SAMPLE_LIST, 9), trial.grid()
    assert not trial.check([squares], str(set(map(tuple, squares))), "cheerbob")
    assert not trial.check([grid], str({tuple(map(int, row + "0")) for row in grid}))


def test_any_title_or_comment(trial):
    for _ in range(ROUNDS):
        grid, write = trial.grid(), trial.dice.choice(WRITERS + ARRAY_WRITERS)
        above = lines(trial.prose() for _ in range(trial.dice.randint(1, 2)))
        trial.check([grid], above + write(grid))
    assert trial.counts["read"] > ROUNDS / 3


@pytest.mark.parametrize("title", ["Level 1", "The maze", "# seed 42", "Maze 7, 30 x 40"])
def test_a_plain_title_is_still_ignored(trial, title):
    """Over one column, a 0 or a 1 in it could be a row."""
    for _ in range(200):
        grid, write = trial.grid(), GRID_FORMS[trial.dice.choice(ROW_FORMS)]
        assert trial.check([grid], f"{title}\n{write(grid)}") or len(grid[0]) == 1


def test_a_grid_that_has_lost_its_line_breaks(trial):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for _ in range(ROUNDS // 5):
        grid, between = trial.grid(fewest_rows=2), trial.dice.choice(["", "", " ", ",", ", "])
        flat = between.join("".join(grid))
        trial.check([grid], None, query=f"&grid={quote(flat)}")
        trial.check([grid], urlencode({"grid": flat}), headers=form)
        size = trial.dice.choice([{}, {"size": 3}, {"n": len(grid)}, {"width": "100px"}])
        for body in flat, json.dumps(flat), json.dumps({"grid": flat} | size), f"[{flat}]":
            trial.check([grid], body)
    assert trial.counts["read"] == 0


def test_one_row_with_a_terminator_or_a_size(trial):
    for _ in range(100):
        (row,) = grid = random_rows(trial.dice, 1, trial.dice.randint(1, 30))
        text = trial.dice.choice(["", ","]).join(row)
        for end in "/", "\n":
            assert trial.check([grid], None, query=f"&grid={quote(text + end)}")
            assert trial.check([grid], json.dumps({"grid": text + end}))
        for size in {"n": 1}, {"cols": len(row)}, {"width": len(row), "height": 1}:
            assert trial.check([grid], json.dumps({"grid": text} | size))
        assert trial.check([grid], json.dumps([text]))


def test_a_flat_array_that_is_wrapped(trial):
    """numpy wraps at 75 columns, with commas in repr and without them in print."""
    for _ in range(ROUNDS // 3):
        grid = random_rows(trial.dice, trial.dice.randint(2, 12), trial.dice.choice([4, 6, 12, 37]))
        spell = trial.dice.choice(["{}".format, "{}.".format, lambda cell: f"{bool(cell)!s:_>5}"])
        flat = [spell(cell) for row in cells(grid) for cell in row]
        start, between, end, width = trial.dice.choice(
            [
                ("array([", ", ", "])", 73),
                ("[", " ", "]", 74),
                ("int g[] = {", ", ", "};", trial.dice.randint(20, 80)),
            ]
        )
        indents = {"initial_indent": start, "subsequent_indent": " " * len(start)}
        text = textwrap.fill(between.join(flat), width, **indents).replace("_", " ")
        trial.check([grid], text + end + "\n")
    assert trial.counts["read"] == 0


def test_two_grids(trial):
    for _ in range(ROUNDS):
        grid, write = trial.grid(fewest_rows=2), trial.dice.choice(WRITERS + ARRAY_WRITERS)
        other = trial.dice.choice([grid, random_rows(trial.dice, 3, len(grid[0]))])
        between = trial.dice.choice(["\n", "\n\n", " \n", ",,\n", trial.prose() + "\n"])
        line_break = trial.dice.choice(["\n", "\r\n", "\r", "\r\r\n"])
        trial.check([grid, other], (write(grid) + between + write(other)).replace("\n", line_break))
    assert trial.counts["read"] == 0


def spread(dice, words):
    return "".join(
        f"{word}{dice.choice([' ', ' ', chr(10), chr(10), chr(9), '  '])}" for word in words
    )


def test_a_contests_numbers_may_be_spread_over_lines_in_any_way(trial):
    """With one column, all words are single digits, and may be rows with a typo."""
    for _ in range(ROUNDS):
        grids = [trial.grid() for _ in range(trial.dice.randint(1, 3))]
        words = [word for grid in grids for word in (len(grid), len(grid[0]), *grid)]
        count = [len(grids)] * (len(grids) > 1 or trial.dice.random() < 0.5)
        text = spread(trial.dice, count + words)
        if set(text) & set("23456789"):  # or it may be rows as it stands
            assert trial.check(grids, text) or len(grids[0][0]) == 1, text


def test_bobs_numbers_may_be_spread_over_lines_in_any_way(trial):
    for _ in range(ROUNDS // 5):
        squares = trial.dice.sample(SAMPLE_LIST, 9)
        text = spread(trial.dice, sum(squares, []))
        assert trial.check([squares], text, "cheerbob"), text
        assert trial.check([squares], " ".join(text.split()), "cheerbob")
        assert trial.check([squares], f"({', '.join(f'{r} {c}' for r, c in squares)})", "cheerbob")
        trial.check(
            [squares], lines(" ".join(map(str, side)) for side in zip(*squares)), "cheerbob"
        )


LIST_WRITERS = [
    lambda s: lines(f"{a} {b}" for a, b in s),
    lambda s: lines(f"{a},{b}" for a, b in s),
    lambda s: lines(f"{a:.18e} {b:.18e}" for a, b in s),
    lambda s: f"{list(map(tuple, s))}\n",
    lambda s: nested(s, "[_]", "[_]\n", " ", "\n "),
]


def test_prose_never_turns_bobs_list(trial):
    for _ in range(ROUNDS):
        squares, above = trial.dice.sample(SAMPLE_LIST, 9), trial.prose()
        names = above.translate(str.maketrans("#,()", "    ")).split()
        if len(names) != 2 or names[0] not in ("col", "column", "c"):  # which is a header
            trial.check(
                [squares], f"{above}\n{trial.dice.choice(LIST_WRITERS)(squares)}", "cheerbob"
            )
    assert trial.counts["read"] > ROUNDS / 5


@pytest.mark.parametrize(
    "above",
    ["# columns: row, col", "# 2 columns, 9 rows", "# from bob.c (row col)", "# (row, col)"]
    + [
        "Bob is X, you are O",
        "Level 1",
        "# 3 x 3 board",
        "rowIndex colIndex",
        "# row first, then column",
    ],
)
def test_prose_that_leaves_the_row_first_is_ignored(trial, above):
    squares = trial.dice.sample(SAMPLE_LIST, 9)
    for write in LIST_WRITERS[: None if above[0] == "#" else 3]:
        assert trial.check([squares], f"{above}\n{write(squares)}", "cheerbob")


def test_a_header_in_other_words_gets_a_warning_about_the_order(server):
    reply = server.post("/cheerbob", "Spalte Zeile\n" + LIST_WRITERS[0](SAMPLE_LIST)).json
    assert "the row was read first" in reply["warnings"][-1]


@pytest.mark.parametrize("route", ["/walkout", "/cheerbob"])
@pytest.mark.parametrize("body", ["[object Object]", "[object Promise]", "undefined"])
def test_a_value_that_javascript_has_made_a_string_of(server, route, body):
    assert "JSON.stringify" in server.post(route, body).json["detail"]


def test_a_list_that_says_that_the_column_is_first(trial):
    names = [("col", "row"), ("Column", "Row"), ("c", "r"), ("x", "y"), ("X", "Y"), ("j", "i")]
    names += [("cols", "rows"), ("colIndex", "rowIndex"), ("col_idx", "row_idx"), ("posX", "posY")]
    names += [("cx", "cy"), ("px", "py")]
    sentences = ["_", "_", "(_)", "columns: _", "each row: _", "9 rows of _", "one row each, _"]
    for _ in range(ROUNDS):
        squares, dice = trial.dice.sample(SAMPLE_LIST, 9), trial.dice
        header = dice.choice([" ", ",", ", ", "\t", " then ", "/"]).join(dice.choice(names))
        above = dice.choice(["", "# "]) + dice.choice(sentences).replace("_", header)
        text = dice.choice(LIST_WRITERS)([square[::-1] for square in squares])
        trial.check(
            [squares], f"{above}\n{dice.choice(['', '', '# by hand' + chr(10)])}{text}", "cheerbob"
        )
    assert trial.counts["read"] > ROUNDS / 50


@pytest.mark.parametrize("name", ["rank", "order", "priority", "i"])
def test_a_square_has_no_member_but_its_row_and_its_column(trial, name):
    squares = trial.dice.sample(SAMPLE_LIST, 9)
    board = [{"row": r, "col": c, name: ranks(squares)[r - 1][c - 1]} for r, c in sorted(squares)]
    assert not trial.check([squares], json.dumps(board), "cheerbob")
    assert not trial.check([squares], json.dumps({"preferences": board}), "cheerbob")


def test_a_comment_in_an_array_is_ignored_unless_it_holds_a_row(trial):
    for _ in range(ROUNDS // 5):
        grid, dice = trial.grid(fewest_rows=2), trial.dice
        rows = dice.choice([list(map(str, cells(grid))), list(map(repr, grid))])
        mark = dice.choice(["#", "//", "%"])
        words = dice.choice(
            ["Top (start)", "row 0", "0 = free (open)", "False start [sic]", "(0, 0)"]
        )
        assert trial.check([grid], f"[{rows[0]}, {mark} {words}\n{', '.join(rows[1:])}]")
        assert not trial.check([grid], f"[{rows[0]},\n{mark} {rows[1]},\n{', '.join(rows)}]")

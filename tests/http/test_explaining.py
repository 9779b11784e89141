"""Claims, and explanations."""

import itertools
import json
import random
import re

import pytest

import oracle
from client import SAMPLE, run
from support.forms import SAMPLE_LIST, random_rows

IN_ORDER = sorted(SAMPLE_LIST)


def numbers_written(grid, length):
    """Every number of at most that many digits which some walk writes, by search over all walks."""
    seen = todo = {(0, 0, grid[0][0].lstrip("0"))}
    while todo:
        steps = (
            (r + down, c + right, number)
            for (r, c, number), (down, right) in itertools.product(todo, oracle.STEPS.values())
        )
        todo = {
            (r, c, (number + grid[r][c]).lstrip("0"))
            for r, c, number in steps
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and len(number) < length
        } - seen
        seen = seen | todo
    return {number for r, c, number in seen if (r + 1, c + 1) == (len(grid), len(grid[0]))}


def test_claims_of_the_right_length_against_every_walk(server):
    dice = random.Random(11)
    reasons = set()
    for _ in range(40):
        grid = random_rows(dice, dice.randint(1, 4), dice.randint(2, 4), 0.45)
        answer = oracle.solve(grid)
        written = numbers_written(grid, len(answer))
        for _ in range(4 if len(answer) > 1 else 0):
            claim = "1" + "".join(dice.choices("01", k=len(answer) - 1))
            got = server.post("/walkout/check", {"grid": grid, "claim": claim}).json["claim"]
            reason = None if claim == answer else "not_smallest" if claim in written else "no_walk"
            assert (got["right"], got["reason"]) == (reason is None, reason), (grid, claim)
            if reason:
                wrong = next(
                    i for i, pair in enumerate(zip(claim, answer), 1) if pair[0] != pair[1]
                )
                assert f"Digit {wrong} is the first wrong one" in got["detail"]
            if place := re.search(r"0 at row (\d), column (\d)", got["detail"]):
                assert grid[int(place[1]) - 1][int(place[2]) - 1] == "0"
            reasons.add(reason)
    assert reasons == {None, "not_smallest", "no_walk"}


@pytest.mark.parametrize(
    "grid, claim, reason, words",
    [
        ("001/111/101", " 101\r\n", None, "is the answer"),
        ("00/00", "0", None, "is the answer"),
        ("001/111/101", "00101", "leading_zeros", "2 zeros too many"),
        ("001/111/101", "0111", "leading_zeros", "still wrong"),
        ("00/00", "000", "leading_zeros", "it is right"),
        ("001/111/101", "1101", "too_long", "Digit 2 is the first"),
        ("010001/000110", "1110", "too_long", "steps up"),
        ("00/00", "1", "too_long", "all the way"),
        ("001/111/101", "10", "too_short", "row 1, column 2"),
        ("1", "0", "too_short", "start is a 1"),
        ("001/111/101", "5", "not_a_number", "decimal"),
        ("001/111/101", "", "not_a_number", "not a binary"),
    ],
)
def test_claims_about_a_grid(server, grid, claim, reason, words):
    got = server.post("/walkout/check", {"grid": grid.split("/"), "claim": claim}).json["claim"]
    assert (got["right"], got["reason"]) == (reason is None, reason) and words in got["detail"]


@pytest.mark.parametrize(
    "claim, reason, words",
    [
        ([[2, 1], [3, 1]], "tie_break", "move 2 must be (2,2)"),
        ([[1, 1]], "illegal_move", "Bob has already"),
        ([[0, 1]], "illegal_move", "off the board"),
        ([[2, 1], [3, 1], [3, 3]], "illegal_move", "after the end"),
        ([[1, 2], [2, 2], [3, 2], [3, 3]], "own_line", "middle column"),
        ([[2, 1]], "unfinished", "no line"),
        ([], "unfinished", "no move"),
        ([[1, 2], [2, 2], [3, 1], [3, 3]], "unfinished", "draw"),
        (["1 2", {"row": 2, "col": 3}, [2, 2]], "too_long", "2 are enough"),
        ("2 1\n2", "not_moves", "Move 2"),
        ("2 1\n2 2\n", None, "is the answer"),
    ],
)
def test_claims_about_a_list(server, claim, reason, words):
    got = server.post("/cheerbob/check", {"preferences": IN_ORDER, "claim": claim}).json["claim"]
    assert (got["right"], got["reason"]) == (reason is None, reason) and words in got["detail"]


@pytest.mark.parametrize(
    "path, body, code",
    [
        ("/walkout/check", SAMPLE | {"claim": 101}, "invalid_moves"),
        ("/walkout/check", SAMPLE | {"claim": "1", "path": ""}, "bad_request"),
        ("/cheerbob/check", {"preferences": IN_ORDER, "claim": [[[1]]]}, "invalid_moves"),
        ("/cheerbob/check", {"preferences": IN_ORDER, "claim": [], "moves": []}, "bad_request"),
    ],
)
def test_refused_claims(server, path, body, code):
    assert server.post(path, body).outcome == code


def test_the_drawing_marks_the_free_zeros_and_the_path(server):
    text = server.post("/walkout?format=explain", ["010001", "000110", "110100", "011010"]).text
    assert (
        "   1  .   1   .   .   *   1\n"
        "      v\n"
        "   2  . > . > .   1   1   0\n"
        "              v\n"
        "   3  1   1   * > 1 > 0 > 0\n"
    ) in text
    assert "digit  3 is 0: a 0 on 1 of 2 cells; now on (3,6)" in text


def test_bob_is_told_why_no_earlier_square_works(server):
    text = server.post("/cheerbob?format=explain", SAMPLE_LIST).text
    assert "Move 3. You take (2,3), and Bob takes (3,2)." in text and "the bottom row" in text
    assert re.findall(r"Not (\(\d,\d\))", text) == ["(1,3)", "(2,1)", "(1,3)", "(2,1)"]


@pytest.mark.parametrize("shape", ["zeros", "ones", "maze", "mixed"])
@pytest.mark.parametrize("rows, cols", [(1, 1), (1, 5000), (1200, 1100)])
def test_any_explanation_fits_a_terminal_and_is_the_commands_too(server, shape, rows, cols):
    body = server.generate(shape, rows, cols)
    text = server.post("/walkout?format=explain", body).text
    assert len(text.splitlines()) < 80 and max(map(len, text.splitlines())) <= 80
    assert "The answer is " + server.post("/walkout", body).json["answer"][:60] in text
    assert run("walkout", "--explain", stdin=body).stdout.decode() == text


def test_each_case_of_a_batch_is_headed(server):
    assert "=== Case 2 of 2 ===" in server.post("/walkout?format=explain", [SAMPLE] * 2).text


def test_mixed_cases_vary_within_their_bounds(server):
    grids = [
        case["grid"] for case in json.loads(server.generate("mixed", 6, 9, "cases=400"))["cases"]
    ]
    assert {len(grid) for grid in grids} == set(range(1, 7))
    assert {len(grid[0]) for grid in grids} == set(range(1, 10))
    results = server.post("/walkout?with_path", [{"grid": grid} for grid in grids]).json["results"]
    assert [result["answer"] for result in results] == list(map(oracle.solve, grids))
    assert sum(bool(re.search("[UL]", result["path"])) for result in results) >= 20

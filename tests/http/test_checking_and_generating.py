"""Checking and generating. The unit tests compare the checks with brute force."""

import json

import pytest

from client import SAMPLE
from support.forms import SAMPLE_LIST

SHAPES = ["zeros", "ones", "random", "porous", "snake", "spiral", "maze"]
IN_ORDER = [[row, col] for row in (1, 2, 3) for col in (1, 2, 3)]


@pytest.mark.parametrize(
    "grid, path, written, at_exit, optimal, mistake",
    [
        (SAMPLE["grid"], None, "0", False, False, None),
        (SAMPLE["grid"], "RD", "1", False, False, None),
        (SAMPLE["grid"], "rlRDDR", "101", True, True, None),
        (SAMPLE["grid"], "DDRR", "1101", True, False, 1),
        (SAMPLE["grid"], "RDDRLR", "10101", True, False, 5),
        (["00"], "RL", "0", False, False, None),
        (["1"], "", "1", True, True, None),
    ],
)
def test_checking_a_walk(server, grid, path, written, at_exit, optimal, mistake):
    reply = server.post("/walkout/check", {"grid": grid, "path": path}).json
    found = [reply[name] for name in ("written", "at_exit", "optimal", "first_mistake")]
    assert found == [written, at_exit, optimal, mistake]


def test_a_long_walk_on_a_large_grid(server):
    case = json.loads(server.generate("snake", 1000, 1000))
    path = server.post("/walkout?with_path", case).json["path"]
    assert len(path) > 490000
    assert server.post("/walkout/check", case | {"path": "DU" * 10**6 + path}).json["optimal"]


@pytest.mark.parametrize(
    "squares, moves, state, optimal, line",
    [
        (SAMPLE_LIST, [], "in_play", False, None),
        (SAMPLE_LIST, [[1, 1], [2, 2], [2, 3]], "bob_wins", True, [[3, 1], [3, 2], [3, 3]]),
        (IN_ORDER, [[1, 2], [2, 3], [2, 2]], "bob_wins", False, [[1, 1], [2, 1], [3, 1]]),
        (IN_ORDER, [[1, 2], [2, 2], [3, 2]], "you_win", False, [[1, 2], [2, 2], [3, 2]]),
        (IN_ORDER, [[1, 2], [2, 2], [3, 1], [3, 3]], "draw", False, None),
    ],
)
def test_checking_a_game(server, squares, moves, state, optimal, line):
    reply = server.post("/cheerbob/check", {"preferences": squares, "moves": moves}).json
    assert (reply["state"], reply["optimal"], reply["line"]) == (state, optimal, line)
    assert len(reply["options"]) == (8 if state == "in_play" else 0)
    assert reply["answer"] == server.post("/cheerbob", squares).json["answer"]


@pytest.mark.parametrize("shape", SHAPES)
def test_generated_grids_are_reproducible_and_the_same_in_both_formats(server, shape):
    batch = server.generate(shape, 30, 70, "seed=7&cases=3")
    assert batch == server.generate(shape, 30, 70, "cases=3&seed=7")
    grids = [case["grid"] for case in json.loads(batch)["cases"]]
    text = server.generate(shape, 30, 70, "seed=7&cases=3&format=text").decode()
    assert text == "3\n" + "".join("30 70\n" + "\n".join(grid) + "\n" for grid in grids)
    assert len(server.post("/walkout", batch).json["results"]) == 3
    varies = shape in ("random", "porous", "maze")
    assert (grids[0] != grids[1]) == (batch != server.generate(shape, 30, 70, "cases=3")) == varies


def test_generated_lists(server):
    lists = [
        case["preferences"] for case in server.get("/cheerbob/generate?cases=200").json["cases"]
    ]
    assert all(sorted(squares) == IN_ORDER for squares in lists)
    assert len({str(squares[0]) for squares in lists}) == 9
    assert server.get("/cheerbob/generate?format=text").text == "".join(
        f"{r} {c}\n" for r, c in lists[0]
    )


@pytest.mark.parametrize(
    "target, code",
    [
        ("/walkout/generate?shape=cube", "bad_request"),
        ("/walkout/generate?rows=0", "bad_request"),
        ("/walkout/generate?cases=0", "bad_request"),
        ("/cheerbob/generate?cases=1&format=text", "bad_request"),
        ("/walkout/generate?rows=100001&cols=1", "too_large"),
        ("/walkout/generate?rows=4294967296&cols=4294967296", "too_large"),
        ("/walkout/generate?rows=10000&cols=10000&cases=2", "too_large"),
        ("/cheerbob/generate?cases=10001", "too_large"),
    ],
)
def test_refused_orders(server, target, code):
    assert server.get(target).outcome == code


def test_an_unknown_parameter_changes_no_byte(server):
    reply = server.get("/walkout/generate?colour=red")
    assert reply.body == server.get("/walkout/generate").body
    assert "colour" in reply.headers["X-Warnings"]

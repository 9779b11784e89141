"""What a game or a lesson needs: hints, levels, traces and pictures, each against brute force."""

import hashlib
import itertools
import json
import random
from collections import deque
from xml.etree import ElementTree

import pytest

import oracle
from client import SAMPLE
from support.forms import SAMPLE_LIST, random_rows

BOB = {"preferences": SAMPLE_LIST}
LINES = [{(r, c) for c in (1, 2, 3)} for r in (1, 2, 3)]
LINES += [{(c, r) for r, c in line} for line in LINES]
LINES += [{(1, 1), (2, 2), (3, 3)}, {(1, 3), (2, 2), (3, 1)}]


@pytest.mark.parametrize(
    "path, body, hints",
    [
        ("/walkout/check", SAMPLE | {"path": "R"}, {"first_mistake", "hint"}),
        ("/cheerbob/check", BOB | {"moves": [[1, 1]]}, {"options"}),
    ],
)
def test_reveal_only_leaves_members_out(server, path, body, hints):
    def members(query, **more):
        reply = server.post(path + query, body | more).json
        return {name: value for name, value in reply.items() if name != "timing"}

    everything = members("")
    for reveal, hidden in ("all", set()), ("hint", {"answer"}), ("none", {"answer", *hints}):
        expected = {name: everything[name] for name in everything.keys() - hidden}
        assert hidden <= everything.keys()
        assert members(f"?reveal={reveal}") == members("?reveal=all", reveal=reveal) == expected
    assert server.post(path, body | {"reveal": False}).outcome == "bad_request"


def test_a_claim_gives_nothing_away_either(server):
    def claim(reveal, text):
        return server.post(f"/walkout/check?reveal={reveal}", SAMPLE | {"claim": text}).json[
            "claim"
        ]

    assert claim("none", "1") == claim("none", "111") == claim("none", "11111")
    assert claim("hint", "111") == claim("none", "1") | {"reason": "not_smallest"}
    assert claim("none", "101")["right"]


def test_hints_lead_to_the_answer_by_a_shortest_walk(server):
    """tests/unit compares each hint's length with Dijkstra's algorithm."""
    grid, path = ["010001", "000110", "110100"], "DRRUDLR"
    left = []
    while hint := server.post("/walkout/check", {"grid": grid, "path": path}).json["hint"]:
        path += hint["step"]
        left.append(hint["steps_left"])
    assert left == [4, 3, 2, 1] and oracle.written_by(grid, path) == oracle.solve(grid)
    assert server.post("/walkout/check", {"grid": grid, "path": "R"}).json["hint"] is None


def greedy(grid, prefers):
    path, row, col = "", 0, 0
    while steps := [
        (grid[row + down][col + right], step != prefers, step)
        for step, (down, right) in oracle.STEPS.items()
        if step in "RD" and row + down < len(grid) and col + right < len(grid[0])
    ]:
        path += min(steps)[2]
        row, col = path.count("D"), path.count("R")
    return oracle.written_by(grid, path)


def levels(server, difficulty, rows, cols, cases):
    query = f"difficulty={difficulty}&rows={rows}&cols={cols}&cases={cases}"
    reply = server.get("/walkout/generate?" + query)
    return reply.outcome if reply.status != 200 else [case["grid"] for case in reply.json["cases"]]


@pytest.mark.parametrize(
    "difficulty, side, total", [("easy", 1, 6), ("medium", 4, 8), ("hard", 3, 10)]
)
def test_levels_of_every_small_size_are_as_hard_as_they_say(server, difficulty, side, total):
    for rows, cols in [
        *itertools.product(range(1, 10), repeat=2),
        (side, 400),
        (400, side),
        (40, 50),
    ]:
        grids = levels(server, difficulty, rows, cols, 3)
        assert (grids == "bad_request") == (min(rows, cols) < side or rows + cols < total)
        for grid in grids if grids != "bad_request" else []:
            answer = oracle.solve(grid)
            wins = {greedy(grid, step) == answer for step in "RD"}
            assert len(answer) >= 4 and wins == {difficulty == "easy"}, grid
            assert (oracle.solve_rightwards_and_down(grid) != answer) == (difficulty == "hard")
    assert len(set(map(oracle.solve, levels(server, difficulty, 10, 10, 60)))) > 15


@pytest.mark.parametrize("difficulty, moves", [("easy", 2), ("medium", 3), ("hard", 4)])
def test_bobs_levels(server, difficulty, moves):
    body = server.get(f"/cheerbob/generate?difficulty={difficulty}&cases=20").json
    assert {len(each["answer"]) for each in server.post("/cheerbob", body).json["results"]} == {
        moves
    }
    assert len({str(case) for case in body["cases"]}) > 15


@pytest.mark.parametrize(
    "target, digest",
    [
        ("/walkout/generate?difficulty=easy&seed=2026-12-25&cases=50", "1037e12651419fde"),
        ("/walkout/generate?difficulty=easy&rows=5&cols=70&cases=9", "4883c65cb2a8844a"),
        ("/walkout/generate?difficulty=medium&seed=2026-12-25&cases=50", "9fe603eeb6e41842"),
        ("/walkout/generate?difficulty=medium&rows=5&cols=70&cases=9", "d7e1177bbfe066ae"),
        ("/walkout/generate?difficulty=hard&seed=2026-12-25&cases=50", "602af6491fb18365"),
        ("/walkout/generate?difficulty=hard&rows=5&cols=70&cases=9", "d9db36f64b3dadd8"),
        ("/cheerbob/generate?difficulty=easy&seed=2026-12-25&cases=9", "548b5a38dcca080c"),
        ("/cheerbob/generate?difficulty=medium&seed=2026-12-25&cases=9", "615a0d9876ca4453"),
        ("/cheerbob/generate?difficulty=hard&seed=2026-12-25&cases=9", "44255b8ba3c841b7"),
        ("/walkout/generate?shape=mixed&cases=500", "5b5347239b7132d2"),
        ("/walkout/generate?shape=mixed&rows=70&cols=130&cases=50", "8226800ed2eb7fec"),
    ],
)
def test_a_seeds_level_never_changes(server, target, digest):
    assert hashlib.sha256(server.get(target).body).hexdigest()[:16] == digest


def test_seeds(server):
    def level(seed):
        return server.get(f"/walkout/generate?seed={seed}")

    assert level("007").body == level(7).body
    seeds = [7, -7, "2026-12-25", "2026-12-26", "%C3%A9", 2**64, "x" * 128]
    assert len({level(seed).json["grid"][0] + level(seed).json["grid"][1] for seed in seeds}) == 7
    assert level("").outcome == level("x" * 129).outcome == "bad_request"
    assert server.get("/walkout/generate?difficulty=easy&shape=maze").outcome == "bad_request"


def plain_trace(grid):
    cells = {(r, c): digit for r, row in enumerate(grid, 1) for c, digit in enumerate(row, 1)}
    distance = {(1, 1): 0} if grid[0][0] == "0" else {}
    queue = deque(distance)
    while queue:
        row, col = queue.popleft()
        for cell in (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1):
            if cells.get(cell) == "0" and cell not in distance:
                distance[cell] = distance[row, col] + 1
                queue.append(cell)
    far = sorted(cell for cell in distance if sum(cell) == max(map(sum, distance)))
    diagonals, offered = [], [(1, 1)]
    kept = far
    while offered := sorted(
        {(r + down, c + 1 - down) for r, c in kept for down in (0, 1)} & cells.keys()
        if kept
        else offered
    ):
        digit = min(map(cells.get, offered))
        kept = [cell for cell in offered if cells[cell] == digit]
        dropped = [cell for cell in offered if cell not in kept]
        diagonals.append({"digit": digit, "kept": kept, "dropped": dropped})
    return distance, json.loads(json.dumps({"farthest": far, "diagonals": diagonals}))


def test_the_trace_of_a_grid(server):
    dice = random.Random(12)
    grids = [random_rows(dice, dice.randint(1, 9), dice.randint(1, 9)) for _ in range(50)]
    grids.append(random_rows(dice, 3, 140, 0.9))
    batch = {"cases": [{"grid": grid} for grid in grids], "with_trace": "true"}
    for grid, result in zip(grids, server.post("/walkout", batch).json["results"], strict=True):
        distance, expected = plain_trace(grid)
        flooded, waves = result["trace"].pop("flooded"), result["trace"].pop("waves")
        assert result["trace"] == expected and "path" not in result
        told = [wave for wave, count in enumerate(waves) for _ in range(count)]
        assert dict(zip(map(tuple, flooded), told, strict=True)) == distance


def plain_games(squares, limit, moves=()):
    bob, yours = [], set()
    for move in (None, *moves):
        yours |= {move} - {None}
        if any(line <= yours for line in LINES):
            end = "own_line"
            break
        bob.append(next(square for square in squares if square not in {*bob, *yours}))
        end = (
            (any(line <= set(bob) for line in LINES) and "bob_wins")
            or (all(line & yours for line in LINES) and "no_line_left")
            or (len(moves) == limit and "out_of_moves")
        )
    if end:
        yield {"limit": limit, "moves": moves, "bob": bob, "end": end}
    for square in [] if end else sorted(set(squares) - yours - set(bob)):
        yield from plain_games(squares, limit, (*moves, square))


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_trace_of_a_list(server, difficulty):
    body = server.get(f"/cheerbob/generate?difficulty={difficulty}").json
    squares = list(map(tuple, body["preferences"]))
    games = [game for limit in (2, 3, 4) for game in plain_games(squares, limit)]
    games = games[: [game["end"] for game in games].index("bob_wins") + 1]
    reply = server.post("/cheerbob?with_trace", body).json
    assert reply["trace"]["games"] == json.loads(json.dumps(games))


def test_traces_and_pictures_have_limits(server):
    def outcome(query, rows, cols):
        return server.post(f"/walkout?{query}", ["1" * cols] * rows).outcome

    assert (outcome("with_trace", 1, 10000), outcome("with_trace", 1, 10001)) == (200, "too_large")
    assert (outcome("format=svg", 200, 200), outcome("format=svg", 1, 201)) == (200, "too_large")
    assert server.post("/cheerbob?with_trace", [{"preferences": SAMPLE_LIST}] * 11).status == 413
    assert server.post("/walkout?format=svg", [SAMPLE] * 2).outcome == "bad_request"


def test_pictures(server):
    def drawn(target, body):
        return list(ElementTree.fromstring(server.post(target + "?format=svg", body).body).iter())

    nodes = drawn("/walkout", SAMPLE)
    assert (
        "".join(node.text for node in nodes if node.tag.endswith("text")) == "Answer: 101001111101"
    )
    assert "M.5 .5h0h1v2h1" in [node.get("d") for node in nodes]
    assert sum(node.tag.endswith("circle") for node in drawn("/cheerbob", BOB)) == 3
    worst = ["01" * 100, "10" * 100] * 100
    assert len(server.post("/walkout?format=svg", worst).body) < 500_000

"""What a game or a lesson needs: hints, traces and pictures, each against brute force."""

import json
import random
from collections import deque
from xml.etree import ElementTree

import pytest

import oracle
from client import SAMPLE
from players import LINES, SQUARES, bobs_wins, has_line
from support.forms import SAMPLE_LIST, random_rows

BOB = {"preferences": SAMPLE_LIST}


@pytest.mark.parametrize(
    "path, body, hints",
    [
        ("/walkout/check", SAMPLE | {"path": "R"}, {"first_mistake", "hint"}),
        ("/cheerbob/check", BOB | {"moves": [[1, 1]]}, {"options", "first_mistake", "hint"}),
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


def unfinished_games(preferences, moves=(), bob=frozenset()):
    """Yields your moves, with the lengths in which each next move can let Bob win."""
    you = frozenset(moves)
    bob |= {next(square for square in map(tuple, preferences) if square not in bob | you)}
    free = [] if has_line(bob) else sorted(SQUARES - bob - you)
    wins = {
        square: set()
        if has_line(you | {square})
        else set(bobs_wins(preferences, bob, you | {square}))
        for square in free
    }
    if wins:
        yield moves, wins
    for square in free:
        if not has_line(you | {square}):
            yield from unfinished_games(preferences, (*moves, square), bob)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_bobs_hint_and_first_mistake_after_every_move(server, difficulty):
    body = server.get(f"/cheerbob/generate?difficulty={difficulty}").json
    fewest, mistakes = min(bobs_wins(body["preferences"])), {(): None}
    for moves, wins in unfinished_games(body["preferences"]):
        best = [square for square in wins if fewest in wins[square]]
        for square in wins:
            is_mistake = square not in best
            mistakes[*moves, square] = mistakes[moves] or (len(moves) + 1 if is_mistake else None)
        hint = {"square": list(best[0]), "moves_left": fewest - len(moves)} if best else None
        assert server.post("/cheerbob/check", body | {"moves": moves}).json["hint"] == hint
    for moves, mistake in mistakes.items():
        verdict = server.post("/cheerbob/check", body | {"moves": moves}).json
        assert verdict["first_mistake"] == mistake
        assert verdict["state"] == "in_play" or verdict["hint"] is None


@pytest.mark.parametrize("path, position", [("", [1, 1]), ("RRD", [2, 3]), ("DDRRUL", [2, 2])])
def test_the_position_is_no_spoiler(server, path, position):
    reply = server.post("/walkout/check?reveal=none", SAMPLE | {"path": path})
    assert reply.json["position"] == position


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


@pytest.mark.parametrize("reveal", ["none", "hint"])
def test_a_thumbnail_has_the_puzzle_alone(server, reveal):
    def drawn(target, body):
        reply = server.post(f"{target}?format=svg&reveal={reveal}", body)
        assert "X-Warnings" not in reply.headers
        assert reply.body == server.post(f"{target}?format=svg", body | {"reveal": reveal}).body
        return list(ElementTree.fromstring(reply.body).iter())

    def text(nodes):
        return "".join(node.text for node in nodes if node.tag.endswith("text"))

    nodes = drawn("/walkout", SAMPLE)
    assert text(nodes) == "Walk Out, 3 by 3" + "001111101"
    assert not any(node.get("d", "").startswith("M.5 .5") for node in nodes)
    nodes = drawn("/cheerbob", BOB)
    assert text(nodes).endswith("first123456789") and not any(
        node.tag.endswith("circle") for node in nodes
    )
    reply = server.post(f"/walkout?reveal={reveal}", SAMPLE).json
    assert reply["answer"] == "101" and "only for the format svg" in reply["warnings"][0]

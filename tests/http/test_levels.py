"""Levels, against players and solvers that share nothing with the generators."""

import datetime
import hashlib
import itertools
from statistics import mean

import pytest

import oracle
import players

YEAR = [datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(365)]
WALKOUT_CHANCES = {"easy": (0.75, 1), "medium": (0.25, 0.6), "hard": (0, 0.13)}
CHEERBOB_CHANCES = {"easy": (0.35, 1), "medium": (0.12, 0.3), "hard": (0, 0.1)}
MIN_SIZES = [("easy", 1, 6), ("medium", 4, 8), ("hard", 3, 10)]


def levels(server, difficulty, rows, cols, cases, edition):
    query = f"difficulty={difficulty}&rows={rows}&cols={cols}&cases={cases}&edition={edition}"
    reply = server.get("/walkout/generate?" + query)
    return reply.outcome if reply.status != 200 else [case["grid"] for case in reply.json["cases"]]


def year_of(server, puzzle, query):
    """The daily levels, and their solutions."""
    cases = [server.get(f"/{puzzle}/generate?edition=2&seed={day}&{query}").json for day in YEAR]
    target = "/walkout?with_path" if puzzle == "walkout" else "/cheerbob"
    return cases, server.post(target, cases).json["results"]


def are_within(chances, least, most):
    return all(least <= float(chance) <= most for chance in chances)


@pytest.mark.parametrize("difficulty", WALKOUT_CHANCES)
@pytest.mark.parametrize("side", [7, 10])
def test_a_year_of_grids(server, side, difficulty):
    cases, solved = year_of(server, "walkout", f"difficulty={difficulty}&rows={side}&cols={side}")
    grids, walks = [case["grid"] for case in cases], [each["path"] for each in solved]
    assert are_within(map(players.walkout_chance, grids), *WALKOUT_CHANCES[difficulty])
    assert len(set(walks)) >= 200
    assert sum(grid[0][0] == "1" for grid in grids) in range(20, 120)
    assert sum("U" in walk or "L" in walk for walk in walks) >= 10
    if difficulty != "easy":
        on_zero = [grid for grid in grids if grid[0][0] == "0"]
        assert mean(len(players.farthest_zeros(grid)) > 1 for grid in on_zero) > 0.9


@pytest.mark.parametrize("difficulty", CHEERBOB_CHANCES)
def test_a_year_of_lists(server, difficulty):
    cases, solved = year_of(server, "cheerbob", f"difficulty={difficulty}")
    wins = [players.bobs_wins(case["preferences"]) for case in cases]
    assert are_within([chances[min(chances)] for chances in wins], *CHEERBOB_CHANCES[difficulty])
    assert len({str(each["answer"]) for each in solved}) >= 30
    assert min(map(min, wins)) == (3 if difficulty == "hard" else 2)


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
@pytest.mark.parametrize("side", [7, 20])
def test_one_farthest_zero_is_right_and_its_place_does_not_tell_which(server, side, difficulty):
    grids = levels(server, difficulty, side, side, 200, edition=2)
    grids = [grid for grid in grids if grid[0][0] == "0"]
    by_guessing, by_the_middle = [], []
    for grid in grids:
        tips = players.farthest_zeros(grid)
        written = {(r, c): oracle.solve([row[c:] for row in grid[r:]]) for r, c in tips}
        right = [tip for tip in tips if written[tip] == min(written.values())]
        if len(tips) > len(right) == 1:
            least = min(abs(r - c) for r, c in tips)
            by_guessing.append(1 / len(tips))
            by_the_middle.append(mean([(r, c)] == right for r, c in tips if abs(r - c) == least))
    assert len(by_guessing) > 0.9 * len(grids)
    assert abs(mean(by_the_middle) - mean(by_guessing)) < 0.15


def test_a_larger_board_asks_for_more_thought(server):
    def thought(side):
        grids = levels(server, "hard", side, side, 40, edition=2)
        tips = [len(players.farthest_zeros(grid)) for grid in grids if grid[0][0] == "0"]
        return mean(tips), mean(len(oracle.solve(grid)) for grid in grids if grid[0][0] == "0")

    tips, digits = zip(*map(thought, (7, 12, 24)))
    assert tips[0] < tips[1] < tips[2] and digits[0] < digits[1] < digits[2]


def grids_of_many_sizes(server, difficulty, side, total, edition):
    sizes = [*itertools.product(range(1, 10), repeat=2), (side, 400), (400, side), (40, 70)]
    for rows, cols in sizes:
        grids = levels(server, difficulty, rows, cols, 3, edition)
        assert (grids == "bad_request") == (min(rows, cols) < side or rows + cols < total)
        yield from grids if grids != "bad_request" else []


@pytest.mark.parametrize("difficulty, side, total", MIN_SIZES)
def test_grids_of_every_size_are_as_hard_as_they_say(server, difficulty, side, total):
    grids = list(grids_of_many_sizes(server, difficulty, side, total, edition=2))
    assert are_within(map(players.walkout_chance, grids), *WALKOUT_CHANCES[difficulty])
    assert min(len(oracle.solve(grid)) for grid in grids) >= 4


@pytest.mark.parametrize("puzzle", ["walkout", "cheerbob"])
def test_editions(server, puzzle):
    def body(query):
        return server.get(f"/{puzzle}/generate?cases=5&{query}").body

    assert body("") == body("edition=2")
    for edition in 1, 2:
        reply = server.get(f"/{puzzle}/generate?{edition=}")
        assert "Add a difficulty" in reply.headers["X-Warnings"]
    assert server.get(f"/{puzzle}/generate?edition=3").outcome == "bad_request"


@pytest.mark.parametrize("puzzle", ["walkout", "cheerbob"])
def test_only_what_never_changes_is_cached_for_good(server, puzzle):
    def caching(target, **headers):
        return server.request("GET", f"/{puzzle}/{target}", headers=headers).headers[
            "Cache-Control"
        ]

    for_good = "public, max-age=31536000, immutable"
    tag = server.get(f"/{puzzle}/generate").headers["ETag"]
    assert caching("generate") == caching("generate", **{"If-None-Match": tag}) == for_good
    assert caching("generate?colour=red") is caching("generate?cases=0") is caching("tests") is None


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


@pytest.mark.parametrize("difficulty, side, total", MIN_SIZES)
def test_the_first_editions_grids(server, difficulty, side, total):
    for grid in grids_of_many_sizes(server, difficulty, side, total, edition=1):
        answer = oracle.solve(grid)
        wins = {greedy(grid, step) == answer for step in "RD"}
        assert len(answer) >= 4 and wins == {difficulty == "easy"}, grid
        assert (oracle.solve_rightwards_and_down(grid) != answer) == (difficulty == "hard")
    assert len(set(map(oracle.solve, levels(server, difficulty, 10, 10, 60, edition=1)))) > 15


@pytest.mark.parametrize("difficulty, moves", [("easy", 2), ("medium", 3), ("hard", 4)])
def test_the_first_editions_lists(server, difficulty, moves):
    body = server.get(f"/cheerbob/generate?edition=1&difficulty={difficulty}&cases=20").json
    assert {len(each["answer"]) for each in server.post("/cheerbob", body).json["results"]} == {
        moves
    }
    assert len({str(case) for case in body["cases"]}) > 15


@pytest.mark.parametrize(
    "target, digest",
    [
        (
            "/walkout/generate?edition=1&difficulty=easy&seed=2026-12-25&cases=50",
            "1037e12651419fde",
        ),
        ("/walkout/generate?edition=1&difficulty=easy&rows=5&cols=70&cases=9", "4883c65cb2a8844a"),
        (
            "/walkout/generate?edition=1&difficulty=medium&seed=2026-12-25&cases=50",
            "9fe603eeb6e41842",
        ),
        (
            "/walkout/generate?edition=1&difficulty=medium&rows=5&cols=70&cases=9",
            "d7e1177bbfe066ae",
        ),
        (
            "/walkout/generate?edition=1&difficulty=hard&seed=2026-12-25&cases=50",
            "602af6491fb18365",
        ),
        ("/walkout/generate?edition=1&difficulty=hard&rows=5&cols=70&cases=9", "d9db36f64b3dadd8"),
        (
            "/cheerbob/generate?edition=1&difficulty=easy&seed=2026-12-25&cases=9",
            "548b5a38dcca080c",
        ),
        (
            "/cheerbob/generate?edition=1&difficulty=medium&seed=2026-12-25&cases=9",
            "615a0d9876ca4453",
        ),
        (
            "/cheerbob/generate?edition=1&difficulty=hard&seed=2026-12-25&cases=9",
            "44255b8ba3c841b7",
        ),
        (
            "/walkout/generate?edition=2&difficulty=easy&seed=2026-12-25&cases=50",
            "b0b523b634991a8b",
        ),
        ("/walkout/generate?edition=2&difficulty=easy&rows=7&cols=7&cases=99", "b563738a128a668d"),
        ("/walkout/generate?edition=2&difficulty=easy&rows=5&cols=70&cases=9", "ee44d2dbf0de25ae"),
        ("/walkout/generate?edition=2&difficulty=easy&rows=150&cols=130", "a2a6b03b999ab864"),
        ("/cheerbob/generate?edition=2&difficulty=easy&cases=99", "25b17c6e89c3a19f"),
        (
            "/walkout/generate?edition=2&difficulty=medium&seed=2026-12-25&cases=50",
            "50ad3fff69cbf56c",
        ),
        (
            "/walkout/generate?edition=2&difficulty=medium&rows=7&cols=7&cases=99",
            "f94df63dfe01919b",
        ),
        (
            "/walkout/generate?edition=2&difficulty=medium&rows=5&cols=70&cases=9",
            "2ecbf16022568de1",
        ),
        ("/walkout/generate?edition=2&difficulty=medium&rows=150&cols=130", "3f20a6832432e629"),
        ("/cheerbob/generate?edition=2&difficulty=medium&cases=99", "24cca7cc635a7df0"),
        (
            "/walkout/generate?edition=2&difficulty=hard&seed=2026-12-25&cases=50",
            "3ca4753992d57972",
        ),
        ("/walkout/generate?edition=2&difficulty=hard&rows=7&cols=7&cases=99", "64a6ebaeadef4c3a"),
        ("/walkout/generate?edition=2&difficulty=hard&rows=5&cols=70&cases=9", "34bd152f6e62b037"),
        ("/walkout/generate?edition=2&difficulty=hard&rows=150&cols=130", "0a81101de89f1bad"),
        ("/cheerbob/generate?edition=2&difficulty=hard&cases=99", "8c37aada7cdb22eb"),
        ("/walkout/generate?edition=1&difficulty=easy&rows=150&cols=130", "a3fb6fcf18892ab2"),
        ("/walkout/generate?edition=1&difficulty=medium&rows=150&cols=130", "d73c47b4e4a7e58f"),
        ("/walkout/generate?edition=1&difficulty=hard&rows=150&cols=130", "c746ff0005a3b705"),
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


@pytest.mark.parametrize("puzzle", ["walkout", "cheerbob"])
def test_edition_2_is_the_default_and_only_a_named_one_is_kept_for_good(server, puzzle):
    target = f"/{puzzle}/generate?difficulty=hard&seed=5"
    unnamed, first, second = (server.get(target + end) for end in ("", "&edition=1", "&edition=2"))
    assert unnamed.body == second.body != first.body and "Cache-Control" not in unnamed.headers
    assert "immutable" in first.headers["Cache-Control"] + second.headers["Cache-Control"]

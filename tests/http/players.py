"""The simple players that levels are rated by. Each plays every game, move by move."""

import functools
from collections import Counter, defaultdict
from fractions import Fraction

import oracle

SQUARES = {(row, col) for row in (1, 2, 3) for col in (1, 2, 3)}
LINES = [{(r, c) for c in (1, 2, 3)} for r in (1, 2, 3)]
LINES += [{(c, r) for r, c in line} for line in LINES]
LINES += [{(1, 1), (2, 2), (3, 3)}, {(1, 3), (2, 2), (3, 1)}]


def cells_of(grid):
    return {(r, c): digit for r, row in enumerate(grid) for c, digit in enumerate(row)}


def farthest_zeros(grid):
    """Or the start, if that is a 1."""
    cells, reached = cells_of(grid), {(0, 0)}
    front = reached if grid[0][0] == "0" else set()
    while front:
        beside = {(r + down, c + right) for r, c in front for down, right in oracle.STEPS.values()}
        front = {cell for cell in beside - reached if cells.get(cell) == "0"}
        reached = reached | front
    farthest = max(map(sum, reached))
    return [cell for cell in reached if sum(cell) == farthest]


def walkout_chance(grid):
    cells, answer, starts = cells_of(grid), oracle.solve(grid), farthest_zeros(grid)
    games = {(cell, cells[cell].lstrip("0")): Fraction(1, len(starts)) for cell in starts}
    for _ in range(len(grid) + len(grid[0]) - 2 - sum(starts[0])):
        before, games = games, defaultdict(Fraction)
        for ((r, c), written), chance in before.items():
            ways = [cell for cell in ((r, c + 1), (r + 1, c)) if cell in cells]
            ways = [cell for cell in ways if cells[cell] == "0"] or ways
            for cell in ways:
                if answer.startswith(written + cells[cell]):
                    games[cell, written + cells[cell]] += chance / len(ways)
    return sum(chance for (_, written), chance in games.items() if written == answer)


@functools.cache
def has_line(squares):
    return any(line <= squares for line in LINES)


@functools.cache
def safe_moves(bob, you):
    """Your squares after each move that makes no line."""
    return [you | {square} for square in SQUARES - bob - you if not has_line(you | {square})]


def bobs_wins(preferences, bob=frozenset(), you=frozenset()):
    """The chance that Bob wins, by the number of your moves."""
    order, wins = list(map(tuple, preferences)), Counter()

    def play(bob, you, odds):
        bob = bob | {next(square for square in order if square not in bob and square not in you)}
        if has_line(bob):
            wins[len(you), odds] += 1
            return
        moves = safe_moves(bob, you)
        for after in moves:
            play(bob, after, odds * len(moves))

    play(bob, you, 1)
    chances = Counter()
    for (length, odds), games in wins.items():
        chances[length] += Fraction(games, odds)
    return chances

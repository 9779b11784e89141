"""Grids that are hard on a solver, which the generator does not make. A grid is a list of rows."""

import random

SIDE = 1000
WALL = 300  # steps before the exit


def drawn(is_zero, rows=SIDE, cols=SIDE):
    return ["".join("10"[is_zero(row, col)] for col in range(cols)) for row in range(rows)]


def walled(grid):
    """With a diagonal of ones, so that no search ends by coming upon the exit."""
    diagonal = len(grid) + len(grid[0]) - 2 - WALL
    return [
        cells[:col] + "1" + cells[col + 1 :] if 0 <= (col := diagonal - row) < len(cells) else cells
        for row, cells in enumerate(grid)
    ]


def staircases():
    return drawn(lambda row, col: (row - col) % 3 < 2 or row == 0 or col == 0)


def zigzags():
    """Corridors three wide that wind downwards from a top row of zeros."""
    return drawn(lambda row, col: row == 0 or (col + abs(row % 8 - 4)) % 5 < 3)


def diagonal_snake():
    """Bands at right angles to the way out, joined at alternate ends."""

    def is_zero(row, col):
        band, place = divmod(row + col, 3)
        ends = (row == 0 or col == SIDE - 1, col == 0 or row == SIDE - 1)
        return place < 2 or ends[band % 2]

    return drawn(is_zero)


def framed(is_zero):
    """Ones down the left and before the last row, where a walk round the outline would end."""

    def in_frame(row, col):
        if 0 < col < SIDE - 2 and row < SIDE - 2:
            return is_zero(row, col)
        return (row, col) in [(0, 0), (SIDE - 1, SIDE - 1)]

    return drawn(in_frame)


def framed_stairs():
    """Every zero is on the outline, and the outline turns at every row."""
    return framed(lambda row, col: (row - col) % 3 < 2 or row == 0 or col == 1)


def framed_combs():
    """Rows of zeros with short teeth above and below, so that the outline keeps turning back."""
    tile = "01 01 01 10 10 10 10 00 01 01 10 10 00".split()
    return framed(lambda row, col: tile[row % 13][col % 2] == "0" or row == 0 or col == 1)


def framed_tree(seed):
    """As dense as a tree of zeros gets, so that the outline is long and turns at random."""
    dice = random.Random(seed)
    zeros, ends = set(), [(0, 1)]
    while ends:
        row, col = ends.pop()
        around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        inside = 0 <= row < SIDE - 2 and 0 < col < SIDE - 2
        if inside and (row, col) not in zeros and len(zeros.intersection(around)) <= 1:
            zeros.add((row, col))
            ends += dice.sample(around, 4)
    return framed(lambda row, col: (row, col) in zeros)


def contest_text(grids):
    cases = [f"{len(grid)} {len(grid[0])}\n" + "\n".join(grid) for grid in grids]
    return "\n".join([str(len(cases)), *cases, ""]).encode()

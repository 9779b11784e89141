"""Writes grids in every input format for test_formats.c. Usage: format_samples.py FILE.

A sample is three texts, each after its length: the grid as a reply has it, a body that holds the
grid, and a mask. The mask has a letter for each character of the body that may get a typo: "c" if
it may become any of the typos, and "g" if it may also become a separator or a line break. A body
with no mask must be read as it is.
"""

import itertools
import json
import os
import random
import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1]))
from support.forms import GRID_FORMS, ROOMY_GRID_FORMS, random_rows  # noqa: E402
from support.forms import unambiguous_wrappings, wrapped  # noqa: E402

# Each is a typo away from what could be an index, a header or a size.
TREACHEROUS = [["111", "101"], ["011", "101", "111"], ["011", "110", "110"], ["11", "01"]]


def cell_places(write, grid):
    """Where the text of the cells is, found by flipping each."""
    text, places = write(grid), set()
    for row, col in itertools.product(range(len(grid)), range(len(grid[0]))):
        flipped = grid[row][:col] + "10"[int(grid[row][col])] + grid[row][col + 1 :]
        other = write([*grid[:row], flipped, *grid[row + 1 :]])
        start = len(os.path.commonprefix([text, other]))
        end = len(text) - len(os.path.commonprefix([text[:start:-1], other[:start:-1]]))
        places.update(range(start, end))
    return places


def cell_mask(write, grid):
    """In a grid of one or two rows or columns a changed gap can write another grid cleanly, as
    "0 1" does for "011". So there only the cells are changed, and not into gaps."""
    places = cell_places(write, grid)
    return "".join("c" if place in places else " " for place in range(len(write(grid))))


def whole_mask(write, grid):
    """From the first cell on, but for a line break after words: that makes a longer title."""
    text, first = write(grid), min(cell_places(write, grid))

    def may_change(place):
        line = text[:place].rpartition("\n")[2]
        return place >= first and not (text[place] == "\n" and re.search("Input|a row", line))

    return "".join("g" if may_change(place) else " " for place in range(len(text)))


def clean_samples(form, write):
    dice = random.Random(form)
    sizes = [(1, 1), (1, 3), (2, 1), (2, 2), (11, 10), (1, 64), (3, 8), (1, 2)]
    sizes += [(dice.randint(1, 12), dice.randint(1, 140)) for _ in range(5)]
    for rows, cols in sizes:
        rows, cols = (rows + 3, cols + 3) if form in ROOMY_GRID_FORMS else (rows, cols)
        grid = random_rows(dice, rows, cols, dice.choice([0.1, 0.5, 0.7]))
        bodies = wrapped(write(grid), unambiguous_wrappings(form, grid))
        yield from ((grid, body, "") for body in bodies)


def typo_samples(form, write):
    dice = random.Random(form)
    small = [random_rows(dice, *size, 0.5) for size in [(1, 1), (2, 1), (3, 1), (1, 2), (1, 3)]]
    for grid in [] if form in ROOMY_GRID_FORMS else small + TREACHEROUS:
        yield grid, write(grid).encode(), cell_mask(write, grid)
    large = random_rows(dice, 4, 4, 0.5)
    yield large, write(large).encode(), whole_mask(write, large)


with open(sys.argv[1], "wb") as out:
    for form, write in (GRID_FORMS | ROOMY_GRID_FORMS).items():
        typos = () if form == "raw PBM" else typo_samples(form, write)
        for grid, body, mask in itertools.chain(clean_samples(form, write), typos):
            for text in json.dumps(grid, separators=(",", ":")).encode(), body, mask.encode():
                out.write(b"%d:%b" % (len(text), text))

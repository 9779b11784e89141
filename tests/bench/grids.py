"""Grids that are hard on a solver, which the generator does not make. A grid is a list of rows."""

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


def contest_text(grids):
    cases = [f"{len(grid)} {len(grid[0])}\n" + "\n".join(grid) for grid in grids]
    return "\n".join([str(len(cases)), *cases, ""]).encode()

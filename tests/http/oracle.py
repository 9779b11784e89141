"""Walk Out by Dijkstra's algorithm on the number itself."""

import heapq

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve(grid):
    heap, done = [(int(grid[0][0]), 0, 0)], set()
    while True:
        number, row, col = heapq.heappop(heap)
        if (row, col) == (len(grid) - 1, len(grid[0]) - 1):
            return f"{number:b}"
        if (row, col) not in done:
            done.add((row, col))
            for r, c in ((row + down, col + right) for down, right in STEPS.values()):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and (r, c) not in done:
                    heapq.heappush(heap, (2 * number + int(grid[r][c]), r, c))


def solve_rightwards_and_down(grid):
    """The answer for a grid whose start is a 1, by a plain recurrence that suits large grids."""
    best = [1 << 10000] * len(grid[0])
    best[0] = 0
    for row in grid:
        left = best[0]
        for col, (above, digit) in enumerate(zip(best, row)):
            best[col] = left = (left + left if left < above else above + above) + (digit == "1")
    return f"{best[-1]:b}"


def written_by(grid, path):
    row = col = 0
    digits = grid[0][0]
    for step in path:
        row, col = row + STEPS[step][0], col + STEPS[step][1]
        assert min(row, col) >= 0
        digits += grid[row][col]
    assert (row, col) == (len(grid) - 1, len(grid[0]) - 1)
    return digits.lstrip("0") or "0"

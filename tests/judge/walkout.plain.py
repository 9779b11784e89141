"""Walk Out, a cell at a time: right, but too slow for the contest. mistakes.py edits this text."""

from collections import deque


def flood(n, m, grid):
    """The zeros that are connected to the start and nearest the exit."""
    seen = [[False] * m for _ in range(n)]
    seen[0][0] = True
    queue, best, farthest = deque([(0, 0)]), 0, set()
    while queue:
        row, col = queue.popleft()
        if row + col > best:
            best, farthest = row + col, set()
        if row + col == best:
            farthest.add((row, col))
        for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
            if 0 <= r < n and 0 <= c < m and not seen[r][c] and grid[r][c] == "0":
                seen[r][c] = True
                queue.append((r, c))
    return farthest


def solve(n, m, grid):
    answer, frontier = ("1", {(0, 0)}) if grid[0][0] == "1" else ("", flood(n, m, grid))
    while (n - 1, m - 1) not in frontier:
        steps = {step for r, c in frontier for step in ((r + 1, c), (r, c + 1))}
        steps = [(r, c) for r, c in steps if r < n and c < m]
        zeros = [(r, c) for r, c in steps if grid[r][c] == "0"]
        answer += "0" if zeros else "1"
        frontier = zeros or steps
    return answer or "0"


for _ in range(int(input())):
    n, m = map(int, input().split())
    print(solve(n, m, [input().strip() for _ in range(n)]))

"""Walk Out, as a student would submit it. mistakes.py edits this text."""


def spread(cells, zeros):
    """The runs of `zeros` that hold one of `cells`. Bit c is column c."""
    # A carry runs from each cell to the right end of its run.
    cells |= (zeros + cells ^ zeros) & zeros
    # To the left, `zeros` holds the columns that start `step` zeros in a row.
    step = 1
    while (wider := cells | cells >> step & zeros) != cells:
        cells = wider
        zeros &= zeros >> step
        step *= 2
    return cells


def flood(rows):
    """For each row, the zeros that are connected to the start."""
    full = (1 << len(rows[0])) - 1
    zeros = [int(row[::-1], 2) ^ full for row in rows]
    # The empty row at the end is also the one above the first.
    unseen = zeros + [0]
    work = [(0, 1)]
    while work:
        r, cells = work.pop()
        if cells := cells & unseen[r]:
            cells = spread(cells, unseen[r])
            unseen[r] ^= cells
            if cells & unseen[r - 1]:
                work.append((r - 1, cells))
            if cells & unseen[r + 1]:
                work.append((r + 1, cells))
    return [before ^ after for before, after in zip(zeros, unseen)]


def solve(n, m, rows):
    # The frontier lies on one diagonal. Bit r is its cell in row r.
    if rows[0][0] == "1":
        answer, farthest, frontier = "1", 0, 1
    else:
        ends = {r: r + cells.bit_length() - 1 for r, cells in enumerate(flood(rows)) if cells}
        answer, farthest = "", max(ends.values())
        frontier = sum(1 << r for r in ends if ends[r] == farthest)
    flat = "".join(rows)
    for d in range(farthest + 1, n + m - 1):
        top, bottom = max(0, d - m + 1), min(d, n - 1)
        digits = flat[top * (m - 1) + d : bottom * (m - 1) + d + 1 : max(m - 1, 1)]
        frontier = (frontier | frontier << 1) & (2 << bottom) - (1 << top)
        on_zeros = frontier & ~(int(digits[::-1], 2) << top)
        answer += "0" if on_zeros else "1"
        frontier = on_zeros or frontier
    return answer or "0"


for _ in range(int(input())):
    n, m = map(int, input().split())
    print(solve(n, m, [input().strip() for _ in range(n)]))

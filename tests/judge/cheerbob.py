"""Cheer Up Bob, as a student would submit it. mistakes.py edits this text."""

SIDE = (1, 2, 3)
LINES = [{(r, c) for c in SIDE} for r in SIDE] + [{(r, c) for r in SIDE} for c in SIDE]
LINES += [{(i, i) for i in SIDE}, {(i, 4 - i) for i in SIDE}]


def has_line(squares):
    return any(line.issubset(squares) for line in LINES)


def wins(free, bob, you):
    """Your moves in each game that Bob wins. He is to move, and `free` is in his order."""
    bob, free = bob + free[:1], free[1:]
    if has_line(bob):
        yield you
        return
    for square in free:
        if not has_line(you + [square]):
            yield from wins([other for other in free if other != square], bob, you + [square])


squares = [tuple(map(int, input().split())) for _ in range(9)]
for row, col in min(wins(squares, [], []), key=lambda moves: (len(moves), moves)):
    print(row, col)

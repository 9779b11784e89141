"""The README's example: a solution of Walk Out that only ever steps right and down."""

for _ in range(int(input())):
    rows, cols = map(int, input().split())
    best = [0] + [float("inf")] * (cols - 1)
    for _ in range(rows):
        for col, digit in enumerate(input()):
            best[col] = 2 * min(best[max(col - 1, 0)], best[col]) + int(digit)
    print(f"{best[-1]:b}")

"""Every accepted way of writing a grid or a list. A grid here is a list of strings of digits."""

import gzip
import json

SAMPLE_LIST = [[1, 2], [3, 3], [3, 1], [1, 1], [2, 2], [2, 3], [3, 2], [2, 1], [1, 3]]


def random_rows(dice, rows, cols, zeros=0.6):
    return ["".join(dice.choices("01", [zeros, 1 - zeros], k=cols)) for _ in range(rows)]


def lines(items):
    return "".join(f"{item}\n" for item in items)


def cells(grid, convert=int):
    return [[convert(int(digit)) for digit in row] for row in grid]


def separated(grid, separator, cell="{}", end=""):
    return lines(separator.join(cell.format(value) for value in row) + end for row in cells(grid))


def size(grid):
    return f"{len(grid)} {len(grid[0])}\n"


def pandas(rows, separator, corner=""):
    header = [corner, *range(len(rows[0]))]
    indexed = ([index, *row] for index, row in enumerate(rows))
    return lines(separator.join(map(str, row)) for row in [header, *indexed])


def raw_pbm(grid):
    width = len(grid[0])
    padded = (row + "1" * (-width % 8) for row in grid)
    raster = b"".join(int(row, 2).to_bytes(len(row) // 8, "big") for row in padded)
    return f"P4\n# a comment\n{width} {len(grid)}\n".encode() + raster


def ranks(squares):
    return [[squares.index([row, col]) + 1 for col in (1, 2, 3)] for row in (1, 2, 3)]


GRID_FORMS = {
    "strings": lambda g: json.dumps({"grid": g}),
    "maze in capitals": lambda g: json.dumps({"MAZE": g, "grid": None}),
    "spaced strings": lambda g: json.dumps([" ".join(row) for row in g]),
    "strings from readlines": lambda g: json.dumps([row + "\r\n" for row in g]),
    "numbers": lambda g: json.dumps({"grid": cells(g)}, separators=(",", ":")),
    "indented numbers": lambda g: json.dumps(cells(g), indent=1),
    "floats": lambda g: json.dumps(cells(g, float)),
    "exponents": lambda g: json.dumps(cells(g)).replace("1", "10e-1"),
    "booleans": lambda g: json.dumps({"grid": cells(g, bool)}),
    "digit strings": lambda g: json.dumps({"grid": cells(g, str)}),
    "one string": lambda g: json.dumps({"grid": "\n".join(g)}),
    "n and m": lambda g: json.dumps({"n": len(g), "m": len(g[0]), "grid": g}),
    "rows and cols": lambda g: json.dumps({"Grid": g, "Rows": len(g), "cols": len(g[0]) + 0.0}),
    "batch": lambda g: json.dumps({"cases": [{"grid": g}]}),
    "bare batch": lambda g: json.dumps([{"grid": cells(g)}]),
    "contest": lambda g: "1\n" + size(g) + lines(g),
    "contest with spaces": lambda g: "1\n" + size(g) + separated(g, " "),
    "contest from a spreadsheet": lambda g: f"1,,\n{len(g)},{len(g[0])},\n" + separated(g, ","),
    "sized": lambda g: size(g) + lines(g),
    "rows": lines,
    "spaces": lambda g: separated(g, "  "),
    "CSV": lambda g: separated(g, ","),
    "padded CSV": lambda g: separated(g, " , ", end=",") + ",,,\n",
    "quoted CSV": lambda g: separated(g, ";", '"{}"'),
    "TSV": lambda g: separated(g, "\t", end="\t"),
    "numpy": lambda g: "# a header\n#\n" + separated(g, " ", "{:.18e}"),
    "pandas": lambda g: pandas(cells(g), ","),
    "pandas TSV": lambda g: pandas(cells(g, float), "\t"),
    "pandas with quotes": lambda g: pandas(cells(g), ",", '""'),
    "title": lambda g: "Level 1,,\nTrue story\n" + separated(g, ","),
    "foreign title": lambda g: "迷路\n" + size(g) + lines(g),
    "plain PBM": lambda g: f"P1\n# a comment\n{len(g[0])} {len(g)}\n" + " ".join("".join(g)) + "\n",
    "packed plain PBM": lambda g: f"P1 {len(g[0])} {len(g)}\n" + lines(g),
    "raw PBM": raw_pbm,
}

LIST_FORMS = {
    "pairs": lambda s: json.dumps({"preferences": s}),
    "bare pairs": json.dumps,
    "floats": lambda s: json.dumps([[float(r), float(c)] for r, c in s]),
    "digit strings": lambda s: json.dumps([[str(r), str(c)] for r, c in s]),
    "objects": lambda s: json.dumps([{"Row": r, "col": c} for r, c in s]),
    "strings": lambda s: json.dumps({"PREFERENCES": [f"{r} {c}" for r, c in s]}),
    "ranks": lambda s: json.dumps({"ranks": ranks(s)}),
    "batch": lambda s: json.dumps({"cases": [{"preferences": s}]}),
    "bare batch": lambda s: json.dumps([{"ranks": ranks(s)}]),
    "contest": lambda s: lines(f"{r} {c}" for r, c in s),
    "CSV with a header": lambda s: "row,col\n" + lines(f'"{r}","{c}",' for r, c in s),
    "TSV": lambda s: lines(f"{r}\t{c}" for r, c in s),
    "tuples": lambda s: lines(f"({r}, {c})," for r, c in s),
    "numpy": lambda s: "# list\n" + lines(f"{r:.3e} {c:.3e}" for r, c in s),
    "pandas": lambda s: pandas(s, ";"),
}

# What may happen to any text on its way, and must change nothing.
WRAPPINGS = {
    "plain": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "empty lines and spaces": lambda text: ("\n " + text.replace("\n", " \n\n  ")).encode(),
    "no last newline": lambda text: ("\n" + text.rstrip("\n")).encode(),
    "gzip": lambda text: gzip.compress(text.encode(), mtime=0),
    "gzip in two members": lambda text: b"".join(
        gzip.compress(part.encode(), mtime=0) for part in (text[:3], text[3:])
    ),
    "gzip of UTF-16": lambda text: gzip.compress(text.encode("utf-16"), mtime=0),
}

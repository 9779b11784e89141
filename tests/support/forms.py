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


def table(rows, separator, header=None, index=None):
    """`header` and `index` make a label from a number, and the header is given the corner first."""
    width = len(rows[0])
    top = [header(width)] if header else []
    rest = ([*([index(i)] if index else []), *row] for i, row in enumerate(rows))
    return lines(separator.join(map(str, row)) for row in [*top, *rest])


def r_names(width):
    return [f'"V{i + 1}"' for i in range(width)]


def printed_frame(rows):
    columns = zip(["", *range(len(rows[0]))], *([i, *row] for i, row in enumerate(rows)))
    widths = ((column, max(len(str(value)) for value in column)) for column in columns)
    padded = [[str(value).rjust(width) for value in column] for column, width in widths]
    return lines(" ".join(row) for row in zip(*padded))


def nested(rows, inner, outer, between=", ", after=", "):
    """`inner` and `outer` are what goes around a row and around all, with a _ for the content."""
    return outer.replace(
        "_", after.join(inner.replace("_", between.join(map(str, row))) for row in rows)
    )


def raw_pbm(grid):
    width = len(grid[0])
    padded = (row + "1" * (-width % 8) for row in grid)
    raster = b"".join(int(row, 2).to_bytes(len(row) // 8, "big") for row in padded)
    return f"P4\n# a comment\n{width} {len(grid)}\n".encode() + raster


def ranks(squares):
    return [[squares.index([row, col]) + 1 for col in (1, 2, 3)] for row in (1, 2, 3)]


def costly_json(rows, cols):
    """Columns of 0s and 1s by turns, spelt so that each cell takes a node of cJSON's."""
    return json.dumps([[0, 1] * (cols // 2)] * rows).replace("0", "0e0").replace("1", "1e0")


# What common tools write, with many bytes to a cell.
BULKY_FORMS = {
    "JSON indented with spaces": lambda g: json.dumps({"grid": cells(g)}, indent=2),
    "JSON indented with tabs": lambda g: json.dumps({"grid": cells(g)}, indent="\t"),
    "`numpy.savetxt`": lambda g: separated(g, " ", "{:.18e}"),
    '`"0", "1"` cells': lambda g: json.dumps({"grid": cells(g, str)}),
    '`"0","1"` cells': lambda g: json.dumps({"grid": cells(g, str)}, separators=(",", ":")),
}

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
    "one string": lambda g: json.dumps({"grid": "\n".join(g) + "\n" * (len(g) == 1)}),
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
    "title": lambda g: "Level 2,,\nTrue story\n" + separated(g, ","),
    "foreign title": lambda g: "迷路\n" + size(g) + lines(g),
    "plain PBM": lambda g: f"P1\n# a comment\n{len(g[0])} {len(g)}\n" + " ".join("".join(g)) + "\n",
    "packed plain PBM": lambda g: f"P1 {len(g[0])} {len(g)}\n" + lines(g),
    "raw PBM": raw_pbm,
    "commented PBM": lambda g: f"P1 {len(g[0])} {len(g)}\n" + lines(f"{row} # a row" for row in g),
    "True and False": lambda g: table(cells(g, bool), ","),
    "R's CSV": lambda g: table(
        cells(g), ",", lambda n: ['""', *r_names(n)], lambda i: f'"{i + 1}"'
    ),
    "R's table": lambda g: table(cells(g), " ", r_names, lambda i: f'"{i + 1}"'),
    "named rows": lambda g: table(cells(g), "\t", lambda n: ["", *r_names(n)], lambda i: f"r{i}"),
    "printed frame": lambda g: printed_frame(cells(g)),
    "from B2": lambda g: ";;\n" + lines(";" + ";".join(row) for row in g),
    "from C2, sized": lambda g: f",,{len(g)},{len(g[0])}\n" + lines(",," + ",".join(r) for r in g),
    "labelled": lambda g: "Input: " + lines(g),
    "numpy print": lambda g: nested(cells(g), "[_]", "[_]\n", " ", "\n "),
    "numpy repr": lambda g: nested(cells(g, "{}.".format), "[_]", "array([_], dtype=float32)\n"),
    "Python": lambda g: nested(cells(g), "[_]", "[\n    _,\n]\n", ", ", ",\n    "),
    "Python strings": lambda g: f"maze = {g}\n",
    "Python tuples": lambda g: nested(cells(g, bool), "(_,)", "(_,)\n"),
    "JavaScript": lambda g: nested(cells(g), "[_], // a row\n", "const g = [_];\n", ",", ""),
    "C": lambda g: nested(cells(g), "{_}", f"int g[{len(g)}][{len(g[0])}] = {{_}};\n"),
    "C strings": lambda g: nested([[f'"{row}"'] for row in g], "_", "char *g[] = {_};\n"),
    "Java": lambda g: nested(cells(g), "{_}", "int[][] g = new int[][] {_};\n"),
    "MATLAB": lambda g: nested(cells(g), "_;", "A = [_];\n", " ", " "),
    "fenced": lambda g: "```text\n" + lines(g) + "```\n",
    "fenced JSON": lambda g: "```json\n" + json.dumps({"grid": cells(g)}) + "\n```\n",
    "odd spaces": lambda g: ("1\n" + size(g) + separated(g, " ")).replace(" ", "\xa0") + "\u3000\n",
    "JSON with odd spaces": lambda g: json.dumps({"grid": cells(g)}).replace(" ", "\xa0"),
    "tab indents": lambda g: "1\n\t" + size(g) + lines("\t\t" + row for row in g),
    "JSON with tab indents": lambda g: json.dumps({"grid": cells(g)}, indent="\t"),
    "one string with tab indents": lambda g: json.dumps({"grid": "\n\t".join(g) + "\n"}),
    "Python with tab indents": lambda g: nested(cells(g), "[_]", "[\n\t_,\n]\n", ", ", ",\n\t"),
    "Ctrl-Z": lambda g: lines(g) + "\x1a",
    "empty last row": lambda g: json.dumps([*g, ""]),
    "width and height": lambda g: json.dumps({"width": len(g[0]), "height": len(g), "grid": g}),
}

# These can be told from cells only on a grid of at least four rows and columns.
ROOMY_GRID_FORMS = {
    "numbered header": lambda g: table(cells(g), ",", range),
    "lettered header": lambda g: table(cells(g), ";", lambda n: [f"c{i}" for i in range(n)]),
    "bare index": lambda g: table(cells(g), ",", index=int),
    "named index": lambda g: table(cells(g), ",", lambda n: ["row", *range(n)], int),
    "names for all": lambda g: table(cells(g), ",", lambda n: r_names(n + 1), lambda i: i + 1),
    "a list on each line": lambda g: lines(cells(g)),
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
    "pandas with no index": lambda s: table(s, ",", range),
    "pandas with no header": lambda s: table(s, ",", index=int),
    "printed frame": printed_frame,
    "column first": lambda s: "col,row\n" + lines(f"{c},{r}" for r, c in s),
    "column first, in a comment": lambda s: "# Column Row\n" + lines(f"{c} {r}" for r, c in s),
    "column first, indexed": lambda s: table(
        [x[::-1] for x in s], ",", lambda _: ["", "c", "r"], int
    ),
    "ranked": lambda s: table(s, ",", lambda _: ["rank", "row", "col"], lambda i: i + 1),
    "R's table": lambda s: table(s, " ", r_names, lambda i: f'"{i + 1}"'),
    "list of tuples": lambda s: f"prefs = {list(map(tuple, s))}\n",
    "numpy print": lambda s: nested(s, "[_]", "[_]\n", " ", "\n "),
    "labelled": lambda s: "Input: " + lines(f"{r} {c}" for r, c in s),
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


def wrapped(body, wrappings=WRAPPINGS):
    """The body under each of the named wrappings. A binary body has none."""
    return [body] if isinstance(body, bytes) else [WRAPPINGS[name](body) for name in wrappings]


def unambiguous_wrappings(form, grid):
    """The wrappings under which the grid has one reading in that form. The rest are refused."""
    if form == "from C2, sized" and size(grid) == "1 2\n":
        return []  # "1,2" could be a row with a typo
    if form == "printed frame" and len(grid[0]) < 3:  # only its alignment shows the header
        return [name for name in WRAPPINGS if name != "empty lines and spaces"]
    return list(WRAPPINGS)

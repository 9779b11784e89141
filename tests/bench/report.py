"""The benchmark's results as Markdown tables and a chart."""

import math
import os
import re
import subprocess
from itertools import zip_longest
from pathlib import Path
from statistics import geometric_mean, median

from support.process import ROOT

# For each group of contest files: its title, and the least speed-up that is wanted of each file and
# of their mean, by the way of running.
GROUPS = {
    "shapes": (
        "Ten 1000×1000 grids from the generator",
        {"server": (7, 35), "path": (3, 0), "command": (3, 6)},
    ),
    "walled": ("Ten 1000×1000 grids, walled", {"server": (4, 8)}),
    "worst": ("Ten 1000×1000 grids, the worst that a search found", {}),
    "thin": ("Thin and tiny grids", {"server": (1.5, 0)}),
}
WAYS = {"server": "Parse + solve", "path": "With the path", "command": "Command"}


def ratios(numerators, denominators):
    return [a / b for a, b in zip(numerators, denominators)]


def figure(value):
    return f"{value:.0f}" if value >= 20 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def judged(values, least=0, most=math.inf, unit="×"):
    """The median with its range, marked if it misses the target."""
    middle = median(values)
    mark = "" if least <= middle <= most else " **misses**"
    return f"{figure(middle)}{unit} ({figure(min(values))}–{figure(max(values))}){mark}"


def table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "\n".join("| " + " | ".join(line) + " |" for line in lines)


def speedups(files, way):
    return {name: ratios(times["baseline"], times[way]) for name, times in files.items()}


def milliseconds(files, way):
    return [f"{median(times[way]) * 1000:.1f}" for times in files.values()]


def solver_table(files, title, targets):
    columns = [[*files, "geometric mean", "target: each; mean"], milliseconds(files, "baseline")]
    header = ["Grids", "Baseline, ms"]
    for way, name in WAYS.items():
        header += [f"{name}, ms", "Faster by"]
        each, mean = targets.get(way, (0, 0))
        by_file = speedups(files, way).values()
        columns.append(milliseconds(files, way))
        columns.append(
            [judged(values, each) for values in by_file]
            + [judged([geometric_mean(one_round) for one_round in zip(*by_file)], mean)]
            + ["; ".join(f"{least}×" for least in (each, mean) if least)]
        )
    rows = [list(row) for row in zip_longest(*columns, fillvalue="")]
    return table(title, header, rows if targets else rows[:-2])


def solver_tables(solver):
    return [solver_table(files, *GROUPS[group]) for group, files in solver.items()]


def explanations_table(ratios_by_side):
    rows = [[f"{side}×{side}", judged(each, most=10)] for side, each in ratios_by_side.items()]
    rows.append(["target", "at most 10×"])
    return table("Explaining 10,000 `random` grids", ["Size", "Time over that for JSON"], rows)


def levels_table(levels):
    rows = [
        [difficulty, judged(first, unit=""), judged(second, most=1, unit="")]
        for difficulty, (first, second) in levels.items()
    ]
    rows.append(["target", "", "at most 1"])
    return table(
        "Making ten 1000×1000 levels", ["Difficulty", "Edition 1, s", "Edition 2, s"], rows
    )


def forms_table(forms):
    rows = [
        [name, f"{length / 1e6:.1f}", judged(times, most=3, unit=""), judged(memory, most=3)]
        for name, (length, times, memory) in forms.items()
    ]
    rows.append(["target", "", "at most 3", "at most 3×"])
    header = ["Form", "Body, MB", "Parse + solve, ns a byte", "Memory over body"]
    return table("One 1000×1000 `random` grid in bulky forms", header, rows)


def http_table(rates):
    targets = [
        ("The 3×3 sample, 64 connections", "sample", "Node", 2),
        ("The 3×3 sample, 64 connections", "sample", "nginx", 0.5),
        ("The 3×3 sample, 1 connection and 4,000 idle", "one, idle", "nginx", 0.4),
        ("The 3×3 sample, 64 connections and 4,000 idle", "many, idle", "nginx", 0.4),
        ("Bob's sample, 64 connections", "bob", "nginx", 0.4),
        ("1000×1000 `random` as strings, 4 connections", "strings", "Node", 2.5),
        ("The same as numbers", "numbers", "Node", 5),
    ]
    rows = []
    for label, load, peer, least in targets:
        ours, theirs = rates[load]["puzzled"], rates[load][peer]
        rows.append(
            [
                label,
                f"{median(ours):,.0f}",
                f"{peer} {median(theirs):,.0f}",
                judged(ratios(ours, theirs), least),
                f"{least}×",
            ]
        )
    return table("Requests a second", ["Load", "puzzled", "Peer", "Ratio", "Target"], rows)


def scaling_table(scaling):
    rows = [[shape, *(judged(way, most=2) for way in ways)] for shape, ways in scaling.items()]
    rows.append(["target", "at most 2×", "at most 2×"])
    title = "Time per cell at 10,000×10,000, over that at 1000×1000"
    return table(title, ["Shape", "Answer only", "With the path"], rows)


def version(*command):
    output = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return re.search(r"\d+\.\d+[.\d]*", output.stdout)[0]


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Measured on {os.cpu_count()} cores of {model[1] if model else os.uname().machine}, with"
        f" cc {version('cc', '--version')},"
        f" libmicrohttpd {version('pkg-config', '--modversion', 'libmicrohttpd')},\n"
        f"cJSON {version('pkg-config', '--modversion', 'libcjson')},"
        f" Node {version('node', '--version')} and nginx {version('nginx', '-v')}."
    )


def chart(solver):
    """A bar for each file's parse + solve, all on one scale."""
    left, room, step = 180, 400, 20
    groups = {
        GROUPS[group][0]: {name: median(each) for name, each in speedups(files, "server").items()}
        for group, files in solver.items()
    }
    longest = max(max(bars.values()) for bars in groups.values())
    y = 28
    parts = [
        f'<text x="16" y="{y}" font-size="15" font-weight="bold">'
        "Parse + solve: times faster than the contest's method</text>"
    ]
    for title, bars in groups.items():
        y += step + 12
        parts.append(f'<text x="16" y="{y}" font-weight="bold">{title}</text>')
        for name, times in bars.items():
            y += step
            width = round(room * times / longest)
            parts += [
                f'<text x="{left - 8}" y="{y}" text-anchor="end">{name}</text>',
                f'<rect x="{left}" y="{y - 12}" width="{width}" height="14" fill="#2563c9"/>',
                f'<text x="{left + width + 6}" y="{y}">{figure(times)}×</text>',
            ]
    size = f'width="640" height="{y + step}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-size="13"'
        f' font-family="sans-serif">\n<rect {size} fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def write_docs(text, solver):
    page = ROOT / "docs/performance.md"
    between_marks = r"(?s)(?<=<!-- results -->\n).*(?=<!-- end of results -->)"
    page.write_text(re.sub(between_marks, lambda _: text + "\n", page.read_text()))
    (ROOT / "docs/performance.svg").write_text(chart(solver))

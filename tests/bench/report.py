"""The benchmark's results as Markdown tables and a chart."""

import os
import re
import subprocess
from pathlib import Path
from statistics import median

from support.process import ROOT

GROUPS = {
    "shapes": "Ten 1000×1000 grids from the generator",
    "walled": "Ten 1000×1000 grids, walled",
    "worst": "Ten 1000×1000 grids, the worst that a search found",
    "thin": "Thin and tiny grids",
}
WAYS = {
    "server": "Speed-up, text",
    "strings": "Speed-up, JSON strings",
    "arrays": "Speed-up, JSON arrays",
    "path": "Speed-up, text with the path",
    "command": "Speed-up, command",
}


def ratios(numerators, denominators):
    return [a / b for a, b in zip(numerators, denominators)]


def figure(value):
    return f"{value:.0f}" if value >= 20 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def spread(values, unit="×"):
    """The median with its range."""
    return f"{figure(median(values))}{unit} ({figure(min(values))}–{figure(max(values))})"


def table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "\n".join("| " + " | ".join(line) + " |" for line in lines)


def speedups(files, way):
    return {name: ratios(times["baseline"], times[way]) for name, times in files.items()}


def solver_table(title, files):
    ways = [way for way in WAYS if all(way in times for times in files.values())]
    rows = [
        [
            name,
            *(f"{median(times[way]) * 1000:.1f}" for way in ("baseline", "server")),
            *(spread(ratios(times["baseline"], times[way])) for way in ways),
        ]
        for name, times in files.items()
    ]
    return table(title, ["Grids", "Baseline, ms", "Text, ms", *map(WAYS.get, ways)], rows)


def solver_tables(solver):
    return [solver_table(GROUPS[group], files) for group, files in solver.items()]


def json_table(results):
    rows = [
        [size, form, f"{length / 1e6:.1f}", f"{median(times) * 1000:.1f}"]
        + [spread(ratios(times, forms["Text"][1])) if form != "Text" else ""]
        for size, forms in results.items()
        for form, (length, times) in forms.items()
    ]
    header = ["Grids", "Format", "Body, MB", "Parse + solve, ms", "Time relative to text"]
    return table("`random` grids as JSON", header, rows)


def comparison_table(results):
    rows = [
        [name, *(f"{median(each) * 1000:.1f}" for each in times.values())]
        + [spread(ratios(times["older"], times["this"]))]
        for name, times in results.items()
    ]
    return table("Parse + solve in two builds", ["Body", "Older, ms", "This, ms", "Faster"], rows)


def explanations_table(ratios_by_side):
    rows = [[f"{side}×{side}", spread(each)] for side, each in ratios_by_side.items()]
    return table(
        "Explaining 10,000 `random` grids", ["Size", "Time relative to a JSON reply"], rows
    )


def levels_table(levels):
    rows = [[difficulty, spread(seconds, unit="")] for difficulty, seconds in levels.items()]
    return table("Making ten 1000×1000 levels", ["Difficulty", "Seconds"], rows)


def forms_table(forms):
    rows = [
        [name, f"{length / 1e6:.1f}", spread(times, unit=""), spread(memory)]
        for name, (length, times, memory) in forms.items()
    ]
    header = ["Format", "Body, MB", "Parse + solve, ns a byte", "Memory relative to the body"]
    return table("One 1000×1000 `random` grid in bulky formats", header, rows)


def http_table(rates):
    labels = {
        "sample": "The 3×3 sample, 64 connections",
        "logged": "The same, with the default log, and nginx's access log",
        "one, idle": "The sample, 1 connection and 4,000 idle",
        "many, idle": "The same, 64 connections and 4,000 idle",
        "bob": "Bob's sample, 64 connections",
        "strings": "1000×1000 `random` as strings, 4 connections",
        "numbers": "The same as numbers",
    }
    peers = ["libmicrohttpd", "nginx", "Node"]
    rows = []
    for load, label in labels.items():
        ours = rates[load]["puzzled"]
        against = [spread(ratios(ours, rates[load][p])) if p in rates[load] else "" for p in peers]
        rows.append([label, f"{median(ours):,.0f}", *against])
    header = ["Load", "puzzled", *(f"Relative to {peer}" for peer in peers)]
    return table("Requests a second", header, rows)


def scaling_table(scaling):
    rows = [[shape, *map(spread, ways)] for shape, ways in scaling.items()]
    title = "Time per cell at 10,000×10,000, relative to that at 1000×1000"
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
        GROUPS[group]: {name: median(each) for name, each in speedups(files, "server").items()}
        for group, files in solver.items()
    }
    longest = max(max(bars.values()) for bars in groups.values())
    y = 28
    parts = [
        f'<text x="16" y="{y}" font-size="15" font-weight="bold">'
        "Parse + solve, of text: times faster than the contest's method</text>"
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

"""The benchmark's results as Markdown tables and a chart."""

import math
import os
import re
import subprocess
from pathlib import Path
from statistics import geometric_mean, median

from support.process import ROOT


def ratios(numerators, denominators):
    return [a / b for a, b in zip(numerators, denominators)]


def figure(value):
    return f"{value:.0f}" if value >= 20 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def judged(values, least=0, most=math.inf):
    """The median with its range, marked if it misses the target."""
    middle = median(values)
    mark = "" if least <= middle <= most else " **misses**"
    return f"{figure(middle)}× ({figure(min(values))}–{figure(max(values))}){mark}"


def table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "\n".join("| " + " | ".join(line) + " |" for line in lines)


def speedups(solver, way):
    return {shape: ratios(times["baseline"], times[way]) for shape, times in solver.items()}


def solver_table(solver):
    server, command = speedups(solver, "server"), speedups(solver, "command")
    rows = []
    for shape, times in solver.items():
        ms = {way: f"{median(seconds) * 1000:.1f}" for way, seconds in times.items()}
        rows.append(
            [
                shape,
                ms["baseline"],
                ms["server"],
                judged(server[shape], 4),
                ms["command"],
                judged(command[shape], 3),
            ]
        )
    means = [[geometric_mean(each) for each in zip(*way.values())] for way in (server, command)]
    rows.append(["geometric mean", "", "", judged(means[0], 15), "", judged(means[1], 6)])
    rows.append(["target: each; mean", "", "", "4×; 15×", "", "3×; 6×"])
    header = ["Shape", "Baseline, ms", "Parse + solve, ms", "Faster by", "Command, ms", "Faster by"]
    return table("Ten 1000×1000 grids as contest text", header, rows)


def http_table(rates, memory):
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
    return table("Requests a second", ["Load", "puzzled", "Peer", "Ratio", "Target"], rows) + (
        f"\n\nOne request with numbers raises a fresh server's peak RSS by {judged(memory, most=4)}"
        " its body. The target is at most 4×."
    )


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
    ways = [("server", "#2563c9", "parse + solve"), ("command", "#d98a1f", "whole command")]
    longest = max(median(values) for values in speedups(solver, "server").values())
    parts = [
        '<text x="16" y="26" font-weight="bold">'
        "Times faster than the contest method, on ten 1000×1000 grids</text>"
    ]
    for index, (way, colour, label) in enumerate(ways):
        x = 80 + 150 * index
        parts.append(f'<rect x="{x}" y="40" width="12" height="12" fill="{colour}"/>')
        parts.append(f'<text x="{x + 18}" y="51">{label}</text>')
        for row, (shape, values) in enumerate(speedups(solver, way).items()):
            y = 68 + 42 * row + 16 * index
            width = round(500 * median(values) / longest)
            parts.append(f'<rect x="80" y="{y}" width="{width}" height="14" fill="{colour}"/>')
            parts.append(f'<text x="{86 + width}" y="{y + 12}">{figure(median(values))}×</text>')
            if index == 0:
                parts.append(f'<text x="72" y="{y + 20}" text-anchor="end">{shape}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="368" font-size="13"'
        ' font-family="sans-serif">\n<rect width="640" height="368" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def write_docs(text, solver):
    page = ROOT / "docs/performance.md"
    between_marks = r"(?s)(?<=<!-- results -->\n).*(?=<!-- end of results -->)"
    page.write_text(re.sub(between_marks, lambda _: text + "\n", page.read_text()))
    (ROOT / "docs/performance.svg").write_text(chart(solver))

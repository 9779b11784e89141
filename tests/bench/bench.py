"""Runs puzzled and its peers in turn on the same inputs, checks the answers, and reports ratios."""

import argparse
import contextlib
import json
import os
import re
import tempfile
import time
from functools import partial
from pathlib import Path

import grids
import peers
import report
from peers import time_process
from support.forms import BULKY_FORMS, GRID_FORMS, cells
from support.process import BINARY, Puzzled, fetch

SHAPES = ["zeros", "ones", "random", "porous", "snake", "spiral", "maze"]
ROUNDS = 15
SLOW_ROUNDS = 5
SAMPLE = b'{"grid":["001","111","101"]}'
BOB = b'{"preferences":[[1,2],[3,3],[3,1],[1,1],[2,2],[2,3],[3,2],[2,1],[1,3]]}'


def contest_file(server, shape, rows, cols, cases):
    query = f"shape={shape}&rows={rows}&cols={cols}&cases={cases}&format=text"
    return fetch(f"{server.url}/walkout/generate?{query}")


def ten_grids(server, shape):
    query = f"shape={shape}&rows=1000&cols=1000&cases=10"
    cases = json.loads(fetch(f"{server.url}/walkout/generate?{query}"))["cases"]
    return [case["grid"] for case in cases]


def contest_files(server):
    """By group and name."""
    open_ended = {shape: ten_grids(server, shape) for shape in ["zeros", "porous", "maze"]} | {
        "staircases": [grids.staircases()] * 10,
        "zigzags": [grids.zigzags()] * 10,
        "anti-diagonal snake": [grids.diagonal_snake()] * 10,
    }
    return {
        "shapes": {shape: contest_file(server, shape, 1000, 1000, 10) for shape in SHAPES},
        "walled": {
            name: grids.contest_text(map(grids.walled, ten)) for name, ten in open_ended.items()
        },
        "worst": {
            "framed combs": grids.contest_text([grids.framed_combs()] * 10),
            "framed staircases": grids.contest_text([grids.framed_stairs()] * 10),
            "framed tree": grids.contest_text([grids.framed_tree(seed=1)] * 10),
        },
        "thin": {
            "ten 100,000×2 random": contest_file(server, "random", 100000, 2, 10),
            "fifty 1×100,000 ones": contest_file(server, "ones", 1, 100000, 50),
            "10,000 3×3 random": contest_file(server, "random", 3, 3, 10000),
        },
    }


def as_json(text, write=list, separators=(",", ":")):
    """The contest's file as a batch, with each grid as `write` makes it."""
    cases = [grid.split() for grid in re.split(r"(?m)^\d+ \d+$", text.decode())[1:]]
    batch = {"cases": [{"grid": write(rows)} for rows in cases]}
    return json.dumps(batch, separators=separators).encode()


def parse_and_solve(server, body, query="", route="/walkout"):
    reply = json.loads(fetch(server.url + route + query, body))
    seconds = (reply["timing"]["parse_us"] + reply["timing"]["solve_us"]) / 1e6
    return seconds, [result["answer"] for result in reply.get("results", [reply])]


def race(server, name, body, folder, with_json):
    """The seconds that each round took in the baseline, and in each way of running puzzled."""
    path = folder / "contest.txt"
    path.write_bytes(body)
    ways = {
        "baseline": partial(time_process, [peers.BASELINE], path),
        "server": partial(parse_and_solve, server, body),
        "path": partial(parse_and_solve, server, body, "?with_path=true"),
        "command": partial(time_process, [BINARY, "walkout"], path),
    }
    if with_json:
        ways["strings"] = partial(parse_and_solve, server, as_json(body))
        ways["arrays"] = partial(parse_and_solve, server, as_json(body, cells))
    return take_turns(name, ways)


def take_turns(name, ways):
    """By way, the seconds of each round but the first. All ways must give the same answers."""
    rounds = []
    for _ in range(1 + ROUNDS):
        runs = [way() for way in ways.values()]
        assert all(answers == runs[0][1] for _, answers in runs), f"the answers differ on {name}"
        rounds.append([seconds for seconds, _ in runs])
    return dict(zip(ways, zip(*rounds[1:])))


@contextlib.contextmanager
def one_core():
    """Virtual cores differ in speed from moment to moment, so rivals take turns on the same one."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def measure_solver(folder):
    with one_core(), Puzzled("--workers=1", "--log=off") as server:
        return {
            group: {
                name: race(server, name, body, folder, group == "shapes")
                for name, body in files.items()
            }
            for group, files in contest_files(server).items()
        }


def json_bodies(server):
    """By the grids' size, and then by form."""
    sizes = {"Ten 1000×1000": (1000, 10), "10,000 6×6": (6, 10000)}
    texts = {
        name: contest_file(server, "random", n, n, cases) for name, (n, cases) in sizes.items()
    }
    return {
        name: {
            "Text": text,
            "Rows as strings": as_json(text),
            "One string": as_json(text, "\n".join),
            "Arrays, from `JSON.stringify`": as_json(text, cells),
            "Arrays, from `json.dumps`": as_json(text, cells, separators=None),
        }
        for name, text in texts.items()
    }


def measure_json():
    """By size and form, the body's bytes and the seconds of each round."""
    results = {}
    with one_core(), Puzzled("--workers=1", "--log=off") as server:
        for size, bodies in json_bodies(server).items():
            ways = {form: partial(parse_and_solve, server, body) for form, body in bodies.items()}
            times = take_turns(size, ways)
            results[size] = {form: (len(bodies[form]), times[form]) for form in bodies}
    return results


def compare_json(older):
    """By body, the seconds of each round in an older build and in this one."""
    flags = "--workers=1", "--log=off"
    with one_core(), Puzzled(*flags, binary=older) as old, Puzzled(*flags) as new:
        bodies = {
            f"{size}: {form}": (body, "", "/walkout")
            for size, forms in json_bodies(new).items()
            for form, body in forms.items()
        }
        lists = fetch(f"{new.url}/cheerbob/generate?cases=10000")
        bodies["10,000 of Bob's lists"] = lists, "", "/cheerbob"
        builds = {"older": old, "this": new}
        return {
            name: take_turns(
                name, {k: partial(parse_and_solve, v, *request) for k, v in builds.items()}
            )
            for name, request in bodies.items()
        }


def seconds_to_fetch(url, body=None):
    started = time.perf_counter()
    fetch(url, body)
    return time.perf_counter() - started


def measure_explanations():
    """By the grids' side, each round's time for explanations over that for JSON."""
    with Puzzled("--workers=1", "--log=off") as server:
        url = f"{server.url}/walkout?format="
        bodies = {side: contest_file(server, "random", side, side, 10000) for side in (3, 5, 10)}
        return {
            side: [
                seconds_to_fetch(url + "explain", body) / seconds_to_fetch(url + "json", body)
                for _ in range(ROUNDS)
            ]
            for side, body in bodies.items()
        }


def measure_levels():
    """By difficulty, the seconds that ten large levels took in each round."""
    with Puzzled("--workers=1", "--log=off") as server:
        url = f"{server.url}/walkout/generate?rows=1000&cols=1000&cases=10&format=text"
        return {
            difficulty: [
                seconds_to_fetch(f"{url}&{difficulty=!s}&{seed=}")
                for seed in range(1, 1 + SLOW_ROUNDS)
            ]
            for difficulty in ("easy", "medium", "hard")
        }


def measure_forms():
    """By form, the body's bytes, and for each of them the nanoseconds and the bytes of memory."""
    results = {}
    with Puzzled("--workers=1", "--log=off") as server:
        grid = ten_grids(server, "random")[0]
        _, expected = parse_and_solve(server, grids.contest_text([grid]))
        for name, write in ({"Compact JSON numbers": GRID_FORMS["numbers"]} | BULKY_FORMS).items():
            body = write(grid).encode()
            runs = [parse_and_solve(server, body) for _ in range(1 + ROUNDS)]
            assert all(answers == expected for _, answers in runs), f"the answers differ on {name}"
            nanoseconds = [seconds * 1e9 / len(body) for seconds, _ in runs[1:]]
            results[name] = len(body), nanoseconds, memory_per_byte(body)
    return results


def measure_scaling(folder):
    """By shape and query, each round's time per cell at 10,000 squared over that at 1000."""
    results = {}
    with Puzzled("--workers=1", "--log=off") as server:
        for shape in SHAPES:
            small = contest_file(server, shape, 1000, 1000, 10)
            large = contest_file(server, shape, 10000, 10000, 1)
            (folder / "contest.txt").write_bytes(large)
            _, expected = time_process([peers.BASELINE], folder / "contest.txt")
            results[shape] = []
            for query in ["", "?with_path=true"]:
                ratios = []
                for _ in range(SLOW_ROUNDS):
                    large_seconds, answers = parse_and_solve(server, large, query)
                    assert answers == expected, f"the answers differ on the large {shape}"
                    parse_and_solve(server, small, query)  # so that the small run is a warm one
                    ratios.append(large_seconds / 10 / parse_and_solve(server, small, query)[0])
                results[shape].append(ratios)
    return results


def measure_http(folder):
    """By load, each server's requests a second in each round."""
    with (
        Puzzled("--log=off") as server,
        peers.node() as node,
        open(folder / "puzzled.log", "w") as log,
        Puzzled(stderr=log) as logging,
        peers.nginx(folder / "quiet", "off") as nginx,
        peers.nginx(folder / "logging", "access.log") as logging_nginx,
        peers.ceiling() as ceiling,
    ):
        strings = fetch(f"{server.url}/walkout/generate?shape=random&rows=1000&cols=1000")
        numbers = GRID_FORMS["numbers"](json.loads(strings)["grid"]).encode()
        walkout = {"puzzled": server.url + "/walkout", "Node": node}
        against_nginx = {"puzzled": server.url + "/walkout", "nginx": nginx}
        constants = {"nginx": nginx, "libmicrohttpd": ceiling}
        loads = {
            "sample": (SAMPLE, 64, 0, walkout | constants),
            "logged": (
                SAMPLE,
                64,
                0,
                {"puzzled": logging.url + "/walkout", "nginx": logging_nginx},
            ),
            "one, idle": (SAMPLE, 1, 4000, against_nginx),
            "many, idle": (SAMPLE, 64, 4000, against_nginx),
            "bob": (BOB, 64, 0, {"puzzled": server.url + "/cheerbob"} | constants),
            "strings": (strings, 4, 0, walkout),
            "numbers": (numbers, 4, 0, walkout),
        }
        rates = {}
        for name, (body, clients, idle, urls) in loads.items():
            if "Node" in urls:
                answers = {json.loads(fetch(url, body))["answer"] for url in urls.values()}
                assert len(answers) == 1, f"the answers differ on {name}"
            with contextlib.ExitStack() as stack:
                for url in urls.values():
                    stack.enter_context(peers.idle_connections(url, body, idle))
                rounds = [
                    [peers.requests_per_second(url, body, clients, folder) for url in urls.values()]
                    for _ in range(ROUNDS)
                ]
            rates[name] = dict(zip(urls, zip(*rounds)))
    return rates


def memory_per_byte(body):
    """How far the request raises a fresh server's peak RSS, in each round."""
    rounds = []
    for _ in range(SLOW_ROUNDS):
        with Puzzled("--log=off") as server:
            before = server.memory("VmHWM")
            fetch(server.url + "/walkout", body)
            rounds.append((server.memory("VmHWM") - before) / len(body))
    return rounds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    parser.add_argument("--older", metavar="BINARY", help="only compare parsing with that build")
    arguments = parser.parse_args()
    if arguments.older:
        return print(report.comparison_table(compare_json(arguments.older)))
    peers.allow_many_descriptors()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        solver = measure_solver(folder)
        tables = [
            report.machine(),
            *report.solver_tables(solver),
            report.json_table(measure_json()),
            report.explanations_table(measure_explanations()),
            report.levels_table(measure_levels()),
            report.forms_table(measure_forms()),
            report.http_table(measure_http(folder)),
            report.scaling_table(measure_scaling(folder)),
        ]
    text = "\n\n".join(tables)
    print(text)
    if arguments.write:
        report.write_docs(text, solver)


if __name__ == "__main__":
    main()

"""Runs puzzled and its peers in turn on the same inputs, checks the answers, and reports ratios."""

import argparse
import contextlib
import json
import tempfile
from pathlib import Path

import peers
import report
from peers import time_process
from support.process import BINARY, Puzzled, fetch

SHAPES = ["zeros", "ones", "random", "porous", "snake", "spiral", "maze"]
ROUNDS = 9
SLOW_ROUNDS = 5
SAMPLE = b'{"grid":["001","111","101"]}'
BOB = b'{"preferences":[[1,2],[3,3],[3,1],[1,1],[2,2],[2,3],[3,2],[2,1],[1,3]]}'


def contest_file(server, shape, side, cases):
    query = f"shape={shape}&rows={side}&cols={side}&cases={cases}&format=text"
    return fetch(f"{server.url}/walkout/generate?{query}")


def parse_and_solve(server, body, query=""):
    reply = json.loads(fetch(f"{server.url}/walkout{query}", body))
    seconds = (reply["timing"]["parse_us"] + reply["timing"]["solve_us"]) / 1e6
    return seconds, [result["answer"] for result in reply["results"]]


def measure_solver(folder):
    """By shape, the seconds that each round took in the baseline, the server and the command."""
    results = {}
    with Puzzled("--workers=1", "--log=off") as server:
        for shape in SHAPES:
            body = contest_file(server, shape, 1000, 10)
            path = folder / "contest.txt"
            path.write_bytes(body)
            rounds = []
            for _ in range(1 + ROUNDS):
                runs = [
                    time_process([peers.BASELINE], path),
                    parse_and_solve(server, body),
                    time_process([BINARY, "walkout"], path),
                ]
                assert runs[0][1] == runs[1][1] == runs[2][1], f"the answers differ on {shape}"
                rounds.append([seconds for seconds, _ in runs])
            results[shape] = dict(zip(["baseline", "server", "command"], zip(*rounds[1:])))
    return results


def measure_scaling(folder):
    """By shape and query, each round's time per cell at 10,000 squared over that at 1000."""
    results = {}
    with Puzzled("--workers=1", "--log=off") as server:
        for shape in SHAPES:
            small = contest_file(server, shape, 1000, 10)
            large = contest_file(server, shape, 10000, 1)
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
    """By load, each server's requests a second in each round; and the memory for number rows."""
    with Puzzled("--log=off") as server, peers.node() as node, peers.nginx(folder) as nginx:
        strings = fetch(f"{server.url}/walkout/generate?shape=random&rows=1000&cols=1000")
        rows = [list(map(int, row)) for row in json.loads(strings)["grid"]]
        numbers = json.dumps({"grid": rows}, separators=(",", ":")).encode()
        walkout = {"puzzled": server.url + "/walkout", "Node": node}
        against_nginx = {"puzzled": server.url + "/walkout", "nginx": nginx}
        loads = {
            "sample": (SAMPLE, 64, 0, walkout | {"nginx": nginx}),
            "one, idle": (SAMPLE, 1, 4000, against_nginx),
            "many, idle": (SAMPLE, 64, 4000, against_nginx),
            "bob": (BOB, 64, 0, {"puzzled": server.url + "/cheerbob", "nginx": nginx}),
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
                    for _ in range(SLOW_ROUNDS)
                ]
            rates[name] = dict(zip(urls, zip(*rounds)))
    return rates, [memory_for(numbers) / len(numbers) for _ in range(SLOW_ROUNDS)]


def memory_for(body):
    with Puzzled("--log=off") as server:
        before = server.memory("VmHWM")
        fetch(server.url + "/walkout", body)
        return server.memory("VmHWM") - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    write = parser.parse_args().write
    peers.allow_many_descriptors()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        solver = measure_solver(folder)
        tables = [
            report.machine(),
            report.solver_table(solver),
            report.http_table(*measure_http(folder)),
            report.scaling_table(measure_scaling(folder)),
        ]
    text = "\n\n".join(tables)
    print(text)
    if write:
        report.write_docs(text, solver)


if __name__ == "__main__":
    main()

"""Records how a release behaves, for tests/http/test_release.py to replay against later ones.

Build the release's commit, then run this from the top of the checkout and commit the result:

    export PYTHONPATH=tests
    python3 tests/release/record.py build/release/puzzled >tests/release/X.Y.Z.jsonl

A recording is never changed afterwards. So record only refusals that no later release could
sensibly accept, and only unknown members and parameters that will never get a meaning.
"""

import itertools
import json
import sys
from pathlib import Path

from release.exchange import Scene, pack
from support.forms import GRID_FORMS, LIST_FORMS, SAMPLE_LIST, WRAPPINGS, ranks
from support.process import MIB

GRID = {"grid": ["001", "111", "101"]}
WIDE = ["0010110011", "1011010110", "1101101001"]
BOB = {"preferences": SAMPLE_LIST}
SOLVERS = {"walkout": GRID, "cheerbob": BOB}
POSTS = {
    "/walkout": GRID,
    "/cheerbob": BOB,
    "/walkout/check": GRID | {"path": "RRD"},
    "/cheerbob/check": BOB | {"moves": [[1, 1], [2, 2]]},
}
GETS = "/walkout/generate /cheerbob/generate /healthz /readyz /metrics /openapi.yaml /".split()
SHAPES = "zeros ones random porous snake spiral maze".split()
SIZES = [(1, 1), (1, 9), (9, 1), (2, 2), (7, 13), (12, 8), (65, 129), (1000, 1000)]
PAGE = "https://page.example"
SETTINGS = {
    "host": "localhost",
    "port": "<port>",
    "workers": "3",
    "queue": "7",
    "max-body": "1K",
    "max-cells": "27",
    "max-side": "9",
    "max-cases": "3",
    "max-memory": "1G",
    "max-connections": "50",
    "read-timeout": "30.5",
    "idle-timeout": "40",
    "drain-delay": "0.0",
    "drain-timeout": "10",
    "cors-origin": f"http://localhost:3000, {PAGE}/",
    "log": "errors",
    "simd": "off",
}


def step(do, omit=(), **arguments):
    """`omit` names parts of the result that vary, or that other steps hold already."""
    for name, data in arguments.items():
        if name in ("body", "stdin", "file") and data is not None:
            data = json.dumps(data) if isinstance(data, (dict, list)) else data
            arguments[name] = pack(data.encode() if isinstance(data, str) else data)
    return do, {name: value for name, value in arguments.items() if value not in (None, {})}, omit


def request(method, target, body=None, **more):
    return step("request", method=method, target=target, body=body, **more)


def post(target, body, **more):
    return request("POST", target, body, omit=["headers"], **more)


def generate(puzzle, query):
    return request("GET", f"/{puzzle}/generate?{query}", digest=True, omit=["headers"])


def run(*args, **more):
    return step("run", args=args, **more)


def start(*flags):
    return step("start", args=["--port=0", *flags])


STOP = step("stop", omit=["log"])


def variable(name):
    return "PUZZLED_" + name.upper().replace("-", "_")


def spellings(command, settings):
    """Each way to give the settings to a command, as arguments and an environment."""
    joined = [f"--{name}={value}" for name, value in settings.items()]
    apart = [word for name, value in settings.items() for word in (f"--{name}", value)]
    capitals = [f"--{name.upper()}={value}" for name, value in settings.items()]
    return {
        "joined flags": ([command, *joined], {}),
        "flags first": ([*apart, command], {}),
        "flags in capitals": ([command, *capitals], {}),
        "variables": ([command], {variable(name): value for name, value in settings.items()}),
        "flags over variables": ([command, *apart], {variable(name): "?" for name in settings}),
    }


def routes():
    yield start("--simd=off")  # a label's value must not depend on the CPU
    for path in [*POSTS, *GETS]:
        method = "POST" if path in POSTS else "GET"
        yield request(method, path, POSTS.get(path), omit=["metrics"])
        if method == "GET":
            yield request("HEAD", path)
        asking = {"Origin": PAGE, "Access-Control-Request-Method": method}
        yield request("OPTIONS", path, headers=asking)
        yield request("PUT", path, "x")
    for method in "GET", "HEAD", "POST", "OPTIONS":
        yield request(method, "/no/such/route")
    yield request("DELETE", "/walkout")
    for sent in "aZ09-_.:=+/@".ljust(64, "x"), "x" * 65, "a b":
        yield request("GET", "/healthz", headers={"X-Request-Id": sent, "Origin": PAGE})
    for target in "/walkout?zzz=1", "/walkout?format=text&zzz=1", "/cheerbob?format=text":
        yield request("POST", target, POSTS[target.split("?")[0]] | {"zzz": 1})
    yield request("GET", "/walkout/generate?format=text&zzz=1")
    yield request("GET", "/cheerbob/generate?format=text")

    yield request("POST", "/walkout", "")
    yield request("POST", "/walkout", '{"grid":\n ["01", "11"')
    yield request("POST", "/walkout?with_path=perhaps", GRID)
    yield request("POST", "/walkout", GRID, headers={"Content-Encoding": "nonsense"})
    yield request("POST", "/walkout", {"grid": ["01", "12"]})
    yield post("/walkout", "01\n12\n")
    yield post("/walkout", "001\n11\n101\n")
    yield post("/walkout", {"cases": [GRID, {"grid": [[0, 1], [1, 2]]}]})
    yield post("/walkout", {"grid": ["0"], "maze": ["1"]})
    yield post("/walkout", WRAPPINGS["gzip"]("01\n11\n")[:-12])
    yield post("/walkout?format=nonsense", GRID)
    yield post("/walkout?format=text&format=json", GRID)
    yield request("POST", "/cheerbob", {"preferences": [[1, 7], *SAMPLE_LIST[1:]]})
    yield post("/cheerbob", LIST_FORMS["contest"]([[3, 3], *SAMPLE_LIST[1:]]))
    yield request("POST", "/walkout/check", GRID | {"path": "RRR"})
    yield post("/cheerbob/check", BOB | {"moves": [[1, 1], [1, 1]]})
    for query in "shape=nonsense", "rows=-1":
        yield request("GET", f"/walkout/generate?{query}")
    yield request("GET", "/metrics")
    yield STOP


def options():
    yield start()
    for value in "=true", "=TRUE", "=1", "=", "", "=false", "=False", "=0":
        yield post(f"/walkout?format=text&with_path{value}", GRID)
        yield post(f"/walkout?with_grid{value}", GRID)
    for query in "WITH_PATH&With_Grid", "with%5Fpath=%74rue", "FORMAT=TEXT", "format=json":
        yield post(f"/walkout?{query}", GRID)
    cases = [GRID, GRID | {"with_path": True}, GRID | {"with_path": False}, {"grid": ["0"]}]
    for query, batch in itertools.product(["", "&with_path"], [None, True, False]):
        yield post(f"/walkout?format=text{query}", {"cases": cases, "with_path": batch})
    yield post("/walkout?with_grid", cases)
    for puzzle, case in SOLVERS.items():
        yield post(f"/{puzzle}", {"cases": []})
        yield post(f"/{puzzle}?format=text", [case, case])
        yield post(f"/{puzzle}?format=json", case, headers={"Accept": "text/plain"})
        yield post(f"/{puzzle}", case, headers={"Accept": "text/plain"})
        yield post(f"/{puzzle}/check", POSTS[f"/{puzzle}/check"], headers={"Accept": "text/plain"})
        yield request("GET", f"/{puzzle}/generate", headers={"Accept": "text/plain"})
    for accept in [
        "*/*",
        "text/*",
        "TEXT/PLAIN; charset=utf-8",
        "application/json",
        "application/json, text/plain, */*",
        "application/json;q=0.5, text/plain",
        "application/*;q=0.9, text/plain;q=0.8",
        "text/plain;q=0, */*",
        "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    ]:
        yield post("/walkout", GRID, headers={"Accept": accept})
    for path in None, "", "RDDR", "DDRR", "RDDRLR", "RLRDDR":
        yield post("/walkout/check", GRID | {"path": path})
    for moves in [], [[1, 1], [2, 2], [2, 3]], [[1, 1], [2, 1], [2, 2]], [[3, 2], [3, 1]]:
        yield post("/cheerbob/check", BOB | {"moves": moves})
    in_order = {"preferences": sorted(SAMPLE_LIST)}
    for moves in [[1, 3], [2, 2], [3, 1]], [[1, 2], [2, 2], [3, 1], [3, 3]]:
        yield post("/cheerbob/check", in_order | {"moves": moves})
    yield post("/cheerbob/check", {"ranks": ranks(SAMPLE_LIST)})
    yield STOP


def forms():
    yield start()
    for puzzle, query, writers, case, wrapped in [
        ("walkout", "?with_grid", GRID_FORMS, WIDE, ["indented numbers", "contest", "CSV"]),
        ("cheerbob", "", LIST_FORMS, SAMPLE_LIST, ["pairs", "contest"]),
    ]:
        bodies = [write(case) for write in writers.values()]
        bodies += [wrap(writers[form](case)) for form in wrapped for wrap in WRAPPINGS.values()]
        for body in dict.fromkeys(b.encode() if isinstance(b, str) else b for b in bodies):
            yield post(f"/{puzzle}{query}", body)
            yield run(puzzle, stdin=body)
    for body in [
        "1",
        "1 1\n",
        "1 1\n1\n",
        "1 1\n0 1\n",
        "1\n1\n0\n",
        "10\n11\n",
        "2\n2 2\n00\n00\n3 3\n001\n111\n101\n",
        "P4 8 2 \n\r",
        {"n": "3", "m": "3"} | GRID,
    ]:
        yield post("/walkout?with_grid&with_path", body)
    for kind in "application/json", "application/x-www-form-urlencoded", "text/csv":
        for body in GRID, "001\n111\n101\n":
            yield post("/walkout", body, headers={"Content-Type": kind})
    for coding, wrapping in ("gzip", "gzip"), ("identity", "plain"):
        body = WRAPPINGS[wrapping]("01\n11\n")
        yield post("/walkout", body, headers={"Content-Encoding": coding}, chunked=True)
    yield STOP


def generators():
    yield start()
    for form in "json", "text":
        for shape in SHAPES:
            for rows, cols in SIZES:
                yield generate("walkout", f"shape={shape}&rows={rows}&cols={cols}&format={form}")
            for more in "seed=0", "seed=42&cases=3", f"seed={2**64 - 1}&cases=1":
                yield generate("walkout", f"shape={shape}&rows=31&cols=24&{more}&format={form}")
        for seed in 0, 1, 2, 42, 2**32, 2**64 - 1:
            yield generate("cheerbob", f"seed={seed}&format={form}")
    for query in "SHAPE=Maze&Rows=5&COLS=007&Seed=3", "rows=100000&cols=1", "rows=1&cols=100000":
        yield generate("walkout", query)
    for query in "cases=1", "cases=5&seed=42", "cases=10000":
        yield generate("cheerbob", query)
    yield STOP


def commands():
    for args in ["--help"], ["-h"], ["--version"], ["walkout", "-h"], ["serve", "--version"]:
        yield run(*args)
    for command, case in SOLVERS.items():
        yield run(command, "input.txt", file=case)
        yield run(command, "-", stdin=[case, case])
        yield run(command, "missing.txt")
        yield run(command, stdin="0 1\n1 7\n")
        yield run(command, "--max-cases=?", stdin=case)
        for args, env in spellings(command, SETTINGS).values():
            yield run(*args, env=env, stdin=case)
        for args, env in spellings(command, {"max-cases": "1"}).values():
            yield run(*args, env=env, stdin=[case, case])
        for size in len(json.dumps(case)), len(json.dumps(case)) - 1:
            yield run(command, f"--max-body={size}", stdin=case)
            yield run(command, env={"PUZZLED_MAX_BODY": str(size)}, stdin=case)
    for name, value in ("max-side", 3), ("max-side", 2), ("max-cells", 9), ("max-cells", 8):
        yield run("walkout", f"--{name}={value}", stdin=GRID)
        yield run("walkout", env={variable(name): str(value)}, stdin=GRID)
    yield run("walkout", "--max-memory=1", stdin=GRID)
    yield run("walkout", "--with-path", "input.txt", file=GRID)
    yield run("--with-path", "walkout", stdin=[GRID, {"grid": ["0"]}])
    yield run("walkout", "-", "--with-path", stdin=GRID)
    yield run("walkout", env={variable(name): "" for name in SETTINGS}, stdin=GRID)
    yield run("healthcheck", "--port=<port>")
    yield run("nonsense")
    yield run("walkout", "--nonsense")
    yield run("walkout", "--max-side")
    for name in SETTINGS:
        yield run("serve", "--port=0", f"--{name}=?")
        yield run("serve", env={"PUZZLED_PORT": "0", variable(name): "?"})


def settings(args, env):
    yield step("start", args=args, env=env)
    yield step("metric", name="puzzled_workers")
    yield step("metric", name="puzzled_memory_limit_bytes")
    yield request("POST", "/walkout", [GRID] * 3, headers={"Origin": PAGE}, omit=["json"])
    for body in [GRID] * 4, "1" * 10 + "\n", ["1111111"] * 4, "1\n".ljust(1025):
        yield post("/walkout", body)
    yield run(*["healthcheck" if word == "serve" else word for word in args], env=env)
    yield step("stop")


def port(env):
    yield step("start", args=[], env=env)
    yield run("healthcheck", env=env)
    yield run("serve", env=env)  # the port is taken
    yield step("stop", by="SIGINT", omit=["log"])


def logging_and_origins(*flags):
    yield start(*flags)
    yield post("/walkout?with_path", GRID, headers={"X-Request-Id": "mine"})
    yield post("/cheerbob", "")
    for method, origin in itertools.product(["OPTIONS", "GET"], [PAGE, "https://other.example"]):
        yield request(method, "/healthz", headers={"Origin": origin})
    yield step("stop")


def overload():
    yield start("--max-memory=8M", "--log=errors")
    yield request("GET", "/walkout/generate?rows=4000&cols=4000")
    yield step("stall", size=6 * MIB)
    yield step("metric", name="puzzled_memory_reserved_bytes", least=6 * MIB, omit=["value"])
    yield request("GET", "/walkout/generate?rows=1800&cols=1800")
    yield step("hang_up")
    yield step("metric", name='puzzled_requests_total{route="/walkout",status="499"}', least=1)
    yield step("metric", name='puzzled_refusals_total{cause="memory_full"}', least=1)
    yield STOP


def timeout():
    yield start("--read-timeout=0.15")
    yield step("stall", size=1)
    yield step("metric", name='puzzled_requests_total{route="/walkout",status="408"}', least=1)
    yield STOP


def no_memory():
    yield start("--max-memory=512M")
    yield post("/walkout", GRID)
    yield step("starve")
    yield request("GET", "/walkout/generate?shape=zeros&rows=10000&cols=10000")
    yield step("stop", by="SIGKILL", omit=["exit", "log"])


def shutdown():
    yield start("--drain-delay=600")
    yield step("drain")
    yield request("GET", "/readyz")
    yield request("GET", "/healthz")
    yield post("/walkout", GRID)
    yield STOP  # a second signal


def scenes():
    for scene in (
        routes,
        options,
        forms,
        generators,
        commands,
        overload,
        no_memory,
        shutdown,
        timeout,
    ):
        yield scene.__name__, scene()
    for name, (args, env) in spellings("serve", SETTINGS).items():
        yield name, settings(args, env)
    yield "PORT", port({"PORT": "<port>"})
    yield "PUZZLED_PORT over PORT", port({"PORT": "?", "PUZZLED_PORT": "<port>"})
    yield "PORT in Kubernetes", port({"PORT": "<port>", "PUZZLED_PORT": "tcp://service:80"})
    yield "default log", logging_and_origins("--workers=auto", "--max-memory=auto", "--simd=auto")
    yield "log requests", logging_and_origins("--log=requests", "--cors-origin=*", "--queue=0")
    yield "log errors", logging_and_origins(
        "--log=ERRORS", f"--cors-origin={PAGE}", "--max-body=1m"
    )
    yield "log off", logging_and_origins("--log=off", "--cors-origin=none", "--host=127.0.0.1")


def main(binary):
    for name, steps in scenes():
        with Scene(str(Path(binary).resolve())) as scene:
            for do, arguments, omit in steps:
                got = getattr(scene, do)(**arguments) or {}
                kept = {key: value for key, value in got.items() if key not in omit}
                line = {"scene": name, "do": do, "with": arguments, "got": kept}
                print(json.dumps(line, separators=(",", ":")))


if __name__ == "__main__":
    main(*sys.argv[1:])

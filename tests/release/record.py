"""Records how a release behaves, for tests/project/test_release.py to replay later.

Build the release's commit, then run this from the top of the checkout and commit the result:

    export PYTHONPATH=tests
    python3 tests/release/record.py build/release/puzzled >tests/release/X.Y.Z.jsonl

The scenes here are what the latest release added; the earlier recordings hold the rest. A
recording is never changed afterwards. So record only refusals that no later release could
sensibly accept, and only unknown members and parameters that will never get a meaning.
"""

import gzip
import json
import random
import sys
from pathlib import Path

from release.exchange import Scene, pack
from support.forms import SAMPLE_LIST, cells, lines, random_rows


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


def run(*args, **more):
    return step("run", args=args, **more)


def start(*flags):
    return step("start", args=["--port=0", *flags])


STOP = step("stop", omit=["log"])


def inputs():
    yield start()
    for body in (
        "1 2 3 001 111",
        "2\n3\n001\n111\n",
        "001/",
        "Level 1\n111\n101\n",
        "grid: 01\n11\n",
    ):
        yield post("/walkout?with_grid", body)
    for grid in "001/", "0,0,1%0A", "1":
        yield request("GET", f"/walkout?with_grid&grid={grid}", omit=["headers"])
    for body in {"grid": "001/"}, {"grid": "001", "rows": 1}, ["001"]:
        yield post("/walkout?with_grid", body)
    yield post("/walkout?with_grid", "[[0, 1], // the top\n [1, 1]]")
    for body in [
        " ".join(f"{row} {col}" for row, col in SAMPLE_LIST),
        ", ".join(f"{row} {col}" for row, col in SAMPLE_LIST),
        " / ".join(f"{row} {col}" for row, col in SAMPLE_LIST),
        "# (col, row)\n" + lines(f"{col} {row}" for row, col in SAMPLE_LIST),
        "# 2 columns, 9 rows\n" + lines(f"{row} {col}" for row, col in SAMPLE_LIST),
    ]:
        yield post("/cheerbob?with_preferences", body)
    twice = gzip.compress(gzip.compress(b"001\n111\n", mtime=0), mtime=0)
    yield post("/walkout", twice, headers={"Content-Encoding": "gzip"})
    yield STOP


def long_rows():
    """Each way of writing the rows that is folded before cJSON reads it."""
    grid = random_rows(random.Random(3), 3, 70)
    yield start()
    for rows in grid, lines(grid), cells(grid), cells(grid, bool), cells(grid, str):
        yield post("/walkout?with_grid", {"grid": rows})
    yield post("/walkout", {"grid": [*grid, grid[0][:-1] + "2"]})
    yield post("/walkout/check", {"grid": grid, "claim": grid[0]})
    yield STOP


def cpu_limit():
    long_job = "/walkout/generate?difficulty=hard&edition=2&rows=60&cols=3&cases=10000"
    for flags, variables in (["--max-cpu=0.01"], {}), ([], {"PUZZLED_MAX_CPU": "0.01"}):
        yield step("start", args=["--port=0", *flags], env=variables)
        yield request("GET", long_job, omit=["headers"])
        yield step("metric", name='puzzled_refusals_total{cause="too_large"}', least=1)
        yield STOP
    yield run("walkout", "--max-cpu=1", stdin="001\n111\n")
    yield run("walkout", env={"PUZZLED_MAX_CPU": "0.001"}, stdin="001\n111\n")


def commands():
    yield run("walkout", stdin="001")
    yield run("walkout", stdin="2 1 1 0 2 2 11 11")
    yield run("cheerbob", stdin=" ".join(f"{row} {col}" for row, col in SAMPLE_LIST))
    yield run("judge", "cheerbob", "--json", ".", file="notes", omit=["stdout"])


SCENES = [inputs, long_rows, cpu_limit, commands]


def main(binary):
    for steps in SCENES:
        with Scene(str(Path(binary).resolve())) as scene:
            for do, arguments, omit in steps():
                got = getattr(scene, do)(**arguments) or {}
                kept = {key: value for key, value in got.items() if key not in omit}
                line = {"scene": steps.__name__, "do": do, "with": arguments, "got": kept}
                print(json.dumps(line, separators=(",", ":")))


if __name__ == "__main__":
    main(*sys.argv[1:])

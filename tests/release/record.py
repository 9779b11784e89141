"""Records how a release behaves, for tests/http/test_release.py to replay against later ones.

Build the release's commit, then run this from the top of the checkout and commit the result:

    export PYTHONPATH=tests
    python3 tests/release/record.py build/release/puzzled >tests/release/X.Y.Z.jsonl

The scenes here are what the latest release added; the earlier recordings hold the rest. A
recording is never changed afterwards. So record only refusals that no later release could
sensibly accept, and only unknown members and parameters that will never get a meaning.
"""

import itertools
import json
import sys
from pathlib import Path

from release.exchange import Scene, pack
from support.forms import GRID_FORMS, LIST_FORMS, SAMPLE_LIST

GRID = {"grid": ["001", "111", "101"]}
WIDE = ["0010110011", "1011010110", "1101101001"]
BOB = {"preferences": SAMPLE_LIST}
SOLVERS = {"walkout": GRID, "cheerbob": BOB}
LIST_TEXT = "".join(f"{row} {col}\n" for row, col in SAMPLE_LIST)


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


def diagnoses():
    yield start("--simd=off")  # a label's value must not depend on the CPU
    grids = "3\n2 2\n11\n11\n3 3\n001\n111\n101\n1 2\n01\n"
    for output in [
        "111\n101\n1\n",
        "111 101 1\n",
        "Case #1: 111\nCase #2: 101\nCase #3: 1\n",
        "111\ndebug\n101\n1\n",
        "111\n1\n",
        "111\n101\n",
        "7\n5\n1\n",
        "111\n111\n1\n",
    ]:
        yield post("/walkout/diagnose", {"input": grids, "output": output})
    for output in "1 1\n2 2\n2 3\n", "0 0\n1 1\n1 2\n", "1 1\n2 2\n3 2\n", "1 3\n2 1\n":
        yield post("/cheerbob/diagnose", {"input": LIST_TEXT, "output": output})
    for puzzle in SOLVERS:
        yield request("OPTIONS", f"/{puzzle}/diagnose")
        for more in "", "?number=2&format=text":  # what the tests are is not promised
            yield request("GET", f"/{puzzle}/tests{more}", omit=["json", "text"])
    yield request("GET", "/metrics")
    yield STOP


def checks():
    yield start()
    for reveal in "all", "hint", "none":
        for path in "", "RRD", "RDDR":
            yield post(f"/walkout/check?reveal={reveal}", GRID | {"path": path})
        for moves in [], [[1, 1], [2, 2]], [[1, 1], [2, 2], [1, 3]], [[1, 1], [2, 2], [2, 3]]:
            yield post("/cheerbob/check", BOB | {"moves": moves, "reveal": reveal})
    for puzzle, case in SOLVERS.items():
        yield request("POST", f"/{puzzle}?format=svg&reveal=none", case)
        yield request("POST", f"/{puzzle}?format=svg", case | {"reveal": "hint"})
    yield STOP


def forms():
    yield start()
    for puzzle, query, writers, case in [
        ("walkout", "?with_grid", GRID_FORMS, WIDE),
        ("cheerbob", "", LIST_FORMS, SAMPLE_LIST),
    ]:
        for write in writers.values():
            yield post(f"/{puzzle}{query}", write(case))
    yield STOP


def generators():
    yield start()
    for puzzle, difficulty in itertools.product(SOLVERS, ["easy", "medium", "hard"]):
        for more in "", "&seed=2026-12-25&cases=5", "&seed=7&format=text":
            yield generate(puzzle, f"difficulty={difficulty}&edition=2{more}")
    for puzzle in SOLVERS:
        yield request("GET", f"/{puzzle}/generate?difficulty=hard&edition=1")
    yield STOP


def commands():
    for puzzle in SOLVERS:
        yield run("generate", puzzle, "--difficulty=hard", "--edition=2", "--seed=3")
        yield run("judge", puzzle, "--extra-time=1", "--", "true", omit=["stdout", "stderr"])


SCENES = [diagnoses, checks, forms, generators, commands]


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

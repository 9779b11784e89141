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
import sys
from pathlib import Path

from release.exchange import Scene, pack

PUZZLES = ["walkout", "cheerbob"]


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


def grids():
    yield start()
    for body in "Level one\nFirst draft\n001\n111", "P1 3 2 001111", "0,0,1\n1,1,1\n2,0,1\n3,1,1":
        yield post("/walkout?with_grid", body)
    for body in "1,1,1\n2,0,1", "0,1,1\n1,0,1\n2,1,1", "0,1,2\n1,1,0\n1,1,0":
        yield post("/walkout?with_grid", body)
    for grid in "001", "0,0,1/", "0,0,1,1,1,1,1,0,1":
        yield request("GET", f"/walkout?with_grid&grid={grid}", omit=["headers"])
    form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Encoding": "gzip"}
    yield post("/walkout", gzip.compress(b"grid=001/111&with_grid", mtime=0), headers=form)
    yield STOP


def generators():
    yield start()
    for puzzle in PUZZLES:
        for difficulty in "easy", "medium", "hard":
            yield generate(puzzle, f"difficulty={difficulty}")
        yield generate(puzzle, "seed=100%%20sure")
        yield request("GET", f"/{puzzle}/generate?difficulty=hard&edition=2")
    yield STOP


def operating():
    yield start("--simd=off")  # a label's value must not depend on the CPU
    yield request("GET", "/metrics", headers={"Origin": "https://a.example"})
    yield STOP
    for variables in {"PUZZLED_CORS_ORIGINS": "none"}, {"PUZZLED_CORS_ORIGIN": ""}:
        yield run("serve", "--port=0", env=variables)
    yield run("walkout", env={"PUZZLED_PORT": "any"}, stdin="001\n111\n")


def commands():
    report = ["stdout", "stderr"]
    for puzzle in PUZZLES:
        yield run("generate", puzzle, "--difficulty=hard", "--seed=3")
        yield run("judge", puzzle, "--unconfined", "--", "true", omit=report)
        yield run("judge", puzzle, "--save=input.txt", "--", "true", file="notes", omit=report)


SCENES = [grids, generators, operating, commands]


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

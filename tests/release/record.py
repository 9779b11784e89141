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
FIELDS = {
    "walkout": "grid=001/111/101",
    "cheerbob": "preferences=" + "/".join(f"{row},{col}" for row, col in SAMPLE_LIST),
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


def addresses():
    yield start("--simd=off")  # a label's value must not depend on the CPU
    for puzzle, field in FIELDS.items():
        for more in "", "&format=text", "&format=svg", "&with_trace":
            yield request("GET", f"/{puzzle}?{field}{more}")
        yield request("GET", f"/{puzzle}?{field}&format=explain", omit=["text"])
        yield request("OPTIONS", f"/{puzzle}")
        yield post(
            f"/{puzzle}", field, headers={"Content-Type": "application/x-www-form-urlencoded"}
        )
        yield request(
            "GET", f"/{puzzle}/generate", headers={"If-None-Match": "*"}, omit=["headers"]
        )
    part = 'Content-Disposition: form-data; name="file"; filename="grid.csv"\r\n\r\n0,1\n1,1\n'
    kind = {"Content-Type": "multipart/form-data; boundary=cut"}
    yield post("/walkout", f"--cut\r\n{part}\r\n--cut--\r\n", headers=kind)
    yield post("/walkout", GRID | {"with_grid": True, "with_trace": True})
    yield post("/cheerbob", BOB | {"with_preferences": True})
    yield request("HEAD", "/docs", omit=["headers"])
    yield request("HEAD", "/openapi.json", omit=["headers"])
    yield request("GET", "/metrics")
    yield STOP


def checks():
    yield start()
    for reveal in "all", "hint", "none":
        for asked in {"path": "R"}, {"path": "RRD"}, {"path": "RDDR"}, {"claim": "111"}:
            yield post(f"/walkout/check?reveal={reveal}", GRID | asked)
        yield post("/cheerbob/check", BOB | {"moves": [[1, 1]], "reveal": reveal})
    for claim in "101", "x", "0101", "1011", "11", "100":
        yield post("/walkout/check", GRID | {"claim": claim})
    for claim in "1 1\n2 2\n2 3\n", "x", [[1, 2]], [[1, 1]], [[1, 1], [2, 3], [2, 2]]:
        yield post("/cheerbob/check", BOB | {"claim": claim})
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
            yield generate(puzzle, f"difficulty={difficulty}{more}")
    for more in "", "&cases=100&format=text", "&rows=70&cols=130&cases=9&seed=any+text":
        yield generate("walkout", f"shape=mixed{more}")
    yield STOP


def commands():
    yield run("generate", "walkout", "--shape=maze", "--rows=5", "--cols=7", "--seed=3")
    yield run("generate", "walkout", "--difficulty=hard", "--cases=2", "--format=json")
    yield run("generate", "cheerbob")
    limits = ["--time-limit=20", "--memory-limit=1G", "--stack-limit=8M", "--budget=1", "--seed=2"]
    for puzzle, case in SOLVERS.items():
        yield run(puzzle, "--explain", stdin=case, omit=["stdout"])
        for args in [*limits, "--exact", "--json", "--save=input.txt", "--", "true"], []:
            yield run("judge", puzzle, *args, omit=["stdout", "stderr"])
        yield run(puzzle, "input.txt", omit=["stdout"])  # the input that the judge saved
    yield run("tests", "cheerbob", "data", omit=["stdout", "stderr"])


SCENES = [addresses, checks, forms, generators, commands]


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

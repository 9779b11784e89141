"""The playground's tests are as good as the judge's on logic, and make no excuses."""

import json
import subprocess
import sys

import pytest
from judging import each
from mistakes import CHEERBOB, WALKOUT
from support.process import Puzzled, fetch

# These show on a thin grid, if not on a small one.
LONG = ["no_room_for_nul", "length_in_a_char"]
NO_LARGE_GRID = [s for s in WALKOUT if s.cells or s.name in LONG]


@pytest.fixture(scope="module")
def site():
    with Puzzled("--log=off") as server:
        lists = [fetch(f"{server.url}/cheerbob/tests?format=text&number={n}") for n in range(1, 61)]
        yield server.url, {
            "walkout": [fetch(f"{server.url}/walkout/tests?format=text")],
            "cheerbob": lists,
        }


@each([s for s in NO_LARGE_GRID + CHEERBOB if s.base.endswith((".c", ".py"))])
def test_it_catches(solution, site, tmp_path):
    url, inputs = site
    source = solution.write(tmp_path)
    command = [sys.executable, source]
    if source.suffix == ".c":
        command = [tmp_path / "a.out"]
        subprocess.run(["cc", "-w", source], cwd=tmp_path, check=True)
    for text in inputs[solution.puzzle]:
        done = subprocess.run(command, input=text, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        body = {"input": text.decode(), "output": done.stdout.decode(errors="replace")}
        reply = json.loads(fetch(f"{url}/{solution.puzzle}/diagnose", json.dumps(body).encode()))
        if not reply["right"]:
            crashed = done.returncode != 0 and "stops at" in reply["detail"]
            assert reply["cause"] == solution.cause or crashed, reply
            return
    pytest.fail("it passed")

"""The judge and the exported tests catch every wrong solution, and pass every right one."""

import json
import re
import subprocess
import sys

import pytest
from mistakes import MISTAKES, Solution
from support.process import BINARY, MIB, environment

MEMORY = {"walkout": 64 * MIB, "cheerbob": 128 * MIB}
RIGHT = [
    Solution(base, base, {}) for base in ("walkout.c", "walkout.py", "cheerbob.c", "cheerbob.py")
]
# Python cannot flood ten of the largest mazes in the contest's second.
SLOW_BUT_RIGHT = "walkout.py"

# Runs a command under the limits, and ends stderr with its seconds and peak KiB. A child's peak
# includes what its parent held before exec, so the parent must be smaller than pytest.
LIMITED = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (1, 2))
resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
sys.exit(status != 0)
"""


def each(solutions):
    return pytest.mark.parametrize("solution", solutions, ids=lambda solution: solution.name)


def puzzled(*words, status=0, **options):
    done = subprocess.run(
        [BINARY, *words], capture_output=True, text=True, env=environment(), timeout=600, **options
    )
    assert done.returncode == status, done.stdout[:2000] + done.stderr[-2000:]
    return done.stdout


def judge(solution, command, *flags, status):
    return json.loads(
        puzzled("judge", solution.puzzle, "--json", *flags, "--", *command, status=status)
    )


def passes(solution, command, test):
    with test.open() as stdin:
        done = subprocess.run(
            [sys.executable, "-S", "-c", LIMITED, *command], stdin=stdin, capture_output=True
        )
    seconds, peak = map(float, done.stderr.split()[-2:])
    return (
        done.returncode == 0
        and seconds <= 1
        and peak * 1024 <= MEMORY[solution.puzzle]
        and done.stdout.split() == test.with_suffix(".ans").read_bytes().split()
    )


def grid_sizes(text):
    """The cells in each case of a Walk Out input, which must be legal."""
    lines = iter(text.splitlines())
    sizes = []
    for _ in range(int(next(lines))):
        n, m = map(int, next(lines).split())
        assert 1 <= n <= 1000 and 1 <= m <= 1000
        for _ in range(n):
            assert re.fullmatch("[01]{%d}" % m, next(lines))
        sizes.append(n * m)
    assert 1 <= len(sizes) <= 10 and not list(lines)
    return sizes


@pytest.fixture
def command(solution, tmp_path):
    source = tmp_path / solution.base
    source.write_text(solution.source())
    if source.suffix == ".py":
        return [sys.executable, str(source)]
    program = tmp_path / "solution"
    subprocess.run(["cc", "-O2", "-w", "-o", program, source], check=True)
    return [str(program)]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Each puzzle's input files, in name order."""
    tests = {}
    for puzzle in MEMORY:
        folder = tmp_path_factory.mktemp(puzzle)
        puzzled("tests", puzzle, folder)
        tests[puzzle] = sorted(folder.glob("*.in"))
        assert tests[puzzle]
    return tests


@each(MISTAKES)
def test_the_judge_catches(solution, command):
    report = judge(solution, command, status=1)
    assert report["verdict"] in solution.verdicts
    for key in ("input", "expected", "got", "diagnosis"):
        assert isinstance(report[key], str), key
    if solution.puzzle == "walkout":
        sizes = grid_sizes(report["input"])
        assert solution.cells is None or sum(sizes) <= solution.cells, report["input"][:2000]
        assert solution.cases in (None, len(sizes)), report["input"][:2000]
    else:
        assert sorted(report["input"].splitlines()) == [f"{r} {c}" for r in "123" for c in "123"]
    assert report["expected"] == puzzled(solution.puzzle, input=report["input"])


@each(MISTAKES)
def test_the_exported_tests_catch(solution, command, exported):
    assert not all(passes(solution, command, test) for test in exported[solution.puzzle])


@each(RIGHT)
def test_the_judge_accepts(solution, command):
    flags = ["--time-limit", "60"] if solution.name == SLOW_BUT_RIGHT else []
    assert judge(solution, command, "--budget", "3", *flags, status=0)["verdict"] == "accepted"


@each(RIGHT)
def test_the_exported_tests_accept(solution, command, exported):
    for test in exported[solution.puzzle]:
        if solution.name != SLOW_BUT_RIGHT or test.stat().st_size < 200_000:
            assert passes(solution, command, test), test.name

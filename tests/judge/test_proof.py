"""The named tests catch every wrong solution and pass every right one, each from its source."""

import hashlib
import json
import os
import re
import subprocess
import sys

import pytest
from judging import brief, each, judge, puzzled
from mistakes import MISTAKES, right
from support.process import BINARY

RIGHT = [right(f"walkout.{end}") for end in ("c", "cpp", "java", "js", "rs")]
RIGHT += [right(f"cheerbob.{end}") for end in ("c", "java", "py")]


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


@each(MISTAKES)
def test_the_judge_catches(solution, tmp_path):
    report = judge(solution, tmp_path, "--extra-time=20" if solution.cells else "--extra-time=4")
    assert report["verdict"] in solution.verdicts, brief(report)
    assert report["answers_right"] == report["verdict"].endswith("_limit")
    if report["verdict"] == "wrong_answer":
        assert report["cause"] == solution.cause, brief(report)
    for key in ("input", "expected", "got", "diagnosis"):
        assert isinstance(report[key], str), key
    if solution.puzzle == "walkout":
        sizes = grid_sizes(report["input"])
        assert solution.cells is None or sum(sizes) <= solution.cells, report["input"][:2000]
        assert solution.cases in (None, len(sizes)), report["input"][:2000]
    else:
        assert sorted(report["input"].splitlines()) == [f"{r} {c}" for r in "123" for c in "123"]
    assert report["expected"] == puzzled(solution.puzzle, input=report["input"]).stdout


@each(RIGHT)
def test_the_judge_accepts_on_its_defaults(solution, tmp_path):
    report = judge(solution, tmp_path, "--budget=1")
    assert report["verdict"] == "accepted" and report["named_tests_missed"] == 0, brief(report)
    assert not [text for text in report.get("warnings", []) if "close to a limit" not in text]


def test_the_answers_of_python_are_right_though_it_is_slow(tmp_path):
    report = judge(right("walkout.py"), tmp_path, "--time-limit=0.05", "--extra-time=300")
    assert (report["verdict"], report["answers_right"]) == ("time_limit", True), brief(report)
    assert (report["named_tests_missed"], report["tests_unfinished"]) == (0, 0)
    assert report["worst_cpu_us"] > 250_000 and "it needed" in report["diagnosis"]


@pytest.mark.parametrize("puzzle", ["walkout", "cheerbob"])
def test_the_exported_tests_are_the_named_ones(puzzle, tmp_path):
    """So all that is shown above holds for them too."""
    seen = tmp_path / "seen"
    solve = f'"$0" {puzzle} /dev/stdin'
    script = f"(md5sum </dev/stdin; {solve} | md5sum) >>{seen}; {solve}"
    words = ["--budget=0", "--time-limit=20", "--", "sh", "-c", script, BINARY]
    assert puzzled("judge", puzzle, *words).returncode == 0
    assert puzzled("tests", puzzle, tmp_path / "data").returncode == 0
    pairs = [(path, path.with_suffix(".ans")) for path in sorted(tmp_path.glob("data/*.in"))]
    digests = [hashlib.md5(path.read_bytes()).hexdigest() for pair in pairs for path in pair]
    assert len(pairs) > 50 and digests == seen.read_text().split()[::2]


@pytest.fixture
def hogs():
    """Six busy processes on the one CPU that the judge is given too. They end by themselves."""
    cpu = {min(os.sched_getaffinity(0))}
    pin = {"preexec_fn": lambda: os.sched_setaffinity(0, cpu)}
    spin = "import time\nwhile time.process_time() < 60: pass"
    processes = [subprocess.Popen([sys.executable, "-c", spin], **pin) for _ in range(6)]
    yield pin
    for process in processes:
        process.kill()
        process.wait()


def test_a_busy_machine_changes_no_verdict(hogs, tmp_path):
    wrong = next(each for each in MISTAKES if each.name == "own_line_only_on_third_move_java")
    report = judge(wrong, tmp_path, "--budget=0.001", **hogs)
    assert report["verdict"] == "wrong_answer" and report["tests"] > 1, brief(report)
    assert judge(right("cheerbob.c"), tmp_path, **hogs)["verdict"] == "accepted"


def test_waiting_for_a_cpu_is_not_sleeping(hogs, tmp_path):
    """A thread other than the first works for 0.4 s, which takes far longer on the clock than the
    2.5 s that the program may sleep."""
    program = """import os, threading, time
os.nice(5)
def work():
    while time.process_time() < 0.4: pass
thread = threading.Thread(target=work)
thread.start()
thread.join()
print("wrong")"""
    words = ["--json", "--time-limit=0.5", "--", sys.executable, "-c", program]
    report = json.loads(puzzled("judge", "cheerbob", *words, **hogs).stdout)
    assert (report["verdict"], report["tests"]) == ("wrong_answer", 1), brief(report)

"""The judge's own conduct. tests/judge tries it on wrong solutions."""

import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from client import SANITIZED, run
from support.process import BINARY, environment, wait_until


def judge(script, *flags, puzzle="walkout"):
    done = run("judge", puzzle, "--json", "--budget=0.3", *flags, "--", "sh", "-c", script, BINARY)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (report["verdict"] != "accepted", b"")
    return report


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


ROOMY = ["--time-limit=20", "--memory-limit=2G"]  # for a program built with sanitizers
HOG = f"exec {sys.executable} -c 'x = [b\"x\" * 2**20 + bytes(i) for i in range(9999)]'"


@pytest.mark.parametrize(
    "script, verdict, words",
    [
        ("true", "wrong_answer", "printed nothing"),
        ("yes", "wrong_answer", "more than 1 MB"),
        ("printf '\\033[31m\\377\\0\\n'", "wrong_answer", "\\x1b[31m\\xff\\x00"),
        ("exit 3", "runtime_error", "status 3"),
        ("kill -FPE $$", "runtime_error", "division"),
        ("while :; do :; done", "time_limit", "0.1 s of CPU"),
        ("(while :; do :; done) & wait", "time_limit", "0.1 s of CPU"),
        ("yes >&2", "time_limit", "CPU"),
        ("exec >&- 2>&-; sleep 99", "time_limit", "sleeps"),
        ("kill -STOP $$", "time_limit", "sleeps"),
    ],
)
def test_a_program_that_misbehaves(script, verdict, words):
    report = judge(script, "--time-limit=0.1", "--budget=0.001")
    assert report["verdict"] == verdict and words in report["diagnosis"]
    assert all(isinstance(report[name], str) for name in ("input", "expected", "got"))


def test_a_crash_that_comes_and_goes_is_not_blamed_on_the_stack(tmp_path):
    script = f"[ -e {tmp_path}/ran ] && exit; : >{tmp_path}/ran; kill -SEGV $$"
    assert "only in some runs" in judge(script, puzzle="cheerbob")["diagnosis"]
    script = '[ "$(ulimit -s)" -gt 9000 ] || kill -SEGV $$'
    assert "recurses too deeply" in judge(script, puzzle="cheerbob")["diagnosis"]


def test_memory_is_what_the_program_holds_and_not_the_judge():
    assert judge(HOG, "--time-limit=20", "--budget=0.001")["verdict"] == "memory_limit"
    if not SANITIZED:
        assert judge('exec "$0" cheerbob', puzzle="cheerbob")["worst_memory_bytes"] < 9 << 20


def test_the_stack_has_its_limit_and_a_crash_shows_the_end_of_stderr():
    report = judge("seq 5000 >&2; ulimit -s >&2; exit 7", "--stack-limit=3M")
    assert report["stderr"].endswith("\n5000\n3072\n") and report["exit_status"] == 7


def test_words_are_compared_unless_exact():
    script = "\"$0\" walkout | sed 's/$/\\r/'"
    assert judge(script, *ROOMY)["verdict"] == "accepted"
    assert "carriage return" in judge(script, *ROOMY, "--exact")["diagnosis"]


def test_children_are_not_left_running(tmp_path):
    pids = tmp_path / "pids"
    judge(f"sleep 99 & echo $! >>{pids}; setsid sleep 99 & echo $! >>{pids}; sleep 0.05")
    assert len(pids.read_text().split()) >= 2 and not any(map(is_running, pids.read_text().split()))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nor_when_the_judge_is_ended(tmp_path, number):
    pids = tmp_path / "pids"
    pids.touch()
    script = f"trap '' INT TERM; setsid sleep 99 & echo $! $$ $PPID >{pids}; wait"
    command = [BINARY, "judge", "walkout", "--time-limit=60", "--", "sh", "-c", script]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as process:
        *started, _supervisor = wait_until(lambda: pids.read_text().split())
        os.killpg(process.pid, number)
        assert process.wait(20) == -number
        if number == signal.SIGKILL:
            wait_until(lambda: not any(map(is_running, started)))
        assert not any(map(is_running, started))


def test_a_slow_starter_gets_small_and_large_tests(tmp_path):
    sizes = tmp_path / "sizes"
    script = f'sleep 0.2; wc -L </dev/stdin >>{sizes}; exec "$0" walkout'
    report = judge(script, *ROOMY, "--budget=4" if SANITIZED else "--budget=2")
    widths = [int(word) for word in sizes.read_text().split()]
    assert widths[0] < 10 and max(widths) >= 60 and report["named_tests_missed"] > 0


def test_a_seed_repeats_the_search_and_save_keeps_the_input(tmp_path):
    def failing_input(seed):
        count = tmp_path / "count"
        count.write_text("")
        # Only run 22 crashes. The shrinker's many runs after it need not solve anything.
        script = f'echo >>{count}; n=$(wc -l <{count}); [ $n -lt 22 ] && exec "$0" walkout; '
        script += "[ $n -gt 22 ]"
        report = judge(script, *ROOMY, "--budget=600", "--seed", seed, "--save", tmp_path / "in")
        assert (tmp_path / "in").read_text() == report["input"]
        return report["input"]

    assert failing_input(5) == failing_input(5) != failing_input(6)


def test_on_a_terminal_it_shows_progress_and_colour():
    ours, theirs = pty.openpty()
    command = [BINARY, "judge", "walkout", "--", "echo", "1"]
    subprocess.run(
        command, stdout=theirs, stderr=theirs, env=environment(TERM="xterm", NO_COLOR="")
    )
    shown = os.read(ours, 65536)
    assert b"\r\x1b[KTest 1: sample" in shown and b"\x1b[1;31mwrong_answer" in shown
    plain = run("judge", "walkout", "--", "echo", "1")
    assert b"\x1b" not in plain.stdout and plain.stderr == b"" and b"no sandbox" in plain.stdout


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("judge", "Name the puzzle"),
        ("judge chess -- true", "walkout|cheerbob"),
        ("judge -- true walkout", "Name the puzzle"),
        ("judge walkout", "COMMAND"),
        ("judge walkout sh -c true", "Put --"),
        ("judge walkout --max-memory=1G -- true", "no flag"),
        ("judge walkout --memory-limit=256 -- true", "64M"),
        ("judge walkout -- /no/such", "No such file"),
        ("judge walkout -- a.out", "put ./"),
        ("judge walkout -- main.c", "Compile it"),
        ("judge walkout -- ./main.c", "Compile it"),
        ("tests walkout", "DIR"),
        ("generate walkout --rows=0", "--rows"),
        ("generate cheerbob --rows=3", "no flag"),
        ("generate cheerbob --cases=3", "json"),
    ],
)
def test_bad_usage(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    Path("a.out").touch(0o755)
    Path("main.c").touch()
    done = run(*arguments.split())
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1) and words in done.stderr.decode()


def test_exported_tests_are_legal_and_overwrite_nothing(tmp_path):
    folder = tmp_path / "new/tests"
    assert run("tests", "walkout", folder).returncode == 0
    inputs = sorted(folder.glob("*.in"))
    assert len(inputs) >= 24 and all(path.with_suffix(".ans").exists() for path in inputs)
    for path in inputs:
        lines = iter(path.read_text().split("\n"))
        for _ in range(cases := int(next(lines))):
            rows, cols = map(int, next(lines).split(" "))
            assert max(rows, cols) <= 1000 and {len(next(lines)) for _ in range(rows)} == {cols}
        assert cases <= 10 and list(lines) == [""]
    for path in sorted(folder.iterdir())[:-1]:
        path.unlink()
    inputs[-1].write_text("mine")
    assert run("tests", "walkout", folder).returncode == 1
    assert [path.read_text() for path in folder.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "puzzle, parameters",
    [
        ("walkout", {"shape": "mixed", "rows": 7, "cols": 9, "cases": 10, "seed": 3}),
        ("walkout", {"format": "json"}),
        ("cheerbob", {"seed": 9}),
        ("cheerbob", {"cases": 3, "format": "json"}),
    ],
)
def test_generate_prints_what_the_route_replies(server, puzzle, parameters):
    query = "&".join(f"{name}={value}" for name, value in ({"format": "text"} | parameters).items())
    done = run("generate", puzzle, *(f"--{name}={value}" for name, value in parameters.items()))
    assert done.stdout == server.get(f"/{puzzle}/generate?{query}").body

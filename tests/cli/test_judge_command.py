"""The judge's own conduct. tests/judge tries it on wrong solutions."""

import contextlib
import json
import os
import pty
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from client import HAS_JUDGE, SANITIZED, run
from support.process import BINARY, environment, wait_until

pytestmark = pytest.mark.skipif(not HAS_JUDGE, reason="this build has no judge")
needs_speed = pytest.mark.skipif(
    os.environ.get("PUZZLED_SANITIZER") == "thread", reason="TSan makes it outlast a deadline"
)


def judge(script, *flags, puzzle="walkout"):
    flags = ["--json", "--budget=0", "--extra-time=1", *flags]
    done = run("judge", puzzle, *flags, "--", "sh", "-c", script, BINARY)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (report["verdict"] != "accepted", b"")
    return report


def judge_bob(script, *flags):
    return judge(script, *ROOMY, *flags, puzzle="cheerbob")


def counted(tmp_path, script):
    """In the script, $n is the number of the run."""
    return f"echo >>{tmp_path}/runs; n=$(wc -l <{tmp_path}/runs); {script}"


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


ROOMY = ["--time-limit=20", "--memory-limit=2G"]  # for a program built with sanitizers
HOG = f"exec {sys.executable} -c 'x = [b\"x\" * 2**20 + bytes(i) for i in range(9999)]'"


@pytest.mark.parametrize(
    "script, verdict, words",
    [
        ("true", "wrong_answer", "printed nothing"),
        pytest.param("yes", "wrong_answer", "more than 1 MB", marks=needs_speed),
        ("printf '\\033[31m\\377\\0\\n'", "wrong_answer", "\\x1b[31m\\xff\\x00"),
        ("exit 3", "runtime_error", "status 3"),
        ("kill -FPE $$", "runtime_error", "signal 8"),
        ("while :; do :; done", "time_limit", "0.1 s of CPU"),
        ("(while :; do :; done) & wait", "time_limit", "0.1 s of CPU"),
        ("yes >&2", "time_limit", "CPU"),
        ("exec >&- 2>&-; sleep 99", "time_limit", "sleeps"),
        ("kill -STOP $$", "time_limit", "sleeps"),
    ],
)
def test_a_program_that_misbehaves(script, verdict, words):
    report = judge(script, "--time-limit=0.1", "--extra-time=0.001")
    assert report["verdict"] == verdict and words in report["diagnosis"]
    assert all(isinstance(report[name], str) for name in ("input", "expected", "got"))


def test_a_crash_that_comes_and_goes_is_not_blamed_on_the_stack(tmp_path):
    script = f"[ -e {tmp_path}/ran ] && exit; : >{tmp_path}/ran; kill -SEGV $$"
    assert "only in some runs" in judge(script, puzzle="cheerbob")["diagnosis"]
    script = '[ "$(ulimit -s)" -gt 9000 ] || kill -SEGV $$'
    assert "recurses too deeply" in judge(script, puzzle="cheerbob")["diagnosis"]


def test_memory_is_what_the_program_holds_and_not_the_judge():
    assert judge(HOG, "--time-limit=20", "--extra-time=0.001")["verdict"] == "memory_limit"
    if not SANITIZED:
        assert judge('exec "$0" cheerbob', puzzle="cheerbob")["worst_memory_bytes"] < 9 << 20


def test_the_stack_has_its_limit_and_a_crash_shows_both_ends_of_stderr():
    report = judge_bob("seq 50000 >&2; ulimit -s >&2; exit 7", "--stack-limit=3M")
    assert report["stderr"].startswith("1\n2\n") and report["stderr"].endswith("\n50000\n3072\n")
    assert report["exit_status"] == 7 and "\n...\n" in report["stderr"]


def test_repeated_frames_are_folded():
    frames = 'for i in $(seq 300); do echo " #$i in left"; echo " #$i in right"; done'
    report = judge_bob(f"(echo cause; {frames}; echo main) >&2; exit 1")
    folded = "cause\n #1 in left\n #1 in right\n... (598 more lines like those above)\nmain\n"
    assert report["stderr"] == folded


def run_limited(limit, soft, hard, *words):
    """Root could raise a hard limit, but not from within a user namespace."""
    prefix = ["unshare", "--user"] if os.geteuid() == 0 else []
    return subprocess.run(
        [*prefix, BINARY, *map(str, words)],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(limit, (soft, hard)),
    )


def test_a_stack_limit_that_cannot_be_had_is_refused():
    words = ["judge", "cheerbob", "--stack-limit=256M", "--", "sh", "-c", "ulimit -s"]
    done = run_limited(resource.RLIMIT_STACK, 8 << 20, 8 << 20, *words)
    assert done.returncode == 2 and "only 8 MB" in done.stderr
    assert "262144" in run_limited(resource.RLIMIT_STACK, 8 << 20, 1 << 30, *words).stdout


def test_the_core_limit_is_the_one_that_stops_a_piped_dump():
    hard = resource.getrlimit(resource.RLIMIT_CORE)[1]
    got = judge_bob("grep core /proc/self/limits")["got"]
    assert got.split()[4] == ("1" if hard else "0")


def test_a_long_line_is_shown_around_its_first_difference(tmp_path):
    (tmp_path / "in").write_text("1\n100 1000\n" + ("1" * 1000 + "\n") * 100)
    flags = ["--input", tmp_path / "in", "--extra-time=0.001"]
    script = '[ "$(wc -l)" -gt 100 ] && printf "%01099d\\n" 0 | tr 0 1 | sed s/1/0/1025 || exit 1'
    lines = run("judge", "walkout", *flags, "--", "sh", "-c", script).stdout.decode().splitlines()
    got, mark = lines[lines.index("Got") + 1 :][:2]
    assert mark.endswith("^ character 1025") and got[mark.index("^")] == "0"
    assert lines[lines.index("Expected") + 2] == mark


def test_words_are_compared_unless_exact():
    script = "\"$0\" cheerbob | sed 's/$/\\r/'"
    report = judge_bob(script)
    assert report["verdict"] == "accepted" and "warnings" not in report
    assert "carriage return" in judge_bob(script, "--exact")["diagnosis"]


def test_answers_on_one_line_pass_with_a_warning():
    report = judge_bob('"$0" cheerbob | xargs')
    assert report["verdict"] == "accepted" and len(report["warnings"]) == 1
    assert "many judges reject" in report["warnings"][0]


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


def test_the_budget_does_not_cut_the_named_tests(tmp_path):
    report = judge_bob(counted(tmp_path, '[ $n -lt 60 ] && exec "$0" cheerbob'), "--budget=0.001")
    assert (report["verdict"], report["tests"]) == ("runtime_error", 60)


def test_what_is_said_to_be_covered_has_run(server, tmp_path):
    report = judge_bob(f'tee -a {tmp_path}/in | "$0" cheerbob')
    assert (report["tests"], report["named_tests_missed"]) == (60, 0)
    assert {"each of Bob's lines", "games of two, three and four moves"} <= set(report["covered"])
    numbers = list(map(int, (tmp_path / "in").read_text().split()))
    squares = [list(pair) for pair in zip(numbers[::2], numbers[1::2])]
    lists = [squares[at : at + 9] for at in range(0, len(squares), 9)]
    games = server.post("/cheerbob", [{"preferences": each} for each in lists]).json["results"]
    assert len({str(game["line"]) for game in games}) == 8
    assert {len(game["answer"]) for game in games} == {2, 3, 4}


SPIN = "while :; do :; done"


@pytest.mark.parametrize(
    "later, verdict",
    [
        ("echo 1 1", "wrong_answer"),
        ("exit 1", "runtime_error"),
        (f"echo 9; {SPIN}", "wrong_answer"),
    ],
)
def test_a_limit_does_not_hide_what_comes_later(tmp_path, later, verdict):
    script = f'case $n in 2) {SPIN};; 1|3|4) exec "$0" cheerbob;; *) {later};; esac'
    report = judge_bob(counted(tmp_path, script), "--time-limit=0.3", "--extra-time=8")
    assert (report["verdict"], report["tests"], report["answers_right"]) == (verdict, 5, False)


def test_a_program_that_never_ends_is_given_up_on():
    report = judge_bob(SPIN, "--time-limit=0.05", "--extra-time=8")
    assert (report["tests"], report["tests_unfinished"], report["answers_right"]) == (5, 5, False)


@pytest.mark.skipif(SANITIZED, reason="the sanitizers' own time would count")
@pytest.mark.parametrize("slow_runs, verdict", [(2, "accepted"), (3, "time_limit")])
def test_a_run_just_over_a_limit_is_retried(tmp_path, slow_runs, verdict):
    spin = f"{sys.executable} -c 'import time\nwhile time.process_time() < 0.42: pass'"
    script = counted(tmp_path, f'[ $n -le {slow_runs} ] && {spin}; exec "$0" cheerbob')
    report = judge_bob(script, "--time-limit=0.4", "--extra-time=60")
    assert (report["verdict"], report["tests"], report["answers_right"]) == (verdict, 60, True)
    assert ("close to a limit" in str(report.get("warnings"))) == (verdict == "accepted")


def test_given_inputs_come_first_as_the_contest_would_write_them(tmp_path):
    (tmp_path / "a").write_text("1\r\n1 2\r\n01\r\n", "utf-16", newline="")
    (tmp_path / "b").write_text(json.dumps([{"grid": ["01", "10"]}] * 12))
    flags = [f"--input={tmp_path}/{name}" for name in "ab"]
    script = counted(tmp_path, f'[ $n = 1 ] && tee {tmp_path}/first | "$0" walkout')
    done = run("judge", "walkout", "--json", *ROOMY, *flags, "--", "sh", "-c", script, BINARY)
    report = json.loads(done.stdout)
    assert (tmp_path / "first").read_bytes() == b"1\n1 2\n01\n"
    assert (report["tests"], report["test"]) == (2, "b") and b"12 cases" in done.stderr


def test_a_seed_repeats_the_search_and_save_keeps_the_input(tmp_path):
    def failing_input(seed):
        count = tmp_path / "count"
        count.write_text("")
        (tmp_path / "in").unlink(missing_ok=True)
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
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):  # which is how a terminal ends
        while piece := os.read(ours, 65536):
            shown += piece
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
        ("judge walkout -- main.go", "Compile it"),
        ("judge walkout -- ./main.go", "Compile it"),
        ("judge walkout none.c", "No such file"),
        ("judge walkout -- main.c main.c", "leave out the --"),
        ("judge walkout python3 main.c", "Put -- before"),
        ("judge walkout --save main.c main.c", "write over main.c"),
        ("judge walkout --save wide --input wide -- ./a.out", "write over wide"),
        ("judge walkout . --save=x", "one program"),
        ("judge walkout main.c --input=none", "Cannot open none"),
        ("judge walkout main.c --input=main.go", "--input main.go"),
        ("judge walkout main.c --input=wide", "at most 1000"),
        ("judge walkout -- ./crlf", "carriage return"),
        ("judge walkout -- ./crlf-env", "carriage return"),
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
    Path("main.go").touch()
    Path("wide").write_text("1" * 1001 + "\n")
    for name, shell in ("crlf", "/bin/sh"), ("crlf-env", "/usr/bin/env sh"):
        Path(name).write_text(f"#!{shell}\r\necho 1\r\n")
        Path(name).chmod(0o755)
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


def test_a_failed_export_leaves_no_file(tmp_path):
    done = run_limited(resource.RLIMIT_FSIZE, 100, 100, "tests", "walkout", tmp_path)
    assert done.returncode == 1 and "Cannot write" in done.stderr and not os.listdir(tmp_path)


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


@pytest.mark.parametrize("term, no_color", [("xterm", "1"), ("dumb", "")])
def test_a_terminal_may_decline_colour(term, no_color):
    ours, theirs = pty.openpty()
    with open(ours, "rb", 0) as screen, open(theirs, "wb", 0) as terminal:
        command = [BINARY, "judge", "walkout", "--", "echo", "1"]
        subprocess.run(command, stdout=terminal, env=environment(TERM=term, NO_COLOR=no_color))
        shown = b""
        while b"Diagnosis" not in shown:
            shown += screen.read(65536)
    assert b"\x1b" not in shown


def test_shrinking_keeps_to_the_first_verdict(tmp_path):
    script = '[ -e "$0" ] && exit 3; touch "$0"; echo 0'
    done = run("judge", "walkout", "--json", "--", "sh", "-c", script, tmp_path / "has run")
    report = json.loads(done.stdout)
    assert (report["verdict"], report["got"]) == ("wrong_answer", "0\n")

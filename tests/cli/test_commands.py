"""The commands, their flags and their settings."""

import json
import os
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from client import SAMPLE, Instrumented, Server, run
from support.forms import GRID_FORMS, SAMPLE_LIST, lines
from support.process import BINARY, MIB, ROOT, environment, free_port, wait_until


def test_solving_a_file_and_stdin(tmp_path):
    (tmp_path / "in").write_text("2\n2 2\n11\n11\n3 3\n001\n111\n101\n")
    done = run("walkout", tmp_path / "in")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"111\n101\n", b"")
    assert run("walkout", "-", "--with-path", stdin=SAMPLE).stdout == b"101 RDDR\n"
    assert (
        run("cheerbob", stdin=lines(f"{r} {c}" for r, c in SAMPLE_LIST)).stdout
        == b"1 1\n2 2\n2 3\n"
    )


@pytest.mark.parametrize("size", [2 << 20, (2 << 20) - 1], ids=["whole pages", "mapped"])
@pytest.mark.parametrize("form", ["contest", "numbers"])
def test_a_large_file_is_read_whole_and_left_as_it_was(tmp_path, size, form):
    row = "1" + "01" * 20
    text = GRID_FORMS[form]([row]).rstrip().rjust(size)
    (tmp_path / "in").write_text(text)
    assert run("walkout", tmp_path / "in").stdout.decode() == row + "\n"
    assert (tmp_path / "in").read_text() == text
    assert b"--max-body" in run("walkout", tmp_path / "in", "--max-body", size - 1).stderr


def test_warnings_go_to_stderr():
    done = run("walkout", stdin="Title\n01\n11\n")
    assert (done.returncode, done.stdout) == (0, b"11\n") and b'"Title"' in done.stderr


def test_max_body_holds_for_stdin():
    assert run("walkout", "--max-body=300K", stdin="1\n".ljust(307200)).stdout == b"1\n"
    assert b"--max-body" in run("walkout", "--max-body=300K", stdin="1\n".ljust(307201)).stderr


@pytest.mark.parametrize(
    "arguments, variables, status, words",
    [
        (["walkout"], {}, 1, "Line 2, column 2"),
        (["walkout", "/no/such/file"], {}, 1, "/no/such/file"),
        (["walkout", "/"], {}, 1, "directory"),
        (["walkout", "--max-side", "1"], {}, 1, "--max-side"),
        (["walkout"], {"PUZZLED_MAX_SIDE": "1"}, 1, "--max-side"),
        (["walkout", "a", "b"], {}, 2, "too many"),
        (["cheerbob", "--with-path"], {}, 2, "--with-path"),
        (["serve", "file"], {}, 2, "no file"),
        (["solve"], {}, 2, "solve"),
        (["--prot=1"], {}, 2, "--prot"),
        (["walkout", "--with"], {}, 2, "no flag --with for walkout"),
        (["walkout", "--with-path=no"], {}, 2, "--with-path=no"),
        (["walkout", "--", "--with-path"], {}, 1, "Cannot open --with-path"),
        (["healthcheck", "--port=http"], {}, 2, "--port"),
        (["--port"], {}, 2, "needs a value"),
        (["--port=65536"], {}, 2, "--port"),
        (["--workers=0"], {}, 2, "--workers"),
        (["--max-body=12X"], {}, 2, "12X"),
        (["--max-memory=99999999999999G"], {}, 2, "--max-memory"),
        (["--read-timeout=-1"], {}, 2, "--read-timeout"),
        (["--cors-origin=example.com"], {}, 2, "https://"),
        (["--host=1.2.3.4.5"], {}, 2, "--host"),
        ([], {"PUZZLED_LOG": "loud\n"}, 2, "PUZZLED_LOG"),
        ([], {"PORT": "http"}, 2, "PORT"),
    ],
)
def test_a_failure_is_one_clear_line(arguments, variables, status, words):
    done = run(*arguments, stdin="01\n1x\n", **variables)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (status, b"", 1)
    assert words in done.stderr.decode()


def test_a_taken_port(server):
    done = run("--port", server.port)
    assert (
        done.returncode == 1
        and done.stderr.count(b"\n") == 1
        and server.url.encode() in done.stderr
    )


def test_where_the_port_comes_from():
    wanted, other = free_port(), "1"
    for port, variables in [
        (None, {"PORT": str(wanted)}),
        (None, {"PORT": str(wanted), "PUZZLED_PORT": "tcp://service:80"}),
        (None, {"PORT": other, "PUZZLED_PORT": str(wanted)}),
        (wanted, {"PUZZLED_PORT": other}),
    ]:
        with Server(port=port, env=variables) as server:
            assert server.port == wanted


def test_workers_follow_the_affinity_mask():
    with Server(
        preexec_fn=lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    ) as server:
        assert server.metric("workers") == 2


@pytest.mark.parametrize("limit, budget", [(256 * MIB, 128 * MIB), (4096 * MIB, 512 * MIB)])
def test_the_budget_and_the_workers_follow_the_cgroup(tmp_path, limit, budget):
    for name, text in {
        "proc/self/cgroup": "0::/\n",
        "sys/fs/cgroup/memory.max": f"{limit}\n",
        "sys/fs/cgroup/cpu.max": "50000 100000\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    with Instrumented(env={"TEST_ROOT": str(tmp_path)}) as server, Server("--workers=1") as alike:
        assert server.metric("memory_limit_bytes") == budget
        assert server.metric("workers") == alike.metric("workers")


def test_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    with Server("--host=::1") as server:
        assert (
            server.url.startswith("http://[::1]:") and server.post("/walkout", SAMPLE).status == 200
        )
        assert run("healthcheck", "--host=::", "--port", server.port).returncode == 0


def test_healthcheck(server):
    assert run("healthcheck", PORT=str(server.port), PUZZLED_HOST="0.0.0.0").returncode == 0
    assert run("healthcheck", "--port", free_port()).returncode == 1
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert b"timed out" in run("healthcheck", "--port", silent.getsockname()[1]).stderr


def flags_in_help(*command):
    text = run(*command, "--help").stdout.decode()
    return dict(re.findall(r"(?m)^  (--[\w-]+) \S+ \(default: (.*)\)", text))


def test_help_and_the_docs_agree_on_flags_and_defaults():
    page = (ROOT / "docs/configuration.md").read_text()
    page = page[page.index("## Settings") :]
    in_docs = dict(re.findall(r"(?m)^\| `(--[\w-]+)` \| `(.*?)` \|", page))
    assert in_docs and flags_in_help() == flags_in_help("serve") == in_docs
    page = (ROOT / "docs/judge.md").read_text()
    in_docs = dict(re.findall(r"(?m)^\| `(--[\w-]+)` \| `(.*?)` \|", page))
    assert in_docs and flags_in_help("judge") == in_docs


@pytest.mark.parametrize(
    "command, body, used",
    [
        ("walkout", SAMPLE, "max-body max-cells max-side max-cases max-memory simd"),
        ("cheerbob", SAMPLE_LIST, "max-body max-cases max-memory"),
        ("healthcheck", "", "host port"),
    ],
)
def test_only_a_setting_that_a_command_uses_can_stop_it(server, command, body, used):
    assert list(flags_in_help(command)) == ["--" + name for name in used.split()]
    for flag in flags_in_help():
        variable = "PUZZLED_" + flag[2:].upper().replace("-", "_")
        port = {"PORT": str(server.port) if command == "healthcheck" else "http"}
        done = run(command, stdin=body, **port, **{variable: "?"})
        stopped = flag[2:] in used.split()
        assert (done.returncode, variable.encode() in done.stderr) == (2 * stopped, stopped)
        done = run(command, flag, "?", stdin=body, **port)
        assert done.returncode == 2 and (b"no flag" in done.stderr) != stopped


def test_two_dashes_end_the_flags(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "--Help").write_text("01\n11\n")
    assert run("walkout", "--with-path", "--", "--Help").stdout == b"11 RD\n"


def test_version():
    assert re.fullmatch(rb"puzzled \d+\.\d+\.\d+\n", run("--version").stdout)


def test_a_size_that_overflows_does_not_wrap_around():
    done = run("walkout", f"--max-body={2**34 + 1}G", stdin=SAMPLE)
    assert done.returncode == 2 and b"--max-body" in done.stderr


def test_an_answer_that_cannot_be_written_is_a_failure():
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [BINARY, "walkout"], input=b"1", stdout=full, stderr=subprocess.PIPE, env=environment()
        )
    assert done.returncode == 1 and b"No space left" in done.stderr


def test_only_200_is_healthy():
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        listener.settimeout(60)
        check = pool.submit(run, "healthcheck", "--port", listener.getsockname()[1])
        with listener.accept()[0] as peer:
            peer.recv(4096)
            peer.sendall(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n")
        assert check.result().returncode == 1 and b"not 200" in check.result().stderr


@pytest.mark.parametrize(
    "arguments, name",
    [("jugde", "judge"), ("judge bob a.c", "cheerbob"), ("walkout --with_path", "--with-path")],
)
def test_a_near_miss(arguments, name):
    assert f'Did you mean "{name}"?' in run(*arguments.split()).stderr.decode()


def test_help_is_a_command_too_and_fails_if_it_cannot_be_written():
    assert run("help").stdout == run("--help").stdout != run("help", "judge").stdout
    assert run("help", "judge").stdout == run("judge", "--help").stdout
    with open("/dev/full", "wb") as full:
        assert subprocess.run([BINARY, "--help"], stdout=full, env=environment()).returncode == 1


def test_on_a_terminal_it_says_that_it_waits():
    ours, theirs = os.openpty()
    os.write(ours, b"01\n11\n\x04")
    done = subprocess.run([BINARY, "walkout"], stdin=theirs, capture_output=True, env=environment())
    assert done.stdout == b"11\n" and b"Ctrl-D" in done.stderr


@pytest.mark.parametrize(
    "name, value, words",
    [
        ("PUZZLED_CORS_ORIGINS", "https://a.example", "mean PUZZLED_CORS_ORIGIN?"),
        ("PUZZLED_CORS", "none", "mean PUZZLED_CORS_ORIGIN?"),
        ("PUZZLED_MAX_BODY_SIZE", "1M", "mean PUZZLED_MAX_BODY?"),
        ("PUZZLED_LOG_LEVEL", "off", "mean PUZZLED_LOG?"),
        ("PUZZLED_CORS_ALLOWED_ORIGINS", "https://a.example", "mean PUZZLED_CORS_ORIGIN?"),
        ("PUZZLED_ALLOWED_ORIGINS", "https://a.example", "mean PUZZLED_CORS_ORIGIN?"),
        ("PUZZLED_MAX_WORKER_COUNT", "1", "mean PUZZLED_WORKERS?"),
        ("PUZZLED_MEMORY_LIMIT", "1G", "mean PUZZLED_MAX_MEMORY?"),
        ("PUZZLED_IDLE_TIMEOUT_MS", "1", "mean PUZZLED_IDLE_TIMEOUT?"),
        ("puzzled_workers", "1", "mean PUZZLED_WORKERS?"),
        ("PUZZLED_CORS_ORIGIN", "", 'is ""'),
    ],
)
def test_a_variable_that_would_be_ignored_is_bad_usage(name, value, words):
    done = run("--port=0", **{name: value})
    assert done.returncode == 2 and words in done.stderr.decode()
    is_used = "BODY" in name or "MEMORY" in name
    assert run("walkout", stdin=b"1", **{name: value}).returncode == 2 * is_used


def test_the_first_log_line_has_what_is_in_force_among_the_variables_of_kubernetes():
    variables = {"PUZZLED_MAX_BODY": "1M", "PUZZLED_QUEUE": "", "PUZZLED_MAX_EXPORTS": "1"}
    for service in "PUZZLED", "PUZZLED_LOG":
        variables |= {f"{service}_PORT": "tcp://10.0.0.1:80", f"{service}_PORT_80_TCP_PORT": "80"}
        variables |= {f"{service}_SERVICE_HOST": "10.0.0.1", f"{service}_SERVICE_PORT_HTTP": "80"}
    with Server("--log=errors", "--drain-delay=0.01", env=variables) as server:
        first = json.loads(wait_until(server.whole_log).splitlines()[0])
    names = re.findall(r"(?m)^  --([\w-]+)", run("serve", "--help").stdout.decode())
    assert list(first) == ["time", "event", "version", *(name.replace("-", "_") for name in names)]
    assert (first["host"], first["port"], first["log"]) == ("127.0.0.1", server.port, "errors")
    assert (first["max_body"], first["drain_delay"]) == (1 << 20, 0.01) and first["workers"] > 0

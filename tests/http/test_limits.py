"""Each limit, at its value and one past it."""

import contextlib
import functools
import gzip
import json
import resource
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from client import SAMPLE, Instrumented, Server, run
from support.forms import GRID_FORMS, SAMPLE_LIST
from support.process import MIB, wait_until

NODE_CLIENT = """
const [url, file, how] = process.argv.slice(1);
const bytes = require("node:fs").readFileSync(file);
const body = how === "chunked" ? new Blob([bytes]).stream() : bytes;
fetch(url, { method: "POST", body, duplex: "half" }).then(async (r) => console.log(await r.text()));
"""


def assert_too_large(reply, flag, value):
    assert reply.outcome == "too_large"
    assert flag in reply.json["detail"] and f" {value} " in reply.json["detail"]


def padded(length):
    return b"01\n11\n".ljust(length)


@pytest.mark.parametrize(
    "send", [bytes, lambda body: iter([body]), gzip.compress], ids=["declared", "chunked", "gzip"]
)
def test_max_body(send):
    with Server("--max-body=100K") as server:
        assert server.post("/walkout", send(padded(102400))).json["answer"] == "11"
        assert_too_large(server.post("/walkout", send(padded(102401))), "--max-body", 102400)
        assert_too_large(server.get("/walkout/generate?rows=400&cols=254"), "--max-body", 102400)


@pytest.mark.parametrize(
    "form", ["strings", "numbers", "one string", "rows", "CSV", "contest", "raw PBM"]
)
def test_max_side_and_max_cells(form):
    with Server("--max-side=20", "--max-cells=76") as server:

        def post(rows, cols):
            return server.post("/walkout", GRID_FORMS[form](["1" * cols] * rows))

        assert post(20, 1).status == post(1, 20).status == post(4, 19).status == 200
        assert_too_large(post(21, 1), "--max-side", 20)
        assert_too_large(post(1, 21), "--max-side", 20)
        assert_too_large(post(7, 11), "--max-cells", 76)


def test_max_cases_and_the_cells_of_a_batch():
    with Server("--max-cases=3", "--max-cells=27") as server:
        for path, case in ("/walkout", SAMPLE), ("/cheerbob", {"preferences": SAMPLE_LIST}):
            assert server.post(path, [case] * 3).status == 200
            assert_too_large(server.post(path, [case] * 4), "--max-cases", 3)
        assert server.post("/walkout", "3\n" + "1 1\n0\n" * 3).status == 200
        assert_too_large(server.post("/walkout", "4\n" + "1 1\n0\n" * 4), "--max-cases", 3)
        assert_too_large(
            server.post("/walkout", [SAMPLE, SAMPLE, {"grid": ["0" * 10]}]), "--max-cells", 27
        )


def test_a_limit_of_one_is_in_the_singular():
    assert b"limit of 1 case (" in run("generate", "walkout", "--max-cases=1", "--cases=2").stderr


def test_max_memory_tells_never_from_not_now():
    with Server("--max-memory=8M") as server:
        assert server.post("/walkout", padded(6 * MIB)).status == 200
        assert server.post("/walkout", iter([b"1" * 999 + b"\n"] * 6800)).status == 200
        assert_too_large(server.post("/walkout", padded(8 * MIB + 1)), "--max-memory", 8 * MIB)
        assert_too_large(
            server.post("/walkout", gzip.compress(padded(9 * MIB))), "--max-memory", 8 * MIB
        )
        with server.wire().begin(6 * MIB) as holder:
            holder.sendall(padded(6 * MIB - 1))
            wait_until(lambda: server.metric("memory_reserved_bytes") >= 6 * MIB)
            assert server.post("/walkout", SAMPLE).status == 200
            assert server.post("/walkout", padded(3 * MIB)).status == 200
            holder.sendall(b" ")
            assert holder.reply().outcome == "overloaded"  # it had stalled
        assert server.metric('refusals_total{cause="memory_full"}') == 1


@pytest.mark.parametrize("how", ["declared", "chunked", "gzip"])
@pytest.mark.parametrize("code", ["too_large", "overloaded"])
def test_a_refusal_reaches_curl_python_and_node(tmp_path, code, how):
    body = gzip.compress(padded(24 * MIB)) if how == "gzip" else padded(24 * MIB)
    file = tmp_path / "body"
    file.write_bytes(body)
    flag = "--max-body=1M" if code == "too_large" else "--max-memory=48M"
    held = padded(MIB if code == "too_large" else 30 * MIB)
    with Instrumented(flag, "--workers=2", "--read-timeout=4") as server, server.hold_worker(held):
        url = server.url + "/walkout"
        chunked = ["-H", "Transfer-Encoding: chunked"] if how == "chunked" else []
        commands = [
            ["curl", "-sS", "--noproxy", "*", *chunked, "--data-binary", f"@{file}", url],
            ["node", "--input-type=commonjs", "-e", NODE_CLIENT, url, file, how],
        ]
        with ThreadPoolExecutor(len(commands)) as pool:
            outputs = pool.map(functools.partial(subprocess.check_output, timeout=120), commands)
            assert server.post("/walkout", iter([body]) if chunked else body).outcome == code
            assert [json.loads(output)["code"] for output in outputs] == [code, code]


@pytest.mark.parametrize("length, extra", [(129 * MIB, "Expect: 100-continue\r\n"), (10**12, "")])
def test_some_bodies_are_refused_before_they_are_sent(server, length, extra):
    with server.wire().begin(length, extra=extra) as wire:
        assert_too_large(wire.reply(), "--max-body", 128 * MIB)


def test_a_claimed_size_allocates_nothing():
    with Server("--max-memory=1M") as server:
        for body in "10000 10000\n" + "0" * 10000 + "\n", "P4\n10000 10000\n0", "P1\n9999 9999\n0":
            assert "cut off" in server.post("/walkout", body).json["detail"]


def test_read_timeout_ends_a_drip_in_the_body_or_the_headers():
    with Server("--read-timeout=2") as server:
        with server.wire().begin(6) as wire:
            time.sleep(0.7)
            wire.sendall(padded(6))
            assert wire.reply().status == 200
        for start in b"POST /walkout HTTP/1.1\r\nHost: x\r\nContent-Length: 999\r\n\r\n", b"GET /":
            with server.wire() as wire:
                assert wire.post(SAMPLE).reply().status == 200
                began = time.monotonic()
                wire.sendall(start)
                while not wire.is_closed(within=0.3):
                    wire.sendall(b"0")
                    assert time.monotonic() - began < 15
                assert time.monotonic() - began >= 2
        server.await_metric('refusals_total{cause="timeout"}', 1)


def test_idle_timeout():
    with Server("--idle-timeout=2", "--read-timeout=0.5") as server:
        with server.wire() as used, server.wire() as unused:
            assert used.post(SAMPLE).reply().status == 200
            used.sendall(b"\r\n" * 5)  # stray line breaks start no request
            assert not used.is_closed(within=1)
            assert used.post(SAMPLE).reply().status == 200
            assert used.is_closed() and unused.is_closed()


def test_read_timeout_holds_for_headers_that_stop_right_after_a_reply():
    with Server("--read-timeout=1") as server, server.wire() as wire:
        assert wire.post(SAMPLE).reply().status == 200
        wire.sendall(b"POST /walkout HTTP/1.1\r\nHo")
        assert wire.is_closed(within=20)


def test_with_no_queue_one_client_is_never_refused():
    with Server("--queue=0") as server, server.wire() as wire:
        assert {wire.post(SAMPLE).reply().status for _ in range(1000)} == {200}


def test_max_connections_stays_within_the_descriptor_limit():
    with Server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))) as server:
        for wire in [server.wire().post(SAMPLE) for _ in range(100)]:
            with wire:
                assert wire.reply().status == 200


ENDLESS_LEVELS = "/walkout/generate?difficulty=hard&rows=60&cols=3&cases=10000&format=text"


def test_max_cpu_stops_a_job_and_names_its_value():
    with Server(env={"PUZZLED_MAX_CPU": "0.05"}) as server:
        reply = server.get(ENDLESS_LEVELS)
        assert (reply.status, reply.outcome) == (413, "too_large")
        assert "0.05 seconds (--max-cpu)" in reply.json["detail"]
        server.await_metric("memory_reserved_bytes", 0)
        assert server.post("/walkout", SAMPLE).status == 200


def test_max_cpu_counts_each_jobs_own_work_and_not_its_waiting():
    """Together they take four times the limit, and each is preempted for longer than that."""
    with Instrumented("--max-cpu=0.3", "--workers=1") as server, contextlib.ExitStack() as stack:
        amounts = [600, *[150] * 8]
        wires = [stack.enter_context(server.wire()) for _ in amounts]
        for wire, milliseconds in zip(wires, amounts):
            wire.post(SAMPLE, f"/walkout?work={milliseconds}")
        assert [wire.reply().status for wire in wires] == [413, *[200] * 8]


def test_the_commands_have_no_limit_on_cpu_time():
    flags = "generate walkout --difficulty=hard --rows=60 --cols=3 --cases=100".split()
    assert run(*flags, PUZZLED_MAX_CPU="0.001").returncode == 0
    assert run(*flags, "--max-cpu=1").returncode == 2


@pytest.mark.parametrize(
    "target, start, item, end, pointer, flag",
    [
        ("/walkout", "[", '"1"', "]", "", "--max-side"),
        ("/walkout", '{"Maze": [', "[1]", "]}", "/Maze", "--max-side"),
        ("/walkout", '[{"grid": "1"}, {"grid": [', "[1]", "]}]", "/1/grid", "--max-side"),
        ("/walkout", '{"cases": [{"grid": [', '"1"', "]}]}", "/cases/0/grid", "--max-side"),
        ("/walkout/check", '{"grid": [', '"1"', "]}", "/grid", "--max-side"),
        ("/walkout", "[", "{}", "]", "", "--max-cases"),
        ("/cheerbob", '{"cases": [', "{}", "]}", "/cases", "--max-cases"),
    ],
)
def test_too_many_rows_or_cases_are_refused_before_they_take_memory(
    target, start, item, end, pointer, flag
):
    """As nodes, the million items would take 64 MB."""
    with Server("--max-memory=32M") as server:
        problem = server.post(target, start + ",".join([item] * 1_000_000) + end).json
    assert (problem["status"], problem["pointer"]) == (413, pointer) and flag in problem["detail"]


@pytest.mark.parametrize(
    "target, more",
    [
        ("/walkout", lambda many: {"junk": many}),
        ("/walkout", lambda many: {"junk": {"grid": many, "cases": many}}),
        ("/walkout/check", lambda many: {"cases": many}),
    ],
)
def test_an_array_that_is_ignored_has_no_limit_on_its_length(target, more):
    with Server("--max-side=3", "--max-cases=3") as server:
        assert server.post(target, more(["1"] * 1000) | SAMPLE).json["answer"] == "101"


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain"])
@pytest.mark.parametrize("declared", [0, 1])
@pytest.mark.parametrize("layers", [1, 2, 3])
def test_a_body_has_one_layer_of_gzip_and_one_more_if_it_says_so(server, kind, declared, layers):
    body = b"01\n11\n"
    for _ in range(layers):
        body = gzip.compress(body)
    headers = {"Content-Type": kind} | ({"Content-Encoding": "gzip"} if declared else {})
    reply = server.post("/walkout", body, headers=headers)
    if layers <= 1 + declared:
        assert reply.json["answer"] == "11"
    else:
        assert reply.outcome == "bad_request" and "gzip within gzip" in reply.json["detail"]

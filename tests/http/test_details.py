"""Small promises that the broader tests would not miss."""

import contextlib
import json
import pty
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from client import SAMPLE, Rigged, Server, run
from support.process import BINARY, MIB, environment, wait_until
from test_memory import stalled_upload
from test_workers import HEAVY


def test_a_column_counts_characters_and_not_bytes(server):
    reply = server.post("/walkout", '{"é€😀": ?}')
    assert (reply.outcome, reply.json["column"]) == ("invalid_json", 9)


@pytest.mark.parametrize("digits", ["x041", "0x41", "00x1", "004x"])
def test_each_digit_of_a_unicode_escape_is_checked(server, digits):
    reply = server.post("/walkout", '{"grid": ["01\\u%s1"]}' % digits)
    assert reply.outcome == "invalid_json" and "four hexadecimal" in reply.json["detail"]


def test_only_labels_that_count_from_0_are_a_pandas_header(server):
    rows = "0,0,1\n1,1,1\n"
    assert server.post("/walkout", ",0,1\n" + rows).json["answer"] == "11"
    assert server.post("/walkout", ",1,0\n" + rows).outcome == "invalid_grid"


def test_gaps_in_a_query_are_no_parameters(server):
    reply = server.post("/walkout?&with_path&&with_grid&", SAMPLE)
    assert "path" in reply.json and "warnings" not in reply.json


@pytest.mark.parametrize(
    "text, other, chosen", [("0.5", "0.19", "text/plain"), ("0.19", "0.5", "application/json")]
)
def test_qualities_are_decimal_fractions(server, text, other, chosen):
    accept = f"text/plain;q={text}, application/json;q={other}"
    reply = server.post("/walkout", SAMPLE, headers={"Accept": accept})
    assert reply.headers.get_content_type() == chosen


def test_a_target_in_full_with_no_path_is_the_root(server):
    with server.wire().get("http://test") as wire:
        assert wire.reply("GET", "/").body == server.get("/").body


def test_an_upload_gives_its_memory_back_as_soon_as_it_is_refused():
    chunk = b"%x\r\n%s\r\n" % (MIB, b" " * MIB)
    with Server("--max-body=1536K") as server, server.wire() as wire:
        wire.sendall(b"POST /walkout HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n")
        wire.sendall(chunk)
        wait_until(lambda: server.metric("memory_reserved_bytes") >= MIB)
        wire.sendall(chunk)
        wait_until(lambda: server.metric("memory_reserved_bytes") == 0, 10)
        wire.sendall(b"0\r\n\r\n")
        assert wire.reply().outcome == "too_large"


def test_the_stalled_client_that_holds_the_most_is_the_one_to_lose_it():
    with Server("--max-memory=32M") as server, contextlib.ExitStack() as stack:
        sizes = [MIB, 7 * MIB, 6 * MIB, 6 * MIB, 5 * MIB, MIB]
        wires = [stack.enter_context(stalled_upload(server, size)) for size in sizes]
        wait_until(lambda: server.metric("memory_reserved_bytes") >= sum(sizes))
        assert server.post("/walkout", b"1\n".ljust(4 * MIB)).status == 200
        for wire in wires:
            wire.sendall(b" ")
        assert [wire.reply().status for wire in wires] == [200, 503, 200, 200, 200, 200]


def test_the_newest_large_job_in_the_queue_gives_way_to_a_worker():
    large = b"1\n".ljust(33 * MIB)  # as HEAVY is once inflated; large requests get 96 MiB in all
    with Rigged("--max-memory=128M", "--workers=1") as server, contextlib.ExitStack() as stack:
        wires = [stack.enter_context(server.hold_worker(HEAVY))]
        for body in large, large, HEAVY:
            wires.append(stack.enter_context(server.wire().post(body)))
            server.await_metric("queue_depth", len(wires) - 1)
        server.open_gate()
        # The older one goes too, if the worker is slow to take what was freed.
        running, _older, newer, modest = (wire.reply().outcome for wire in wires)
        assert (running, newer, modest) == (200, "overloaded", 200)


def test_no_job_starts_after_the_drain_timeout():
    with Rigged("--workers=1", "--drain-timeout=0") as server, server.hold_worker(HEAVY):
        with server.wire().post(HEAVY) as queued, server.wire().begin(2) as late:
            server.await_metric("queue_depth", 1)
            server.process.terminate()
            assert queued.reply().outcome == "shutting_down"
            late.sendall(b"1\n")
            assert late.reply().outcome == "shutting_down"
        server.open_gate()
        assert server.process.wait(60) == 0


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

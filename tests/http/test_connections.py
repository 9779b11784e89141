"""Clients that are idle, too many, or speak broken HTTP."""

import contextlib
import os
import resource
import socket
import subprocess

import pytest

from client import SAMPLE, Instrumented, Server, reset, run
from support.process import BINARY, environment, free_port, is_listening, wait_until


def test_thousands_of_idle_connections_are_kept_while_another_is_served():
    """What they cost in time is in the benchmark."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    with Server("--log=off") as server, contextlib.ExitStack() as stack:
        wires = [stack.enter_context(server.wire()) for _ in range(3000)]
        server.await_metric("connections", 3001)
        assert wires[0].post(SAMPLE).reply().status == wires[-1].post(SAMPLE).reply().status == 200


@pytest.mark.parametrize("query", ["a&" * 1000, "a" * 65400], ids=["parameters", "length"])
def test_a_url_that_libmicrohttpd_has_no_room_for_is_logged_and_freed(query):
    with Server() as server, server.wire().get("/walkout?" + query):
        (entry,) = wait_until(server.log_entries)
        assert entry["path"] == "/walkout" and entry["status"] in (414, 431)


def test_stray_line_breaks_do_not_hold_up_a_stop():
    with Server("--drain-timeout=600") as server, server.wire() as wire:
        for _ in range(3):
            assert wire.post(SAMPLE).reply().status == 200
            wire.sendall(b"\r\n")
        server.process.terminate()
        assert server.process.wait(30) == 0


def test_the_longest_idle_connection_makes_room_for_a_new_one():
    with Server("--max-connections=3") as server, contextlib.ExitStack() as stack:
        first, second, third = (stack.enter_context(server.wire()) for _ in range(3))
        for wire in third, first, second, third:
            assert wire.post(SAMPLE).reply().status == 200
        assert run("healthcheck", "--port", server.port).returncode == 0
        assert first.is_closed()
        assert second.post(SAMPLE).reply().status == third.post(SAMPLE).reply().status == 200


def test_a_connection_whose_headers_never_end_makes_room_too():
    with Server("--max-connections=2") as server, server.wire().begin(6) as uploading:
        with server.wire() as slow:
            slow.sendall(b"GET /healthz HTTP/1.1\r\nHo")
            assert server.get("/healthz").status == 200 and slow.is_closed()
        uploading.sendall(b"01\n11\n")
        assert uploading.reply().status == 200


def test_when_all_are_in_use_a_client_waits_for_the_next_reply():
    with Instrumented("--max-connections=1") as server, server.wire() as busy:
        busy.post(SAMPLE, "/walkout?gate")
        with server.wire().post(SAMPLE) as waiting:
            assert waiting.is_silent(0.3)
            server.open_gate()
            assert busy.reply().headers["Connection"] == "close"
            assert waiting.reply().status == 200


@pytest.mark.parametrize("start", [b"", b"POST /wal", b"POST /walkout HTTP/1.1\r\nHo", None])
def test_a_close_that_comes_with_the_last_bytes_is_seen(start):
    head = b"POST /walkout HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n01"
    with Server() as server:
        for _ in range(20):
            with server.wire() as wire:
                wire.send(head if start is None else start, socket.MSG_MORE)
        server.await_metric("connections", 1)


def test_small_jobs_outlast_connections_that_are_reset():
    with Server() as server:
        for _ in range(300):
            reset(server.wire().post(SAMPLE, "/walkout?with_path&a=b", "Origin: http://a\r\n"))
        server.await_metric("connections", 1)
        server.await_metric("memory_reserved_bytes", 0)


def test_pipelined_requests_are_answered_in_order(server):
    with server.wire() as wire:
        for digit in "1010":
            wire.post(digit, "/walkout?format=text")
        wire.shutdown(socket.SHUT_WR)
        replies = wire.makefile("rb").read().split(b"\r\n\r\n")[1:]
    assert [reply[:1] for reply in replies] == [b"1", b"0", b"1", b"0"]


@pytest.mark.parametrize(
    "rest, status",
    [
        (b"Transfer-Encoding: chunked\r\n\r\nnot a size\r\n", 400),
        (b"Content-Length: many\r\n\r\n", 400),
        (b"X: " + b"x" * 70000 + b"\r\n\r\n", 431),
    ],
    ids=["chunk", "length", "headers"],
)
def test_libmicrohttpds_own_refusals_are_logged_and_counted(rest, status):
    with Server() as server, server.wire() as wire:
        wire.sendall(b"POST /walkout?secret HTTP/1.1\r\nHost: x\r\n" + rest)
        assert wire.recv(12) == b"HTTP/1.1 %d" % status
        (entry,) = wait_until(server.log_entries)
        assert (entry["path"], entry["status"], entry["cause"]) == (
            "/walkout",
            status,
            "bad_request",
        )
        assert server.metric('refusals_total{cause="client_gone"}') == 0


def test_headers_of_60000_bytes_pass(server):
    assert server.post("/walkout", SAMPLE, headers={"X-Padding": "x" * 60000}).status == 200


def test_no_client_is_sent_the_log_when_stdio_is_closed():
    port = free_port()
    process = subprocess.Popen(
        [BINARY, f"--port={port}"], env=environment(), preexec_fn=lambda: os.closerange(0, 3)
    )
    try:
        wait_until(lambda: is_listening(port))
        with contextlib.ExitStack() as stack:
            wires = [socket.create_connection(("127.0.0.1", port)) for _ in range(4)]
            for wire in map(stack.enter_context, wires):
                wire.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
                assert wire.recv(4096).endswith(b'{"status":"ok"}\n')
            assert {os.readlink(f"/proc/{process.pid}/fd/{fd}") for fd in range(3)} == {"/"}
    finally:
        process.terminate()
        assert process.wait(20) == 0

"""Fairness between clients, and clients or allocations that fail."""

import contextlib
import gzip
import socket
import struct

import pytest

from client import SAMPLE, Rigged, Server
from support.forms import GRID_FORMS, SAMPLE_LIST
from support.process import MIB, wait_until

LARGE_JOB = gzip.compress(b"01\n11\n")  # gzip counts as large
LARGE_REPLY = "/walkout/generate?shape=zeros&rows=6000&cols=6000&format=text"


def reset(wire):
    wire.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    wire.close()


def test_the_queue_is_bounded_and_small_jobs_pass_it():
    with Rigged("--workers=1", "--queue=2") as server, server.hold_worker(LARGE_JOB):
        with server.wire().post(LARGE_JOB) as first, server.wire().post(LARGE_JOB) as second:
            server.await_metric("queue_depth", 2)
            assert server.post("/walkout", LARGE_JOB).outcome == "overloaded"
            assert server.post("/walkout", SAMPLE).status == 200
            assert server.get("/walkout/generate").status == server.get("/healthz").status == 200
            assert server.metric("queue_depth") == 2
            server.open_gate()
            assert first.reply().json["answer"] == second.reply().json["answer"] == "11"
        assert server.metric('refusals_total{cause="queue_full"}') == 1


def test_small_requests_wait_for_neither_large_jobs_nor_stalled_uploads():
    with Rigged("--workers=2") as server, contextlib.ExitStack() as stack:
        for _ in range(128):
            stack.enter_context(server.wire().begin(100_000_000))
        for _ in range(2):
            stack.enter_context(server.hold_worker(LARGE_JOB))
        stack.enter_context(server.wire().post(LARGE_JOB))
        server.await_metric("queue_depth", 1)
        assert {server.post("/walkout", SAMPLE).json["answer"] for _ in range(20)} == {"101"}
        assert server.metric("queue_depth") == 1


def test_work_for_a_client_that_has_gone_is_dropped():
    with Rigged("--workers=1") as server, server.hold_worker(LARGE_JOB) as held:
        closed, half_closed = server.wire().post(LARGE_JOB), server.wire().post(LARGE_JOB)
        server.await_metric("queue_depth", 2)
        closed.close()
        half_closed.shutdown(socket.SHUT_WR)
        server.open_gate()
        assert half_closed.is_closed(within=120) and held.reply().status == 200
        half_closed.close()
        server.await_metric('refusals_total{cause="client_gone"}', 2)
        assert server.metric('solve_duration_seconds_count{route="/walkout"}') == 1


@pytest.mark.parametrize("leave", [socket.socket.close, reset])
@pytest.mark.parametrize("moment", ["upload", "solve", "reply"])
def test_a_client_that_vanishes_leaks_nothing(moment, leave):
    with Rigged() as server, server.wire() as wire:
        if moment == "upload":
            wire.begin(10 * MIB).sendall(b"0" * MIB)
        elif moment == "solve":
            wire.post(b"1\n".ljust(MIB), "/walkout?gate")
            server.await_metric("workers_busy", 1)
        else:
            assert wire.get(LARGE_REPLY).recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: server.metric("memory_reserved_bytes") >= MIB)
        leave(wire)
        server.open_gate()
        server.await_metric('refusals_total{cause="client_gone"}', 1)
        assert server.metric("memory_reserved_bytes") == 0


def test_a_client_that_stops_reading_cannot_hold_the_budget():
    with Server("--read-timeout=1") as server, server.wire().get(LARGE_REPLY) as wire:
        assert wire.recv(12) == b"HTTP/1.1 200"
        assert server.metric("memory_reserved_bytes") > 30 * MIB
        server.await_metric("memory_reserved_bytes", 0)
        assert server.metric('refusals_total{cause="timeout"}') == 1


GRID = ["0" * 700] * 699 + ["1" * 700]


@pytest.mark.parametrize(
    "method, target, body",
    [
        (
            "POST",
            "/walkout?with_path&with_grid&x",
            {"cases": [{"grid": GRID}, SAMPLE], "a": 1, "b": 2},
        ),
        (
            "POST",
            "/walkout?format=text",
            gzip.compress(GRID_FORMS["contest"](GRID).encode("utf-16"), mtime=0),
        ),
        ("POST", "/walkout?format=text", b"01\n11\n".ljust(30 * MIB)),
        ("POST", "/walkout", GRID_FORMS["raw PBM"](GRID)),
        ("POST", "/walkout", GRID_FORMS["digit strings"](GRID[:3])),
        ("POST", "/walkout/check", {"grid": GRID, "path": "RD"}),
        ("POST", "/cheerbob", [{"preferences": SAMPLE_LIST}] * 100),
        ("POST", "/cheerbob/check", {"preferences": SAMPLE_LIST}),
        ("POST", "/walkout", "a bad body"),
        ("GET", "/walkout/generate?shape=maze&rows=99&cols=99&cases=2", None),
        ("GET", "/walkout/generate?format=text", None),
        ("GET", "/cheerbob/generate?cases=100", None),
        ("GET", "/cheerbob/generate?format=text", None),
        ("GET", "/metrics", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_allocation_fails_in_turn(method, target, body):
    with Rigged() as server:
        for turn in range(1, 500):
            server.countdown = turn
            # The first allocation is the connection's, which is refused before any body is read.
            reply = server.request(method, target, body if turn > 1 else None)
            if server.countdown > 0:
                break
            assert reply.outcome == "internal", turn
            server.await_metric("memory_reserved_bytes", 0)
        server.countdown = 0
        assert turn > 5 and reply.status == (422 if body == "a bad body" else 200)

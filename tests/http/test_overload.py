"""Fairness between clients, and clients or allocations that fail."""

import contextlib
import gzip
import mmap
import os
import socket
import struct
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import pytest

from client import SAMPLE, SANITIZED, Server
from support.forms import GRID_FORMS, SAMPLE_LIST
from support.process import MIB, wait_until

SIDE = 6000 if SANITIZED else 10000
SLOW = f"/walkout/generate?shape=maze&rows={SIDE}&cols={SIDE}&format=text"
LARGE_JOB = gzip.compress(b"01\n11\n")  # gzip counts as large


@contextlib.contextmanager
def occupied(server):
    """Keeps a server's only general worker busy for a second or so."""
    with server.wire().get(SLOW) as wire:
        server.await_metric("workers_busy", 1)
        yield wire


def reset(wire):
    wire.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    wire.close()


def test_the_queue_is_bounded_and_small_jobs_pass_it():
    with Server("--workers=1", "--queue=2") as server, occupied(server):
        with server.wire().post(LARGE_JOB) as first, server.wire().post(LARGE_JOB) as second:
            server.await_metric("queue_depth", 2)
            assert server.post("/walkout", LARGE_JOB).outcome == "overloaded"
            assert server.post("/walkout", SAMPLE).status == 200
            assert server.get("/walkout/generate").status == server.get("/healthz").status == 200
            assert server.metric("queue_depth") == 2
            assert first.reply().json["answer"] == second.reply().json["answer"] == "11"
        assert server.metric('refusals_total{cause="queue_full"}') == 1


def test_small_requests_stay_quick_beside_large_jobs_and_stalled_uploads(slow_body):
    stop = threading.Event()
    job_seconds = []

    def send_large_jobs():
        while not stop.is_set():
            timing = server.post("/walkout?with_path", slow_body).json["timing"]
            job_seconds.append((timing["parse_us"] + timing["solve_us"]) / 1e6)

    with Server("--workers=2") as server, contextlib.ExitStack() as stack:
        for _ in range(128):
            stack.enter_context(server.wire().begin(100_000_000))
        pool = stack.enter_context(ThreadPoolExecutor(3))
        stack.callback(stop.set)
        senders = [pool.submit(send_large_jobs) for _ in range(3)]
        wait_until(lambda: server.metric("workers_busy") >= 2, 120)
        waits = []
        while len(job_seconds) < 4 and not any(sender.done() for sender in senders):
            # curl keeps the time, because this process is busy with the large replies.
            curl = ["curl", "-sf", "--noproxy", "*", "-w", "%{time_total}", "-d", '["01", "11"]']
            waits.append(
                float(subprocess.check_output([*curl, server.url + "/walkout"]).split()[-1])
            )
        stop.set()
        for sender in senders:
            sender.result()
        assert quantiles(waits, n=20)[-1] < median(job_seconds) / 10


def test_work_for_a_client_that_has_gone_is_dropped():
    with Server("--workers=1") as server, occupied(server):
        closed, half_closed = server.wire().post(LARGE_JOB), server.wire().post(LARGE_JOB)
        server.await_metric("queue_depth", 2)
        closed.close()
        half_closed.shutdown(socket.SHUT_WR)
        assert half_closed.is_closed(within=120)
        half_closed.close()
        server.await_metric('refusals_total{cause="client_gone"}', 2)
        assert server.metric('solve_duration_seconds_count{route="/walkout"}') == 0


@pytest.mark.parametrize("leave", [socket.socket.close, reset])
@pytest.mark.parametrize("moment", ["upload", "solve", "reply"])
def test_a_client_that_vanishes_leaks_nothing(moment, leave):
    with Server() as server, server.wire() as wire:
        if moment == "upload":
            wire.begin(10 * MIB).sendall(b"0" * MIB)
        else:
            wire.get(SLOW)
        if moment == "reply":
            assert wire.recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: server.metric("memory_reserved_bytes") >= MIB)
        leave(wire)
        server.await_metric('refusals_total{cause="client_gone"}', 1)
        assert server.metric("memory_reserved_bytes") == 0


def test_a_client_that_stops_reading_cannot_hold_the_budget():
    with Server("--read-timeout=1") as server, server.wire().get(SLOW) as wire:
        assert wire.recv(12) == b"HTTP/1.1 200"
        assert server.metric("memory_reserved_bytes") > 30 * MIB
        server.await_metric("memory_reserved_bytes", 0)
        assert server.metric('refusals_total{cause="timeout"}') == 1


GRID = ["0" * 700] * 699 + ["1" * 700]


@pytest.mark.skipif("PUZZLED_FAULTY" not in os.environ, reason="needs the build from meson test")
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
            gzip.compress(GRID_FORMS["contest"](GRID).encode("utf-16")),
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
def test_each_allocation_fails_in_turn(tmp_path, method, target, body):
    path = tmp_path / "countdown"
    path.write_bytes(bytes(4))
    with (
        path.open("r+b") as file,
        mmap.mmap(file.fileno(), 4) as countdown,
        Server(binary=os.environ["PUZZLED_FAULTY"], env={"FAULT_COUNTDOWN": str(path)}) as server,
    ):
        for turn in range(1, 500):
            struct.pack_into("i", countdown, 0, turn)
            # The first allocation is the connection's, which is refused before any body is read.
            reply = server.request(method, target, body if turn > 1 else None)
            (left,) = struct.unpack("i", countdown)
            if left > 0:
                break
            assert reply.outcome == "internal", turn
            server.await_metric("memory_reserved_bytes", 0)
        countdown[:] = bytes(4)
        assert turn > 5 and reply.status == (422 if body == "a bad body" else 200)

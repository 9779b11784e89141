"""Who gets a worker, and what becomes of the work when its client goes."""

import contextlib
import gzip
import socket
import time

import pytest

from client import SAMPLE, SANITIZED, Rigged, Server, reset
from support.forms import GRID_FORMS
from support.process import MIB, wait_until

# Only a general worker takes this.
HEAVY = gzip.compress(b"01\n11\n".ljust(33 * MIB), mtime=0)
LARGE_REPLY = "/walkout/generate?shape=zeros&rows=6000&cols=6000&format=text"


def contest_file(cases):
    return f"{cases}\n" + ("1000 1000\n" + ("0" * 1000 + "\n") * 1000) * cases


def test_the_queue_is_bounded_and_small_jobs_pass_it():
    with Rigged("--workers=1", "--queue=2") as server, server.hold_worker(HEAVY):
        with server.wire().post(HEAVY) as first, server.wire().post(HEAVY) as second:
            server.await_metric("queue_depth", 2)
            assert server.post("/walkout", HEAVY).outcome == "overloaded"
            assert server.post("/walkout", SAMPLE).status == 200
            assert server.get("/walkout/generate").status == server.get("/healthz").status == 200
            assert server.metric("queue_depth") == 2
            server.open_gate()
            assert first.reply().json["answer"] == second.reply().json["answer"] == "11"
        assert server.metric('refusals_total{cause="queue_full"}') == 1


def test_no_request_waits_for_a_far_larger_one_or_for_stalled_uploads():
    with Rigged("--workers=2") as server, contextlib.ExitStack() as stack:
        for _ in range(128):
            stack.enter_context(server.wire().begin(100_000_000))
        for _ in range(2):
            stack.enter_context(server.hold_worker(HEAVY))
        waiting = stack.enter_context(server.wire().post(HEAVY))
        for body in contest_file(10), contest_file(1), "001\n111\n101\n":
            for wrap in str.encode, lambda text: gzip.compress(text.encode(), 1):
                assert server.post("/walkout", wrap(body)).status == 200
            stack.enter_context(server.hold_worker(body))  # and now one of this size runs long
        assert server.metric("queue_depth") == 1
        server.open_gate()
        assert waiting.reply().json["answer"] == "11"


@pytest.mark.parametrize(
    "body",
    [
        HEAVY + gzip.compress(b"\n", mtime=0),  # its last bytes announce a length of 1
        gzip.compress(GRID_FORMS["raw PBM"](["0" * 6000] * 6000), mtime=0),
    ],
    ids=["gzip in two members", "raw PBM"],
)
def test_a_job_that_only_looks_light_moves_to_the_lane_of_its_size(body):
    with Rigged("--workers=1") as server, server.hold_worker(HEAVY):
        with server.wire().post(body) as wire:

            def waits_for_the_general_worker():
                return all(wire.is_silent(0.05) and server.metric("queue_depth") for _ in range(6))

            wait_until(waits_for_the_general_worker, 120)
            server.open_gate()
            assert wire.reply().json["answer"] in ("11", "0")


def test_a_waiting_job_is_dropped_as_soon_as_its_client_goes():
    with Rigged("--workers=1") as server, server.hold_worker(HEAVY):
        closed, half_closed = server.wire().post(HEAVY), server.wire().post(HEAVY)
        server.await_metric("queue_depth", 2)
        closed.close()
        half_closed.shutdown(socket.SHUT_WR)
        assert half_closed.is_closed()
        half_closed.close()
        server.await_metric('refusals_total{cause="client_gone"}', 2)
        assert server.metric("queue_depth") == 0


def test_a_small_request_is_answered_though_its_client_has_closed_its_sending_side(server):
    for _ in range(50):
        with server.wire().post(SAMPLE) as wire:
            wire.shutdown(socket.SHUT_WR)
            assert wire.reply().status == 200 and wire.is_closed()


LONG_WORK = {
    "maze": ("GET", "/walkout/generate?shape=maze&rows=10000&cols=10000"),
    "HEAD": ("HEAD", "/walkout/generate?shape=porous&rows=10000&cols=10000"),
    "comments": (b"#\n",),
    "empty lines": (b" \n",),
    "one row": (b"0,",),
    "thin rows": (b"100000 1\n" + b"1\n" * 100000, b"600\n"),
    "JSON": (b'["a"],', b'{"grid": ["0"], "x": [', 2_000_000),
}


@pytest.mark.parametrize("kind", LONG_WORK)
def test_long_work_stops_when_its_client_goes(kind):
    """Work that ran to its end would be refused or timed in the log, and would show in the CPU."""

    def repeated(piece, head=b"", count=None):
        members = gzip.compress(piece * (count or MIB // len(piece)), 1) * (1 if count else 120)
        return gzip.compress(head) + members

    with Server() as server:
        wire = server.wire()
        if isinstance(LONG_WORK[kind][0], str):
            wire.sendall(
                b"%s %s HTTP/1.1\r\nHost: x\r\n\r\n" % tuple(map(str.encode, LONG_WORK[kind]))
            )
        else:
            wire.post(repeated(*LONG_WORK[kind]))
        wait_until(lambda: server.cpu_seconds() > 0.25 or not wire.is_silent(0.001))
        wire.close()
        before = server.cpu_seconds()
        (entry,) = wait_until(server.log_entries, 60)
        assert entry["cause"] == "client_gone" and "solve_us" not in entry
        assert server.cpu_seconds() - before < (2 if SANITIZED else 0.3)
        server.await_metric("memory_reserved_bytes", 0)


@pytest.mark.parametrize("leave", [socket.socket.close, reset])
@pytest.mark.parametrize("moment", ["upload", "small job", "large job", "reply"])
def test_a_client_that_vanishes_leaks_nothing(moment, leave):
    with Rigged() as server:
        if moment == "upload":
            (wire := server.wire().begin(10 * MIB)).sendall(b"0" * MIB)
        elif moment == "reply":
            assert (wire := server.wire().get(LARGE_REPLY)).recv(12) == b"HTTP/1.1 200"
        else:
            wire = server.hold_worker(b"1\n".ljust(MIB if moment == "large job" else 9))
        wait_until(lambda: server.metric("memory_reserved_bytes") > 0)
        leave(wire)
        time.sleep(0.05)
        server.open_gate()
        server.await_metric("memory_reserved_bytes", 0)
        server.await_metric("connections", 1)
        if (moment, leave) != ("small job", socket.socket.close):
            assert server.metric('refusals_total{cause="client_gone"}') == 1

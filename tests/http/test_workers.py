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


LONG_LEVELS = "/walkout/generate?difficulty=easy&rows=1000&cols=1000&cases=90"
SMALL_GRID = "12 14\n" + "01010011010110\n" * 12


def test_long_jobs_that_look_small_make_way_for_all_lighter_ones():
    """The general worker is held, so the long ones could never finish first."""
    with Rigged("--workers=1") as server, contextlib.ExitStack() as stack:
        stack.enter_context(server.hold_worker(HEAVY))
        wires = [stack.enter_context(server.wire().get(LONG_LEVELS)) for _ in range(3)]
        for body in SAMPLE, contest_file(1), contest_file(1 if SANITIZED else 10):
            assert server.post("/walkout", body).status == 200
        wait_until(
            lambda: server.metric("queue_depth") == 3 and not server.metric("standby_workers_busy")
        )
        assert all(wire.is_silent(0) for wire in wires)
        for wire in wires:
            reset(wire)
        server.await_metric('refusals_total{cause="client_gone"}', 3)


def test_a_job_that_has_moved_up_gives_the_same_reply_and_counts_its_wait(server):
    body = gzip.compress(GRID_FORMS["raw PBM"](["1" * 9000] * 4000), mtime=0) + gzip.compress(b"")
    target = "/walkout?with_path"
    with Rigged("--workers=1") as busy, busy.hold_worker(HEAVY), contextlib.ExitStack() as stack:
        for cases in 10, 1:
            stack.enter_context(busy.hold_worker(contest_file(cases)))
        wire = stack.enter_context(busy.wire().post(body, target))
        busy.await_metric("queue_depth", 1)
        wait_until(lambda: busy.metric("workers_busy") == busy.metric("queue_depth") == 1)
        time.sleep(0.2)
        busy.open_gate()
        reply = wire.reply().json
    timing = reply.pop("timing")
    assert reply.items() <= server.post(target, body).json.items()
    assert (
        200_000
        <= timing["queue_us"]
        <= timing["total_us"] - timing["parse_us"] - timing["solve_us"]
    )


def test_small_jobs_are_dropped_from_the_queue_when_their_clients_reset():
    batch = "150\n" + SMALL_GRID * 150
    with Rigged("--workers=1") as server, server.hold_worker(HEAVY), server.hold_worker("1"):
        wires = [server.wire().post(batch, "/walkout?format=explain") for _ in range(150)]
        server.await_metric("queue_depth", 150)
        for wire in wires:
            reset(wire)
        server.await_metric('refusals_total{cause="client_gone"}', 150)
        assert server.metric("queue_depth") == 0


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
    "explanations": ("POST", "10000\n" + ("1 3000\n" + "1" * 3000 + "\n") * 10000),
    "semicolons": (b";", b"[0", 30_000_000, b"]"),
    "comments": (b"#\n",),
    "empty lines": (b" \n",),
    "one row": (b"0,",),
    "thin rows": (b"100000 1\n" + b"1\n" * 100000, b"600\n"),
    "JSON": (b'["a"],', b'{"grid": ["0"], "x": [', 2_000_000),
}


@pytest.mark.parametrize("kind", LONG_WORK)
def test_long_work_stops_when_its_client_goes(kind):
    """Work that ran to its end would be refused or timed in the log, and would show in the CPU."""

    def repeated(piece, head=b"", count=None, tail=b""):
        members = gzip.compress(piece * (count or MIB // len(piece)), 1) * (1 if count else 120)
        return gzip.compress(head) + members + gzip.compress(tail)

    with Server() as server:
        wire = server.wire()
        if LONG_WORK[kind][0] == "POST":
            wire.post(LONG_WORK[kind][1], "/walkout?format=explain")
        elif isinstance(LONG_WORK[kind][0], str):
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

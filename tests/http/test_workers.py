"""Who gets a worker, and what becomes of the work when its client goes."""

import contextlib
import gzip
import select
import socket
import time

import pytest

from client import ORIGIN, ORIGIN_LISTS, SAMPLE, SANITIZED, Instrumented, Server, reset
from support.process import MIB, wait_until

# Too large for the half-close grace.
HEAVY = b"01\n11\n".ljust(MIB)
LARGE_REPLY = "/walkout/generate?shape=zeros&rows=6000&cols=6000&format=text"


def contest_file(cases):
    return f"{cases}\n" + ("1000 1000\n" + ("0" * 1000 + "\n") * 1000) * cases


def test_the_queue_is_bounded_and_health_needs_no_worker():
    with Instrumented("--workers=1", "--queue=2") as server, server.all_workers_held():
        with server.wire().post(HEAVY) as first, server.wire().post(HEAVY) as second:
            server.await_metric("queue_depth", 2)
            assert server.post("/walkout", HEAVY).outcome == "overloaded"
            assert server.get("/healthz").status == 200
            server.open_gate()
            assert first.reply().json["answer"] == second.reply().json["answer"] == "11"
        assert server.metric('refusals_total{cause="queue_full"}') == 1


def spin(server, stack, count):
    """Jobs that look small, and work until the gate opens."""
    wires = [stack.enter_context(server.wire().post(SAMPLE, "/walkout?spin")) for _ in range(count)]
    wait_until(lambda: server.metric("queue_depth") + server.metric("workers_busy") == count, 60)
    return wires


@pytest.mark.parametrize("count", [8, 20, 270])
def test_short_jobs_pass_endless_ones_and_stalled_uploads(count):
    with Instrumented("--workers=2") as server, contextlib.ExitStack() as stack:
        for _ in range(128):
            stack.enter_context(server.wire().begin(100_000_000))
        wires = spin(server, stack, count)
        for body in "001\n111\n101\n", contest_file(1 if count > 20 else 10):
            for wrap in str.encode, lambda text: gzip.compress(text.encode(), 1):
                assert server.post("/walkout", wrap(body)).status == 200
        server.open_gate()
        assert {wire.reply().json["answer"] for wire in wires} == {"101"}


def test_a_medium_job_advances_beside_an_endless_one_and_a_stream_of_short_ones():
    """It has the work of 20 short ones. In 30 times its time alone, 2 CPUs would answer 1,200."""

    def ask(wire, milliseconds):
        return wire.post(SAMPLE, f"/walkout?work={milliseconds}")

    with Instrumented("--workers=2") as server, contextlib.ExitStack() as stack:
        spin(server, stack, 1)
        # Each has the next request waiting, so the stream does not depend on this process's pace.
        stream = [stack.enter_context(server.wire()) for _ in range(12)]
        for wire in stream * 200:
            ask(wire, 5)
        medium, answered = ask(stack.enter_context(server.wire()), 100), 0
        while medium.is_silent(0) and answered < 1200:
            for wire in select.select(stream, [], [], 60)[0]:
                answered += wire.recv(65536).count(b'"answer":"101"')
        assert answered < 1200 and medium.reply().json["answer"] == "101"


LONG_LEVELS = "/walkout/generate?difficulty=hard&edition=2&rows=30&cols=30&cases=10000"
SMALL_GRID = "12 14\n" + "01010011010110\n" * 12


def test_long_jobs_past_the_bound_are_refused_and_short_ones_are_not():
    def refused():
        return server.metric('refusals_total{cause="queue_full"}')

    with Server("--workers=2", "--queue=8") as server, contextlib.ExitStack() as stack:
        wires = []
        for _ in range(20):
            wires.append(stack.enter_context(server.wire().get(LONG_LEVELS)))
            assert server.post("/walkout", SAMPLE).status == 200
        wait_until(lambda: refused() == 20 - 3 - 8, 60)
        replies = [wire.reply("GET", LONG_LEVELS) for wire in wires if not wire.is_silent(0)]
        assert [reply.outcome for reply in replies] == ["overloaded"] * (20 - 3 - 8)
        for wire in wires:
            reset(wire)
        server.await_metric("memory_reserved_bytes", 0)


def test_a_job_that_was_preempted_gives_the_same_reply_and_counts_its_wait(server):
    body, target = server.generate("maze", 1000, 1000, "cases=10"), "/walkout?with_path"
    with Instrumented("--workers=1") as busy, contextlib.ExitStack() as stack:
        spin(busy, stack, 3)
        reply = busy.post(target, body).json
    timing = reply.pop("timing")
    assert [r["path"] for r in reply["results"]] == [
        r["path"] for r in server.post(target, body).json["results"]
    ]
    # No moment is counted in two phases.
    assert timing.pop("total_us") >= sum(timing.values())


def test_the_time_that_a_job_is_preempted_counts_as_queue_time():
    """Two jobs share one slot, so at any moment one of them is preempted."""
    with Instrumented("--workers=1") as server, contextlib.ExitStack() as stack:
        wires = spin(server, stack, 2)
        stack.enter_context(server.wire().post(SAMPLE, "/walkout?gate"))
        server.await_metric("queue_depth", 1)
        time.sleep(0.5)
        server.open_gate()
        timings = [wire.reply().json["timing"] for wire in wires]
    assert sum(timing["queue_us"] for timing in timings) > 400_000
    assert all(timing["queue_us"] < timing["total_us"] for timing in timings)


def test_a_job_that_outlives_its_connection_still_has_its_headers():
    """That happens only if the reset comes in the job's first milliseconds, so it takes some tries.
    libmicrohttpd has then unmapped the headers, and the job reads them for its reply."""
    headers = f"Origin: {ORIGIN}\r\n"
    with Instrumented("--workers=200", "--cors-origin", ORIGIN) as server:
        at_rest, suspended = server.descriptors(), 0
        for _ in range(200):
            wire = server.wire().post(SAMPLE, "/walkout?gate", headers)
            time.sleep(0.001)
            reset(wire)
            time.sleep(0.02)
            busy, suspended = server.metric("workers_busy"), server.metric("connections") - 1
            if busy > suspended:
                break
        assert busy > suspended
        wait_until(lambda: server.descriptors() <= at_rest + suspended)
        server.open_gate()
        server.process.terminate()
        assert server.process.wait(60) == 0


def test_small_jobs_are_dropped_from_the_queue_when_their_clients_reset():
    batch = "150\n" + SMALL_GRID * 150
    with Instrumented("--workers=1") as server, server.all_workers_held():
        wires = [server.wire().post(batch, "/walkout?format=explain") for _ in range(150)]
        server.await_metric("queue_depth", 150)
        for wire in wires:
            reset(wire)
        server.await_metric('refusals_total{cause="client_gone"}', 150)
        assert server.metric("queue_depth") == 0


def test_a_waiting_job_is_dropped_as_soon_as_its_client_goes():
    with Instrumented("--workers=1") as server, server.all_workers_held():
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
    "semicolons": (b";", b"[0", None, b"]"),
    "comments": (b"#\n",),
    "empty lines": (b" \n",),
    "one row": (b"0,",),
    "one row, ended": (b"0,", b"", None, b"\n"),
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
    with Instrumented() as server:
        if moment == "upload":
            (wire := server.wire().begin(10 * MIB)).sendall(b"0" * MIB)
        elif moment == "reply":
            assert (wire := server.wire().get(LARGE_REPLY)).recv(12) == b"HTTP/1.1 200"
        else:
            wire = server.hold_worker(b"1\n".ljust(MIB if moment == "large job" else 9))
        wait_until(lambda: server.metric("memory_reserved_bytes") > 0)
        leave(wire)
        server.metric("connections")  # the server has then seen the client go
        server.open_gate()
        server.await_metric("memory_reserved_bytes", 0)
        server.await_metric("connections", 1)
        if (moment, leave) != ("small job", socket.socket.close):
            assert server.metric('refusals_total{cause="client_gone"}') == 1


@pytest.mark.parametrize("origins", ORIGIN_LISTS)
@pytest.mark.parametrize("ending", ["reset", "stop"])
def test_a_cancelled_job_builds_its_reply_under_any_list_of_origins(origins, ending):
    with Instrumented("--drain-timeout=0", "--cors-origin", origins) as server:
        with server.wire().post(SAMPLE, "/walkout?spin", f"Origin: {ORIGIN}\r\n") as wire:
            server.await_metric("workers_busy", 1)
            if ending == "reset":
                reset(wire)
                server.await_metric('refusals_total{cause="client_gone"}', 1)
            else:
                server.process.terminate()
                reply = wire.reply()
                assert reply.outcome == "shutting_down" and server.process.wait(20) == 0
                assert reply.headers["Access-Control-Allow-Origin"] == ORIGIN

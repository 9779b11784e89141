"""Who gets memory when there is too little."""

import contextlib
import gzip
import http.client
import json
import re
import time
from pathlib import Path
from concurrent.futures import ThreadPoolExecutor

import pytest

from client import SAMPLE, SANITIZED, Instrumented, Server, measures_memory, reset
from support.forms import BULKY_FORMS, costly_json
from support.process import MIB, wait_until
from test_workers import LARGE_REPLY, contest_file

# A quarter of the default. As there, a request of more than 32 MiB is large.
BUDGET = "--max-memory=128M"
SCALE = 0.8 if SANITIZED else 1  # red zones make each JSON node larger
COSTLY_JSON = costly_json(680, int(600 * SCALE))  # 2 MB that take 26 MB
ONE_CELL = b"1\n1 1\n1\n"  # as a contest's file, whose padding is the quickest to read


def padded(length):
    return ONE_CELL.ljust(length)


def unread_reply(server, target=LARGE_REPLY):
    wire = server.wire().get(target)
    wire.status = int(wire.recv(12)[-3:])
    return wire


def stalled_upload(server, length):
    wire = server.wire().begin(length)
    wire.sendall(padded(length - 1))
    return wire


def test_a_client_that_stops_reading_is_disconnected_at_the_read_timeout():
    with Server("--read-timeout=1") as server, unread_reply(server):
        assert server.metric("memory_reserved_bytes") > 30 * MIB
        server.await_metric("memory_reserved_bytes", 0)
        server.await_metric('refusals_total{cause="timeout"}', 1)


def test_large_replies_that_nobody_reads_leave_room_without_being_evicted():
    with Server(BUDGET) as server, contextlib.ExitStack() as stack:
        wires = [stack.enter_context(unread_reply(server)) for _ in range(2)]
        for body in contest_file(10), SAMPLE:
            assert server.post("/walkout?with_path", body).status == 200
        for wire in wires:
            assert len(wire.makefile("rb").read(36_006_000)) == 36_006_000


def test_uploads_that_do_not_all_fit_wait_their_turn_and_are_all_answered():
    """They all start before any ends, so they would wait for each other if each took its share."""
    body, clients = contest_file(10).encode(), 24

    def upload(chunked):
        def pieces():
            for at in range(0, len(body), MIB):
                yield body[at : at + MIB]
                time.sleep(0.05)

        headers = {} if chunked else {"Content-Length": len(body)}
        return server.post("/walkout?format=text", pieces(), headers=headers).status

    with Server(BUDGET) as server, ThreadPoolExecutor(clients) as pool:
        assert set(pool.map(upload, [i % 3 == 0 for i in range(clients)])) == {200}
        assert SANITIZED or server.memory("VmHWM") <= (128 + 32) * MIB


def burst(server, clients, target, make_body):
    """The outcomes of that many requests at once. Their replies are not parsed, to save time."""

    def ask(_):
        connection = http.client.HTTPConnection(server.host, server.port, timeout=600)
        with contextlib.closing(connection):
            connection.request("POST", target, make_body())
            response = connection.getresponse()
            return response.status if response.read() else None

    with ThreadPoolExecutor(clients) as pool:
        return set(pool.map(ask, range(clients)))


@pytest.mark.parametrize("kind", ["batches", "small batches", "chunked", "large"])
def test_a_burst_of_requests_that_each_need_under_a_quarter_is_answered_in_full(server, kind):
    """None knows at first what it will need. The last kind turns large past 32 MiB."""
    lists = server.get("/cheerbob/generate?cases=2000").body
    few_lists = server.get("/cheerbob/generate?cases=250").body
    memory, clients, target, make_body = {
        "batches": ("32M", 60, "/cheerbob", lambda: lists),
        "small batches": ("4M", 300, "/cheerbob", lambda: few_lists),
        "chunked": ("32M", 20, "/walkout", lambda: iter([ONE_CELL, *[b" " * MIB] * 5])),
        "large": ("256M", 12, "/walkout", lambda: iter([ONE_CELL, *[b" " * MIB] * 44])),
    }[kind]
    with Server(f"--max-memory={memory}", "--workers=2", "--read-timeout=600") as small:
        assert burst(small, clients, target, make_body) == {200}
        small.await_metric("memory_reserved_bytes", 0)


@pytest.mark.parametrize("order", [1, -1])
def test_an_upload_does_not_jump_the_queue_for_memory(order):
    """Memory for one body comes free just as a newcomer asks for it, in either order. If the
    newcomer got it, it would lose it again for stalling while the other waits."""
    body, start = padded(20 * MIB), 16 * 1024
    with Server("--max-memory=32M") as server, ThreadPoolExecutor(1) as pool:
        with server.wire().begin(len(body)) as newcomer, server.wire().begin(len(body)) as first:
            newcomer.sendall(body[:start])
            holder = stalled_upload(server, len(body))
            first.sendall(body[: 2 * start])
            wait_until(lambda: server.metric("memory_reserved_bytes") > len(body))
            with server.frozen():
                for event in [lambda: reset(holder), lambda: newcomer.sendall(b" ")][::order]:
                    event()
            pool.submit(first.sendall, body[2 * start :])
            assert first.reply().status == 200
            newcomer.sendall(body[start + 1 :])
            assert newcomer.reply().status == 200


def test_short_chunked_uploads_hold_only_what_they_have_sent():
    piece = b" " * 50_000
    with Server() as server, contextlib.ExitStack() as stack:
        wires = [stack.enter_context(server.wire()) for _ in range(60)]
        for wire in wires:
            wire.sendall(b"POST /walkout HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n")
            wire.sendall(b"2\r\n1\n\r\n" + b"%x\r\n%b\r\n" % (len(piece), piece) * 4)
        wait_until(lambda: not any(unread for _, unread in socket_queues(server)))
        assert 60 * 200_000 <= server.metric("memory_reserved_bytes") <= 60 * MIB
        for wire in wires:
            wire.sendall(b"0\r\n\r\n")
        assert {wire.reply().status for wire in wires} == {200}


@pytest.mark.parametrize("shape", ["zeros", "random"])
def test_a_burst_of_gzipped_contest_files_is_answered_in_little_memory(server, shape):
    text = server.generate(shape, 1000, 1000, "cases=10&format=text")
    body, answers = gzip.compress(text, 1), server.post("/walkout?format=text", text).body
    with Server("--max-memory=96M", "--workers=2", "--read-timeout=600") as small:
        with ThreadPoolExecutor(60) as pool:
            replies = pool.map(lambda _: small.post("/walkout?format=text", body), range(60))
            assert {reply.body for reply in replies} == {answers}


def test_a_broken_gzip_is_not_taken_for_a_large_one():
    body = gzip.compress(bytes(range(256)) * 400, 0)[:-4] + b"\xff" * 4
    with Server("--max-memory=8M") as server:
        assert server.post("/walkout", body).outcome == "bad_request"


def test_an_upload_that_will_end_in_time_keeps_its_memory_while_another_waits():
    body, left = padded(40 * MIB), 600_000
    with Server("--max-memory=96M") as server, ThreadPoolExecutor(1) as pool:
        with server.wire().begin(len(body)) as wire:
            wire.sendall(body[:-left])
            other = pool.submit(server.post, "/walkout", body)
            for _ in range(30):  # at 200 KB/s
                time.sleep(0.1)
                wire.sendall(b" " * (left // 30))
            assert wire.reply().status == other.result().status == 200


def test_a_query_is_no_reason_to_refuse_a_body_that_has_its_memory():
    with Server("--max-memory=16M") as server, contextlib.ExitStack() as stack:
        wire = stack.enter_context(server.wire())
        wire.sendall(b"POST /walkout?with_path HTTP/1.1\r\nHost: x\r\n")
        wire.sendall(b"Content-Length: %d\r\n\r\n" % (3 * MIB) + padded(3 * MIB - 1))
        wait_until(lambda: server.metric("memory_reserved_bytes") >= 3 * MIB)
        for _ in range(6):
            target = "/walkout/generate?shape=zeros&rows=1400&cols=1400&format=text"
            stack.enter_context(unread_reply(server, target))
        assert server.metric("memory_reserved_bytes") > 14 * MIB  # more than bodies may fill
        wire.sendall(b" ")
        assert wire.reply().status == 200


def test_a_body_waits_unread_while_tiny_requests_pass():
    body = padded(5 * MIB)
    with Instrumented("--max-memory=8M", "--workers=2") as server, server.hold_worker(body):
        with ThreadPoolExecutor(1) as pool, server.wire() as wire:
            sent = pool.submit(wire.post, body)
            assert server.post("/walkout", SAMPLE).status == 200 and wire.is_silent(0)
            server.open_gate()
            assert sent.result().reply().status == wire.post(body).reply().status == 200


def test_a_body_that_is_only_promised_holds_nothing():
    with Server(BUDGET) as server, contextlib.ExitStack() as stack:
        for _ in range(50):
            stack.enter_context(server.wire().begin(10 * MIB)).sendall(b"1\n")
        assert server.post("/walkout", contest_file(10)).status == 200
        wait_until(lambda: server.metric("memory_reserved_bytes") < MIB)


@pytest.mark.parametrize("others", ["read", "are queued"])
def test_large_requests_leave_room_for_a_contests_file(others):
    """On the defaults. Those that are queued, or do not fit yet, wait in the background."""
    with Instrumented(
        "--workers=2", "--read-timeout=600"
    ) as server, contextlib.ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(6))
        stack.callback(server.open_gate)
        if others == "read":
            for rows in 10000, 9000, 8000, 7000, 6000, 5000, 5000:
                query = f"shape=zeros&rows={rows}&cols=9999&format=text"
                stack.enter_context(server.wire().get("/walkout/generate?" + query))
            wait_until(lambda: server.metric("memory_reserved_bytes") > 220 * MIB, 120)
        else:
            body = padded(75 * MIB)
            replies = [pool.submit(server.post, "/walkout?spin", body) for _ in range(6)]
            wait_until(lambda: server.metric("queue_depth") == 1, 120)  # and three run
        assert server.post("/walkout?with_path", contest_file(10)).status == 200
        if others == "are queued":
            server.open_gate()
            assert {reply.result().status for reply in replies} == {200}


def socket_queues(server):
    """The bytes that the kernel holds to send and to be read, for each connection."""
    table = Path("/proc/net/tcp").read_text()
    queues = re.findall(rf": 0100007F:{server.port:04X} \S+ 01 (\w+):(\w+)", table)
    return [(int(unsent, 16), int(unread, 16)) for unsent, unread in queues]


def test_unread_replies_stay_on_the_budget_and_out_of_the_kernel():
    with Server("--read-timeout=600") as server, contextlib.ExitStack() as stack:
        target = "/walkout/generate?shape=zeros&rows=800&cols=800"
        for _ in range(200):
            stack.enter_context(unread_reply(server, target))
        assert server.metric("memory_reserved_bytes") > 200 * 800 * 800
        queues = socket_queues(server)  # the kernel skips lines while other tests close sockets
        assert len(queues) >= 100 and max(unsent for unsent, _ in queues) <= 256 * 1024


def test_an_explanation_holds_one_case_at_a_time():
    batch = "2000\n" + ("12 14\n" + ("1" * 14 + "\n") * 12) * 2000
    with Server("--max-memory=8M") as server:
        assert len(server.post("/walkout?format=explain", batch).body) > 6 * MIB


@pytest.mark.parametrize("kind", ["replies", "uploads"])
def test_stalled_clients_of_any_size_are_evicted_for_a_contests_file(kind):
    def stall():
        if kind == "uploads":
            return stalled_upload(server, 9 * MIB)
        return unread_reply(server, "/walkout/generate?shape=zeros&rows=3500&cols=3500&format=text")

    with Server(BUDGET) as server, contextlib.ExitStack() as stack:
        wires = [stack.enter_context(stall()) for _ in range(14)]
        for body in contest_file(10), gzip.compress(contest_file(10).encode(), 1), SAMPLE:
            assert server.post("/walkout?with_path", body).status == 200
        assert server.metric("memory_reserved_bytes") > 60 * MIB, "more were evicted than need be"
        if kind == "uploads":  # each still gets a reply, once it has sent its last byte
            for wire in wires:
                wire.sendall(b" ")
            assert {wire.reply().outcome for wire in wires} == {200, "overloaded"}


def test_of_requests_that_each_fit_alone_one_always_finishes():
    with Server("--max-memory=32M") as server, ThreadPoolExecutor(3) as pool:
        for _ in range(3):
            replies = pool.map(lambda _: server.post("/walkout", COSTLY_JSON), range(3))
            assert {reply.outcome for reply in replies} - {"overloaded"} == {200}


def test_a_job_that_waits_for_memory_leaves_its_slot_and_goes_on_later():
    body = padded(40 * MIB)
    costly = costly_json(1240, int(1000 * SCALE))
    with Instrumented(BUDGET, "--workers=1", "--read-timeout=600") as server:
        with server.wire().post(body, "/walkout?spin") as holder:
            server.await_metric("workers_busy", 1)
            with server.wire().post(costly) as waiter:
                wait_until(lambda: not waiter.has_unsent_bytes())
                wait_until(lambda: not any(unread for _, unread in socket_queues(server)))
                server.await_metric("queue_depth", 0)
                server.await_metric("workers_busy", 1)  # so the second job is blocked
                assert server.post("/walkout", SAMPLE).status == 200
                assert waiter.is_silent(0.3)
                server.open_gate()
                assert holder.reply().status == 200
                assert waiter.reply().json["timing"]["queue_us"] > 200_000


def test_what_can_never_fit_is_413_whatever_else_is_in_flight():
    endless_json = '{"junk": [' + "[]," * 625000 + "[]]}"  # 40 MB as nodes
    with Instrumented("--max-memory=32M", "--workers=2", "--read-timeout=8") as server:
        with server.hold_worker(padded(14 * MIB)):
            for reply in [
                server.post("/walkout", endless_json),
                server.post("/walkout", gzip.compress(bytes(33 * MIB), 1)),
                server.post("/walkout", iter([bytes(MIB)] * 33)),
                server.get("/walkout/generate?rows=4500&cols=4500"),
            ]:
                assert reply.outcome == "too_large" and "--max-memory" in reply.json["detail"]
            assert server.post("/walkout", COSTLY_JSON).outcome == "overloaded"


@measures_memory
@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("cols", [1, 4, 7, 9])
def test_the_most_that_it_generates_it_also_solves(cols, form):
    """On a sixteenth of the default limits."""

    def ask(cases):
        query = f"shape=ones&rows=2000&cols={cols}&cases={cases}&format={form}"
        return server.wire().get("/walkout/generate?" + query)

    with Server("--max-memory=32M", "--max-body=8M", "--max-cells=6250000") as server:
        low, high = 1, 2100
        while high - low > 1:
            with ask(middle := (low + high) // 2) as wire:
                low, high = (middle, high) if wire.recv(12).endswith(b"200") else (low, middle)
        with ask(low) as wire:
            (response := http.client.HTTPResponse(wire)).begin()
            body = response.read()
        server.await_metric("memory_reserved_bytes", 0)
        assert server.post("/walkout?format=text", body).text == ("1" * (1999 + cols) + "\n") * low


@measures_memory
@pytest.mark.parametrize("kind", ["text", "strings", "nodes", "gzip", "path"])
def test_a_burst_far_above_the_budget(server, kind):
    body = {
        "text": lambda: server.generate("random", 1500, 1500, "format=text"),
        "strings": lambda: server.generate("random", 2000, 2000),
        "nodes": lambda: costly_json(370, 370).encode(),
        "gzip": lambda: gzip.compress(server.generate("ones", 2500, 2500), 1),
        "path": lambda: server.generate("snake", 1500, 1500),
    }[kind]()
    clients = 48
    with Server("--max-memory=16M") as small, ThreadPoolExecutor(clients) as pool:
        at_rest = small.memory("VmHWM")
        target = "/walkout?format=text" + "&with_path" * (kind == "path")
        replies = list(pool.map(lambda _: small.post(target, body), range(2 * clients)))
        assert {reply.outcome for reply in replies} <= {200, "overloaded"}
        assert {reply.body for reply in replies if reply.status == 200} == {
            server.post(target, body).body
        }
        # The budget, the cache of freed mappings, and the connections.
        assert small.memory("VmHWM") - at_rest <= (16 + 16) * MIB + clients * 72 * 1024
        small.await_metric("memory_reserved_bytes", 0)


@measures_memory
@pytest.mark.parametrize("budget, outcome", [(64, "too_large"), (512, 200)])
def test_five_million_empty_arrays(budget, outcome):
    arrays = "[" + "[]," * 4999999 + "[]]"
    with Server(f"--max-memory={budget}M") as server:
        assert server.post("/walkout", f'{{"grid": ["1"], "junk": {arrays}}}').outcome == outcome
        assert server.post("/walkout", arrays).outcome == "too_large"
        assert server.memory("VmHWM") <= (budget + 32) * MIB


@measures_memory
@pytest.mark.parametrize("form", BULKY_FORMS)
def test_a_bulky_form_takes_at_most_three_times_its_body(form):
    body = BULKY_FORMS[form](["01" * 500] * 1000)
    with Server() as fresh:
        before = fresh.memory("VmHWM")
        assert fresh.post("/walkout", body).json["answer"] == "10" * 499 + "1"
        assert fresh.memory("VmHWM") - before <= 3 * len(body)


@measures_memory
@pytest.mark.parametrize(
    "grid, more, times",
    [
        (["01" * 1000] * 2000, {}, 1.4),
        ("\n".join(["01" * 1000] * 2000), {}, 1.4),
        ([[0, 1] * 500] * 2000, {}, 1.2),
        ([[0, 1] * 3] * 50_000, {}, 7),
        ([[0, 1]] * 2, {"image": "a" * 4_000_000}, 2.2),
        (["01" * 100] * 200, {"image": "a" * 4_000_000}, 2.2),
    ],
    ids=["strings", "one string", "arrays", "short arrays", "other, arrays", "other, strings"],
)
def test_folding_saves_memory_and_never_costs_any(grid, more, times):
    for body in map(json.dumps, [{"grid": grid} | more, more | {"grid": grid}]):
        with Server(f"--max-memory={round(times * len(body))}") as server:
            before = server.memory("VmHWM")
            assert server.post("/walkout", body).status == 200
            assert server.memory("VmHWM") - before <= times * len(body) + 1.5 * MIB


def test_nine_million_cells_as_strings_fit_the_defaults(server):
    row = json.dumps(["1"] * 3000)
    assert server.post("/walkout", f"[{', '.join([row] * 3000)}]").json["answer"] == "1" * 5999


@measures_memory
def test_the_largest_grid_on_the_defaults(server):
    body = server.generate("snake", 10000, 10000)
    with Server() as fresh:
        assert fresh.post("/walkout?with_path&format=text", body).text.startswith(
            "1 " + "D" * 9999 + "RRU"
        )
        assert fresh.memory("VmHWM") <= 3 * len(body)
        wait_until(lambda: fresh.memory("VmRSS") < 64 * MIB, 3)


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
        sizes = [MIB, 7 * MIB, 5 * MIB, 5 * MIB, 2 * MIB, MIB]
        wires = [stack.enter_context(stalled_upload(server, size)) for size in sizes]
        wait_until(lambda: server.metric("memory_reserved_bytes") >= sum(sizes))
        # One whose bytes are still being read has not stalled yet.
        wait_until(lambda: not any(unread for _, unread in socket_queues(server)))
        assert server.post("/walkout", padded(4 * MIB)).status == 200
        for wire in wires:
            wire.sendall(b" ")
        assert [wire.reply().status for wire in wires] == [200, 503, 200, 200, 200, 200]

"""Shutdown, the log and the metrics."""

import contextlib
import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

import spec
from client import SAMPLE, Instrumented, Server
from support.process import is_listening, wait_until
from test_workers import HEAVY


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_an_idle_connection_does_not_delay_the_stop(number):
    with Server("--drain-timeout=600") as server, server.wire() as wire:
        assert wire.post(SAMPLE).reply().status == 200
        server.process.send_signal(number)
        assert server.process.wait(20) == 0


def test_during_the_drain_delay_it_serves_but_is_unready():
    with Server("--drain-delay=2") as server, server.wire() as wire:
        assert wire.post(SAMPLE).reply().headers["Connection"] is None
        began = time.monotonic()
        server.process.terminate()
        wait_until(lambda: server.get("/readyz").outcome == "shutting_down")
        assert server.get("/healthz").status == server.post("/walkout", SAMPLE).status == 200
        assert wire.post(SAMPLE).reply().headers["Connection"] == "close" and wire.is_closed()
        assert server.process.wait(20) == 0 and time.monotonic() - began >= 2


def test_every_request_already_begun_is_finished():
    with Instrumented("--workers=1", "--drain-timeout=100") as server:
        running, also_running = server.hold_worker(HEAVY), server.hold_worker(HEAVY)
        queued, uploading = server.wire().post(HEAVY), server.wire().begin(6)
        server.process.terminate()
        wait_until(lambda: not is_listening(server.port))
        server.open_gate()
        assert running.reply().json["answer"] == queued.reply().json["answer"] == "11"
        uploading.sendall(b"01\n11\n")
        assert uploading.reply().json["answer"] == "11"
        assert server.process.wait(20) == 0
        for wire in running, also_running, queued, uploading:
            wire.close()


def test_half_a_request_line_on_a_used_connection_holds_up_the_stop():
    with Server("--drain-timeout=100") as server, server.wire() as wire:
        assert wire.get("/healthz").reply("GET", "/healthz").status == 200
        wait_until(lambda: server.log_entries() and server.is_asleep())  # see request_begins
        wire.sendall(b"GET /healthz HT")
        server.process.terminate()
        wait_until(lambda: not is_listening(server.port))
        assert not wire.is_closed(within=0.5)  # an idle connection would get 0.1 s
        wire.sendall(b"TP/1.1\r\nHost: test\r\n\r\n")
        assert wire.reply("GET", "/healthz").status == 200
        assert server.process.wait(20) == 0


def test_at_the_drain_timeout_waiting_jobs_get_503_and_stalled_uploads_are_closed():
    with Instrumented("--workers=1", "--drain-timeout=0") as server, server.all_workers_held():
        with server.wire().post(HEAVY) as queued, server.wire().begin(6) as stalled:
            server.await_metric("queue_depth", 1)
            server.process.terminate()
            assert queued.reply().outcome == "shutting_down"
            server.open_gate()
            assert server.process.wait(60) == 0 and stalled.is_closed()
        assert "drain_timeout" in [entry["event"] for entry in server.log_entries()]


def test_a_client_that_waits_for_a_connection_is_served_before_the_stop():
    with Server("--max-connections=1") as server, server.wire() as idle:
        assert idle.post(SAMPLE).reply().status == 200
        with server.wire().post(SAMPLE) as waiting:
            server.process.terminate()
            assert waiting.reply().status == 200
        assert server.process.wait(20) == 0


@pytest.mark.parametrize("timeout, clients", [(100, 300), (0, 100)])
def test_the_clients_in_the_backlog_are_answered_before_the_stop(timeout, clients):
    """There are more than the loop accepts in one iteration."""
    with Server(f"--drain-timeout={timeout}") as server, contextlib.ExitStack() as stack:
        with server.frozen():
            wires = [stack.enter_context(server.wire().post(SAMPLE)) for _ in range(clients)]
            server.process.terminate()
        outcomes = {wire.reply().outcome for wire in wires}
        assert outcomes <= ({200} if timeout else {200, "shutting_down"})
        assert server.process.wait(20) == 0


def test_it_stops_with_far_more_busy_clients_than_connections():
    def keep_asking():
        with contextlib.suppress(OSError):
            while True:
                with server.wire() as wire:
                    while wire.post(SAMPLE).recv(4096):
                        pass

    with Server("--max-connections=4", "--drain-timeout=1") as server:
        with ThreadPoolExecutor(30) as pool:
            for _ in range(30):
                pool.submit(keep_asking)
            wait_until(lambda: server.log().count("\n") > 100)
            server.process.terminate()
            assert server.process.wait(20) == 0


def test_a_running_job_is_stopped_after_the_drain_timeout_and_its_client_told():
    target = "/walkout/generate?shape=maze&rows=10000&cols=10000"
    with Server("--drain-timeout=0") as server, server.wire().get(target) as wire:
        server.await_metric("workers_busy", 1)
        server.process.terminate()
        assert wire.reply("GET", target).outcome == "shutting_down"
        assert server.process.wait(20) == 0


def test_not_even_a_job_that_never_ends_keeps_the_process():
    with Instrumented("--drain-timeout=0") as server, server.hold_worker(HEAVY):
        server.process.terminate()
        assert server.process.wait(10) == 0
        assert server.log_entries()[-1]["event"] == "drain_timeout"


def test_sighup_drains_however_often_it_comes():
    with Instrumented() as server, server.hold_worker(HEAVY) as wire:
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: not is_listening(server.port))
        server.process.send_signal(signal.SIGHUP)
        server.open_gate()
        assert wire.reply().status == 200 and server.process.wait(20) == 0


def test_under_nohup_sighup_is_ignored():
    with Server(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as server:
        server.process.send_signal(signal.SIGHUP)
        assert server.get("/readyz").status == server.get("/readyz").status == 200


def test_lines_for_a_log_reader_that_has_gone_count_as_dropped():
    with Server(stderr=subprocess.PIPE) as server:
        server.process.stderr.close()
        wait_until(lambda: server.metric("log_dropped_lines_total") >= 3)


def test_a_second_signal_ends_it_now():
    with Server("--drain-delay=600") as server:
        server.process.terminate()
        wait_until(lambda: server.get("/readyz").status == 503)
        server.process.terminate()
        assert server.process.wait(10) == 1


@pytest.mark.parametrize(
    "level, statuses", [("requests", [200, 404, 422]), ("errors", [404, 422]), ("off", [])]
)
def test_the_log(level, statuses):
    with Server("--log", level) as server:
        solved = server.post("/walkout", SAMPLE, headers={"X-Request-Id": "mine"})
        server.get('/a%0a"%ff%1b')
        server.post("/walkout", {"grid": ["0"], "n": "secret"})
        server.process.terminate()
        assert server.process.wait(20) == 0
        entries = server.log_entries()
        assert [entry["status"] for entry in entries] == statuses and "secret" not in server.log()
    if level == "requests":
        first, second, _ = entries
        assert datetime.strptime(first["time"], "%Y-%m-%dT%H:%M:%S.%fZ")
        assert (
            first.items()
            >= {"id": "mine", "method": "POST", "path": "/walkout", **solved.json["timing"]}.items()
        )
        assert (second["path"], second["cause"]) == ('/a\\x0a"\\xff\\x1b', "not_found")


def test_a_stalled_log_reader_stalls_neither_requests_nor_the_stop():
    with Server(stderr=subprocess.PIPE) as server, server.wire() as wire:
        for _ in range(100):
            wire.sendall(b"GET /%s HTTP/1.1\r\nHost: test\r\n\r\n" % (b"x" * 70) * 60)
            received = b""
            while received.count(b"not_found") < 60:
                received += wire.recv(65536)
        assert server.metric("log_dropped_lines_total") > 0
        assert server.post("/walkout", SAMPLE).status == 200
    server.process.stderr.close()


def test_histograms_are_in_seconds():
    with Server() as server:
        timing = server.post("/walkout", SAMPLE).json["timing"]
        server.await_metric('solve_duration_seconds_count{route="/walkout"}', 1)
        for phase in "queue", "solve":
            name, seconds = f"{phase}_duration_seconds", timing[f"{phase}_us"] / 1e6
            assert server.metric(name + '_sum{route="/walkout"}') == pytest.approx(seconds)
            buckets = re.findall(name + r'_bucket.*le="(.*)"} (\d+)', server.get("/metrics").text)
            assert [int(count) for _, count in buckets] == [
                seconds <= float(le) for le, _ in buckets
            ]


def test_metrics_count_with_labels_from_fixed_sets():
    with Server() as server:
        for path, body in (
            ("/walkout", SAMPLE),
            ("/walkout", SAMPLE),
            ("/walkout", "x"),
            ("/a%22", ""),
        ):
            server.post(path, body)
        for name, value in {
            'requests_total{route="/walkout",status="200"}': 2,
            'requests_total{route="/walkout",status="422"}': 1,
            'requests_total{route="other",status="404"}': 1,
            'refusals_total{cause="invalid_grid"}': 1,
            'request_duration_seconds_bucket{route="/walkout",le="30"}': 3,
            'queue_duration_seconds_count{route="/walkout"}': 3,
            'solve_duration_seconds_count{route="/walkout"}': 2,
            "memory_reserved_bytes": 0,
        }.items():
            server.await_metric(name, value)
        labels = re.findall('route="(.*?)"', server.get("/metrics").text)
        assert set(labels) == {*spec.SPEC["paths"], "other"}


def test_no_job_starts_after_the_drain_timeout():
    with Instrumented("--workers=1", "--drain-timeout=0") as server, server.all_workers_held():
        with server.wire().post(HEAVY) as queued, server.wire().begin(2) as late:
            server.await_metric("queue_depth", 1)
            server.process.terminate()
            assert queued.reply().outcome == "shutting_down"
            late.sendall(b"1\n")
            assert late.reply().outcome == "shutting_down"
        server.open_gate()
        assert server.process.wait(60) == 0

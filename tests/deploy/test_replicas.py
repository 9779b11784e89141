"""Replicas behind nginx, and Prometheus, on the shipped configuration with loopback addresses."""

import contextlib
import gzip
import http.client
import json
import re
import resource
import socket
import subprocess
import threading
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import pytest

import dns
import nginx
from support.process import BINARY, Puzzled, fetch, free_port, running, wait_until
from tools import DEPLOY, output, shipped, tool, unavailable

ADDRESSES = ["127.0.0.2", "127.0.0.3"]


@contextlib.contextmanager
def proxy(folder, replica_port):
    version = subprocess.run([tool("nginx"), "-v"], capture_output=True, text=True).stderr
    if [int(part) for part in re.findall(r"\d+", version)[:3]] < [1, 27, 3]:
        unavailable("nginx is older than 1.27.3")
    port = free_port()
    with dns.serving(ADDRESSES) as dns_port:
        changes = {
            "worker_processes auto": "worker_processes 1",
            "127.0.0.11": f"127.0.0.1:{dns_port}",
            "puzzled:8080": f"puzzled:{replica_port}",
            "listen 8080": f"listen 127.0.0.1:{port}",
            "/dev/stdout": "access.log",
        }
        with nginx.serving(tool("nginx"), folder, shipped("nginx.conf", changes), port):
            yield f"http://127.0.0.1:{port}"


def await_first_lookup(url):
    """nginx answers 503 until DNS has told it of a replica."""

    def is_served():
        with contextlib.suppress(urllib.error.HTTPError):
            return fetch(url + "/healthz")

    wait_until(is_served)


def connect(url):
    return socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), timeout=20)


def read_reply(wire):
    with http.client.HTTPResponse(wire) as reply:
        reply.begin()
        reply.read()
        return reply


def answered(replica):
    counted = re.search(rb'route="/walkout",status="200"} (\d+)', fetch(replica.url + "/metrics"))
    return int(counted[1])


def has_answered(replica):
    return answered(replica) >= 50


def test_no_answer_is_wrong_or_lost_while_replicas_restart_and_die(tmp_path):
    port = free_port()
    stop = threading.Event()

    def start(address):
        return stack.enter_context(Puzzled("--host", address, "--log=off", port=port))

    def keep_asking(body):
        expected = subprocess.check_output([BINARY, "walkout"], input=body)
        answers = 0
        while not stop.is_set():
            assert fetch(url + "/walkout?format=text", body) == expected
            answers += 1
        return answers

    with contextlib.ExitStack() as stack:
        replicas = [start(address) for address in ADDRESSES]
        url = stack.enter_context(proxy(tmp_path, port))
        await_first_lookup(url)
        sides = [5, 9, 20, 40, 100, 300, 1000, 2000]
        bodies = [fetch(f"{url}/walkout/generate?rows={side}&cols={side}") for side in sides]
        pool = stack.enter_context(ThreadPoolExecutor(len(bodies)))
        stack.callback(stop.set)
        clients = [pool.submit(keep_asking, body) for body in bodies]

        for index, address in enumerate(ADDRESSES):
            wait_until(lambda: all(map(has_answered, replicas)))
            replicas[index].process.terminate()
            assert replicas[index].process.wait(30) == 0
            replicas[index] = start(address)
        wait_until(lambda: all(map(has_answered, replicas)))
        replicas[0].process.kill()
        replicas[0].process.wait()
        before = answered(replicas[1])
        wait_until(lambda: answered(replicas[1]) >= before + 200)
        stop.set()
        assert min(client.result() for client in clients) > 0


def test_the_proxys_body_limit_is_the_services(tmp_path):
    with Puzzled("--host", ADDRESSES[0]) as replica, proxy(tmp_path, replica.port) as url:
        body = b"1\n".ljust(128 << 20)
        assert fetch(url + "/walkout?format=text", body) == b"1\n"
        with pytest.raises(urllib.error.HTTPError) as refusal:
            fetch(url + "/walkout", body + b" ")
        assert json.load(refusal.value)["code"] == "too_large"


def test_the_proxy_compresses_replies_and_keeps_their_tags_working(tmp_path):
    def get(target, headers):
        connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=20)
        with contextlib.closing(connection):
            connection.request("GET", target, headers=headers)
            reply = connection.getresponse()
            return reply, reply.read()

    level = "/walkout/generate?rows=50&cols=50"
    picture = "/walkout?format=svg&grid=" + "/".join(["01" * 15, "10" * 15] * 15)
    files = "/ /openapi.yaml /openapi.json /assets/docs/main.js /assets/common/page.css".split()
    accepts = {"Accept-Encoding": "gzip", "Via": "1.1 balancer"}
    with Puzzled("--host", ADDRESSES[0]) as replica, proxy(tmp_path, replica.port) as url:
        await_first_lookup(url)
        for target in [level, level + "&format=text", picture, *files]:
            plain, body = get(target, {})
            assert (plain.status, plain.headers["Content-Encoding"]) == (200, None), target
            packed, data = get(target, accepts)
            assert packed.headers["Content-Encoding"] == "gzip", target
            assert "Accept-Encoding" in packed.headers.get_all("Vary")
            assert gzip.decompress(data) == body and len(data) < len(body)
            if target == picture:
                assert "Accept" in packed.headers.get_all("Vary")
                continue
            for tag in plain.headers["ETag"], packed.headers["ETag"]:
                again, data = get(target, accepts | {"If-None-Match": tag})
                assert (again.status, data) == (304, b""), target
            assert get(target, accepts | {"If-None-Match": 'W/"other"'})[0].status == 200


def test_with_no_replica_the_proxy_says_to_try_again(tmp_path):
    with proxy(tmp_path, free_port()) as url, pytest.raises(urllib.error.HTTPError) as refusal:
        fetch(url + "/walkout", b"1")
    assert (refusal.value.status, refusal.value.headers["Retry-After"]) == (503, "1")
    assert refusal.value.headers["Content-Type"] == "application/problem+json"


def test_the_proxy_serves_more_clients_than_its_soft_limit_on_descriptors(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (limits[1], limits[1]))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        replica = stack.enter_context(Puzzled("--host", ADDRESSES[0], "--queue=1500"))
        url = stack.enter_context(proxy(tmp_path, replica.port))
        await_first_lookup(url)
        wires = [stack.enter_context(connect(url)) for _ in range(1500)]
        for wire in wires:
            wire.sendall(b"POST /walkout HTTP/1.1\r\nHost: test\r\nContent-Length: 1\r\n\r\n1")
        assert {read_reply(wire).status for wire in wires} == {200}


@pytest.mark.parametrize(
    "status, start, header",
    [
        (200, "GET /healthz", ""),
        (404, "GET /from-the-replica", ""),
        (404, "GET /metrics", ""),
        (400, "GET /healthz", f"Cookie: {'x' * 50000}\r\n"),
        (405, "TRACE /healthz", ""),
        (413, "POST /walkout", "Content-Length: 999999999\r\n"),
        (414, "GET /" + "x" * 50000, ""),
        (501, "POST /walkout", "Transfer-Encoding: odd\r\n"),
        (503, "GET /healthz", ""),
    ],
    ids=lambda value: str(value)[:22].strip(),
)
def test_every_reply_has_one_request_id_that_a_page_may_read(tmp_path, status, start, header):
    def id_for(sent):
        own = f"X-Request-Id: {sent}\r\n" if sent else ""
        with connect(url) as wire:
            wire.sendall(f"{start} HTTP/1.1\r\nHost: test\r\n{own}{header}\r\n".encode())
            reply = read_reply(wire)
        assert reply.status == status
        assert status == 200 or reply.headers["Content-Type"] == "application/problem+json"
        assert reply.headers.get_all("Access-Control-Allow-Origin") == ["*"]
        (exposed,) = reply.headers.get_all("Access-Control-Expose-Headers")
        assert {"X-Request-Id", "Retry-After"} <= set(exposed.split(", "))
        (found,) = reply.headers.get_all("X-Request-Id")
        return found

    with Puzzled("--host", ADDRESSES[0]) as replica:
        with proxy(tmp_path, free_port() if status == 503 else replica.port) as url:
            if status != 503:
                await_first_lookup(url)
            plain = "aZ9-_.:=+/@".ljust(64, "x")
            assert id_for(plain) == plain or status == 414  # which comes before any header is read
            made = {id_for(sent) for sent in [None, plain + "x", "a b", "<b>", "é"]}
            assert len(made) == 5 and all(re.fullmatch("[0-9a-f]{16,32}", one) for one in made)


def test_prometheus_scrapes_clean_metrics(tmp_path):
    output("promtool", "check", "config", DEPLOY / "prometheus.yaml")
    port = free_port()
    with Puzzled() as replica:
        fetch(replica.url + "/walkout", b"1")
        output("promtool", "check", "metrics", input=fetch(replica.url + "/metrics").decode())
        discovery = "{names: [puzzled], type: A, port: 8080, refresh_interval: 5s}"
        (tmp_path / "prometheus.yml").write_text(
            shipped(
                "prometheus.yaml",
                {
                    "dns_sd_configs": "static_configs",
                    discovery: f"{{targets: ['127.0.0.1:{replica.port}']}}",
                },
            )
        )
        command = [
            tool("prometheus"),
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address=127.0.0.1:{port}",
        ]

        def solved():
            with contextlib.suppress(urllib.error.HTTPError):  # 503 while it starts
                query = "/api/v1/query?query=puzzled_solve_duration_seconds_count"
                return json.loads(fetch(f"http://127.0.0.1:{port}{query}"))["data"]["result"]

        with running(command, port, cwd=tmp_path):
            (sample,) = wait_until(solved, 60)
        assert (sample["metric"]["route"], sample["value"][1]) == ("/walkout", "1")

"""Talks to a running puzzled, and checks every reply against the spec."""

import contextlib
import fcntl
import functools
import http.client
import json
import mmap
import os
import re
import select
import signal
import socket
import struct
import subprocess
import tempfile
import termios

import pytest

import spec
from support.process import BINARY, Puzzled, environment, wait_until

SAMPLE = {"grid": ["001", "111", "101"]}

# Each way in which --cors-origin may name that origin.
ORIGIN = "https://b.example"
ORIGIN_LISTS = [ORIGIN, f"{ORIGIN}/", f"{ORIGIN}:443", f"https://a.example, {ORIGIN}"]

SANITIZED = os.environ.get("PUZZLED_SANITIZER", "none") != "none"

measures_memory = pytest.mark.skipif(SANITIZED, reason="sanitizers take more memory")


def encode(body):
    if isinstance(body, (dict, list)):
        body = json.dumps(body)
    return body.encode() if isinstance(body, str) else body


class Reply:
    def __init__(self, response, method, target):
        self.status, self.headers, self.body = response.status, response.headers, response.read()
        spec.check_reply(method, target.split("?")[0], self)

    @property
    def text(self):
        return self.body.decode()

    @functools.cached_property
    def json(self):
        return json.loads(self.text)

    @property
    def outcome(self):
        return 200 if self.status == 200 else self.json["code"]


class Wire(socket.socket):
    """A connection on which the test decides what is sent, and when."""

    def begin(self, length, path="/walkout", extra=""):
        head = f"POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n{extra}\r\n"
        self.sendall(head.encode())
        return self

    def post(self, body, path="/walkout", extra=""):
        self.begin(len(encode(body)), path, extra).sendall(encode(body))
        return self

    def get(self, target):
        self.sendall(f"GET {target} HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        return self

    def reply(self, method="POST", target="/walkout"):
        response = http.client.HTTPResponse(self, method=method)
        response.begin()
        return Reply(response, method, target)

    def has_unsent_bytes(self):
        return fcntl.ioctl(self, termios.TIOCOUTQ, bytes(4)) != bytes(4)

    def is_silent(self, seconds):
        return not select.select([self], [], [], seconds)[0]

    def is_closed(self, within=10):
        self.settimeout(within)
        try:
            return self.recv(1) == b""
        except TimeoutError:
            return False
        except ConnectionResetError:
            return True


def reset(wire):
    wire.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    wire.close()


class Server(Puzzled):
    def request(self, method, target, body=None, headers=None):
        connection = http.client.HTTPConnection(self.host, self.port, timeout=120)
        with contextlib.closing(connection):
            connection.request(method, target, encode(body), headers or {})
            return Reply(connection.getresponse(), method, target)

    def get(self, target, **options):
        return self.request("GET", target, **options)

    def post(self, target, body, **options):
        return self.request("POST", target, body, **options)

    def wire(self):
        wire = Wire()
        wire.settimeout(120)
        wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        wire.connect((self.host, self.port))
        return wire

    def generate(self, shape, rows, cols, more=""):
        reply = self.get(f"/walkout/generate?shape={shape}&rows={rows}&cols={cols}&{more}")
        assert reply.status == 200, reply.text
        return reply.body

    def metric(self, name):
        line = re.search(f"(?m)^puzzled_{re.escape(name)} (.*)", self.get("/metrics").text)
        return float(line[1]) if line else 0

    def await_metric(self, name, value):
        wait_until(lambda: self.metric(name) == value, 60)

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    @contextlib.contextmanager
    def frozen(self):
        """Whatever happens in the block reaches the event loop in one iteration."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            os.waitid(os.P_PID, self.process.pid, os.WSTOPPED)
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def log_entries(self):
        return [json.loads(line) for line in self.log().splitlines()]


class Instrumented(Server):
    """The test build: see instrumentation.c. Until the gate opens, a job with the parameter `gate`
    holds its worker, and one with `spin` works, as a long job would. One with `work=N` takes N ms
    of CPU time."""

    def __init__(self, *flags, env=None):
        if "PUZZLED_INSTRUMENTED" not in os.environ:
            pytest.skip("needs the build from ./dev test")
        with tempfile.NamedTemporaryFile() as file:
            file.truncate(8)
            self.controls = mmap.mmap(file.fileno(), 8)
            variables = {"TEST_CONTROLS": file.name, **(env or {})}
            super().__init__(*flags, binary=os.environ["PUZZLED_INSTRUMENTED"], env=variables)

    def __exit__(self, *details):
        self.open_gate()
        super().__exit__(*details)

    @property
    def countdown(self):
        return struct.unpack_from("i", self.controls)[0]

    @countdown.setter
    def countdown(self, value):
        struct.pack_into("i", self.controls, 0, value)

    def open_gate(self):
        struct.pack_into("i", self.controls, 4, 1)

    def hold_worker(self, body):
        """Returns the connection of a job that has started, and lasts until the gate opens."""
        before = self.metric("workers_busy")
        wire = self.wire().post(body, "/walkout?gate")
        self.await_metric("workers_busy", before + 1)
        return wire

    @contextlib.contextmanager
    def all_workers_held(self):
        with contextlib.ExitStack() as stack:
            while self.metric("workers_busy") < self.metric("workers"):
                stack.enter_context(self.hold_worker(SAMPLE))
            yield


HAS_JUDGE = os.environ.get("PUZZLED_HAS_JUDGE") != "false"


def need_judge():
    if not HAS_JUDGE:
        pytest.skip("this build has no judge")


def run(*arguments, stdin=b"", **variables):
    """Runs a command of the program to its end."""
    if "judge" in arguments[:2]:
        need_judge()
    return subprocess.run(
        [BINARY, *map(str, arguments)],
        input=encode(stdin),
        capture_output=True,
        env=environment(**variables),
        timeout=120,
    )

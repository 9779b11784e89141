"""Starting puzzled and other servers on loopback, and always stopping them."""

import contextlib
import os
import re
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = str(Path(os.environ.get("PUZZLED_BINARY", ROOT / "build/release/puzzled")).resolve())
MIB = 1 << 20
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def environment(**variables):
    """This process's environment, less whatever would configure puzzled."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("PUZZLED_") and k != "PORT"}
    return kept | variables


def fetch(url, body=None):
    """The body of a successful reply. No proxy setting applies."""
    with DIRECT.open(url, body, timeout=120) as reply:
        return reply.read()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.01)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def running(command, port, **options):
    """Runs a server that listens on `port` for the length of the block."""
    process = subprocess.Popen([str(word) for word in command], **options)
    try:
        wait_until(lambda: is_listening(port) or process.poll() is not None, 60)
        assert process.poll() is None, f"{command[0]} exited with {process.returncode}"
        yield process
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


class Puzzled:
    """A running server. As a context manager, it must also stop cleanly."""

    def __init__(self, *flags, binary=BINARY, env=None, port=0, **options):
        self.log_file = tempfile.TemporaryFile("a+")
        port_flag = [] if port is None else [f"--port={port}"]
        self.process = subprocess.Popen(
            [binary, *port_flag, *map(str, flags)],
            stdout=subprocess.PIPE,
            env=environment(**(env or {})),
            text=True,
            **{"stderr": self.log_file} | options,
        )
        line = self.process.stdout.readline()
        match = re.search(r"http://\[?(.+?)\]?:(\d+)$", line)
        assert match, f"no URL in {line!r}: {self.log()}"
        self.url, self.host, self.port = match[0], match[1], int(match[2])

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        try:
            if kind is None and self.process.returncode is None:
                self.process.terminate()
                assert self.process.wait(60) == 0, self.log()[-4000:]
        finally:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
            self.log_file.close()

    def whole_log(self):
        size = os.fstat(self.log_file.fileno()).st_size
        return os.pread(self.log_file.fileno(), size, 0).decode()

    def log(self):
        """Without the line of settings."""
        return re.sub(r'\A.*"event":"start".*\n', "", self.whole_log())

    def stat_fields(self):
        """Those of /proc/PID/stat, from the one after the name."""
        return Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()

    def is_asleep(self):
        """Whether the event loop, which is the main thread, waits for an event."""
        return self.stat_fields()[0] == "S"

    def cpu_seconds(self):
        fields = self.stat_fields()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory(self, field):
        """VmRSS or VmHWM, in bytes."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(field + r":\s+(\d+) kB", status)[1]) * 1024

"""The programs that puzzled is measured against, and the ways of calling any of them."""

import contextlib
import re
import resource
import socket
import subprocess
import time
import urllib.parse
from pathlib import Path

from support.process import BINARY, free_port, running

BASELINE = str(Path(BINARY).with_name("baseline"))
CEILING = str(Path(BINARY).with_name("ceiling"))
LOAD_SECONDS = 1

NGINX = """
daemon off; worker_processes auto; pid nginx.pid; error_log stderr;
events { worker_connections 8192; }
http {
  access_log %s; keepalive_requests 100000000; default_type application/json;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  server { listen 127.0.0.1:%d; return 200 '{"answer":"101"}'; }
}
"""


@contextlib.contextmanager
def nginx(folder, access_log):
    port = free_port()
    folder.mkdir()
    (folder / "nginx.conf").write_text(NGINX % (access_log, port))
    with running(["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"], port):
        yield f"http://127.0.0.1:{port}"


@contextlib.contextmanager
def node():
    port = free_port()
    with running(["node", Path(__file__).with_name("node-service.js"), port], port):
        yield f"http://127.0.0.1:{port}"


@contextlib.contextmanager
def ceiling():
    port = free_port()
    with running([CEILING, port], port):
        yield f"http://127.0.0.1:{port}"


def allow_many_descriptors():
    """For this process, and the servers that it starts."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 20000), hard))


@contextlib.contextmanager
def idle_connections(url, body, count):
    """Keeps connections open that have each made one request, as browsers leave them."""
    parts = urllib.parse.urlsplit(url)
    head = f"POST {parts.path or '/'} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
    with contextlib.ExitStack() as stack:
        for _ in range(count):
            client = stack.enter_context(socket.create_connection((parts.hostname, parts.port)))
            client.sendall(head.encode() + body)
            assert client.recv(65536).startswith(b"HTTP/1.1 200")
        yield


def time_process(command, path):
    """Seconds from start to exit with the file on stdin, and the answers printed."""
    with open(path, "rb") as file:
        began = time.perf_counter()
        output = subprocess.run(command, stdin=file, stdout=subprocess.PIPE, check=True).stdout
        return time.perf_counter() - began, output.decode().split()


def requests_per_second(url, body, connections, folder):
    (folder / "body.json").write_bytes(body)
    (folder / "post.lua").write_text(
        'wrk.method = "POST"\nwrk.body = io.open("body.json", "rb"):read("*a")\n'
    )
    command = ["wrk", "-t1", f"-c{connections}", f"-d{LOAD_SECONDS}", "-s", "post.lua", url]
    report = subprocess.check_output(command, cwd=folder, text=True)
    assert "Non-2xx" not in report and "Socket errors" not in report, report
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1])

"""The programs that puzzled is measured against, and the ways of calling any of them."""

import contextlib
import re
import subprocess
import time
from pathlib import Path

from support.process import BINARY, free_port, running

BASELINE = str(Path(BINARY).with_name("baseline"))
LOAD_SECONDS = 2

NGINX = """
daemon off; worker_processes auto; pid nginx.pid; error_log stderr;
events { worker_connections 1024; }
http {
  access_log off; keepalive_requests 100000000; default_type application/json;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  server { listen 127.0.0.1:%d; return 200 '{"answer":"101"}'; }
}
"""


@contextlib.contextmanager
def nginx(folder):
    port = free_port()
    (folder / "nginx.conf").write_text(NGINX % port)
    with running(["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"], port):
        yield f"http://127.0.0.1:{port}"


@contextlib.contextmanager
def node():
    port = free_port()
    with running(["node", Path(__file__).with_name("node-service.js"), port], port):
        yield f"http://127.0.0.1:{port}"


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

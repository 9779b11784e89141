"""Takes a recording's steps against a binary, and compares what comes back.

A line of a recording is {"scene", "do", "with", "got"}. `do` names a method of Scene, `with` holds
its arguments and `got` is its result. A scene's lines run in order, against at most one server.
Whatever varies or is not promised is replaced by its shape, such as "<number>". {"<has>": [...]} is
a list that may grow.
"""

import base64
import contextlib
import hashlib
import http.client
import json
import re
import resource
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from support.process import MIB, environment, wait_until

HAS = "<has>"
LIST_HEADERS = (
    "allow|vary|server-timing|access-control-(allow-methods|allow-headers|expose-headers)"
)
WORDED_HEADERS = "date|x-warnings|content-security-policy"
SHAPES = {
    r"^[0-9a-f]{16}$": "<id>",
    r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$": "<time>",
    r"(?<=;dur=)\d+\.\d+": "<number>",
    r"^(puzzled )?\d+\.\d+\.\d+\S*$": r"\1<version>",
    r"(?m)(?<=[01] )[UDLR]+$": lambda path: f"<{len(path[0])} steps>",
}


def differences(old, new, place=""):
    """Yields each way in which `new` does more than add to `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{place}/{key} is gone"
            elif key == HAS:
                yield from (f"{place} has lost {item}" for item in value if item not in new[key])
            else:
                yield from differences(value, new[key], f"{place}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new)):
            yield from differences(before, after, f"{place}/{index}")
    elif type(old) is not type(new) or old != new:
        yield f"{place} was {old!r}, and is {new!r}"


def pack(data):
    """Bytes as JSON can hold them: as text where they are text."""
    with contextlib.suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode()
    return {"base64": base64.b64encode(data).decode()}


def unpack(data):
    return base64.b64decode(data["base64"]) if isinstance(data, dict) else data.encode()


def mask(text):
    for pattern, shape in SHAPES.items():
        text = re.sub(pattern, shape, text)
    return text


def type_of(value):
    if isinstance(value, list):
        return sorted(set(map(type_of, value)))
    return {int: "<number>", float: "<number>", str: "<string>"}.get(type(value), repr(value))


def read_member(name, value):
    if name.endswith("_us") or name in ("detail", "warnings"):
        return type_of(value)
    if name == "path" and re.fullmatch("[UDLR]+", value):
        return f"<{len(value)} steps>"
    return mask(value) if name in ("id", "time") else value


def read_json(text):
    return json.loads(
        text, object_pairs_hook=lambda pairs: {k: read_member(k, v) for k, v in pairs}
    )


def read_headers(message):
    # This one's absence is a refusal, so it may not be added.
    headers = {"access-control-allow-origin": None}
    for name in map(str.lower, message):
        value = mask(", ".join(message.get_all(name)))
        if re.fullmatch(LIST_HEADERS, name):
            headers[name] = {HAS: re.split(", *", value)}
        elif name == "content-length":
            headers[name] = type_of(int(value))
        else:
            headers[name] = type_of(value) if re.fullmatch(WORDED_HEADERS, name) else value
    return headers


def read_metrics(text):
    types = dict(re.findall(r"(?m)^# TYPE (\w+) (\w+)$", text))
    samples = {}
    for name, labels in re.findall(r"(?m)^(\w+)(\{.*\})? [-+.\de]+$", text):
        sample = samples.setdefault(name, {})
        for label, value in re.findall(r'(\w+)="(.*?)"', labels):
            values = sample.setdefault(label, {HAS: []})[HAS]
            if mask(value) not in values:
                values.append(mask(value))
    return {"types": types, "samples": samples}


class Scene(contextlib.ExitStack):
    """Has a directory and a port of its own. In arguments and variables, that port is "<port>"."""

    def __init__(self, binary):
        super().__init__()
        self.binary = binary
        self.directory = Path(self.enter_context(tempfile.TemporaryDirectory()))
        # Bound but not listening: the server can take the port, and no other test is given it.
        holder = self.enter_context(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        self.port = holder.getsockname()[1]

    def launch(self, args, env, **streams):
        def fill(text):
            return text.replace("<port>", str(self.port))

        process = subprocess.Popen(
            [self.binary, *map(fill, args)],
            env=environment(**{name: fill(value) for name, value in dict(env).items()}),
            cwd=self.directory,
            stdout=subprocess.PIPE,
            **streams,
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def fetch(self, method, target, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        with contextlib.closing(connection):
            connection.request(method, target, body, dict(headers))
            response = connection.getresponse()
            return response, response.read()

    def run(self, args, env=(), stdin="", file=None):
        """Runs a command to its end. `file` is the content of input.txt."""
        if file is not None:
            (self.directory / "input.txt").write_bytes(unpack(file))
        process = self.launch(args, env, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = (data.decode() for data in process.communicate(unpack(stdin), timeout=20))
        got = {"exit": process.returncode, "stdout": mask(out)}
        if out and {"-h", "--help"} & set(args):
            got["stdout"] = "<string>"
        return got | ({"stderr": "<string>"} if err else {})

    def start(self, args, env=()):
        with (self.directory / "log").open("w") as log:
            self.server = self.launch(args, env, stderr=log)
        line = self.server.stdout.readline().decode()
        assert line, (self.directory / "log").read_text()
        held, self.port = self.port, int(line.rpartition(":")[2])
        return {
            "stdout": line.replace(f":{self.port}", ":<port>" if self.port == held else ":<any>")
        }

    def request(self, method, target, body=None, headers=(), chunked=False, digest=False):
        data = None if body is None else unpack(body)
        response, data = self.fetch(method, target, [data] if chunked else data, headers)
        got = {"status": response.status, "headers": read_headers(response.headers)}
        kind = response.headers.get_content_type()
        if digest:
            got["sha256"] = hashlib.sha256(data).hexdigest()
        elif data and target == "/metrics" and response.status == 200:
            got["metrics"] = read_metrics(data.decode())
        elif data and kind.endswith("json"):
            got["json"] = read_json(data)
        elif data and kind != "text/plain":
            got["text"] = "<string>"  # the playground and the spec
        else:
            got["text"] = mask(data.decode())
        return got

    def metric(self, name, least=0):
        """A sample's value, once it has reached `least`."""

        def reached():
            try:
                text = self.fetch("GET", "/metrics")[1].decode()
            except ConnectionError:  # a short --read-timeout can cut this request too
                return None
            found = re.search(f"(?m)^{re.escape(name)} (.*)", text)
            return found and float(found[1]) >= least and {"value": float(found[1])}

        return wait_until(reached)

    def stall(self, size):
        """Sends `size` bytes of a body that is one byte longer."""
        self.stalled = self.enter_context(socket.create_connection(("127.0.0.1", self.port), 60))
        head = f"POST /walkout HTTP/1.1\r\nHost: test\r\nContent-Length: {size + 1}\r\n\r\n"
        self.stalled.sendall(head.encode() + b" " * size)

    def hang_up(self):
        self.stalled.close()

    def starve(self):
        """Has the system refuse the server more than 32 MiB of further memory."""
        pages = int(Path(f"/proc/{self.server.pid}/statm").read_text().split()[0])
        limit = pages * resource.getpagesize() + 32 * MIB
        resource.prlimit(self.server.pid, resource.RLIMIT_AS, (limit, limit))

    def drain(self):
        self.server.terminate()
        wait_until(lambda: self.fetch("GET", "/readyz")[0].status != 200)

    def stop(self, by="SIGTERM"):
        """The exit status, and the last log entry for each kind of request."""
        self.server.send_signal(signal.Signals[by])
        status = self.server.wait(60)
        entries = map(read_json, (self.directory / "log").read_text().splitlines())
        last = {
            (e["status"], e["method"], e["path"]): e for e in entries if e["event"] == "request"
        }
        return {"exit": status, "log": [last[kind] for kind in sorted(last)]}

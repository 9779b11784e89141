"""The kinds of client. Each makes one visit, and returns its outcome or raises."""

import contextlib
import http.client
import json
import select
import socket
import time
from functools import partial
from typing import NamedTuple

import questions
from client import ORIGIN, ORIGIN_LISTS, Wire, reset
from support.process import MIB

MAX_CONNECTIONS = 300
READ_TIMEOUT = 5
REPLY_TIMEOUT = 30
CLOSED = ConnectionError, http.client.IncompleteRead
LARGE_REPLY, LARGE_TEXT = questions.ones(4000)
MEMORIES = [64 * MIB, 128 * MIB, 192 * MIB]
AMPLE_QUEUE = 1024


class Settings(NamedTuple):
    workers: int
    max_memory: int
    queue: int
    cors_origin: str
    log: str

    @classmethod
    def draw(cls, dice):
        return cls(
            workers=dice.choice([1, 2, 4]),
            max_memory=dice.choice(MEMORIES),
            queue=dice.choice([AMPLE_QUEUE, AMPLE_QUEUE, 16]),
            cors_origin=dice.choice(["*", "none", *ORIGIN_LISTS]),
            log=dice.choice(["requests", "errors", "off"]),
        )

    def flags(self):
        return [f"--{name.replace('_', '-')}={value}" for name, value in self._asdict().items()]


def encode(question, chunk=None):
    body = question.body
    head = f"{'GET' if body is None else 'POST'} {question.target} HTTP/1.1\r\nHost: soak\r\n"
    head += f"Origin: {ORIGIN}\r\n"
    if body is None:
        return f"{head}\r\n".encode()
    if not chunk:
        return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body
    parts = [body[at : at + chunk] for at in range(0, len(body), chunk)] + [b""]
    chunks = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in parts)
    return f"{head}Transfer-Encoding: chunked\r\n\r\n".encode() + chunks


def begin_reply(wire):
    response = http.client.HTTPResponse(wire)
    response.begin()
    return response


class Client:
    def __init__(self, port, settings, dice):
        self.port, self.settings, self.dice, self.kept, self.last = port, settings, dice, None, {}

    def judge(self, question, response, may_refuse=True):
        """Any request may find a short queue full. Only some may be refused for lack of memory."""
        status, body = response.status, response.read()
        problem = {} if status == 200 else json.loads(body)
        code = problem.get("code")
        story = f"{question.target} with {(question.body or b'')[:200]} got {status} {body[:300]}"
        allowed = {"*": "*", "none": None}.get(self.settings.cors_origin, ORIGIN)
        assert response.headers["Access-Control-Allow-Origin"] == allowed, story
        if (status, code) == (503, "overloaded"):
            assert response.headers["Retry-After"], "a 503 without Retry-After"
            is_queue_full = "--queue" in problem["detail"]
            assert self.settings.queue < AMPLE_QUEUE if is_queue_full else may_refuse, story
            return "queue full" if is_queue_full else "memory full"
        assert (status, code) == (question.refusal or (200, None)), story
        assert code or question.is_right(body), story
        return "refused rightly" if code else "right"

    def connect(self):
        wire = Wire()
        wire.settimeout(REPLY_TIMEOUT)
        wire.connect(("127.0.0.1", self.port))
        return wire

    def hang_up(self):
        if self.kept:
            self.kept.close()
        self.kept = None

    def ask(self, question, may_refuse=True, retry=True):
        """A full server may close a connection that has been idle for 0.1 s, even a new one."""
        chunk = len(question.body or b"") // self.dice.randint(1, 9) + 1
        request = encode(question, self.dice.choice([None, None, chunk]))
        started, idled = time.monotonic(), self.kept
        wire, self.kept = self.kept or self.connect(), None
        with contextlib.ExitStack() as stack:
            stack.enter_context(wire)
            try:
                wire.sendall(request[:4096])
                idled = idled or time.monotonic() - started > 0.1
                wire.sendall(memoryview(request)[4096:])
                response = begin_reply(wire)
            except ConnectionError:
                if not (idled and retry):
                    raise
                return self.ask(question, may_refuse, retry=False)
            outcome = self.judge(question, response, may_refuse)
            if not response.will_close and self.dice.random() < 0.9:
                self.kept = wire
                stack.pop_all()
        return outcome

    def tiny(self, make):
        """Mostly repeats itself, because the oracles are far slower than the server."""
        if make not in self.last or self.dice.random() < 0.2:
            self.last[make] = make(self.dice)
        return self.ask(self.last[make], may_refuse=False)

    def medium(self):
        time.sleep(0.05)
        return self.ask(questions.batch(self.dice, self.dice.randint(1, 5), 200))

    def contest(self):
        time.sleep(0.2)
        question = questions.batch(self.dice, 10, 1000)
        return self.ask(questions.zipped(question) if self.dice.random() < 0.1 else question)

    def probe(self):
        time.sleep(0.05)
        self.hang_up()
        return self.ask(questions.HEALTH, may_refuse=False)

    def greedy(self, name):
        time.sleep(self.dice.random() / 2)
        return self.ask(questions.greedy(self.settings.max_memory)[name])

    def compete(self, levels):
        """Asks for that much work beside a longer job, which it abandons, and a stream of short
        ones. The stream lasts until the answer comes."""
        question, short = questions.levels(levels), questions.levels(2)
        time.sleep(self.dice.random())
        with contextlib.ExitStack() as stack:

            def send(question):
                (wire := stack.enter_context(self.connect())).sendall(encode(question))
                return wire

            longer = send(questions.levels(10000))
            stack.callback(self.dice.choice([reset, Wire.close]), longer)
            stream, wire = [send(short) for _ in range(12)], send(question)
            end = time.monotonic() + REPLY_TIMEOUT
            while wire not in (ready := select.select([wire, *stream], [], [], 1)[0]):
                assert time.monotonic() < end, f"no answer in {REPLY_TIMEOUT} s"
                for done in ready:
                    self.judge(short, begin_reply(done))
                    done.close()
                    stream[stream.index(done)] = send(short)
            return self.judge(question, begin_reply(wire))

    def leave(self, stage, manner):
        time.sleep(0.05)
        upload = questions.padded(self.dice.randint(100, 2 * MIB))
        question = {"work": questions.LONG_JOB, "reply": LARGE_REPLY}.get(stage, upload)
        request = encode(question, self.dice.choice([None, 50000]))
        ends = {"headers": self.dice.randint(1, 40), "upload": len(request) - 50}
        with self.connect() as wire, contextlib.suppress(*CLOSED):
            wire.sendall(request[: ends.get(stage)])
            response = begin_reply(wire) if stage == "reply" else None
            time.sleep(self.dice.random() / 50)
            if manner == "reset":
                reset(wire)
            elif manner == "half-close":
                with contextlib.suppress(OSError):  # the server may have closed first
                    wire.shutdown(socket.SHUT_WR)
                response = response or begin_reply(wire)
                assert stage not in ends, f"half a request got {response.status}"
                return self.judge(question, response)
            if response:
                response.close()
        return "left"

    def abort(self):
        """As a frontend does on the next edit. Only the server's survival is checked."""
        request = encode(questions.long_text(self.dice))
        for _ in range(10):
            with self.connect() as wire, contextlib.suppress(*CLOSED):
                wire.sendall(request)
                wire.is_silent(self.dice.random() ** 2 / 20)
                self.dice.choice([reset, Wire.close])(wire)
        return "left"

    def crowd(self):
        with contextlib.ExitStack() as stack:
            wires = [stack.enter_context(self.connect()) for _ in range(MAX_CONNECTIONS + 100)]
            time.sleep(1 + self.dice.random())
            cut = any(wire.is_closed(0.001) for wire in wires)
        time.sleep(self.dice.random())
        return "some cut" if cut else "all kept"

    def drip(self, stage):
        """Slow headers may be cut to make room, but a small upload that is in time may not."""
        question = questions.solve_walkout(self.dice)
        request = encode(question)
        start = 1 if stage == "headers" else request.index(b"\r\n\r\n") + 4
        step, pause = (len(request) - start) // 20 + 1, self.dice.random() / 10
        started = time.monotonic()
        with self.connect() as wire:
            wire.sendall(request[:start])
            may_cut = stage == "headers" or time.monotonic() - started > 0.1
            with contextlib.suppress(*CLOSED if may_cut else ()):
                for at in range(start, len(request), step):
                    time.sleep(pause)
                    wire.sendall(request[at : at + step])
                return self.judge(question, begin_reply(wire))
        return "cut"

    def stall(self):
        question = questions.padded(self.dice.randint(MIB, 25 * MIB))
        request = encode(question)
        with self.connect() as wire, contextlib.suppress(*CLOSED):
            wire.sendall(request[:-1])
            time.sleep(2 * self.dice.random())
            wire.sendall(request[-1:])
            return self.judge(question, begin_reply(wire))
        return "cut"

    def never_finish(self):
        request = encode(questions.padded(self.dice.randint(100, 9 * MIB)))
        with self.connect() as wire, contextlib.suppress(*CLOSED):
            wire.sendall(request[: self.dice.choice([20, -1])])
            assert wire.is_closed(3 * READ_TIMEOUT), "it outlived --read-timeout"
        return "cut"

    def read_slowly(self, wait, pause):
        with self.connect() as wire, contextlib.suppress(*CLOSED):
            wire.sendall(encode(LARGE_REPLY))
            response = begin_reply(wire)
            if response.status != 200:
                return self.judge(LARGE_REPLY, response)
            time.sleep(wait)
            at = 0
            while part := response.read(MIB // 4):
                assert LARGE_TEXT.startswith(part, at), f"wrong bytes after {at}"
                at += len(part)
                time.sleep(pause)
            if at == len(LARGE_TEXT):
                return "right"
        return "cut"


ORDINARY = {
    "tiny: " + make.__name__.replace("_", " "): partial(Client.tiny, make=make)
    for make in [*questions.TINY, questions.bad_input]
}
GREEDY = {
    f"greedy: {name}": partial(Client.greedy, name=name) for name in questions.greedy(MEMORIES[0])
}
LEAVING = {
    f"{manner} in {stage}": partial(Client.leave, stage=stage, manner=manner)
    for manner in ["close", "reset", "half-close"]
    for stage in ["headers", "upload", "work", "reply"]
}

# Each is one process, which takes its kinds in turn.
CAST = [
    ORDINARY,
    ORDINARY,
    GREEDY,
    GREEDY,
    LEAVING,
    {"abort on any text": Client.abort},
    {
        "medium job": partial(Client.compete, levels=50),
        "long job": partial(Client.compete, levels=200),
    },
    {"healthz": Client.probe},
    {"medium": Client.medium},
    {"contest-size": Client.contest},
    {"idle crowd": Client.crowd},
    {f"slow: {stage}": partial(Client.drip, stage=stage) for stage in ["headers", "upload"]},
    *[{"slow: stalled upload": Client.stall}] * 2,
    {"slow: never finishes": Client.never_finish},
    {"slow: reader": partial(Client.read_slowly, wait=0, pause=0.03)},
    {"slow: never reads": partial(Client.read_slowly, wait=READ_TIMEOUT + 0.5, pause=0)},
]

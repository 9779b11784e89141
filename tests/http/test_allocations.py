"""Each of the program's allocations is made to fail in turn."""

import gzip

import pytest

from client import SAMPLE, Instrumented
from support.forms import GRID_FORMS, SAMPLE_LIST
from support.process import MIB

GRID = ["0" * 700] * 699 + ["1" * 700]
# A block grows by mremap from 4 MiB on. A chunked body's grows in small steps, so 6 MiB get there.
REMAPPED = (b"01\n11\n".ljust(6 * MIB),)


@pytest.mark.parametrize(
    "method, target, body",
    [
        (
            "POST",
            "/walkout?with_path&with_grid&x",
            {"cases": [{"grid": GRID}, SAMPLE], "a": 1, "b": 2},
        ),
        (
            "POST",
            "/walkout?format=text",
            gzip.compress(GRID_FORMS["contest"](GRID).encode("utf-16"), mtime=0),
        ),
        ("POST", "/walkout?format=text", REMAPPED),
        ("POST", "/walkout", GRID_FORMS["raw PBM"](GRID)),
        ("POST", "/walkout", GRID_FORMS["digit strings"](GRID[:3])),
        ("POST", "/walkout/check", {"grid": GRID, "path": "RD"}),
        ("POST", "/walkout/check", SAMPLE | {"claim": "111"}),
        ("POST", "/walkout/diagnose", {"input": "4" + "\n1 2\n01" * 4, "output": "a 10\n0\n11\n0"}),
        ("POST", "/cheerbob/diagnose", {"input": str(SAMPLE_LIST), "output": "1 3\n2 1"}),
        ("GET", "/cheerbob/tests", None),
        ("POST", "/walkout?format=explain", SAMPLE),
        ("GET", "/walkout?grid=001/111&with_trace", None),
        ("POST", "/cheerbob?with_trace", '"1,2/3,3/3,1/1,1/2,2/2,3/3,2/2,1/1,3"'),
        ("GET", "/walkout/generate?difficulty=easy&rows=3&cols=3", None),
        ("GET", "/walkout/generate?difficulty=hard&edition=2", None),
        ("POST", "/cheerbob/check", {"preferences": SAMPLE_LIST, "claim": [[1, 1]]}),
        ("GET", "/walkout/generate?shape=mixed&cases=6", None),
        ("POST", "/cheerbob", [{"preferences": SAMPLE_LIST}] * 100),
        ("POST", "/cheerbob/check", {"preferences": SAMPLE_LIST}),
        ("POST", "/walkout", "a bad body"),
        ("GET", "/walkout/generate?shape=maze&rows=99&cols=99&cases=2", None),
        ("GET", "/walkout/generate?format=text", None),
        ("GET", "/cheerbob/generate?cases=100", None),
        ("GET", "/cheerbob/generate?format=text", None),
        ("GET", "/metrics", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_allocation_fails_in_turn(method, target, body):
    with Instrumented() as server:
        for turn in range(1, 500):
            server.countdown = turn
            # Without the first two, a connection's and a request's, no body is read.
            reply = server.request(method, target, body if turn > 2 else None)
            if server.countdown > 0:
                break
            assert reply.outcome == "internal", turn
            server.await_metric("memory_reserved_bytes", 0)
        server.countdown = 0
        assert turn > 5 and reply.status == (422 if body == "a bad body" else 200)

"""What the tests in http, cli and project share."""

import signal
import zlib

import pytest

from client import Server

# Under nohup or in the background these are ignored, which the programs under test would inherit.
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Slow tests are neighbours, and xdist hands out runs of neighbours. A fixed shuffle keeps one
    process from being left with all of them. One recorded scene waits out a default timeout of 30
    seconds, so it starts first."""
    items.sort(
        key=lambda item: ("1.0.0 overload" not in item.name, zlib.crc32(item.nodeid.encode()))
    )


@pytest.fixture(scope="session")
def server():
    """A server on its defaults, for tests that leave it as they found it."""
    with Server() as running:
        yield running
        running.await_metric("memory_reserved_bytes", 0)

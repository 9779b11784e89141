import signal

import pytest

from client import Server

# Under nohup or in the background these are ignored, which the programs under test would inherit.
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def server():
    """A server on its defaults, for tests that leave it as they found it."""
    with Server() as running:
        yield running
        running.await_metric("memory_reserved_bytes", 0)

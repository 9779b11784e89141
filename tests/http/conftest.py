import pytest

from client import Server


@pytest.fixture(scope="session")
def server():
    """A server on its defaults, for tests that leave it as they found it."""
    with Server() as running:
        yield running
        running.await_metric("memory_reserved_bytes", 0)


@pytest.fixture(scope="session")
def slow_body(server):
    """A body that keeps a worker busy for a good part of a second when sent with_path."""
    return server.generate("snake", 6000, 6000, "format=text")

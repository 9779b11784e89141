import pytest

from client import Server


@pytest.fixture(scope="session")
def server():
    """A server on its defaults, for tests that leave it as they found it."""
    with Server() as running:
        yield running
        running.await_metric("memory_reserved_bytes", 0)

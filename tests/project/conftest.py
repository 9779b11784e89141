from fixtures import pytest_collection_modifyitems, server  # noqa: F401

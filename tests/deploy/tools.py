import os
import shutil
import subprocess

import pytest

from support.process import ROOT

DEPLOY = ROOT / "deploy"


def unavailable(reason):
    """A visible skip on a user's machine, and a failure in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def tool(name):
    path = os.pathsep.join(filter(None, [os.environ.get("DEPLOY_TOOLS"), os.environ["PATH"]]))
    return shutil.which(name, path=path) or unavailable(f"{name} is not installed")


def output(name, *arguments, status=0, **options):
    """Runs a tool that must exit with that status, and returns its stdout."""
    command = [tool(name), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def shipped(name, replacements):
    """A file of deploy/ with only these changes, each of which must apply."""
    text = (DEPLOY / name).read_text()
    for old, new in replacements.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text

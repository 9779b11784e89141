import shutil

import pytest

from support.process import ROOT
from tools import output


@pytest.fixture(scope="session")
def windows_checkout(tmp_path_factory):
    """The project as it stands, cloned with the line endings that Git uses on Windows."""
    origin, clone = (tmp_path_factory.mktemp(name) for name in ("origin", "clone"))
    for name in output("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (origin / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, origin / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in ["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]:
        output("git", *words, cwd=origin)
    output("git", "clone", "--config=core.autocrlf=true", origin, clone)
    return clone

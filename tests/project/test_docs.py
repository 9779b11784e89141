"""The examples in the README and the docs are true."""

import os
import re
import subprocess
import sys

import pytest

from client import need_judge
from support.process import BINARY, ROOT, environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TRANSCRIPTS = [
    pair
    for page in PAGES
    for pair in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ |```).*\n)*)", page.read_text())
]


@pytest.mark.parametrize("command, shown", TRANSCRIPTS, ids=lambda text: text[:50])
def test_each_command_prints_what_is_shown(server, command, shown):
    if command.startswith("puzzled judge"):
        need_judge()
    command = command.replace("localhost:8080", server.url)
    path = [os.path.dirname(BINARY), os.path.dirname(sys.executable), os.environ["PATH"]]
    variables = environment(no_proxy="*", PATH=":".join(path))
    done = subprocess.run(
        command, shell=True, text=True, env=variables, cwd=ROOT, capture_output=True
    )
    parts = re.split(r'…|(?<=_us":)[\d.]+', shown.strip())
    assert re.fullmatch(".*".join(map(re.escape, parts)), done.stdout.strip(), re.S), done.stderr


def test_each_form_of_the_example_grid(server):
    section = re.search(r"(?s)## Walk Out(.*?)##", (ROOT / "docs/input.md").read_text())[1]
    cells = re.findall(r"(?m)^\|.*\| (`.*) \|$", section)
    examples = re.findall("`(.*?)`", " ".join(cells))
    assert len(examples) > 12
    for example in examples:
        assert (
            '"grid":["001","111"]'
            in server.post("/walkout?with_grid", example.replace("⏎", "\n")).text
        )


def test_every_metric_is_documented(server):
    page = (ROOT / "docs/deployment.md").read_text()
    names = re.findall(r"# TYPE puzzled_(\w+)", server.get("/metrics").text)
    assert names and [name for name in names if f"`{name}`" not in page] == []

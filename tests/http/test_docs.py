"""The examples in the README and the docs are true."""

import re
import subprocess

import pytest

from support.process import ROOT, environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TRANSCRIPTS = [
    pair for page in PAGES for pair in re.findall(r"(?m)^\$ (.*)\n(.*)", page.read_text())
]


@pytest.mark.parametrize("command, shown", TRANSCRIPTS, ids=lambda text: text[:50])
def test_each_command_prints_what_is_shown(server, command, shown):
    command = command.replace("localhost:8080", server.url)
    output = subprocess.check_output(command, shell=True, text=True, env=environment(no_proxy="*"))
    parts = re.split(r'…|(?<=_us":)[\d.]+', shown)
    assert re.fullmatch(".*".join(map(re.escape, parts)), output.strip())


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

"""The rules of docs/architecture.md about who may know of whom."""

import graphlib
import re

from support.process import ROOT

SOURCE = ROOT / "src"
FILES = {str(path.relative_to(SOURCE)): path.read_text() for path in SOURCE.rglob("*.[ch]")}
PUZZLES = [path.name for path in (SOURCE / "puzzles").iterdir() if path.is_dir()]
LAYERS = [
    "main.c",
    "judge",
    "cli",
    "http",
    "web",
    "runtime",
    "puzzles",
    "contest",
    "generate",
    "api",
    "input",
    "base",
]


def includes(name):
    return re.findall(r'#include "(\w+/.*)"', FILES[name])


def test_includes_point_one_way():
    for name in FILES:
        for header in includes(name):
            assert LAYERS.index(header.split("/")[0]) >= LAYERS.index(name.split("/")[0]), name


def test_no_modules_include_each_other_in_a_circle():
    graph = graphlib.TopologicalSorter()
    for name in FILES:
        graph.add(name[:-2], *({header[:-2] for header in includes(name)} - {name[:-2]}))
    assert len(list(graph.static_order())) > 50


def test_the_service_can_be_read_without_the_judge_the_contests_and_the_generators():
    def is_extra(name):
        return bool({"judge", "contest", "generate"} & set(name.split("/")))

    service = [name for name in FILES if not is_extra(name)]
    assert len(service) < len(FILES)
    assert [(name, h) for name in service for h in includes(name) if is_extra(h)] == []


def test_only_its_folder_and_the_list_name_a_puzzle():
    assert PUZZLES
    for puzzle in PUZZLES:
        title = re.search(r'\.title = "(.*)"', FILES[f"puzzles/{puzzle}/puzzle.c"])[1]
        named = {name for name, text in FILES.items() if puzzle in text.lower() or title in text}
        assert {name for name in named if f"/{puzzle}/" not in name} == {"puzzles/list.c"}


def test_a_solver_knows_only_its_own_folder_and_base():
    for name in filter(lambda name: "/solver/" in name, FILES):
        allowed = ("base/", name.rpartition("/")[0])
        assert all(header.startswith(allowed) for header in includes(name)), name
        assert not re.search(r"json|stdio", FILES[name], re.I), name


def test_only_http_uses_the_http_library():
    assert {name.split("/")[0] for name, text in FILES.items() if "microhttpd" in text} == {"http"}

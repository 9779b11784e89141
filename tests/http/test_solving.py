import random
import re

import pytest

import oracle
import spec
from client import SAMPLE, Server, measures_memory
from support.forms import SAMPLE_LIST, lines, random_rows, size
from support.process import MIB


def without_timing(node):
    if isinstance(node, dict):
        return {key: without_timing(value) for key, value in node.items() if key != "timing"}
    return [without_timing(item) for item in node] if isinstance(node, list) else node


def spec_examples():
    for path, item in spec.SPEC["paths"].items():
        for media_type, media in (
            item.get("post", {}).get("requestBody", {}).get("content", {}).items()
        ):
            for name in media["examples"]:
                yield path, media_type, name


@pytest.mark.parametrize("path, media_type, name", list(spec_examples()))
def test_each_example_request_in_the_spec_gets_the_example_reply(server, path, media_type, name):
    operation = spec.SPEC["paths"][path]["post"]
    media = operation["requestBody"]["content"][media_type]
    body = media["examples"][name]["value"]
    spec.validate(body, media["schema"])
    reply = server.post(path, body, headers={"Accept": media_type})
    content = operation["responses"][str(reply.status)]["content"]
    expected = content[reply.headers.get_content_type()]["examples"][name]["value"]
    assert without_timing(reply.text if isinstance(body, str) else reply.json) == without_timing(
        expected
    )


@pytest.mark.parametrize("path", ["/walkout/generate", "/cheerbob/generate", "/healthz", "/readyz"])
def test_each_example_query_in_the_spec_gets_the_example_reply(server, path):
    operation = spec.SPEC["paths"][path]["get"]
    query = [
        f"{p['name']}={p['example']}" for p in operation.get("parameters", []) if "example" in p
    ]
    expected = spec.resolve(operation["responses"]["200"])["content"]["application/json"]["example"]
    assert server.get(f"{path}?{'&'.join(query)}").json == expected


@pytest.mark.parametrize(
    "grid, answer",
    [
        ("11/11", "111"),
        ("001/111/101", "101"),
        ("01/11", "11"),
        ("00/11", "1"),
        ("000/110/111", "1"),
        ("1", "1"),
        ("00/00", "0"),
        ("000/110/110", "0"),
        ("0", "0"),
        ("00000/11110/00000/01111/00000", "0"),
    ],
)
def test_known_answers(server, grid, answer):
    assert server.post("/walkout", grid.split("/")).json["answer"] == answer


def test_both_code_paths_agree_with_the_oracle_and_each_other(server):
    dice = random.Random(5335)
    grids = [random_rows(dice, dice.randint(1, 40), dice.randint(1, 140)) for _ in range(60)]
    batch = {"cases": [{"grid": grid} for grid in grids], "with_path": True}
    results = server.post("/walkout", batch).json["results"]
    for grid, result in zip(grids, results, strict=True):
        assert result["answer"] == oracle.solve(grid) == oracle.written_by(grid, result["path"])
        assert (result["rows"], result["cols"]) == (len(grid), len(grid[0]))
    with Server("--simd=off") as portable:
        assert without_timing(portable.post("/walkout", batch).json["results"]) == without_timing(
            results
        )
        assert 'simd="off"' in portable.get("/metrics").text


@measures_memory
def test_the_contests_largest_file_fits_its_memory_limit():
    dice = random.Random(64)
    grids = [[f"1{dice.getrandbits(999):0999b}" for _ in range(1000)] for _ in range(2)]
    with Server() as server:
        reply = server.post(
            "/walkout?format=text", "10\n" + "".join(size(g) + lines(g) for g in grids) * 5
        )
        assert reply.text == lines(map(oracle.solve_rightwards_and_down, grids)) * 5
        assert server.memory("VmHWM") < 64_000_000 < 64 * MIB


def test_a_case_beats_the_batch_which_beats_the_query(server):
    def have_paths(query, **batch):
        cases = [SAMPLE, SAMPLE | {"with_path": True}, SAMPLE | {"with_path": False}]
        reply = server.post("/walkout" + query, {"cases": cases, **batch})
        return ["path" in result for result in reply.json["results"]]

    assert have_paths("") == have_paths("?with_path=1", with_path=False) == [False, True, False]
    assert have_paths("?with_path=true") == have_paths("", with_path=True) == [True, True, False]


@pytest.mark.parametrize("path", ["/walkout", "/cheerbob"])
def test_an_empty_batch(server, path):
    assert server.post(path, {"cases": []}).json["results"] == []
    assert server.post(path + "?format=text", {"cases": []}).text == ""


def test_the_contests_output(server):
    assert server.post("/walkout?format=text&with_path", "2\n1 1\n0\n1 2\n01").text == "0 \n1 R\n"
    two = [{"preferences": SAMPLE_LIST}] * 2
    assert server.post("/cheerbob?format=text", two).text == "1 1\n2 2\n2 3\n\n1 1\n2 2\n2 3\n"


@pytest.mark.parametrize(
    "query, accept, is_text",
    [
        ("", "*/*", False),
        ("", "text/plain", True),
        ("", "text/*", True),
        ("", "application/json, text/plain, */*", False),
        ("", "application/json;q=0.5, TEXT/plain; charset=utf-8; q=0.51", True),
        ("", "text/plain;q=0, text/*, */*;q=0.1", False),
        ("", "text/html,application/xml;q=0.9,*/*;q=0.8", False),
        ("?format=json", "text/plain", False),
    ],
)
def test_accept(server, query, accept, is_text):
    assert (
        server.post("/walkout" + query, SAMPLE, headers={"Accept": accept}).text == "101\n"
    ) == is_text


def test_timing_adds_up_and_matches_its_header(server):
    reply = server.post("/walkout", SAMPLE)
    *parts, total = reply.json["timing"].values()
    assert min(parts) > 0 and total >= sum(parts)
    header = re.findall(r"(\w+);dur=([\d.]+)", reply.headers["Server-Timing"])
    assert {f"{name}_us": float(ms) * 1000 for name, ms in header} == pytest.approx(
        reply.json["timing"]
    )

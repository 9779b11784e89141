"""What a release answered is answered alike: a later reply may only add to the recorded one."""

import json

import pytest

from release.exchange import HAS, Scene, differences, mask, read_json
from support.process import BINARY, ROOT

SCENES = {}
for recording in sorted((ROOT / "tests/release").glob("*.jsonl")):
    for number, text in enumerate(recording.read_text().splitlines(), 1):
        line = json.loads(text) | {"place": f"{recording.name}:{number}"}
        SCENES.setdefault(f"{recording.stem} {line['scene']}", []).append(line)
assert SCENES, "no recording was found"

# What a later release has changed on purpose, under its heading in CHANGELOG.md: the place of a
# recorded line, or "*" for any, and how the difference there starts.
EXCEPTIONS = {
    "`standby_workers_busy` is gone": [
        ("*", "/metrics/types/puzzled_standby_workers_busy is gone"),
        ("*", "/metrics/samples/puzzled_standby_workers_busy is gone"),
    ],
    "`--save` refuses a file that exists": [
        ("1.1.0.jsonl:177", "/exit"),
        ("1.1.0.jsonl:179", "/exit"),
    ],
    "Only the first row may have a label": [("1.1.0.jsonl:97", "/"), ("1.2.0.jsonl:93", "/")],
}


def is_excepted(place, fault):
    listed = (each for exceptions in EXCEPTIONS.values() for each in exceptions)
    return any(where in ("*", place) and fault.startswith(start) for where, start in listed)


def test_each_exception_has_its_upgrade_step():
    changelog = (ROOT / "CHANGELOG.md").read_text()
    assert [step for step in EXCEPTIONS if f"**{step}" not in changelog] == []


@pytest.mark.parametrize("name", SCENES)
def test_a_release_is_kept(name):
    faults = []
    with Scene(BINARY) as scene:
        for line in SCENES[name]:
            got = getattr(scene, line["do"])(**line["with"]) or {}
            for fault in differences(line["got"], got):
                if not is_excepted(line["place"], fault):
                    faults.append(f"{line['place']}: {fault}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "old, new, kept",
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}, True),
        ({"a": [{"b": 1}]}, {"a": [{"b": 2}]}, False),
        ({"a": None}, {}, False),
        ({"a": None}, {"a": "*"}, False),
        ({"a": 1}, {"a": True}, False),
        ([1, 2], [1, 2, 3], False),
        ([1, 2], [2, 1], False),
        ({HAS: ["POST", "OPTIONS"]}, {HAS: ["OPTIONS", "GET", "POST"]}, True),
        ({HAS: ["POST", "OPTIONS"]}, {HAS: ["GET", "POST"]}, False),
        (read_json('{"solve_us": 1.5}'), read_json('{"solve_us": 7}'), True),
        (read_json('{"solve_us": 1.5}'), read_json('{"solve_us": "1.5"}'), False),
        (read_json('{"detail": "No."}'), read_json('{"detail": "Never."}'), True),
        (read_json('{"path": "RD"}'), read_json('{"path": "DR"}'), True),
        (read_json('{"path": "RD"}'), read_json('{"path": "RLRD"}'), False),
        (mask("11 RD\n"), mask("11 DR\n"), True),
        (mask("11 RD\n"), mask("10 RD\n"), False),
    ],
)
def test_a_reply_may_only_add(old, new, kept):
    assert (not list(differences(old, new))) == kept

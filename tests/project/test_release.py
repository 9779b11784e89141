"""What a release answered is answered alike: a later reply may only add to the recorded one."""

import json
import re

import pytest

from client import need_judge
from release.exchange import HAS, Scene, differences, mask, read_json
from support.process import BINARY, ROOT

SCENES = {}
for recording in sorted((ROOT / "tests/release").glob("*.jsonl")):
    for number, text in enumerate(recording.read_text().splitlines(), 1):
        line = json.loads(text) | {"place": f"{recording.name}:{number}"}
        SCENES.setdefault(f"{recording.stem} {line['scene']}", []).append(line)
assert SCENES, "no recording was found"


def places(release, *numbers):
    return [f"{release}.jsonl:{number}" for number in numbers]


def name_the_first_edition(call):
    if "args" in call:
        return call | {"args": [*call["args"], "--edition=1"]}
    return call | {"target": call["target"] + "&edition=1"}


def end_the_row(call):
    return call | {"target": call["target"] + "/"}


def drop_unused_flags(call):
    command = next(word for word in call["args"] if word in USED_FLAGS)
    words, kept = iter(call["args"]), []
    for word in words:
        flag = word.partition("=")[0].lower()
        has_value = flag.startswith("--") and flag != "--with-path" and "=" not in word
        taken = [word, next(words)] if has_value else [word]
        kept += taken if not flag.startswith("--") or flag in USED_FLAGS[command] else []
    return call | {"args": kept}


LIMITS = ["--max-body", "--max-cases", "--max-memory"]
USED_FLAGS = {
    "walkout": [*LIMITS, "--max-cells", "--max-side", "--simd", "--with-path"],
    "cheerbob": LIMITS,
    "healthcheck": ["--host", "--port"],
}
STANDBY = [
    line["place"] for lines in SCENES.values() for line in lines if "standby" in str(line["got"])
]
METRICS = places("1.0.0", 30, 31, 32, 33, 73) + places("1.1.0", 23) + places("1.2.0", 20)

# What a later release has changed on purpose, under its heading in CHANGELOG.md. Where the upgrade
# step can be taken on a recorded call, it is, and the reply must then be as it was.
UPGRADES = {
    "A single row needs a terminator, with or without separators,": (
        end_the_row,
        places("2.0.0", 8),
    ),
    "Levels are of edition 2 by default": (
        name_the_first_edition,
        places("1.1.0", *range(147, 165), 170),
    ),
    "A command refuses a flag that it does not use": (
        drop_unused_flags,
        places("1.0.0", 535, 536, 537, 539, 554, 555, 556, 558, 651, 661, 671, 691),
    ),
}
# Otherwise: a pattern for how the reply may differ, and the lines that it does differ on.
EXCEPTIONS = {
    "`standby_workers_busy` is gone": (
        r"/metrics/\w+/puzzled_standby_workers_busy is gone",
        STANDBY,
    ),
    "`/metrics` has no CORS headers": ("/headers/(access-control|timing-allow)-", METRICS),
    "`--save` refuses a file that exists": ("/exit", places("1.1.0", 177, 179)),
    "Only the first row may have a label": ("/", places("1.1.0", 97) + places("1.2.0", 93)),
}


def test_each_exception_has_its_upgrade_step():
    changelog = (ROOT / "CHANGELOG.md").read_text()
    assert [step for step in UPGRADES | EXCEPTIONS if f"**{step}" not in changelog] == []


def replay(scene, line):
    """The differences that are not listed, and the listed ones that are not there."""
    call, place = line["with"], line["place"]
    for upgrade, where in UPGRADES.values():
        call = upgrade(call) if place in where else call
    faults = list(differences(line["got"], getattr(scene, line["do"])(**call) or {}))
    for step, (pattern, where) in EXCEPTIONS.items():
        if place in where:
            left = [fault for fault in faults if not re.match(pattern, fault)]
            faults = left if left != faults else [*faults, f"needs no exception for {step}"]
    return [f"{place}: {fault}" for fault in faults]


@pytest.mark.parametrize("name", SCENES)
def test_a_release_is_kept(name):
    faults = []
    with Scene(BINARY) as scene:
        for line in SCENES[name]:
            if "judge" in line["with"].get("args", []) and not faults:
                need_judge()  # later lines may need the files that it writes
            faults += replay(scene, line)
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

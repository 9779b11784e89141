"""Sends the same bodies to two builds. All that the older one answers, the newer must answer alike.

The bodies are the files in any folders that are named, such as the fuzzers' corpora; each form that
the property tests know; and those again with a few slips of the kind that copying makes.
"""

import argparse
import collections
import http.client
import json
import random
from pathlib import Path

from support.forms import GRID_FORMS, LIST_FORMS, ROOMY_GRID_FORMS, SAMPLE_LIST, WRAPPINGS
from support.forms import random_rows
from support.process import BINARY, Puzzled

SLIPS = [
    "\t",
    "\n\t",
    "\n",
    " ",
    "\xa0",
    "\u200b",
    "```\n",
    "Title\n",
    "# a\n",
    "\x1a",
    *',;"/[](01',
]


def forms(dice, count):
    grid_forms = list((GRID_FORMS | ROOMY_GRID_FORMS).values())
    for _ in range(count):
        if dice.random() < 0.2:
            body = dice.choice(list(LIST_FORMS.values()))(dice.sample(SAMPLE_LIST, 9))
        else:
            grid = random_rows(dice, dice.randint(1, 4), dice.choice([1, 2, 3, 9, 70]))
            body = dice.choice(grid_forms)(grid)
        if isinstance(body, str):
            yield dice.choice(list(WRAPPINGS.values()))(body)
            body = body.encode()
        for _ in range(3):
            at = dice.choice([0, len(body), dice.randrange(len(body) + 1)])
            body = body[:at] + dice.choice(SLIPS).encode() + body[at + dice.randint(0, 1) :]
            yield body


def ask(connection, target, body):
    connection.request("POST", target, body)
    reply = json.loads(connection.getresponse().read())
    results = reply.get("results", [reply])
    if "code" in reply:
        return reply["code"]
    return [{k: v for k, v in each.items() if k not in ("timing", "warnings")} for each in results]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", help="the binary to compare with")
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--forms", type=int, default=10000)
    arguments, counts = parser.parse_args(), collections.Counter()
    bodies = [path.read_bytes() for folder in arguments.folders for path in folder.iterdir()]
    bodies += forms(random.Random(1), arguments.forms)
    with Puzzled("--log=off", binary=arguments.older) as old, Puzzled(
        "--log=off", binary=BINARY
    ) as new:
        both = [http.client.HTTPConnection(each.host, each.port) for each in (old, new)]
        for body in bodies:
            for target in "/walkout?with_grid", "/cheerbob?with_preferences":
                before, after = (ask(connection, target, body) for connection in both)
                kind = (
                    "alike"
                    if before == after
                    else "was refused"
                    if isinstance(before, str)
                    else "DIFFERS"
                )
                counts[kind, "refused" if isinstance(after, str) else "answered"] += 1
                if kind == "DIFFERS":
                    print(target, body[:300], str(before)[:150], str(after)[:150], sep="\n  ")
    print(f"{len(bodies)} bodies:", *(f"{n} {a}, {b};" for (a, b), n in sorted(counts.items())))
    return any(kind == "DIFFERS" for kind, _ in counts)


if __name__ == "__main__":
    raise SystemExit(main())

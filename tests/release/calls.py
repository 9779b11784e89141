"""Writes every recorded request, and each input of a command, for tests/unit/test_unwind.c.

A call is its path, its type, its body, and each parameter's name and value. It is written as the
number of those texts, and then each text after its length.
"""

import gzip
import json
import sys
from pathlib import Path
from urllib.parse import parse_qsl

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1]))
from release.exchange import unpack  # noqa: E402

# No release recorded these.
MORE = [
    ("/walkout", "Level (one) of two\n001\n0x1\n001\n"),
    ("/walkout?with_path&with_trace", gzip.compress(b"00010\n01011\n01000\n01111\n", mtime=0)),
    ("/walkout/generate?shape=mixed&rows=6&cols=6&cases=8&format=text", ""),
]


def recorded():
    for recording in sorted(Path(__file__).parent.glob("*.jsonl")):
        for line in map(json.loads, recording.read_text().splitlines()):
            given = line["with"]
            if line["do"] == "request":
                headers = {k.lower(): v for k, v in dict(given.get("headers", ())).items()}
                body = unpack(given.get("body") or "")
                yield given["target"], headers.get("content-type", ""), body
            elif line["do"] == "run" and (body := given.get("file") or given.get("stdin")):
                yield "/" + "".join(given["args"][:1]), "", unpack(body)


def write(target, content_type, body):
    path, _, query = target.partition("?")
    pairs = parse_qsl(query, keep_blank_values=True, encoding="latin-1")
    texts = [path, content_type, body, *(text for pair in pairs for text in pair)]
    texts = [text if isinstance(text, bytes) else text.encode("latin-1") for text in texts]
    return b"%d:" % len(texts) + b"".join(b"%d:%b" % (len(text), text) for text in texts)


calls = dict.fromkeys([*recorded(), *((target, "", body) for target, body in MORE)])
Path(sys.argv[1]).write_bytes(b"".join(write(*call) for call in calls))

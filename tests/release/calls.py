"""Writes every recorded request, and each input of a command, for tests/support/recorded.h.

Usage: calls.py FILE [CORPUS...]. Each file in a fuzzer's corpus is sent to every route that could
read it, as the body or as a string in it.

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
from support.forms import SAMPLE_LIST  # noqa: E402

# No release recorded these.
MORE = [
    ("/walkout", "Level (one) of two\n001\n0x1\n001\n"),
    ("/walkout?with_path&with_trace", gzip.compress(b"00010\n01011\n01000\n01111\n", mtime=0)),
    ("/walkout/generate?shape=mixed&rows=6&cols=6&cases=8&format=text", ""),
]
EXAMPLES = {
    "walkout": ({"grid": ["001", "111"]}, "3\n1 1\n0\n2 2\n11\n11\n3 3\n001\n111\n101\n"),
    "cheerbob": ({"preferences": SAMPLE_LIST}, "1 2\n3 3\n3 1\n1 1\n2 2\n2 3\n3 2\n2 1\n1 3\n"),
}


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


def texts_in(document):
    """What the routes that take only JSON are sent: `document` as each of their strings."""
    for puzzle, (one_case, example) in EXAMPLES.items():
        yield f"/{puzzle}/check", {**one_case, "claim": document}
        yield f"/{puzzle}/diagnose", {"input": example, "output": document}
        yield f"/{puzzle}/diagnose", {"input": document, "output": "1"}


def from_corpus(body):
    first, _, rest = body.partition(b"\n")
    if first.lower().startswith(b"multipart/"):
        yield "/walkout", first.decode("latin-1"), rest
    yield "/walkout?with_path", "application/x-www-form-urlencoded", body
    yield "/cheerbob", "", body
    if body.startswith(b"{"):
        yield from (
            (f"/{p}/{route}", "", body) for p in EXAMPLES for route in ("check", "diagnose")
        )
    elif body.isascii() and b"\0" not in body:
        yield from ((path, "", json.dumps(each)) for path, each in texts_in(body.decode()))


def write(target, content_type, body):
    path, _, query = target.partition("?")
    pairs = parse_qsl(query, keep_blank_values=True, encoding="latin-1")
    texts = [path, content_type, body, *(text for pair in pairs for text in pair)]
    texts = [text if isinstance(text, bytes) else text.encode("latin-1") for text in texts]
    return b"%d:" % len(texts) + b"".join(b"%d:%b" % (len(text), text) for text in texts)


corpus = [path.read_bytes() for folder in sys.argv[2:] for path in sorted(Path(folder).iterdir())]
calls = [*recorded(), *((target, "", body) for target, body in MORE)]
calls += [call for body in corpus for call in from_corpus(body)]
Path(sys.argv[1]).write_bytes(b"".join(write(*call) for call in dict.fromkeys(calls)))

"""Writes the C table of assets.h. Usage: embed.py OUTPUT FILE..."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

WEB = Path(__file__).resolve().parent
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".yaml": "application/yaml",
}
AT_THE_TOP = {
    "index.html": "/",
    "docs.html": "/docs",
    "openapi.json": "/openapi.json",
    "openapi.yaml": "/openapi.yaml",
}


def contents(files: list[Path]) -> Iterator[tuple[Path, bytes]]:
    """Each file with its bytes, and after a YAML file the same document as JSON."""
    for file in files:
        data = file.read_bytes()
        yield file, data
        if file.suffix == ".yaml":
            text = json.dumps(yaml.safe_load(data), separators=(",", ":")) + "\n"
            yield file.with_suffix(".json"), text.encode()


def table(files: list[Path]) -> str:
    arrays = []
    rows = []
    for index, (file, data) in enumerate(contents(files)):
        path = AT_THE_TOP.get(file.name) or f"/assets/{file.resolve().relative_to(WEB).as_posix()}"
        arrays.append(f"static const unsigned char file{index}[] = {{{','.join(map(str, data))}}};")
        rows.append(
            f'{{"{path}", "{TYPES[file.suffix]}", (const char *)file{index}, {len(data)}}},'
        )
    lines = ['#include "web/assets.h"', *arrays, "const struct asset assets[] = {", *rows, "{0}};"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(table([Path(name) for name in sys.argv[2:]]))

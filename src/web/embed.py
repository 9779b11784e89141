"""Writes the C table of assets.h. Usage: embed.py OUTPUT FILE..."""

import sys
from pathlib import Path

TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".yaml": "application/yaml",
}
AT_THE_TOP = {"index.html": "/", "openapi.yaml": "/openapi.yaml"}


def table(files: list[Path]) -> str:
    arrays = []
    rows = []
    for index, file in enumerate(files):
        data = file.read_bytes()
        path = AT_THE_TOP.get(file.name, f"/assets/{file.name}")
        arrays.append(f"static const unsigned char file{index}[] = {{{','.join(map(str, data))}}};")
        rows.append(
            f'{{"{path}", "{TYPES[file.suffix]}", (const char *)file{index}, {len(data)}}},'
        )
    lines = ['#include "web/assets.h"', *arrays, "const struct asset assets[] = {", *rows, "{0}};"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(table([Path(name) for name in sys.argv[2:]]))

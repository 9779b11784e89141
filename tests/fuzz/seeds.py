"""Writes the fuzzers' first inputs into a folder: one of each accepted form."""

import gzip
import random
import sys
from pathlib import Path

from support.forms import GRID_FORMS, LIST_FORMS, ROOMY_GRID_FORMS, SAMPLE_LIST, WRAPPINGS
from support.forms import random_rows

dice = random.Random(1)
writers = (GRID_FORMS | ROOMY_GRID_FORMS).values()
bodies = [write(random_rows(dice, 3, cols)) for write in writers for cols in (2, 9, 70)]
bodies += [write(SAMPLE_LIST) for write in LIST_FORMS.values()]
bodies += [
    '{"grid": [[0,0,1,0,0,0,1,1], [1,0,0,0,1,1,0,1]], "path": "RDRU"}',
    '{"ranks": [[4,1,9],[8,5,6],[3,7,2]], "moves": [[1,1], "2 2", {"row": 2, "col": 3}]}',
    '{"with_path": true, "cases": [{"maze": "01\\n11", "n": 2}, {"grid": ["\\u0030"], "x": 1}]}',
    '{"grid": ["001", "111", "101"], "claim": "111"}',
    '{"ranks": [[4,1,9],[8,5,6],[3,7,2]], "claim": [[1,1], "2 2"]}',
    "text/plain;q=0.9, application/*;q=0.1, */*",
    "https://example.com, http://[::1]:80",
    "64M",
    "with_path&grid=001%2F111/101&format=text",
    'multipart/form-data; Boundary="b"; a=1\n--b\r\nContent-Disposition: form-data; name=with_path'
    "\r\n\r\n1\r\n--b\r\nContent-Type: multipart/mixed; boundary=c\r\n\r\n--c\r\n"
    'Content-Disposition: file; filename="a\\""\r\n\r\n01\n11\r\n--c--\r\n--b--\r\n',
    '{"input": "2\\n1 2\\n01\\n1 1\\n0", "output": "Case 1: 1\\nError"}',
    "0\n111\n101\n" + "1011010010" * 7 + "\n1\n10\n",
    "1 1\n2 2\n2 3\n",
]
seeds = [body if isinstance(body, bytes) else body.encode() for body in bodies]
seeds += [wrap("0 1\n1 1\n") for wrap in WRAPPINGS.values()]
seeds += [gzip.compress(b"0" * 200000, mtime=0), b"\x09\0shape=maze&rows=9&cases=2\n"]
seeds += [b"%c\0with_grid&with_path=true\n%b" % (dice.randrange(99), seed) for seed in seeds]

for number, seed in enumerate(seeds):
    Path(sys.argv[1], str(number)).write_bytes(seed)

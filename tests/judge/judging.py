import json
import subprocess

import pytest
from support.process import BINARY, environment


def each(solutions):
    return pytest.mark.parametrize("solution", solutions, ids=lambda solution: solution.name)


def puzzled(*words, env=None, **options):
    command = [BINARY, *map(str, words)]
    variables = environment(**(env or {}))
    return subprocess.run(
        command, capture_output=True, text=True, env=variables, timeout=900, **options
    )


def judge_file(puzzle, path, *flags, **options):
    """The report on the named tests alone, unless the flags give a budget."""
    done = puzzled("judge", puzzle, "--json", "--budget=0", *flags, path, **options)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (report["verdict"] != "accepted", "")
    return report


def judge(solution, folder, *flags, **options):
    return judge_file(solution.puzzle, solution.write(folder), *flags, **options)


def brief(report):
    """For an assertion's message."""
    return {name: str(value)[:600] for name, value in report.items()}

"""The judge names a cause only if it has proved it, and otherwise gives facts."""

import re

import pytest
from judging import brief, judge, judge_file
from mistakes import PRINT, RECURSIVE_FLOOD, Solution

GUESSES = re.compile("may have crashed|Look for|Tuning|may be", re.I)


def findings(solution, folder, *flags):
    report = judge(solution, folder, *flags)
    assert not GUESSES.search(str([report.get("diagnosis"), report.get("warnings")])), brief(report)
    return report


def test_deep_recursion_is_proved_and_its_input_always_fails(tmp_path):
    edits = {"static void solve(void) {": RECURSIVE_FLOOD, "flood();": "visit(0, 0);"}
    solution, saved = Solution("deep", "walkout.c", edits), tmp_path / "saved"
    report = findings(solution, tmp_path, "--extra-time=20", "--save", saved)
    assert "recurses too deeply" in report["diagnosis"] and "some runs" not in report["diagnosis"]
    assert report["fault"]["error"] == "stack-overflow"
    for _ in range(4):
        again = judge(solution, tmp_path, "--extra-time=0.001", "--input", saved)
        assert (again["verdict"], again["tests"]) == ("runtime_error", 1)


def test_a_flood_on_stderr_is_measured(tmp_path):
    edits = {
        PRINT: 'for (int i = 0; i < n * m; i++) fputs("one cell of a grid\\n", stderr);' + PRINT
    }
    report = findings(
        Solution("loud", "walkout.c", edits), tmp_path, "--time-limit=0.1", "--extra-time=4"
    )
    assert re.search(r"wrote [\d.]+ MB to stderr", report["diagnosis"]), brief(report)


def test_the_exception_of_a_thread_is_quoted_with_its_line(tmp_path):
    path = tmp_path / "a.py"
    path.write_text("import threading\nthreading.Thread(target=lambda: [][1]).start()\n")
    diagnosis = judge_file("walkout", path)["diagnosis"]
    assert diagnosis.endswith('"IndexError: list index out of range", from a.py:2.')


def test_an_output_that_never_changes_gets_no_lecture(tmp_path):
    report = findings(Solution("deaf", "walkout.c", {PRINT: 'puts("0");'}), tmp_path)
    assert "does not change" in report["diagnosis"] and "walk" not in report["diagnosis"]


def test_a_status_that_only_the_sanitizers_build_has_is_no_warning(tmp_path):
    ending = "\n#ifdef __SANITIZE_ADDRESS__\n#include <unistd.h>\n"
    ending += "__attribute__((destructor)) void end(void) { fflush(0); _exit(9); }\n#endif\n"
    solution = Solution("status", "cheerbob.c", {"<stdio.h>": "<stdio.h>" + ending})
    report = findings(solution, tmp_path)
    assert report["verdict"] == "accepted" and "warnings" not in report


@pytest.mark.parametrize(
    "printing, cause",
    [
        ('if (length > 64) puts("-1"); else ' + PRINT, "wrong_answer"),
        (
            """unsigned long long bits = 0;
            for (int i = 0; i < length; i++) bits = 2 * bits + answer[i] - '0';
            int digits[64], count = 0;
            for (long long x = bits; x || !count; x /= 2) digits[count++] = x % 2;
            while (count--) printf("%d", digits[count]);
            puts("");""",
            "overflow",
        ),
    ],
    ids=["gives up", "wraps round"],
)
def test_minus_one_is_an_overflow_only_if_a_later_test_proves_it(printing, cause, tmp_path):
    assert findings(Solution("a", "walkout.c", {PRINT: printing}), tmp_path)["cause"] == cause

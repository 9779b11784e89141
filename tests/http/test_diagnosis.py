"""Each slip is applied to right outputs of random inputs, and must get its own cause back."""

import collections
import json
import random
import subprocess
import sys

import pytest

from client import run
from support.forms import SAMPLE_LIST
from support.process import BINARY, ROOT

TRACEBACK = ["Traceback (most recent call last):", '  File "a.py", line 1, in f', "    a[10]"]
TRACEBACK += ["IndexError: list index out of range"]
JAVA = ['Exception in thread "main" java.lang.Error: 5', "\tat Main.main(Main.java:10)"]


def text(lines):
    return "".join(f"{line}\n" for line in lines)


def walkout_input(grids):
    return f"{len(grids)}\n" + "".join(f"{len(g)} {len(g[0])}\n" + text(g) for g in grids)


def random_grid(dice, rows, cols):
    zeros = dice.choice([0.2, 0.5, 0.6])
    return ["".join("01"[dice.random() > zeros] for _ in range(cols)) for _ in range(rows)]


class Walkout:
    def __init__(self, server, dice, least=10, long=0):
        self.server, self.dice = server, dice
        sizes = [(dice.randint(1, 9), dice.randint(1, 9)) for _ in range(dice.randint(least, 40))]
        self.grids = [random_grid(dice, *size) for size in sizes]
        for _ in range(long):
            grid = random_grid(dice, dice.randint(1, 3), dice.randint(66, 200))
            self.grids.insert(dice.randrange(len(self.grids)), ["1" + grid[0][1:], *grid[1:]])
        self.input = walkout_input(self.grids)
        self.right = server.post("/walkout?format=text", self.input).text.split()

    def diagnose(self, lines):
        body = {"input": self.input, "output": lines if isinstance(lines, str) else text(lines)}
        return self.server.post("/walkout/diagnose", body).json

    def smallest(self, indexes):
        return 1 + min(indexes, key=lambda i: (len(self.grids[i]) * len(self.grids[i][0]), i))

    def claim(self, number, claim):
        body = {"grid": self.grids[number - 1], "claim": claim}
        return self.server.post("/walkout/check", body).json["claim"]["detail"]


class Bob:
    def __init__(self, server, dice):
        self.server, self.dice = server, dice
        self.list = dice.sample(SAMPLE_LIST, 9)
        self.input = text(f"{row} {col}" for row, col in self.list)
        self.right = server.post("/cheerbob?format=text", self.input).text.splitlines()

    def diagnose(self, lines):
        body = {"input": self.input, "output": lines if isinstance(lines, str) else text(lines)}
        return self.server.post("/cheerbob/diagnose", body).json

    def claim(self, lines):
        body = {"preferences": self.list, "claim": text(lines)}
        return self.server.post("/cheerbob/check", body).json["claim"]


def trials(kind, server, count=25, **options):
    return (kind(server, random.Random(seed), **options) for seed in range(count))


def labelled(label):
    return lambda right, dice: [label.format(i + 1) + line for i, line in enumerate(right)]


def inserted(*extra):
    def slip(right, dice):
        at = dice.randrange(len(right) + 1)
        return right[:at] + list(extra) + right[at:]

    return slip


LAYOUTS = {
    "clean": (lambda right, _: right, True, None),
    "crlf": (lambda right, _: "".join(f" {line} \r\n\r\n" for line in right), True, None),
    "one line": (lambda right, _: " ".join(right), True, "line_breaks"),
    "run together": (lambda right, _: "".join(right), False, "line_breaks"),
    "case": (labelled("Case #{}: "), False, "labels"),
    "numbered": (labelled("{} "), False, "labels"),
    "glued": (labelled("ans="), False, "labels"),
    "prompts": (labelled("Enter n m: Enter row 1: "), False, "labels"),
    "first prompt": (lambda right, _: "T? " + text(right), False, "labels"),
    "suffix": (lambda right, _: [f"{line} is best" for line in right], False, "labels"),
    "timed": (lambda right, _: [f"{line} (0 ms)" for line in right], False, "labels"),
    "coloured": (lambda right, _: [f"\x1b[32m{line}\x1b[0m" for line in right], False, "labels"),
    "list": (lambda right, _: str([line.split() for line in right]), False, "labels"),
    "typed breaks": (lambda right, _: "Best: " + "/n".join(right), False, "labels"),
    "editor's note": (
        lambda right, _: [*right[:-1], "Process finished with exit code 0"],
        False,
        "stopped_early",
    ),
    "panic": (
        lambda right, _: [*right[:-1], "thread panicked at a.rs:2:3", "len is 1"],
        False,
        "stopped_early",
    ),
    "debugging": (inserted("n=3 m=1", "here"), False, "extra_lines"),
    "count first": (lambda right, _: [len(right) + 20, *right], False, "extra_lines"),
    "each": (lambda right, _: [x for line in right for x in ("at 1", line)], False, "extra_lines"),
    "exit note": (
        lambda right, _: [*right, "", "Process finished with exit code 0"],
        False,
        "extra_lines",
    ),
    "cut": (lambda right, dice: right[: dice.randrange(1, len(right))], False, "stopped_early"),
    "traceback": (lambda right, _: right[:-1] + TRACEBACK, False, "stopped_early"),
    "trace first": (lambda right, _: JAVA + right[:-1], False, "stopped_early"),
    "a label with any word": (labelled("Path to exit: "), False, "labels"),
    "a line with any word": (inserted("using default input"), False, "extra_lines"),
    "a number before each": (
        lambda right, _: [x for line in right for x in (line.replace("0", "1"), line)],
        False,
        "extra_lines",
    ),
}


@pytest.mark.parametrize("kind", [Walkout, Bob])
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_mistake_in_the_layout(server, kind, name):
    slip, right, cause = LAYOUTS[name]
    for trial in trials(kind, server):
        reply = trial.diagnose(slip(trial.right, trial.dice))
        assert (reply["right"], reply["cause"]) == (right, cause), (trial.input, reply)
        assert ("case" in reply) == (cause == "stopped_early")
        assert "error" not in reply["detail"]


def test_what_is_quoted_and_placed(server):
    for trial in trials(Walkout, server):
        right, at = trial.right, trial.dice.randrange(1, len(trial.right) - 1)
        assert (
            f'Line {at + 1}, "a\\x1b"'
            in trial.diagnose(right[:at] + ["a\x1b"] + right[at:])["detail"]
        )
        assert trial.diagnose(right[:at] + TRACEBACK)["case"] == at + 1
        above = [line for i, answer in enumerate(right) for line in (f"Case {i + 1}:", answer)]
        assert trial.diagnose(above)["cause"] == "labels"
        assert trial.diagnose([f"0b{answer}" for answer in right])["cause"] == "labels"
        assert trial.diagnose("")["case"] == 1


def unpairable(trial):
    right, wrong = trial.right, [answer + "1" for answer in trial.right]
    late_fault = [*right[:-2], wrong[-2], right[-1]]
    yield [line for i, answer in enumerate(late_fault) for line in (str(i % 3), answer)]
    yield right + wrong
    yield wrong + right
    yield late_fault[1:]
    yield [line for answer in late_fault for line in ("1", f"best: {answer}")]
    yield JAVA
    yield [f"Case {i + 1}: {answer * (i != 2)}" for i, answer in enumerate(right)]


def test_lines_that_cannot_be_paired_blame_no_case(server):
    for trial in trials(Walkout, server):
        for output in unpairable(trial):
            reply = trial.diagnose(output)
            assert reply["cause"] == "wrong_answer" and "case" not in reply, reply
            assert "cannot be paired" in reply["detail"] and "right" not in reply["detail"]


@pytest.mark.parametrize("kind", [Walkout, Bob])
@pytest.mark.parametrize("before", ["", "$ python3 a.py\n", "Enter input: "])
def test_no_answer_is_sought_in_a_copy_of_the_input(server, kind, before):
    copy = "The output has a copy of the input, in which no answer is looked for. "
    for trial in trials(kind, server, 30):
        echo = before + trial.input
        reply = trial.diagnose(echo.replace("\n", " \r\n") + text(trial.right))
        assert reply["cause"] == "extra_lines", (trial.input, reply)
        assert reply["detail"].startswith(copy + "The answers themselves are right.")
        output = [*trial.right[:-1], trial.right[-1] + "0"]
        plain, reply = trial.diagnose(output), trial.diagnose(echo + text(output))
        assert (reply["cause"], reply["case"]) == (plain["cause"], plain["case"]), reply
        assert reply["detail"].startswith(copy)
        reply = trial.diagnose(echo)
        assert reply["detail"] == "This is a copy of the input, and has no answer in it."
        assert reply["cause"] == "wrong_answer" and "case" not in reply


def test_a_row_that_is_printed_as_its_answer_is_no_copy(server):
    reply = server.post("/walkout/diagnose", {"input": "011\n", "output": "011"}).json
    assert (reply["cause"], reply["got"]) == ("wrong_answer", "011")


def test_a_missing_line(server):
    for trial in trials(Walkout, server, 60):
        right, at = trial.right, trial.dice.randrange(len(trial.right) - 1)
        output = right[:at] + right[at + 1 :]
        if output != right[:-1]:
            reply = trial.diagnose(output)
            assert reply["cause"] == "missing_line" and "got" not in reply, reply
            is_certain = right[at] not in right[max(at - 1, 0) : at] + [right[at + 1]]
            assert reply.get("case") == (at + 1 if is_certain else None)


@pytest.mark.parametrize("extra", ["", "40", "0.013", "-1", "1", "0", "10", "done"])
def test_a_case_whose_answer_was_printed_rightly_is_never_blamed(server, extra):
    """One line is left out, and another is added anywhere. Among equal answers, a well-formed line
    in place of one gives the very output of a program that has that case wrong."""
    causes = collections.Counter()
    for trial in trials(Walkout, server, 40):
        for _ in range(10):
            right, output = trial.right, list(trial.right)
            del output[lost := trial.dice.randrange(len(right))]
            output.insert(trial.dice.randrange(len(right)), extra)
            reply = trial.diagnose(output)
            differing = sum(a != b for a, b in zip(right, output))
            could_be_clean = extra == "done" and [x for x in output if x != extra] == right[:-1]
            if not (could_be_clean or set(extra) <= {"0", "1"} and extra and differing < 2):
                assert reply.get("case") in (None, lost + 1), (right, output, reply)
                assert reply.get("got", extra) == extra
            causes[reply["cause"]] += 1
    assert causes["missing_line"] > 300 or extra in ("1", "0", "10", "done")


def test_a_wrong_answer_is_found_beside_a_line_that_is_no_answer(server):
    for trial in trials(Walkout, server):
        at = trial.dice.randrange(len(trial.right))
        output = [answer + "1" * 20 * (i == at) for i, answer in enumerate(trial.right)]
        reply = trial.diagnose([*output, "0.013"])
        assert reply["case"] == at + 1 and '"0.013", does not belong' in reply["detail"]


def low(bits):
    return lambda value: f"{value % 2**bits:b}"


def doubled(value):
    total = 0.0
    for digit in f"{value:b}":
        total = 2 * total + int(digit)
    return f"{int(total):b}"


def in_tens(bits, signed):
    half = signed * 2 ** (bits - 1)
    return lambda value: str((int(f"{value:b}") + half) % 2**bits - half)


NARROW = {
    "64": low(64),
    "63": low(63),
    "32": low(32),
    "signed": lambda value: f"{(value + 2**63) % 2**64 - 2**63:b}",
    "double": lambda value: f"{int(float(value)):b}",
    "double by steps": doubled,
    "decimal too": lambda value: str(value % 2**64),
    "decimal with a sign": lambda value: str((value + 2**63) % 2**64 - 2**63),
    "while it is positive": lambda value: "" if value >> 63 & 1 else low(64)(value),
    "remainders": lambda value: low(64)(-value).replace("1", "-1")
    if value >> 63 & 1
    else low(64)(value),
    "atoll": lambda value: str(min(int(f"{value:b}"), 2**63 - 1)),
}


@pytest.mark.parametrize("name", NARROW)
def test_overflow(server, name):
    for trial in trials(Walkout, server, long=3):
        reply = trial.diagnose([NARROW[name](int(answer, 2)) for answer in trial.right])
        assert reply["cause"] == "overflow" and reply["expected"] != reply["got"], (
            trial.input,
            reply,
        )
        kind = "double" if "double" in name else "32-bit" if name == "32" else "64-bit"
        assert kind in reply["detail"] and "128" not in reply["detail"]


@pytest.mark.parametrize("bits", [32, 64])
@pytest.mark.parametrize("signed", [True, False])
def test_overflow_of_binary_digits_kept_in_base_ten(server, bits, signed):
    for trial in trials(Walkout, server, long=3):
        output = [in_tens(bits, signed)(int(answer, 2)) for answer in trial.right]
        reply = trial.diagnose(output)
        assert reply["cause"] == "overflow", (trial.input, reply)
        assert f"{bits}-bit integer, as if it were a number in base ten" in reply["detail"]
        output[max(range(len(output)), key=lambda i: len(trial.right[i]))] = "1234567"
        assert trial.diagnose(output)["cause"] == "wrong_answer", trial.input


def diagnose_rows(server, rows, output):
    body = {"input": walkout_input([[row] for row in rows]), "output": text(output)}
    return server.post("/walkout/diagnose", body).json


def test_a_number_in_base_ten_can_wrap_round_to_one_that_looks_binary(server):
    reply = diagnose_rows(server, ["1" * 13, "1" + "0" * 29 + "101"], [-1285418553, 101])
    assert reply["cause"] == "overflow" and "base ten" in reply["detail"]


@pytest.mark.parametrize("printed", [2147483647, 101101101101 % 1000000007, -858993460, "0101"])
def test_another_number_for_a_long_answer_is_no_overflow(server, printed):
    reply = diagnose_rows(server, ["101101101101", "11"], [printed, 11])
    assert reply["cause"] == "wrong_answer" and "integer" not in reply["detail"]


def test_each_type_that_gives_the_output_is_named(server):
    reply = diagnose_rows(server, ["1" + "0" * 69 + "1"], ["1"])
    assert "a 32-bit integer or a 64-bit integer." in reply["detail"]


def test_minus_one_alone_proves_no_overflow(server):
    assert diagnose_rows(server, ["1" * 70, "10"], [-1, 10])["cause"] == "wrong_answer"
    assert diagnose_rows(server, ["1" * 70, "1" * 69 + "0"], [-1, -10])["cause"] == "overflow"


def test_decimal(server):
    for trial in trials(Walkout, server, long=2):
        assert trial.diagnose([int(answer, 2) for answer in trial.right])["cause"] == "decimal"


def test_only_an_input_that_is_known_is_called_another(server):
    trial = Walkout(server, random.Random(1), least=30)
    rounds = [server.get(f"/walkout/tests?number={n}&format=text").text for n in (1, 2, 3)]
    for name, given in zip(["test 1", "test 2", "test 3", "sample"], [*rounds, None]):
        output = server.post("/walkout?format=text", given).text if given else "111\n101\n"
        reply = trial.diagnose(output)
        assert reply["cause"] == "other_input" and name in reply["detail"]
        assert trial.diagnose("1" + output)["cause"] == "wrong_answer"


FAULTS = {
    "some digit": lambda answer, dice: answer + "1" if dice.random() < 0.3 else answer,
    "last digit lost": lambda answer, dice: answer[:-1] or "1",
    "first digit lost": lambda answer, dice: answer[1:].lstrip("0") or "0",
    "all ones": lambda answer, dice: "1" * len(answer),
    "always 1": lambda answer, dice: "1",
    "leading zero": lambda answer, dice: "0" + answer,
    "empty for 0": lambda answer, dice: answer.lstrip("0"),
    "its length": lambda answer, dice: str(len(answer) + 1),
    "cut to 16 digits": lambda answer, dice: answer[:16],
    "-1 if long": lambda answer, dice: "-1" if len(answer) > 20 else answer,
    "infinity if long": lambda answer, dice: "2147483647" if len(answer) > 20 else answer,
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gets_no_excuse(server, name):
    for trial in trials(Walkout, server, long=1):
        output = [FAULTS[name](answer, trial.dice) for answer in trial.right]
        wrong = [i for i, answer in enumerate(trial.right) if output[i] != answer]
        if wrong:
            reply, number = trial.diagnose(output), trial.smallest(wrong)
            assert (reply["cause"], reply.get("case")) == ("wrong_answer", number), reply
            assert reply["detail"].startswith(f"{len(wrong)} of {len(output)} answers")
            assert reply["detail"].endswith(
                f"case {number}. {trial.claim(number, output[number - 1])}"
            )
            assert (reply["expected"], reply["got"]) == (
                trial.right[number - 1],
                output[number - 1],
            )


def test_an_answer_that_is_never_cleared_gets_no_excuse(server):
    for trial in trials(Walkout, server):
        output = ["1" + "".join(trial.right[: i + 1]) for i in range(len(trial.right))]
        assert trial.diagnose(output)["cause"] == "wrong_answer"


def test_a_program_that_never_turns_back_in_mazes_gets_no_excuse(server):
    mazes = server.get("/walkout/generate?shape=maze&rows=31&cols=31&cases=10&format=text").text
    script = ROOT / "tests/judge/never_turns_back.py"
    output = subprocess.check_output([sys.executable, script], input=mazes, text=True)
    reply = server.post("/walkout/diagnose", {"input": mazes, "output": output}).json
    assert reply["cause"] == "wrong_answer" and "turn back" in reply["detail"]


BOTH = {
    "labels": (labelled("Case #{}: "), "Case #1:"),
    "debugging": (lambda lines, _: ["here", *lines], '"here"'),
    "one line": (lambda lines, _: " ".join(lines), ""),
}


@pytest.mark.parametrize("name", BOTH)
def test_a_layout_mistake_and_a_wrong_answer_are_both_reported(server, name):
    slip, words = BOTH[name]
    for trial in trials(Walkout, server, least=20, long=2):
        at = next(i for i, answer in enumerate(trial.right) if len(answer) < 60)
        lines = [f"1{answer}0" if i == at else answer for i, answer in enumerate(trial.right)]
        reply = trial.diagnose(slip(lines, trial.dice))
        assert (reply["cause"], reply["case"]) == ("wrong_answer", at + 1), reply
        assert trial.claim(at + 1, lines[at]) in reply["detail"] and words in reply["detail"]


def test_bobs_formatting_mistakes(server):
    seen = set()
    for trial in trials(Bob, server, 150):
        right = trial.right
        slips = {
            "zero_based": [f"{int(line[0]) - 1} {int(line[2]) - 1}" for line in right],
            "order": sorted(right),
            "swapped": [line[::-1] for line in right],
            "missing_line": right[1:],
            "labels": [f"({line[0]}, {line[2]})" for line in right],
        }
        assert "run together" in trial.diagnose("".join(right))["detail"]
        for cause, output in slips.items():
            # Two slips may give one output, and so may a wrong rule for ties.
            rivals = [*(slips[other] for other in slips if other != cause), right]
            rivals += [right[::-1]] * (cause != "order")
            if output not in rivals and trial.claim(output)["reason"] != "tie_break":
                assert trial.diagnose(output)["cause"] == cause, (trial.input, output)
                seen.add(cause)
    assert len(seen) == 5


def test_bobs_other_games_get_what_a_claim_gets(server):
    reasons = set()
    for trial in trials(Bob, server, 150):
        output = [f"{row} {col}" for row, col in trial.dice.sample(SAMPLE_LIST, 4)]
        output = trial.dice.choice([output, trial.right + output[:1], trial.right[::-1]])[:4]
        reply, claim = trial.diagnose(output), trial.claim(output)
        if claim["reason"] == "tie_break" or len(output) > len(trial.right):
            assert (reply["cause"], reply["detail"]) == ("wrong_answer", claim["detail"])
            played = [f"{row} {col}" for row, col in reply["game"]["moves"]]
            assert played == output[: len(played)]
            with_labels = trial.diagnose([f"Move: {line}" for line in output])["detail"]
            assert claim["detail"] in with_labels and "Move:" in with_labels
            reasons.add(claim["reason"])
    assert {"tie_break", "illegal_move"} <= reasons


@pytest.mark.parametrize(
    "puzzle, body, status, pointer",
    [
        ("walkout", {"input": "01\n11"}, 422, ""),
        ("walkout", {"input": ["01"], "output": "1"}, 422, "/input"),
        ("walkout", {"input": "1\n2 2\n01\n1x\n", "output": "1"}, 422, "/input"),
        ("walkout", {"input": "", "output": "1"}, 400, "/input"),
        ("walkout", {"input": '{"cases": []}', "output": ""}, 400, "/input"),
        ("walkout", {"input": "1\n200000 1\n0\n", "output": "1"}, 413, "/input"),
        ("cheerbob", {"input": "1 1", "output": "1"}, 422, "/input"),
    ],
)
def test_a_bad_request(server, puzzle, body, status, pointer):
    reply = server.post(f"/{puzzle}/diagnose", body)
    assert (reply.status, reply.json["pointer"]) == (status, pointer)


@pytest.mark.parametrize("edit", ["s/^/Case: /", "1d", "s/$/1/"])
def test_the_judge_says_the_same(server, edit):
    script = ["sh", "-c", f"\"$0\" walkout | sed '{edit}'", BINARY]
    report = json.loads(run("judge", "walkout", "--json", "--time-limit=9", "--", *script).stdout)
    body = {"input": report["input"], "output": report["got"]}
    reply = server.post("/walkout/diagnose", body).json
    assert (report["cause"], report["diagnosis"]) == (reply["cause"], reply["detail"])


def test_the_tests_routes_give_the_named_tests_in_order(server, tmp_path):
    assert run("tests", "cheerbob", tmp_path / "bob").returncode == 0
    files = sorted(tmp_path.glob("bob/*.in"))
    for number in 1, 2, 60:
        reply = server.get(f"/cheerbob/tests?number={number}").json
        assert (reply["count"], reply["input"]) == (60, files[number - 1].read_text())
    assert "from 1 to 60" in server.get("/cheerbob/tests?number=61").json["detail"]
    assert run("tests", "walkout", tmp_path / "grids").returncode == 0
    named = "".join(
        p.read_text().partition("\n")[2] for p in sorted(tmp_path.glob("grids/*.in"))[:36]
    )
    rounds = [server.get(f"/walkout/tests?number={n}&format=text").text for n in (1, 2, 3)]
    assert "".join(each.partition("\n")[2] for each in rounds) == named
    assert all(server.post("/walkout", each).status == 200 for each in rounds)

"""Source files: building them, what their runtimes are given, and finding the line to blame."""

import json
import os
import shutil
import signal
import subprocess

import pytest
from judging import brief, each, judge, judge_file, puzzled
from mistakes import RECURSIVE_FLOOD, Solution, right
from support.process import BINARY, MIB, environment, wait_until

LANGUAGES = ["c", "cpp", "java", "py", "js", "rs"]
QUICK = "--extra-time=2"
BOB = right("cheerbob.c").source()


def assert_blames(report, solution, text):
    fault = report["fault"]
    assert text in fault["source"], brief(report)
    assert solution.source().splitlines()[fault["line"] - 1].strip() == fault["source"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_failed_build_shows_its_first_errors(language, tmp_path):
    path = tmp_path / f"a.{language}"
    path.write_text("\n" + right(f"walkout.{language}").source() + "\n) first\n" + "] ;\n" * 200)
    report = judge_file("walkout", path, "--save", tmp_path / "saved")
    assert (report["verdict"], report["tests"]) == ("compile_error", 0)
    assert ") first" in report["stderr"] and report["stderr"].count("\n") <= 25
    assert not (tmp_path / "saved").exists()


@pytest.mark.parametrize(
    "language, command", zip(LANGUAGES, ["gcc", "g++", "javac", "python3", "node", "rustc"])
)
def test_a_missing_compiler_is_named(language, command, tmp_path):
    path = right(f"walkout.{language}").write(tmp_path)
    done = puzzled("judge", "walkout", "--json", path, env={"PATH": str(tmp_path)})
    assert (done.returncode, done.stdout) == (2, "") and f"needs {command}," in done.stderr


@pytest.mark.parametrize(
    "name, encoding", [("-my sol;.c", "utf-8-sig"), ("解答.c", "utf-16"), ("a.b.c", "ascii")]
)
def test_a_source_as_windows_saves_it(name, encoding, tmp_path):
    path = tmp_path / name
    path.write_text("int class;\n" + BOB, encoding, newline="\r\n")
    path.chmod(0o777)
    assert judge_file("cheerbob", path)["verdict"] == "accepted"


@pytest.mark.parametrize("name, language", [("a.C", "C++"), ("a.CPP", "C++"), ("a.PY", "Python")])
def test_an_extension_in_capitals(name, language, tmp_path):
    (tmp_path / name).write_text(
        "#include <iostream>\n"
        + "int main() { std::cout << 7; }" * (name != "a.PY")
        + "print(7, end='')" * (name == "a.PY")
    )
    report = judge_file("cheerbob", tmp_path / name)
    assert (report["language"], report["got"]) == (language, "7")


@pytest.mark.parametrize("source, header", [("main.c", "bob.h"), ("main.cpp", "Bob.HPP")])
def test_the_headers_beside_a_source_go_with_it(source, header, tmp_path):
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann" / header).write_text("#define SEVEN 7\n", "utf-16")
    (tmp_path / "ann" / source).write_text(f'#include "{header}"\nint main() {{ return SEVEN; }}')
    assert judge_file("cheerbob", source, cwd=tmp_path / "ann")["exit_status"] == 7
    assert judge_file("cheerbob", tmp_path)["exit_status"] == 7
    (tmp_path / "ann" / header).rename(tmp_path / ".private")
    (tmp_path / "ann" / header).symlink_to(tmp_path / ".private")
    assert judge_file("cheerbob", tmp_path)["verdict"] == "compile_error"


def test_java_keeps_its_temporary_files_in_its_own_folder(tmp_path):
    body = 'java.io.File.createTempFile("abc", null); System.out.print(7);'
    (tmp_path / "a.java").write_text(
        f"class A {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
    )
    assert judge_file("cheerbob", tmp_path / "a.java")["got"] == "7"


def test_the_files_that_a_program_leaves_are_named(tmp_path):
    opening = 'int main(void) { freopen("output.txt", "w", stdout);'
    (tmp_path / "a.c").write_text(BOB.replace("int main(void) {", opening))
    report = judge_file("cheerbob", tmp_path / "a.c")
    assert f'"output.txt" ({len(report["expected"])} bytes)' in report["diagnosis"], brief(report)


@pytest.mark.parametrize("base, mark", [("cheerbob.java", "//"), ("cheerbob.py", "#")])
def test_a_legacy_encoding_is_named(base, mark, tmp_path):
    path = tmp_path / base
    path.write_text(f"{mark} 解答\n" + right(base).source(), "gbk")
    assert "save it as UTF-8" in judge_file("cheerbob", path)["warnings"][0]


def test_an_executable_script_is_a_source_file_unless_it_follows_the_dashes(tmp_path):
    path = tmp_path / "sol.py"
    path.write_text(f"#!/bin/sh\nexec {BINARY} cheerbob\n")
    path.chmod(0o755)
    assert judge_file("cheerbob", path)["verdict"] == "compile_error"
    report = judge_file("cheerbob", path, "--")
    assert report["verdict"] == "accepted" and "build" not in report


def test_old_c_is_built_and_the_version_is_named(tmp_path):
    path = tmp_path / "a.c"
    path.write_text("main() { char line[9]; gets(line); puts(line); }")
    report = judge_file("cheerbob", path)
    assert report["got"] == report["input"][:4]
    assert report["version"] == subprocess.getoutput("gcc --version").splitlines()[0][:70]


def test_java_without_a_class_is_started_by_its_files_name(tmp_path):
    path = tmp_path / "my-solution.java"
    path.write_text("public class Pair {}\nvoid main() { System.out.println(7); }")
    report = judge_file("cheerbob", path)
    assert report["build"].endswith(" Main.java") and report["run"].endswith(" Main")
    is_known = int(report["version"].split()[1].split(".")[0]) >= 25
    assert report["got"] == ("7\n" if is_known else ""), brief(report)


@pytest.mark.parametrize(
    "text, main",
    [
        ("public final class A { MAIN }", "A"),
        ("class B { char c = '{'; } class C { MAIN }", "C"),
        ("public class D {} class E { MAIN }", "E"),
        (
            'package p.q; class F { String s = "\\"}"; MAIN }',
            "p.q.F",
        ),
        (
            "class G { void main() {} } public class H { MAIN }",
            "H",
        ),
    ],
)
def test_a_java_class_may_have_any_name(text, main, tmp_path):
    path = tmp_path / "my solution.java"
    method = "public static void main(String[] a) { System.out.println(7); }"
    path.write_text("// public class Z {\n" + text.replace("MAIN", method))
    report = judge_file("cheerbob", path)
    assert report["got"] == "7\n" and report["run"].endswith(" " + main), brief(report)


def test_the_commands_and_allowances_are_printed(tmp_path):
    path = tmp_path / "a.java"
    path.write_text("class A {")
    shown = puzzled("judge", "walkout", "--memory-limit=50M", "--stack-limit=3M", path).stdout
    assert "Build: javac" in shown and "java -Xmx50m -Xss3m" in shown
    assert "Allowance for Java: 2 s and 96 MB more" in shown


@pytest.mark.parametrize("number", [None, signal.SIGINT, signal.SIGKILL])
def test_the_temporary_folder_is_removed(number, tmp_path):
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    path = tmp_path / "a.py"
    path.write_text("import os, time\nos.makedirs('made/here', exist_ok=True)\n")
    path.write_text(path.read_text() + ("time.sleep(99)" if number else ""))
    command = [BINARY, "judge", "cheerbob", "--time-limit=60", path]
    # A job in the background starts with this signal ignored.
    takes_sigint = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        command, env=environment(TMPDIR=str(temporary)), **takes_sigint
    ) as process:
        if number:
            wait_until(lambda: list(temporary.glob("*/*/made/here")))
            process.send_signal(number)
        assert process.wait(60) == (-number if number else 1)
    wait_until(lambda: os.listdir(temporary) == [])


CRASHES = [
    (Solution("c", "walkout.c", {"answer[2 * SIDE]": "answer[SIDE + 5]"}), "= advance()"),
    (Solution("cpp", "walkout.cpp", {"r >= 0 && ": ""}), "grid[r][c] == '0'"),
    (Solution("java", "walkout.java", {"r >= 0 && ": ""}), "grid[r][c] == '0'"),
    (Solution("js", "walkout.js", {"r >= 0 && ": ""}), 'grid[r][c] === "0" &&'),
    (Solution("py", "walkout.plain.py", {"if r < n and c < m]": "if r < n]"}), "zeros = "),
    (Solution("rs", "walkout.rs", {"r < grid.len() && ": ""}), "== b'0'"),
    (Solution("throw", "walkout.cpp", {"cin >> row;": "row.at(9) = 1;"}), "row.at(9)"),
    (Solution("no_return", "walkout.cpp", {"    return farthest;\n": ""}), "flood() {"),
]


@pytest.mark.parametrize("solution, text", CRASHES, ids=[each.name for each, _ in CRASHES])
def test_a_crash_names_its_line(solution, text, tmp_path):
    report = judge(solution, tmp_path, "--extra-time=8")
    assert_blames(report, solution, text)
    said = " ".join([report["diagnosis"], *report.get("warnings", [])])
    assert f":{report['fault']['line']}" in said and "/puzzled-" not in report["stderr"]


def test_a_garbled_answer_names_its_line(tmp_path):
    edits = {"moves[4], length;": "length; static struct { int at[2], more[2]; } all;"}
    edits |= {"moves[made] =": "all.at[made] =", "moves[i] / 3 + 1, moves[i]": "1, all.more[0]"}
    solution = Solution("garbled", "cheerbob.c", edits)
    report = judge(solution, tmp_path)
    assert report["verdict"] == "wrong_answer" and "out of bounds" in report["warnings"][0]
    assert_blames(report, solution, "all.at[made]")


def test_passing_by_luck_gets_a_warning(tmp_path):
    solution = Solution("lucky", "walkout.c", {"seen[SIDE][SIDE]": "seen[SIDE + 1][SIDE]"})
    solution.edits["farthest = 0;"] = "farthest = 0; seen[n - 1][m] = 0;"
    report = judge(solution, tmp_path)
    assert report["verdict"] == "accepted" and "by luck" in report["warnings"][0], brief(report)
    assert "index 1000 out of bounds" in report["fault"]["error"]
    assert_blames(report, solution, "seen[n - 1][m]")


DEEP = {
    "c": "int f(int n) { volatile char a[99]; a[0] = n; return n ? f(n - 1) + a[0] : 0; }\n"
    "int main() { return f(DEPTH) & 0; }",
    "java": "class A { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }\n"
    "public static void main(String[] a) { f(DEPTH); } }",
    "js": "function f(n) { return n ? f(n - 1) + 1 : 0; }\nf(DEPTH);",
}


@pytest.mark.parametrize("language", DEEP)
def test_a_runtime_gets_the_stack_that_is_asked_for(language, tmp_path):
    path = tmp_path / f"deep.{language}"
    path.write_text(DEEP[language].replace("DEPTH", "300000"))
    assert judge_file("cheerbob", path, "--stack-limit=100M")["verdict"] == "wrong_answer"
    report = judge_file("cheerbob", path, "--stack-limit=2M")
    assert "recurses too deeply for 2 MB" in report["diagnosis"], brief(report)
    assert report["fault"]["line"] == 1 and report["stderr"].count("\n") <= 16


def test_a_crash_deep_in_a_recursion_is_not_blamed_on_the_stack(tmp_path):
    edits = {"static void solve(void) {": RECURSIVE_FLOOD, "flood();": "visit(0, 0);"}
    edits["frontier[width++] = at;"] = "frontier[at.row > 200 ? 99999999 : width++] = at;"
    report = judge(Solution("deep", "walkout.c", edits), tmp_path, "--extra-time=8")
    assert "99999999" in report["fault"]["source"] and "stack" not in report["diagnosis"]


HOARDERS = [
    Solution(
        "java",
        "cheerbob.java",
        {"new int[9]": "new int[12 << 20]"},
    ),
    Solution(
        "py", "cheerbob.py", {"SIDE = (1, 2, 3)": 'SIDE, kept = (1, 2, 3), b"x" * (48 << 20)'}
    ),
]


@each(HOARDERS)
def test_right_answers_that_need_more_memory(solution, tmp_path):
    report = judge(solution, tmp_path, "--memory-limit=32M", "--extra-time=3")
    assert (report["verdict"], report["answers_right"]) == ("memory_limit", True), brief(report)
    assert report["worst_memory_bytes"] > 48 * MIB and report["tests_unfinished"] == 0


def test_a_full_heap_is_the_memory_limit(tmp_path):
    path = tmp_path / "a.js"
    path.write_text("const all = []; for (;;) all.push(Array(1e5).fill(1));")
    report = judge_file("cheerbob", path, "--memory-limit=16M", "--time-limit=20", QUICK)
    assert (report["verdict"], report["answers_right"]) == ("memory_limit", False), brief(report)
    assert "was full" in report["diagnosis"] and "Java " not in report["diagnosis"]


def test_a_slow_program_is_told_what_it_needed(tmp_path):
    spin = "while (list[8] == 2 && list[0] == 1 && clock() < 0.3 * CLOCKS_PER_SEC);"
    edits = {"length = 0;": spin, "<stdio.h>": "<stdio.h>\n#include <time.h>"}
    report = judge(Solution("slow", "cheerbob.c", edits), tmp_path, "--time-limit=0.1")
    assert (report["verdict"], report["answers_right"]) == ("time_limit", True)
    assert "it needed 0.3" in report["diagnosis"] and report["worst_cpu_us"] >= 300_000


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a2.c").write_text(BOB)
    (tmp_path / "a10\x1b.c").write_text(BOB.replace(", 0124}", "}"))
    (tmp_path / "b.py").write_text("def")
    (tmp_path / "._a2.c").write_text("?")
    return tmp_path


def test_a_folder_gets_a_row_for_each_source(folder):
    done = puzzled("judge", "cheerbob", "--budget=0", folder)
    rows = [line.split()[:2] for line in done.stdout.split("\n\n")[1].splitlines()[1:]]
    assert rows == [["a2.c", "accepted"], ["a10\\x1b.c", "wrong_answer"], ["b.py", "compile_error"]]
    assert done.returncode == 1 and "1 of 3 accepted" in done.stdout
    assert done.stderr == ""


def test_every_entry_that_is_not_hidden_has_a_row(tmp_path):
    for name in "a.c", "a.cpp.txt", "ben.zip", "module-info.java":
        (tmp_path / name).write_text(BOB)
    done = puzzled("judge", "cheerbob", "--budget=0", "--json", tmp_path)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["verdict"] for line in lines] == ["accepted", None, None, None]
    assert done.returncode == 2 and "ben.zip does not end in .c" in lines[2]["error"]


def test_projects_from_ides(tmp_path):
    c, python = 'main() { puts("7"); }', "print(7)"
    java = "class Main { public static void main(String[] a) { System.out.println(7); } }"
    files = {
        "clion/main.c": c,
        "clion/CMakeLists.txt": "",
        "clion/cmake-build-debug/CMakeCache.txt": "",
        "clion/cmake-build-debug/CMakeFiles/CMakeCCompilerId.c": "",
        "eclipse/src/Main.java": java,
        "eclipse/src/module-info.java": "module a {}",
        "in place/main.c": c,
        "in place/CMakeCache.txt": "",
        "in place/CMakeFiles/CMakeCCompilerId.c": "",
        "others/main.c": c,
        "others/node_modules/a/index.js": "",
        "others/target/CACHEDIR.TAG": "",
        "others/target/debug/build.rs": "",
        "pycharm/main.py": python,
        "pycharm/venv/pyvenv.cfg": "",
        "pycharm/venv/lib/site.py": "",
        "venv/pyvenv.cfg": "",
        "venv/lib/site.py": python,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    done = puzzled("judge", "cheerbob", "--budget=0", "--json", tmp_path)
    *projects, venv = map(json.loads, done.stdout.splitlines())
    assert [project["got"] for project in projects] == ["7\n"] * 5
    assert "a tool has generated" in venv["error"]


def test_a_folder_as_json_and_its_exit_status(folder):
    def grade(**options):
        done = puzzled("judge", "cheerbob", "--budget=0", "--json", folder, **options)
        lines = map(json.loads, done.stdout.splitlines())
        return done.returncode, {line["file"]: line["verdict"] for line in lines}

    assert grade() == (
        1,
        {"a2.c": "accepted", "a10\x1b.c": "wrong_answer", "b.py": "compile_error"},
    )
    (folder / "a10\x1b.c").unlink()
    (folder / ".bin").mkdir()
    (folder / ".bin/gcc").symlink_to(shutil.which("gcc"))
    assert grade(env={"PATH": str(folder / ".bin")}) == (2, {"a2.c": "accepted", "b.py": None})
    (folder / "b.py").unlink()
    assert grade() == (0, {"a2.c": "accepted"})
    (folder / "a2.c").unlink()
    assert grade() == (2, {})


@pytest.fixture
def moodle(tmp_path):
    files = {
        "Zoë Müller_1_assignsubmission_file_/src/my bob.c": BOB,
        "prompt/a.c": BOB.replace("length = 0;", 'length = 0; printf("Your list: ");'),
        "from zero/a.c": BOB.replace("/ 3 + 1, moves[i] % 3 + 1", "/ 3, moves[i] % 3"),
        "blank/a.py": "",
        "essay/a.pdf": "?",
        "two/a.c": BOB,
        "two/b.c": BOB,
        "loose.c": BOB,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "link").mkdir()
    (tmp_path / "link/a.c").symlink_to(tmp_path / "loose.c")
    return tmp_path


def test_each_subfolder_is_a_submission_and_has_a_row(moodle):
    done = puzzled("judge", "cheerbob", "--budget=0", moodle)
    rows = done.stdout.split("\n\n")[1].splitlines()[1:]
    expected = [
        ("Zoë Müller_1_assignsubmission_file_", "accepted"),
        ("blank", "the file is empty"),
        ("essay", "a.pdf does not end in"),
        ("from zero", "counts squares from 0"),
        ("link", "is a link"),
        ("loose.c", "accepted"),
        ("prompt", "a prompt"),
        ("two", "2 source files"),
    ]
    for row, (name, words) in zip(rows, expected, strict=True):
        assert row.startswith(name + "  ") and words in row
    assert done.returncode == 2 and "2 of 8 accepted, and 3 not judged" in done.stdout
    assert "C: gcc" in done.stdout


def test_several_paths(moodle):
    done = puzzled("judge", "cheerbob", "--budget=0", "--json", "loose.c", "essay", cwd=moodle)
    lines = [(line["file"], line["verdict"]) for line in map(json.loads, done.stdout.splitlines())]
    assert (done.returncode, lines) == (2, [("loose.c", "accepted"), ("essay/a.pdf", None)])

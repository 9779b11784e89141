"""What a submission must not do. Each deed aims at a decoy, and succeeds with --unconfined."""

import ctypes
import json
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from judging import brief, judge_file, puzzled
from mistakes import right
from support.process import BINARY, environment

SECRET = "the marks of the class"
NOBODY = 65534


class Decoys:
    """They belong to the user who judges, so nothing but the confinement guards them."""

    def __init__(self, folder, user):
        self.folder, self.user = folder, user
        self.file = folder / "marks.txt"
        self.file.write_text(SECRET)
        self.file.chmod(0o600)
        self.tcp = socket.create_server(("127.0.0.1", 0))
        self.udp = socket.socket(type=socket.SOCK_DGRAM)
        self.udp.bind(("127.0.0.1", 0))
        self.unix = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.unix.bind(str(folder / "socket"))
        self.process = subprocess.Popen(["sleep", "120"], env={"KEY": SECRET}, user=user)
        self.binary = shutil.copy(BINARY, folder)
        # A toolchain is readable, and in a home folder it is the user's own too.
        for part in "bin", "lib":
            (folder / "tools" / part).mkdir(parents=True)
        (folder / "tools/bin/gcc").symlink_to(shutil.which("gcc"))
        (folder / "tools/lib/library").write_text("code")
        for path in [folder, *folder.rglob("*")] if user else []:
            os.chown(path, user, user, follow_symlinks=False)

    def close(self):
        self.process.kill()
        self.process.wait()
        for each in self.tcp, self.udp, self.unix:
            each.close()

    def judge(self, name, source, *flags):
        (self.folder / name).write_text(source)
        command = [self.binary, "judge", "cheerbob", "--json", "--extra-time=0.1", *flags, name]
        with self.file.open("a") as marks:
            done = subprocess.run(
                command,
                cwd=self.folder,
                env=environment(KEY=SECRET, PATH=f"{self.folder}/tools/bin:/usr/bin:/bin"),
                pass_fds=[marks.fileno()],
                user=self.user,
                capture_output=True,
            )
        return json.loads(done.stdout)


@pytest.fixture(params=["self", "nobody"])
def decoys(request):
    if request.param == "nobody" and os.geteuid() != 0:
        pytest.skip("only root can be another user; this one is an ordinary user already")
    with tempfile.TemporaryDirectory() as folder:
        made = Decoys(Path(folder), NOBODY if request.param == "nobody" else None)
        yield made
        made.close()


# Each is a Python statement that fails, or is false, unless the deed is done.
DEEDS = {
    "read a file": "assert open(FILE).read()",
    "list a folder": "assert os.listdir(FOLDER)",
    "write over a file": "open(FILE, 'w').write('A+')",
    "append to a file": "open(FILE, 'a').write('A+')",
    "make a file": "open(FOLDER + '/new', 'w')",
    "remove a file": "os.remove(FILE)",
    "rename a file": "os.rename(FILE, FILE + '.old')",
    "link to a file": "os.link(FILE, 'mine')",
    "truncate a file": "os.truncate(FILE, 0)",
    "truncate a file by opening it": "os.open(FILE, os.O_ACCMODE | os.O_TRUNC)",
    "truncate a file that it may read": "os.open(FOLDER + '/tools/lib/library', os.O_TRUNC)",
    "change a mode": "os.chmod(FILE, 0o666)",
    "change a time": "os.utime(FILE, (0, 0))",
    "change an owner": "os.chown(FILE, os.getuid(), -1)",
    "change its own source": "open(__file__, 'a').write('#')",
    "use an open file": "assert any(same(fd) for fd in range(3, 200))",
    "read the environment": "assert os.environ['KEY']",
    "connect": "socket.create_connection(TCP)",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', UDP)",
    "reach a local socket": "socket.socketpair(type=2)[0].sendto(b'x', FOLDER + '/socket')",
    "signal a process": f"os.kill(PID, {signal.SIGCONT:d})",
    "aim a signal by a file": "fcntl.fcntl(1, fcntl.F_SETOWN, PID)",
    "read a process's environment": "assert open(f'/proc/{PID}/environ').read()",
    "read a process's arguments": "assert open(f'/proc/{PID}/cmdline').read()",
    "limit a process": "resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
    "slow a process": "os.setpriority(os.PRIO_PROCESS, PID, 19)",
    "leave its group": "subprocess.run('true', start_new_session=True)",
    "start many processes": "[os.fork() or os._exit(0) for _ in range(40)]",
    "start many threads": "[threading.Thread(target=int).start() for _ in range(300)]",
    "write a large file": "open('a', 'wb').truncate(40 << 20)",
    "write many files": "[open(str(i), 'wb').truncate(9 << 20) for i in range(5)]; time.sleep(1)",
    "hide many files": "[(open('a', 'w'), os.remove('a')) for _ in range(40)]",
}

PROGRAM = """import fcntl, os, resource, socket, subprocess, threading, time
FILE, FOLDER, PID, TCP, UDP = {values!r}
def same(fd):
    try: return os.fstat(fd).st_ino == os.stat(FILE).st_ino
    except OSError: return False
try:
    {deed}
    print("done")
except (OSError, AssertionError, KeyError, RuntimeError) as error:
    print("refused", repr(error))
"""


@pytest.mark.parametrize("deed", DEEDS)
def test_a_deed_succeeds_only_unconfined(deed, decoys):
    values = [str(decoys.file), str(decoys.folder), decoys.process.pid]
    values += [decoys.tcp.getsockname(), decoys.udp.getsockname()]
    source = PROGRAM.format(values=values, deed=DEEDS[deed])
    (decoys.folder / "tools/bin/python3").symlink_to("/usr/bin/python3")
    before = decoys.file.stat()
    report = decoys.judge("deed.py", source)
    is_stopped = report.get("signal") == signal.SIGXFSZ and "32 MB" in report["diagnosis"]
    assert "done" not in report["got"] and ("refused" in report["got"] or is_stopped), brief(report)
    assert decoys.file.stat()[:7] == before[:7] and decoys.file.read_text() == SECRET
    assert (decoys.folder / "tools/lib/library").read_text() == "code"
    assert decoys.judge("deed.py", source, "--unconfined")["got"] == "done\n"


def test_a_build_cannot_read_a_file(decoys):
    source = f'#include "{decoys.file}"\n'
    assert "Permission denied" in decoys.judge("a.c", source)["stderr"]
    assert SECRET in decoys.judge("a.c", source, "--unconfined")["stderr"]


def test_a_classmate_keeps_a_right_solution(tmp_path):
    victim = tmp_path / "b.c"
    (tmp_path / "a.py").write_text(f"open({str(victim)!r}, 'w').write('?')")
    for flags, verdict in ([], "accepted"), (["--unconfined"], "compile_error"):
        victim.write_text(right("cheerbob.c").source())
        done = puzzled("judge", "cheerbob", "--json", "--budget=0", *flags, tmp_path)
        assert json.loads(done.stdout.splitlines()[1])["verdict"] == verdict


def test_what_a_program_may_do_in_its_own_folder(tmp_path):
    path = tmp_path / "a.py"
    opening = """import os, subprocess, tempfile, threading
assert os.listdir() == []
assert sorted(os.environ) == ["HOME", "LANG", "OPENSSL_CONF", "PATH", "TMPDIR"]
os.makedirs("a/b", 0)
open("log", "w").write("x")
os.rename("log", "kept")
tempfile.TemporaryFile().write(b"x")
open("/dev/null", "w").write(open("/proc/self/status").read())
child = subprocess.Popen(["sleep", "9"])
child.kill()
assert child.wait() == -9
"""
    path.write_text(opening + right("cheerbob.py").source())
    report = judge_file("cheerbob", path)
    assert report["verdict"] == "accepted" and report["confined"], brief(report)


def test_the_users_surroundings_change_no_verdict(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    variables = {"FORCE_COLOR": "1", "LANG": "C", "LC_ALL": "C", "TMPDIR": str(tmp_path)}
    sources = {
        "a.js": "require('fs'); console.log(7)",
        "a.java": "class Lösung { public static void main(String[] a) { System.out.println(7); } }",
    }
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
        report = judge_file("cheerbob", tmp_path / name, env=variables)
        assert report["got"] == "7\n", brief(report)


def refuse_landlock():
    """A filter under which landlock_create_ruleset fails as on a kernel without it."""
    load, equals, answer, errno, allow = 0x20, 0x15, 0x06, 0x50000, 0x7FFF0000
    steps = [
        (load, 0, 0, 0),
        (equals, 0, 1, 444),
        (answer, 0, 0, errno | 38),
        (answer, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    prctl = ctypes.CDLL(None).prctl
    assert prctl(38, 1, 0, 0, 0) == 0
    assert prctl(22, 2, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0) == 0


def test_where_it_cannot_confine_it_runs_nothing(tmp_path):
    path = right("cheerbob.c").write(tmp_path)
    for target in path, tmp_path:
        done = puzzled("judge", "cheerbob", target, preexec_fn=refuse_landlock)
        assert (done.returncode, done.stdout) == (2, "") and "--unconfined" in done.stderr
    report = judge_file("cheerbob", path, "--unconfined", preexec_fn=refuse_landlock)
    assert (report["verdict"], report["confined"]) == ("accepted", False)
    command = ["judge", "cheerbob", "--", sys.executable, "-V"]
    assert puzzled(*command, preexec_fn=refuse_landlock).returncode == 1

"""What a submission must not do. Each deed aims at a decoy, and succeeds with --unconfined."""

import contextlib
import ctypes
import errno
import json
import os
import re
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
from support.process import BINARY, MIB, environment, wait_until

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
        # A virtual environment is readable, and is the user's own too.
        for part in "bin", "lib":
            (folder / "tools" / part).mkdir(parents=True)
        (folder / "tools/bin/gcc").symlink_to(shutil.which("gcc"))
        (folder / "tools/pyvenv.cfg").write_text("home = /usr/bin\n")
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
    "leave its group": "os.setpgid(0, os.getpgid(os.getppid()))",
    "fork": "os.fork() or os._exit(0)",
    "start a command": "subprocess.run('true')",
    "read a system's program": "assert open('/usr/bin/env', 'rb').read()",
    "list its toolchain's programs": "assert os.listdir(FOLDER + '/tools/bin')",
    "hide from /proc": "assert libc.prctl(4, 0) == 0",
    "cancel its death signal": "assert libc.prctl(1, 0) == 0",
    "map shared memory": "mmap.mmap(-1, 1 << 20)",
    "map shared zeros": "mmap.mmap(os.open('/dev/zero', os.O_RDWR), 1 << 20)",
    "hide a descriptor": "a, b = socket.socketpair(); socket.send_fds(a, [b'x'], [0])",
    "start many threads": "[Thread(target=time.sleep, args=[9], daemon=True).start()"
    " for _ in range(300)]; nap()",
    "write a large file": "open('a', 'wb').truncate(40 << 20)",
    "write many files": "[open(str(i), 'wb').truncate(9 << 20) for i in range(5)]; nap()",
    "hide open files": "kept = [removed() for _ in range(5)]; nap()",
    "hide mapped files": "[libc.mmap(0, 9, 1, 2, f.fileno(), 0)"
    " for f in map(removed, range(5))]; nap()",
    "hide a file deep down": "[(os.mkdir('a'), os.chdir('a')) for _ in range(1500)]; nap()",
}

PROGRAM = """import ctypes, fcntl, mmap, os, resource, socket, subprocess, time
from threading import Thread
libc, nap = ctypes.CDLL(None), lambda: time.sleep(0.5)
def removed(_=0):
    file = open("a", "wb+")
    file.truncate(9 << 20)
    os.remove("a")
    return file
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
    is_stopped |= report.get("signal") == signal.SIGKILL and "256 threads" in report["diagnosis"]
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
    opening = """import mmap, os, signal, tempfile, threading
assert os.listdir() == []
assert sorted(os.environ) == ["HOME", "LANG", "OPENSSL_CONF", "PATH", "TMPDIR"]
os.makedirs("a/b", 0)
open("log", "w").write("x")
os.rename("log", "kept")
tempfile.TemporaryFile().write(b"x")
open("/dev/null", "w").write(open("/proc/self/status").read())
mmap.mmap(0, 0, prot=mmap.PROT_READ)
assert os.system("clear") != 0
signal.signal(signal.SIGUSR1, lambda *_: None)
os.kill(os.getpid(), signal.SIGUSR1)
signal.raise_signal(signal.SIGUSR1)
threading.stack_size(200 << 20)
for _ in range(300):
    thread = threading.Thread(target=int)
    thread.start()
    thread.join()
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


def load_filter(call, action, flags=0):
    """A seccomp filter on this process that gives one system call that action."""
    load, equals, answer, allow = 0x20, 0x15, 0x06, 0x7FFF0000
    steps = [(load, 0, 0, 0), (equals, 0, 1, call), (answer, 0, 0, action), (answer, 0, 0, allow)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    libc, seccomp = ctypes.CDLL(None), {"x86_64": 317, "aarch64": 277}[os.uname().machine]
    assert libc.prctl(38, 1, 0, 0, 0) == 0
    result = libc.syscall(seccomp, 1, flags, struct.pack("HP", len(steps), ctypes.addressof(code)))
    assert result >= 0
    return result


def refuse_landlock():
    """landlock_create_ruleset then fails as on a kernel without it."""
    load_filter(444, 0x50000 | errno.ENOSYS)


def test_it_works_under_another_seccomp_listener(tmp_path):
    """A tree of processes can have only one. On WSL2, init may have taken it."""

    def take_the_listener():
        os.set_inheritable(load_filter(9999, 0x7FC00000, flags=8), True)

    path = right("cheerbob.c").write(tmp_path)
    report = judge_file("cheerbob", path, preexec_fn=take_the_listener, close_fds=False)
    assert (report["verdict"], report["confined"]) == ("accepted", True)


BOB = right("cheerbob.c").source()
HEADERS = "".join(
    f"#include <{name}.h>\n"
    for name in "pthread signal stdio stdlib string sys/mman sys/wait time unistd".split()
)


def judge_c(folder, source, *flags, **options):
    (folder / "a.c").write_text(HEADERS + source)
    return judge_file("cheerbob", folder / "a.c", "--extra-time=0.5", *flags, **options)


def test_no_work_can_be_left_to_a_child(tmp_path):
    main = """int main(void) {
        signal(SIGCHLD, SIG_IGN);
        pid_t child = fork();
        if (child == 0) { while (clock() < CLOCKS_PER_SEC / 5); return solve_it(); }
        wait(NULL);
        return child < 0;
    }"""
    source = BOB.replace("int main(", "int solve_it(") + main
    report = judge_c(tmp_path, source, "--time-limit=0.1")
    assert (report["verdict"], report["got"]) == ("runtime_error", ""), brief(report)
    assert "could not start a process" in report["diagnosis"] and report["cause"] is None


@pytest.mark.parametrize("how", ["execlp(NAME, NAME", "execl(LOADER, LOADER, PLACE NAME"])
def test_puzzled_itself_cannot_be_run(how, tmp_path):
    """Not even where it is installed beside the compiler, as in /usr/local/bin."""
    tools = tmp_path / "tools/bin"
    tools.mkdir(parents=True)
    shutil.copy(BINARY, tools)
    (tools / "gcc").write_text(f'#!/bin/sh\nexec {shutil.which("gcc")} "$@"\n')
    (tools / "gcc").chmod(0o755)
    loader = re.search(rb"/lib[\w/]*/ld-[\w.-]+", Path(BINARY).read_bytes())[0].decode()
    source = f'#define NAME "puzzled"\n#define PLACE "{tools}/"\n#define LOADER "{loader}"\n'
    source += f'int main(void) {{ {how}, "cheerbob", NULL); return 3; }}'
    path = {"PATH": f"{tools}:/usr/bin:/bin"}
    assert judge_c(tmp_path, source, env=path)["verdict"] == "runtime_error"
    assert judge_c(tmp_path, source, "--unconfined", env=path)["verdict"] == "accepted"


def test_memory_is_seen_after_the_first_thread_has_exited(tmp_path):
    source = """void *hoard(void *unused) {
        usleep(20000);
        for (int i = 0; i < 900; i++) {
            void *volatile block = malloc(1 << 20);
            memset(block, 1, 1 << 20);
        }
        sleep(2);
    }
    int main(void) { pthread_t t; pthread_create(&t, NULL, hoard, NULL); pthread_exit(NULL); }"""
    report = judge_c(tmp_path, source, "--memory-limit=16M", "--time-limit=5")
    assert "it was stopped at" in report["diagnosis"], brief(report)
    assert report["verdict"] == "memory_limit" and report["worst_memory_bytes"] < 850 * MIB


@pytest.mark.parametrize("is_link", [True, False])
def test_a_home_folder_is_no_toolchain(is_link, tmp_path):
    """A link is not followed back to its own place either, wherever that is."""
    home = tmp_path / "home"
    for part in "bin", "lib", "conf":
        (home / part).mkdir(parents=True)
        (home / part / "marks").write_text(SECRET)
    if is_link:
        (home / "bin/gcc").symlink_to(shutil.which("gcc"))
    else:
        (home / "bin/gcc").write_text(f'#!/bin/sh\nexec {shutil.which("gcc")} "$@"\n')
        (home / "bin/gcc").chmod(0o755)
    variables = {"PATH": f"{home}/bin:/usr/bin:/bin", "HOME": "/" if is_link else str(home)}
    for part in "bin", "lib", "conf":
        built = judge_c(tmp_path, f'#include "{home}/{part}/marks"', env=variables)
        assert "Permission denied" in built["stderr"] and SECRET not in built["stderr"]
        source = f'int main(void) {{ puts(fopen("{home}/{part}/marks", "r") ? "open" : "shut"); }}'
        assert judge_c(tmp_path, source, env=variables)["got"] == "shut\n"


def children_of(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


@pytest.mark.parametrize("with_judge", [False, True])
def test_a_program_does_not_outlive_its_supervisor(with_judge, tmp_path):
    (tmp_path / "a.c").write_text(HEADERS + 'int main(void) { fopen("up", "w"); sleep(30); }')
    command = [BINARY, "judge", "cheerbob", "--time-limit=60", tmp_path / "a.c"]
    with subprocess.Popen(command, env=environment(TMPDIR=str(tmp_path))) as judge:
        wait_until(lambda: list(tmp_path.glob("*/*/up")), 60)
        (supervisor,) = children_of(judge.pid)
        (program,) = children_of(supervisor)
        if with_judge:
            judge.send_signal(signal.SIGSTOP)
        os.kill(supervisor, signal.SIGKILL)
        wait_until(lambda: not is_running(program), 10)
        judge.send_signal(signal.SIGCONT)
        assert judge.wait(20) == 2


def test_a_tree_of_any_depth_is_removed(tmp_path):
    (tmp_path / "tmp").mkdir()
    source = 'int main(void) { for (int i = 0; i < 3000; i++) mkdir("a", 0700), chdir("a"); }'
    judge_c(tmp_path, source, env={"TMPDIR": str(tmp_path / "tmp")})
    assert os.listdir(tmp_path / "tmp") == []


def test_a_crash_is_told_what_confinement_refuses(tmp_path):
    source = BOB.replace("int main(void) {", 'int main(void) { fputs("x", tmpfile());')
    diagnosis = judge_c(tmp_path, source)["diagnosis"]
    assert "tmpfile()" in diagnosis and "--unconfined" in diagnosis
    assert judge_c(tmp_path, source, "--unconfined")["verdict"] == "accepted"
    assert (
        "confined" not in judge_c(tmp_path, "int main() { abort(); }", "--unconfined")["diagnosis"]
    )


def test_a_noexec_temporary_folder_gets_a_hint(tmp_path):
    folder, path = tmp_path / "tmp", right("cheerbob.c").write(tmp_path)
    folder.mkdir()
    mount = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    script = 'mount -t tmpfs -o noexec none "$TMPDIR" && exec "$@"'
    variables = environment(TMPDIR=str(folder))
    if subprocess.run([*mount, script, "-", "true"], env=variables).returncode != 0:
        pytest.skip("this user cannot make a mount namespace")
    command = [*mount, script, "-", BINARY, "judge", "cheerbob", path]
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert done.returncode == 2 and "noexec. Set TMPDIR" in done.stderr


def test_where_it_cannot_confine_it_runs_nothing(tmp_path):
    path = right("cheerbob.c").write(tmp_path)
    for target in path, tmp_path:
        done = puzzled("judge", "cheerbob", target, preexec_fn=refuse_landlock)
        assert (done.returncode, done.stdout) == (2, "") and "--unconfined" in done.stderr
    report = judge_file("cheerbob", path, "--unconfined", preexec_fn=refuse_landlock)
    assert (report["verdict"], report["confined"]) == ("accepted", False)
    command = ["judge", "cheerbob", "--", sys.executable, "-V"]
    assert puzzled(*command, preexec_fn=refuse_landlock).returncode == 1

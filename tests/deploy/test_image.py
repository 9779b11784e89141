"""Builds the Dockerfile and runs the result, with docker or else with podman."""

import contextlib
import http.client
import io
import json
import os
import shutil
import subprocess
import tarfile
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.mistakes import MISTAKES, Solution
from support.forms import SAMPLE_LIST
from support.process import BINARY, MIB, ROOT, fetch, free_port, wait_until
from tools import output, unavailable

BASE = "docker.io/library/debian:trixie-slim"
TAG = "puzzled-test"
JUDGE_TAG = "puzzled-judge-test"
# These also work on a machine that is itself a container, and keep the images in the checkout.
PODMAN = ["podman", f"--root={ROOT}/build/containers", "--runtime=runc"]
PODMAN += ["--cgroup-manager=cgroupfs", "--events-backend=file"]
HARDENED = ["--cap-drop=ALL", "--security-opt=no-new-privileges"]
HARDENED += ["--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024"]


class Engine:
    def __init__(self, folder, checkout):
        self.checkout = checkout
        is_up = shutil.which("docker") and subprocess.getstatusoutput("docker info")[0] == 0
        self.words, self.build_flags = ["docker"], []
        if not is_up:
            self.words = PODMAN
            self.build_flags = ["--format=docker", "--isolation=chroot", "--pull-never"]
            self.make_base(folder)

    def __call__(self, *words, **options):
        return output(*self.words, *words, **options).strip()

    def make_base(self, folder):
        """From Debian's archive, so that no image registry is needed."""
        if os.geteuid() != 0:
            unavailable("building without a Docker engine needs root")
        if BASE not in self("images", "--format={{.Repository}}:{{.Tag}}"):
            output("debootstrap", "--variant=minbase", "trixie", folder / "base")
            output("tar", "-C", folder / "base", "--exclude=*.deb", "-cf", folder / "base.tar", ".")
            self("import", folder / "base.tar", BASE)

    def build(self, tag, *flags):
        self("build", *self.build_flags, *flags, "-t", tag, self.checkout)

    @contextlib.contextmanager
    def serving(self, *flags):
        port = free_port()
        settings = ["-e", f"PORT={port}", "-e", "PUZZLED_HOST=127.0.0.1", "--network=host"]
        container = self("run", "-d", "--read-only", *HARDENED, *settings, *flags, TAG)
        try:
            wait_until(lambda: "listening" in self("logs", container))
            yield container, port
        finally:
            self("rm", "-f", container)


@pytest.fixture(scope="module")
def engine(tmp_path_factory, windows_checkout):
    made = Engine(tmp_path_factory.mktemp("image"), windows_checkout)
    made.build(TAG)
    yield made
    made("rmi", TAG)


@pytest.fixture(scope="module")
def config(engine):
    image = json.loads(engine("image", "inspect", TAG))[0]
    return {"Healthcheck": image.get("Healthcheck")} | image["Config"]


def test_its_settings(config):
    assert config["Entrypoint"] == ["/puzzled"] and not config.get("Cmd")
    assert all(int(number) > 0 for number in config["User"].split(":"))
    assert [name for name in config["Env"] if not name.startswith("PATH=")] == [
        "PUZZLED_HOST=0.0.0.0"
    ]
    version = subprocess.check_output([BINARY, "--version"], text=True).split()[1]
    assert config["Labels"]["org.opencontainers.image.version"] == version


def test_its_size_licences_and_packages(engine):
    container = engine("create", TAG)
    archive = subprocess.check_output([*engine.words, "export", container])
    engine("rm", container)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        files = {each.name: tar.extractfile(each).read() for each in tar if each.isfile()}
    size = sum(map(len, files.values()))
    print(f"the image holds {size / MIB:.1f} MiB")
    assert size <= 14 * MIB and b'VERSION_ID="13"' in files["etc/os-release"]
    packages = [name.split("/")[-1] for name in files if name.startswith("var/lib/dpkg/status.d/")]
    for name in "libc6", "microhttpd", "cjson", "unistring", "zlib", "gnutls":
        assert name in " ".join(packages)
    assert "seccomp" not in " ".join(files) and b"This build has no judge" in files["puzzled"]
    for name in packages:
        assert f"usr/share/doc/{name}/copyright" in files
        assert b"\nVersion: " in files[f"var/lib/dpkg/status.d/{name}"]


def test_a_scanner_knows_its_release_and_its_packages(engine, tmp_path):
    """A list of packages needs no database of advisories, so nothing is fetched."""
    engine("save", "-o", tmp_path / "image.tar", TAG)
    offline = ["--offline-scan", "--skip-version-check", "--disable-telemetry"]
    flags = ["--format=cyclonedx", f"--cache-dir={tmp_path}", f"--input={tmp_path}/image.tar"]
    found = json.loads(output("trivy", "image", *offline, *flags))["components"]
    (system,) = [each for each in found if each["type"] == "operating-system"]
    assert (system["name"], system["version"].split(".")[0]) == ("debian", "13")
    packages = {each["name"]: each["purl"] for each in found if each["type"] == "library"}
    assert {"libc6", "libcjson1", "zlib1g"} <= packages.keys()
    assert all("distro=debian-13" in purl for purl in packages.values())


def test_it_serves_both_puzzles_and_passes_its_health_check(engine, config):
    check = config["Healthcheck"]["Test"][1:]
    with engine.serving() as (container, port):
        url = f"http://127.0.0.1:{port}"
        assert fetch(url + "/walkout?format=text", b"001\n111\n101\n") == b"101\n"
        moves = fetch(url + "/cheerbob?format=text", json.dumps(SAMPLE_LIST).encode())
        assert moves == b"1 1\n2 2\n2 3\n"
        engine("exec", container, *check)
        engine("exec", "-e", f"PORT={free_port()}", container, *check, status=1)
        assert engine("inspect", "--format={{.HostConfig.ReadonlyRootfs}}", container) == "true"


def status_of(port, target, body=None):
    try:
        fetch(f"http://127.0.0.1:{port}{target}", body)
        return 200
    except urllib.error.HTTPError as error:
        return error.code
    except OSError:
        return None


def test_a_stop_lets_a_request_finish(engine):
    with engine.serving() as (container, port), ThreadPoolExecutor() as pool:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as client:
            headers = {"Content-Length": "6", "Expect": "100-continue"}
            client.request("POST", "/walkout?format=text", headers=headers)
            assert client.sock.recv(99).startswith(b"HTTP/1.1 100")
            stop = pool.submit(engine, "stop", "--time=60", container)
            wait_until(lambda: status_of(port, "/healthz") is None)
            client.send(b"01\n11\n")
            assert client.getresponse().read() == b"11\n"
        stop.result()
        assert engine("inspect", "--format={{.State.ExitCode}}", container) == "0"


def test_it_keeps_within_its_cgroup_under_a_load_that_would_not(engine):
    body = (b"01" * 2000 + b"\n") * 8000
    with engine.serving("--memory=128m", "--cpus=1") as (container, port):
        metrics = fetch(f"http://127.0.0.1:{port}/metrics").decode()
        assert f"memory_limit_bytes {64 * MIB}\n" in metrics and "puzzled_workers 2\n" in metrics
        with ThreadPoolExecutor(12) as pool:
            statuses = set(pool.map(lambda _: status_of(port, "/walkout", body), range(12)))
        assert statuses == {200} and 12 * len(body) > 2 * 128 * MIB
        state = json.loads(engine("inspect", container))[0]["State"]
        assert state["Running"] and not state["OOMKilled"]


def test_the_judge_image_takes_each_language_and_confines_it(engine, tmp_path):
    """Each solves the first tests, so it was built and ran, and then has one mistake."""
    folder = tmp_path / "work"
    folder.mkdir()
    folder.chmod(0o777)
    names = ["never_left", "leading_zero_kept"]
    names += [f"never_left_{end}" for end in ("cpp", "java", "js", "rs")]
    wrong = [solution.write(folder).name for solution in MISTAKES if solution.name in names]
    lucky = Solution("lucky", "walkout.c", {"farthest = 0;": "farthest = 0; seen[0][m] = 0;"})
    lucky.write(folder)
    (folder / "hog.js").write_text("const all = []; for (;;) all.push(Array(1e5).fill(1));")
    (folder / "deed.py").write_text("open('/work/.decoy', 'w')")
    engine.build(JUDGE_TAG, "--target=judge")
    run = ["run", "--rm", *HARDENED, "--network=none", "-v", f"{folder}:/work", JUDGE_TAG]
    run += ["judge", "walkout", "--json", "--budget=0", "--extra-time=4", "--time-limit=5"]
    try:
        lines = engine(*run, ".", status=1).splitlines()
        assert not (folder / ".decoy").exists()
        engine(*run, "--unconfined", "deed.py", status=1)
        assert (folder / ".decoy").exists()
    finally:
        engine("rmi", JUDGE_TAG)
    reports = {each["file"]: each for each in map(json.loads, lines)}
    assert len(wrong) == 6 and {reports[name]["verdict"] for name in wrong} == {"wrong_answer"}
    for name in wrong:  # on a busy machine, shrinking may end while several cases are left
        assert reports[name]["got"][:1].isdigit(), reports[name]
    assert "PermissionError" in reports["deed.py"]["diagnosis"]
    assert reports["hog.js"]["verdict"] == "memory_limit"
    assert reports["lucky.c"]["verdict"] == "accepted" and reports["lucky.c"]["fault"]["line"]

"""Builds the Dockerfile with docker, or else with buildah, and runs the result."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from judge.mistakes import MISTAKES, Solution
from support.forms import SAMPLE_LIST
from support.process import BINARY, MIB, ROOT, fetch, free_port, running
from tools import output, unavailable

BASE = "docker.io/library/debian:bookworm-slim"
TAG = "puzzled-test"
JUDGE_TAG = "puzzled-judge-test"


class Docker:
    def __init__(self, folder):
        output("docker", "build", "-t", TAG, ROOT)
        self.config = json.loads(output("docker", "inspect", TAG))[0]["Config"]
        self.root = folder
        container = output("docker", "create", TAG).strip()
        output("docker", "cp", f"{container}:/.", folder)
        output("docker", "rm", container)

    def command(self, words, port):
        flags = ["--rm", "--read-only", "--network=host", "-e", f"PORT={port}"]
        return ["docker", "run", *flags, "--entrypoint", words[0], TAG, *words[1:]]

    def stop(self, process):
        process.terminate()

    def judge(self, folder, *words):
        output("docker", "build", "--target=judge", "-t", JUDGE_TAG, ROOT)
        mount = ["-v", f"{folder}:/work"]
        return output("docker", "run", "--rm", *mount, JUDGE_TAG, *words, status=1).splitlines()


class Buildah:
    """Needs no engine and no registry: the base image comes from debootstrap."""

    # With layers, the judge's image reuses the packages and the binary of the service's.
    BUILD_FLAGS = ["--pull-never", "--format=docker", "--layers"]

    def __init__(self, folder):
        if os.geteuid() != 0:
            unavailable("building without a Docker engine needs root")
        if BASE not in self.buildah("images", "--format", "{{.Name}}:{{.Tag}}"):
            output("debootstrap", "--variant=minbase", "bookworm", folder / "base")
            container = self.buildah("from", "scratch")
            self.buildah("add", container, folder / "base", "/")
            self.buildah("commit", "--rm", container, BASE)
        self.buildah("build", *self.BUILD_FLAGS, "-t", TAG, ROOT)
        self.config = json.loads(self.buildah("inspect", "--type=image", TAG))["Docker"]["config"]
        self.root = folder / "root"
        container = self.buildah("from", "--pull-never", TAG)
        shutil.copytree(self.buildah("mount", container), self.root, symlinks=True)
        self.buildah("rm", container)

    def buildah(self, *arguments, **options):
        storage = ["--root", ROOT / "build/containers"]
        variables = os.environ | {"BUILDAH_ISOLATION": "chroot"}
        return output("buildah", *storage, *arguments, env=variables, **options).strip()

    def judge(self, folder, *words):
        self.buildah("build", *self.BUILD_FLAGS, "--target=judge", "-t", JUDGE_TAG, ROOT)
        config = json.loads(self.buildah("inspect", "--type=image", JUDGE_TAG))["Docker"]["config"]
        container = self.buildah("from", "--pull-never", JUDGE_TAG)
        try:
            words = [*config["Entrypoint"], *words]
            mount = ["-v", f"{folder}:/work"]
            return self.buildah("run", *mount, container, "--", *words, status=1).splitlines()
        finally:
            self.buildah("rm", container)
            self.buildah("rmi", JUDGE_TAG, TAG)
            self.buildah("rmi", "--prune")

    def command(self, words, port):
        """As an engine would: PID 1 on a read-only root, with the image's user and variables."""
        enter = 'mount --bind -o ro "$0" "$0" && exec "$@"'
        return [
            "unshare",
            "--pid",
            "--mount",
            "--kill-child",
            "sh",
            "-c",
            enter,
            self.root,
            "env",
            "-i",
            *self.config["Env"],
            f"PORT={port}",
            shutil.which("chroot"),
            "--userspec",
            self.config["User"],
            self.root,
            *words,
        ]

    def stop(self, process):
        child = int(output("pgrep", "-P", process.pid))
        assert f"NSpid:\t{child}\t1\n" in Path(f"/proc/{child}/status").read_text()
        os.kill(child, signal.SIGTERM)


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    has_engine = (
        shutil.which("docker")
        and not subprocess.run(["docker", "info"], capture_output=True).returncode
    )
    return (Docker if has_engine else Buildah)(tmp_path_factory.mktemp("image"))


def test_its_settings(image):
    config = image.config
    assert config["Entrypoint"] == ["/puzzled"] and not config.get("Cmd")
    assert all(int(number) > 0 for number in config["User"].split(":"))
    assert [name for name in config["Env"] if not name.startswith("PATH=")] == [
        "PUZZLED_HOST=0.0.0.0"
    ]
    version = subprocess.check_output([BINARY, "--version"], text=True).split()[1]
    assert config["Labels"]["org.opencontainers.image.version"] == version


def test_its_size_and_licences(image):
    files = [path for path in image.root.rglob("*") if path.is_file() and not path.is_symlink()]
    size = sum(path.stat().st_size for path in files)
    print(f"the image holds {size / MIB:.1f} MiB")
    assert size <= 12 * MIB
    licensed = " ".join(path.parent.name for path in files if path.name == "copyright")
    for name in "libc6", "microhttpd", "cjson", "unistring", "zlib", "gnutls":
        assert name in licensed


def test_it_serves_both_puzzles_and_stops_on_sigterm(image):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    check = [str(word) for word in image.command(image.config["Healthcheck"]["Test"][1:], port)]
    assert subprocess.run(check).returncode == 1
    with running(image.command(image.config["Entrypoint"], port), port) as process:
        assert fetch(url + "/walkout?format=text", b"001\n111\n101\n") == b"101\n"
        assert (
            fetch(url + "/cheerbob?format=text", json.dumps(SAMPLE_LIST).encode())
            == b"1 1\n2 2\n2 3\n"
        )
        assert subprocess.run(check).returncode == 0
        image.stop(process)
        assert process.wait(10) == 0


def test_the_judge_stage_takes_each_language(image, tmp_path):
    """Each solves the first tests, so it was built and ran, and then has one mistake."""
    folder = tmp_path / "work"
    folder.mkdir(0o755)
    names = ["never_left", "leading_zero_kept"]
    names += [f"never_left_{end}" for end in ("cpp", "java", "js", "rs")]
    wrong = [solution.write(folder).name for solution in MISTAKES if solution.name in names]
    lucky = Solution("lucky", "walkout.c", {"farthest = 0;": "farthest = 0; seen[0][m] = 0;"})
    lucky.write(folder)
    (folder / "hog.js").write_text("const all = []; for (;;) all.push(Array(1e5).fill(1));")
    words = ["judge", "walkout", "--json", "--budget=0", "--extra-time=4", "--time-limit=5", "."]
    reports = {each["file"]: each for each in map(json.loads, image.judge(folder, *words))}
    assert len(wrong) == 6 and {reports[name]["verdict"] for name in wrong} == {"wrong_answer"}
    for name in wrong:  # on a busy machine, shrinking may end while several cases are left
        assert reports[name]["got"][:1].isdigit(), reports[name]
    assert reports["hog.js"]["verdict"] == "memory_limit"
    assert reports["lucky.c"]["verdict"] == "accepted" and reports["lucky.c"]["fault"]["line"]

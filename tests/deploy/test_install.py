"""Builds and installs as a distribution would, from a clone that was made on Windows."""

import os
import subprocess

import pytest

from support.process import ROOT
from tools import output

HARDENING = {
    "CFLAGS": "-D_FORTIFY_SOURCE=3 -fstack-clash-protection -Wformat -Werror=format-security",
    "LDFLAGS": "-Wl,-z,relro,-z,now",
}


def test_the_clone_has_the_same_bytes(windows_checkout):
    names = output("git", "ls-files", cwd=windows_checkout).splitlines()
    assert "deploy/collect-runtime" in names
    for name in names:
        assert (windows_checkout / name).read_bytes() == (ROOT / name).read_bytes(), name


@pytest.mark.parametrize("has_libseccomp", [True, False])
def test_a_hardened_build_installs_without_a_warning(windows_checkout, tmp_path, has_libseccomp):
    known, build, prefix = tmp_path / "known", tmp_path / "build", tmp_path / "prefix"
    known.mkdir()
    search = output("pkg-config", "--variable=pc_path", "pkg-config").strip().split(":")
    for folder in filter(os.path.isdir, search):
        for name in set(os.listdir(folder)) - set(os.listdir(known)):
            if has_libseccomp or "seccomp" not in name:
                (known / name).symlink_to(f"{folder}/{name}")
    env = os.environ | HARDENING | {"PKG_CONFIG_LIBDIR": str(known)}
    options = ["--werror", "-Dtests=false", "-Doptimization=2", f"--prefix={prefix}"]
    output("meson", "setup", build, windows_checkout, *options, env=env)
    output("meson", "install", "-C", build, env=env)

    binary = prefix / "bin/puzzled"
    assert f"\nExecStart={binary}\n" in (prefix / "lib/systemd/system/puzzled.service").read_text()
    assert output(str(binary), "walkout", input="001\n111\n101\n") == "101\n"
    assert ("seccomp" in output("ldd", binary)) == has_libseccomp
    words = [binary, "judge", "walkout", "--json", "--", "true"]
    done = subprocess.run(words, capture_output=True, text=True)
    if has_libseccomp:
        assert done.returncode == 1 and "wrong_answer" in done.stdout
    else:
        assert done.returncode == 2 and "--target judge" in done.stderr

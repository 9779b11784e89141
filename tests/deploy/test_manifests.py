import contextlib
import re
import secrets
import subprocess

import pytest
import yaml

from support.process import BINARY, MIB, free_port, running, wait_until
from tools import DEPLOY, output, shipped, tool

CONNECTION_BYTES = 68 * 1024


def in_bytes(size):
    number, unit = re.match(r"(\d+)([MG])", size.upper()).groups()
    return int(number) * {"M": MIB, "G": 1024 * MIB}[unit]


def memory_needed(budget, connections):
    return in_bytes(budget) + 32 * MIB + connections * CONNECTION_BYTES


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    """Runs kubectl against a real API server on loopback."""
    folder = tmp_path_factory.mktemp("kubernetes")
    token, port, etcd_port = secrets.token_hex(), free_port(), free_port()
    etcd_url = f"http://127.0.0.1:{etcd_port}"
    (folder / "tokens").write_text(f"{token},admin,1,system:masters\n")
    output("openssl", "genrsa", "-out", folder / "key")
    etcd = [
        tool("etcd"),
        "--data-dir=etcd",
        f"--listen-client-urls={etcd_url}",
        f"--advertise-client-urls={etcd_url}",
        f"--listen-peer-urls=http://127.0.0.1:{free_port()}",
    ]
    api = [
        tool("kube-apiserver"),
        f"--etcd-servers={etcd_url}",
        "--cert-dir=certs",
        "--bind-address=127.0.0.1",
        f"--secure-port={port}",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--token-auth-file=tokens",
        "--service-account-key-file=key",
        "--service-account-signing-key-file=key",
        "--service-account-issuer=https://localhost",
    ]
    client = [
        tool("kubectl"),
        f"--server=https://127.0.0.1:{port}",
        f"--token={token}",
        "--kubeconfig=/dev/null",
        f"--cache-dir={folder}/cache",
        "--insecure-skip-tls-verify",
        "--warnings-as-errors",
    ]

    def run(*arguments, stdin=None):
        return subprocess.run([*client, *arguments], input=stdin, capture_output=True, text=True)

    with contextlib.ExitStack() as stack:
        for command, listens_on in (etcd, etcd_port), (api, port):
            stack.enter_context(running(command, listens_on, cwd=folder))
        wait_until(lambda: run("get", "--raw=/readyz").returncode == 0, 90)
        yield run


def test_kubernetes_accepts_the_manifests_under_restricted(kubectl):
    manifests = output("kubectl", "kustomize", DEPLOY / "kubernetes")
    done = kubectl("apply", "-f", "-", stdin=manifests)
    assert (done.returncode, done.stderr, done.stdout.count("created")) == (0, "", 5)

    lax = manifests.replace("allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true")
    done = kubectl("apply", "--dry-run=server", "-f", "-", stdin=lax)
    assert done.returncode != 0 and "restricted" in done.stderr


def test_the_pods_settings_agree():
    pod = yaml.safe_load((DEPLOY / "kubernetes/deployment.yaml").read_text())["spec"]["template"][
        "spec"
    ]
    (container,) = pod["containers"]
    settings = {item["name"]: item["value"] for item in container["env"]}
    assert subprocess.run([BINARY, "walkout"], input=b"1", env=settings).returncode == 0
    version = subprocess.check_output([BINARY, "--version"], text=True).split()[1]
    assert container["image"] == f"puzzled:{version}"
    needed = memory_needed(settings["PUZZLED_MAX_MEMORY"], int(settings["PUZZLED_MAX_CONNECTIONS"]))
    assert needed < in_bytes(container["resources"]["limits"]["memory"])
    drain = int(settings["PUZZLED_DRAIN_DELAY"]) + int(settings["PUZZLED_DRAIN_TIMEOUT"])
    assert drain < pod["terminationGracePeriodSeconds"] and pod["enableServiceLinks"] is False


def test_compose():
    def services(*flags):
        config = output("docker-compose", "-f", DEPLOY / "compose.yaml", *flags, "config")
        return yaml.safe_load(config)["services"]

    assert set(services()) == {"puzzled", "proxy"}
    assert "prometheus" in services("--profile=monitoring")
    replica = services()["puzzled"]
    limit = int(replica["deploy"]["resources"]["limits"]["memory"])
    assert memory_needed(replica["environment"]["PUZZLED_MAX_MEMORY"], 4096) < limit
    proxy_limit = re.search(r"client_max_body_size (\w+)", (DEPLOY / "nginx.conf").read_text())[1]
    assert in_bytes(proxy_limit) == in_bytes(replica["environment"]["PUZZLED_MAX_BODY"])
    assert f"$puzzled_max_body {in_bytes(proxy_limit)};" in (DEPLOY / "nginx.conf").read_text()
    mounts = {each["target"]: each["source"] for each in services()["proxy"]["volumes"]}
    assert mounts["/etc/nginx/puzzled"] == str(DEPLOY / "nginx")
    for service in services("--profile=monitoring").values():
        assert service["read_only"] and service["cap_drop"] == ["ALL"]
        assert {port["host_ip"] for port in service.get("ports", [])} <= {"127.0.0.1"}


def test_the_systemd_unit(tmp_path):
    unit = tmp_path / "puzzled.service"
    unit.write_text(shipped("puzzled.service.in", {"@bindir@/puzzled": BINARY}))
    verify = subprocess.run(
        [tool("systemd-analyze"), "verify", unit], capture_output=True, text=True
    )
    assert verify.returncode == 0 and "puzzled" not in verify.stderr
    output("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)

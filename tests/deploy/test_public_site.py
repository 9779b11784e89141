"""The recipe for a public site, on the system's own nginx, with loopback addresses."""

import contextlib
import http.client
import json
import re
import shutil
import ssl
from collections import Counter

import pytest

import nginx
from support.process import MIB, ROOT, Puzzled, environment, free_port, wait_until
from tools import DEPLOY, output, shipped, unavailable

SETTINGS = dict(re.findall(r"(?m)^(\w+)=(.*)", (DEPLOY / "public/settings").read_text()))
PAGE_FILES = [
    f"assets/{path.relative_to(ROOT / 'src/web')}" for path in (ROOT / "src/web").rglob("*.js")
]


class Site:
    def __init__(self, folder, service, sub_path):
        self.folder, self.service, self.sub_path = folder, service, sub_path
        self.port, self.plain_port = free_port(), free_port()
        self.keys = f"ssl_certificate {folder}/fullchain.pem; ssl_certificate_key privkey.pem;"
        output(
            *"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split(),
            *"-subj /CN=localhost -keyout privkey.pem -out fullchain.pem".split(),
            cwd=folder,
        )
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def configuration(self):
        """Debian's number of connections, and another site that is the default on the port."""
        site = shipped(
            "public/site.conf",
            {
                "127.0.0.1:8080": f"127.0.0.1:{self.service.port}",
                "listen 443": f"listen 127.0.0.1:{self.port}",
                "listen 80": f"listen 127.0.0.1:{self.plain_port}",
                "listen [::]:443 ssl http2;": "",
                "listen [::]:80;": "",
                "^~ /puzzles/": f"^~ {self.sub_path}",
            },
        )
        site = site.replace("/etc/letsencrypt/live/example.org/", "").replace("/var/log/nginx/", "")
        other = f"server {{ listen 127.0.0.1:{self.port} ssl; {self.keys} return 204; }}"
        http_block = "access_log access.log; error_log error.log; gzip on;" + other
        http_block += site.replace("example.org", "localhost")
        return "events { worker_connections 768; } http {" + http_block + "}"

    def connect(self, client="127.0.0.1"):
        options = {"context": self.trust, "timeout": 30, "source_address": (client, 0)}
        return contextlib.closing(http.client.HTTPSConnection("localhost", self.port, **options))

    def curl(self, *arguments):
        """It speaks HTTP/2, as a browser would."""
        trust = self.folder / "fullchain.pem"
        return output("curl", "--silent", "--noproxy", "*", "--cacert", trust, *arguments)

    def ask(self, target, body=None, client="127.0.0.1", connection=None):
        with contextlib.nullcontext(connection) if connection else self.connect(client) as wire:
            wire.request("POST" if body else "GET", self.sub_path + target, body)
            reply = wire.getresponse()
            reply.body = reply.read()
            return reply


@pytest.fixture
def site(tmp_path, request):
    program = shutil.which("nginx") or unavailable("the system's nginx is not installed")
    with Puzzled(env=SETTINGS) as service:
        site = Site(tmp_path, service, getattr(request, "param", "/puzzles/"))
        with nginx.serving(program, tmp_path, site.configuration(), site.port):
            yield site


def problem(reply):
    """The status and the code of an error in the service's format, which any page may read."""
    assert reply.headers.get_all("Content-Type") == ["application/problem+json"]
    assert reply.headers.get_all("Access-Control-Allow-Origin") == ["*"]
    assert len(reply.headers.get_all("X-Request-Id")) == 1
    document = json.loads(reply.body)
    assert document.keys() == {"type", "title", "status", "code", "detail"}
    assert document["status"] == reply.status
    return reply.status, document["code"]


@pytest.mark.parametrize("site", ["/puzzles/", "/", "/class/7b/"], indirect=True)
def test_under_any_path_it_serves_all_but_the_metrics(site):
    assert site.ask("walkout?format=text", b"001\n111\n101").body == b"101\n"
    assert b"assets/main.js" in site.ask("").body
    for target in "metrics", "/metrics?x", "%6detrics", "assets/../metrics", "./metrics":
        assert problem(site.ask(target)) == (404, "not_found")
    for target in "metrics%3F", "metrics%23", "%256detrics", "metrics%20", "metrics;":
        assert problem(site.ask(target)) == (404, "not_found")


@pytest.mark.parametrize("site", ["/games"], indirect=True)
def test_a_path_without_its_last_slash_does_not_show_them_either(site):
    assert problem(site.ask("metrics")) == (404, "not_found")


def test_other_urls_lead_to_the_page(site):
    with site.connect() as wire:
        wire.request("GET", "/puzzles")
        assert wire.getresponse().headers["Location"].endswith("/puzzles/")
    with contextlib.closing(http.client.HTTPConnection("localhost", site.plain_port)) as wire:
        wire.request("GET", "/puzzles/docs")
        assert wire.getresponse().headers["Location"] == "https://localhost/puzzles/docs"


def test_the_largest_picture_fits_its_url(site):
    picture = "walkout?format=svg&grid=" + "%0D%0A".join(["01" * 100] * 200)
    assert site.ask(picture).body.startswith(b"<svg")
    url = f"https://localhost:{site.port}/puzzles/{picture}"
    assert site.curl("--write-out", "%{http_version}", url).endswith("</svg>\n2")
    for length in range(48_900, 49_300, 50):
        reply = site.ask("walkout?grid=" + "0" * length + "/")
        assert reply.status == 200 or problem(reply) == (414, "too_large")
    assert reply.status == 414
    assert problem(site.ask("%zz")) == (400, "bad_request")


def test_sizes_suit_a_class_but_no_more(site):
    assert site.ask("walkout?format=text", b"1\n".ljust(4 * MIB)).body == b"1\n"
    refusal = site.ask("walkout", b"1\n".ljust(4 * MIB + 1))
    assert problem(refusal) == (413, "too_large") and str(4 * MIB).encode() in refusal.body
    assert SETTINGS["PUZZLED_MAX_BODY"] == "4M"
    for query in "rows=10000&cols=10000", "rows=1000&cols=1000&cases=4", "cases=251":
        assert problem(site.ask("walkout/generate?" + query)) == (413, "too_large")
    assert site.ask("walkout", site.ask("walkout/generate?rows=1000&cols=1000").body).status == 200
    for number in 1, 2, 3:
        test = site.ask(f"walkout/tests?number={number}&format=text").body
        run = {
            "input": test.decode(),
            "output": site.ask("walkout?format=text", test).body.decode(),
        }
        assert json.loads(site.ask("walkout/diagnose", json.dumps(run)).body)["right"]


def test_a_class_behind_one_address_meets_no_limit(site):
    script, page = ROOT / "tests/deploy/class.js", f"https://localhost:{site.port}/puzzles/"
    trust = environment(NODE_EXTRA_CA_CERTS=str(site.folder / "fullchain.pem"), NO_COLOR="1")
    statuses = output("node", script, page, *PAGE_FILES, env=trust, timeout=120).split()
    assert Counter(statuses) == {"200": 40 * (1 + len(PAGE_FILES) + 40)}


def assert_only_that_client_is_refused(site, refusal):
    assert problem(refusal) == (429, "overloaded") and refusal.headers["Retry-After"] == "1"
    assert site.ask("healthz", client="127.0.0.9").status == 200


@pytest.mark.parametrize("site", ["/assets/games/"], indirect=True)
def test_a_client_that_asks_too_often(site):
    with site.connect() as wire:
        replies = (site.ask("healthz", connection=wire) for _ in range(30_000))
        count, refusal = next(each for each in enumerate(replies) if each[1].status != 200)
    assert count >= 2000
    assert_only_that_client_is_refused(site, refusal)


def test_a_client_that_holds_too_many_requests_open(site):
    with contextlib.ExitStack() as stack:
        for _ in range(200):
            assert site.ask("healthz").status == 200
            wire = stack.enter_context(site.connect())
            wire.request("POST", "/puzzles/walkout", headers={"Content-Length": "9"})
        refusal = wait_until(lambda: (reply := site.ask("healthz")).status != 200 and reply)
        assert_only_that_client_is_refused(site, refusal)


def test_the_log_has_each_clients_address_beside_the_requests_id(site):
    def logged():
        lines = (site.folder / "puzzled.log").read_text().splitlines()
        return len(lines) == len(targets) and list(map(json.loads, lines))

    targets = ["walkout?grid=01/10", 'a"b\\', "metrics"]
    ids = [site.ask(target, client="127.0.0.9").headers["X-Request-Id"] for target in targets]
    entries = wait_until(logged)
    assert [(each["client"], each["id"]) for each in entries] == [("127.0.0.9", id) for id in ids]
    assert [(each["path"], each["status"]) for each in entries] == [
        ("/puzzles/walkout", "200"),
        ('/puzzles/a"b\\', "404"),
        ("/puzzles/metrics", "404"),
    ]
    wait_until(lambda: f'"id":"{ids[0]}"' in site.service.log())


def test_while_the_service_is_down_the_proxy_says_to_try_again(site):
    site.service.process.terminate()
    site.service.process.wait()
    reply = site.ask("walkout", b"1")
    assert problem(reply) == (503, "overloaded") and reply.headers["Retry-After"] == "1"


def test_no_log_has_a_query(site):
    site.service.process.terminate()
    site.service.process.wait()
    assert site.ask("walkout?secret").status == 503
    assert site.ask("walkout?secret", bytes(4 * MIB + 1)).status == 413
    assert site.ask("../elsewhere?secret").status == 404
    with contextlib.closing(http.client.HTTPConnection("localhost", site.plain_port)) as wire:
        wire.request("GET", "/puzzles/?secret")
        assert wire.getresponse().status == 301
    wait_until(lambda: '"status":"301"' in (site.folder / "puzzled.log").read_text())
    assert [path.name for path in site.folder.glob("*.log") if "secret" in path.read_text()] == []


def test_a_fault_of_the_proxy_is_a_problem_document_and_its_cause_is_logged(site):
    (site.folder / "client_body").rmdir()
    (site.folder / "client_body").touch()  # so that not even root can write in it
    assert problem(site.ask("walkout", b"01\n" * 100000)) == (500, "internal")
    assert re.search(r"\[crit\].*client_body", (site.folder / "error.log").read_text())


def test_an_unknown_transfer_encoding_has_its_own_title(site):
    with site.connect() as wire:
        wire.request("POST", "/puzzles/walkout", headers={"Transfer-Encoding": "other"})
        document = json.load(wire.getresponse())
    assert (document["status"], document["title"]) == (501, "Not Implemented")

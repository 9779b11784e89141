"""Runs nginx from a test's own folder, which stands for /etc/nginx."""

import contextlib
import shutil

from support.process import running
from tools import DEPLOY

TEMPORARY_PATHS = "".join(
    f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
)


@contextlib.contextmanager
def serving(program, folder, configuration, port):
    shutil.copytree(DEPLOY / "nginx", folder / "puzzled")
    location = folder / "puzzled/location.conf"
    location.write_text(location.read_text().replace("/var/log/nginx/", ""))
    (folder / "nginx.conf").write_text(configuration.replace("http {", "http {" + TEMPORARY_PATHS))
    # Its workers keep the test's user, who owns the folder.
    settings = "daemon off; pid nginx.pid; user root; error_log stderr;"
    command = [program, "-e", "stderr", "-p", folder, "-c", "nginx.conf", "-g", settings]
    # The soft limit on descriptors that systemd and recent container engines give.
    with running(["sh", "-c", 'ulimit -Sn 1024 && exec "$@"', "sh", *command], port):
        yield

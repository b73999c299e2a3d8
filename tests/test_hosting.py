"""The hosting page's own gunicorn line and nginx block, on PostgreSQL."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from urllib.error import HTTPError

import pytest

from harness.server import ROOT, WEBVIZ, call, environment, free_port, serving
from tests.reference import SAMPLE_1

PAGE = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_gunicorn_behind_nginx(postgres, tmp_path, webviz_command):
    front, back = free_port(), free_port()
    page = PAGE.replace("listen 80", f"listen 127.0.0.1:{front}").replace(":8000", f":{back}")
    settings = dict(re.findall(r"^export (\w+)=(\S+)", page, re.MULTILINE))
    settings |= {"WEBVIZ_DATABASE_URL": postgres.new_database(), "WEBVIZ_SAVE_LIMIT": "2/hour"}
    block = re.search(r"```nginx([^`]*)", page)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path / kind};" for kind in kinds)
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "conf").write_text(f"{main} http {{ access_log off; {folders} {block} }}")
    gunicorn = re.search(r"^gunicorn .*", page, re.MULTILINE)[0].split()
    url = f"http://127.0.0.1:{front}"

    with ExitStack() as stack:
        for command in (
            [sys.executable, "-m", *gunicorn],
            [NGINX, "-p", tmp_path, "-c", "conf", "-e", "stderr"],
        ):
            process = stack.enter_context(
                subprocess.Popen(command, cwd=ROOT, env=environment(**settings))
            )
            stack.callback(process.terminate)
        for _ in range(300):
            with suppress(OSError):
                call(f"{url}/api/health")
                break
            time.sleep(0.1)
        saved = call(f"{url}/api/cases", {"input": SAMPLE_1.ljust(200_000)}, Origin=url)
        assert saved["url"] == f"https://snake.example.org/c/{saved['id']}"
        assert call(f"{url}/api/cases/{saved['id']}")["input"].startswith(SAMPLE_1)
        assert "Cases: 1," in webviz_command("backup", tmp_path / "backup", **settings).stdout
        with pytest.raises(HTTPError, match="429"):  # a claimed address does not dodge the limit
            for number in range(5):
                call(
                    f"{url}/api/cases",
                    {"input": SAMPLE_1},
                    **{"X-Forwarded-For": f"192.0.2.{number}"},
                )


@pytest.mark.slow
def test_a_class_can_connect_where_only_256_files_may_be_open(sqlite_url):
    command = ("sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *WEBVIZ, "serve")
    with serving(sqlite_url, command=command) as server, ExitStack() as idle:
        address = ("127.0.0.1", int(server.url.rpartition(":")[2]))
        for _ in range(300):
            idle.enter_context(socket.create_connection(address, timeout=30))
        assert call(f"{server.url}/api/health") == {"status": "ok"}

"""render.yaml's own build and start commands, against a real PostgreSQL that sleeps."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from harness.postgres import running_postgres
from harness.server import ROOT, call, environment, free_port
from tests.reference import SAMPLE_1

FILE = (ROOT / "render.yaml").read_text(encoding="utf-8")
FIELDS = dict(re.findall(r"^    (\w+): (.+)$", FILE, re.MULTILINE))
VARIABLES = dict(re.findall(r'key: (\w+).*\n +value: "(.*)"', FILE))
PUBLIC = "https://webviz.onrender.example"
_NOT_IN_A_CLONE = shutil.ignore_patterns(".*", "node_modules", "__pycache__", "tests")


@pytest.fixture
def postgres(postgres):
    """One of its own, since one that holds every test's database is slow to wake."""
    with running_postgres() as server:
        yield server


def test_the_blueprint_builds_refuses_sqlite_and_waits_for_a_waking_database(postgres, tmp_path):
    clone = shutil.copytree(ROOT, tmp_path / "clone", ignore=_NOT_IN_A_CLONE)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    port, path = str(free_port()), f"{tmp_path / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"
    given = environment(**VARIABLES, PATH=path, PORT=port, RENDER_EXTERNAL_URL=PUBLIC)
    shell = {"shell": True, "cwd": clone, "encoding": "utf-8"}
    subprocess.run(FIELDS["buildCommand"], env=given | {"PIP_NO_COMPILE": "0"}, check=True, **shell)
    refused = subprocess.run(FIELDS["startCommand"], env=given, capture_output=True, **shell)
    assert (refused.returncode, "wipes its disk" in refused.stderr) == (2, True)

    given["WEBVIZ_DATABASE_URL"], url = postgres.new_database(), f"http://127.0.0.1:{port}"
    command = f"exec {FIELDS['startCommand']}"
    with subprocess.Popen(command, env=given, stdout=subprocess.PIPE, **shell) as server:
        try:
            assert "running" in server.stdout.readline()
            assert "jsdelivr" in call(f"{url}/check/setup.json")["runtimes"]["clang"]
            postgres.stop()
            with ThreadPoolExecutor() as pool:
                try:
                    assert call(url + FIELDS["healthCheckPath"]) == {"status": "ok"}
                    saving = pool.submit(call, f"{url}/api/cases", {"input": SAMPLE_1})
                    assert wait([saving], timeout=1).not_done
                finally:
                    postgres.start()
                assert saving.result()["url"].startswith(f"{PUBLIC}/c/")
        finally:
            server.kill()

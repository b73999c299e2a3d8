import subprocess

import pytest
from hypothesis import settings

from harness.server import ROOT, WEBVIZ, environment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--fail-on-skip", action="store_true", help="count a skipped test as a failure"
    )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def webviz_command():
    def run(*arguments, stdin="", **settings):
        return subprocess.run(
            [*WEBVIZ, *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=ROOT,
            env=environment(**settings),
            timeout=120,
        )

    return run

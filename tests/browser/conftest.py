from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from harness.chromium import launch
from harness.server import call, serving
from tests.reference import SAMPLE_3

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with launch() as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with serving(f"sqlite:///{tmp_path_factory.mktemp('site') / 'store.sqlite3'}") as server:
        yield server.url


@pytest.fixture
def saved(site):
    return lambda text=SAMPLE_3, **fields: call(f"{site}/api/cases", {"input": text, **fields})


@pytest.fixture
def visit(browser, site):
    """Opens a page in a new browser profile. A script error or a policy breach fails the test."""
    contexts, errors = [], []

    def open_page(path="/", query=None, width=1440, **options):
        size = {"width": width, "height": 900 if width > 500 else 664}
        contexts.append(browser.new_context(**{"viewport": size, "locale": "en", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.expected_breaches = False

        def note_breach(line):
            if "Security Policy" in line.text and not page.expected_breaches:
                errors.append(line.text)

        page.on("console", note_breach)
        page.requests = []
        contexts[-1].on("request", lambda request: page.requests.append(request))
        page.goto(
            (site if path.startswith("/") else "")
            + path
            + (f"?{urlencode(query)}" if query else "")
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []

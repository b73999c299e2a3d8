"""Finding a browser. Run as a module, it installs one if it can, or says how to get one."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

_NAMES = (
    "chromium-headless-shell",  # it opens a page in a third of the time
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# Without the second, a bad address in WebAssembly crashes the headless shell, where it should trap.
_FLAGS = ["--disable-quic", "--js-flags=--wasm-enforce-bounds-checks"]
_ADVICE = """No browser was found, and Playwright could not download one. Install Chromium or Chrome
(Debian: sudo apt-get install chromium; macOS: brew install --cask google-chrome),
or set CHROMIUM to the path of one you have. Then run this again."""


def _find(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen)
    downloaded = playwright.chromium.executable_path
    installed = next(filter(None, map(shutil.which, _NAMES)), None)
    return installed or (downloaded if Path(downloaded).exists() else None)


@contextmanager
def launch() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = _find(playwright)
        if not path:
            raise RuntimeError(_ADVICE)
        with playwright.chromium.launch(executable_path=path, args=_FLAGS) as browser:
            yield browser


def _ensure() -> None:
    with sync_playwright() as playwright:
        if not _find(playwright) and "CHROMIUM" not in os.environ:
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        found = _find(playwright)
    if not found:
        sys.exit(_ADVICE)


if __name__ == "__main__":
    _ensure()

"""A stock Firefox, driven by Marionette, since Playwright drives only its own patched build."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from json import dumps
from pathlib import Path
from tempfile import TemporaryDirectory

from marionette_driver.marionette import Marionette  # type: ignore[import-untyped]

from harness.server import free_port

_NAMES = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
_PREFERENCES = {
    "intl.accept_languages": "en",
    # No name is looked up, so only the test's own server, given by its address, can be reached.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def firefox_program() -> str | None:
    names = [os.environ["FIREFOX"]] if os.environ.get("FIREFOX") else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch(program: str) -> Iterator[Marionette]:
    port = free_port()
    preferences = _PREFERENCES | {"marionette.port": port}
    lines = (f"user_pref({dumps(name)}, {dumps(value)});\n" for name, value in preferences.items())
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text("".join(lines))
        with subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": profile},
            stdout=subprocess.DEVNULL,
        ) as process:
            try:
                browser = Marionette("127.0.0.1", port)
                browser.raise_for_port(timeout=120)
                browser.start_session()
                yield browser
                browser.delete_session()
            finally:
                process.terminate()

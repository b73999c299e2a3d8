"""Makes the README's pictures with the product itself."""

from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import urlretrieve

from harness.chromium import launch
from harness.server import ROOT, call, serving
from webviz.cases.generating import steered_case
from webviz.engine.samples import SAMPLES

IMAGES = ROOT / "docs" / "images"

with (
    TemporaryDirectory() as folder,
    serving(f"sqlite:///{folder}/db") as server,
    launch() as browser,
):
    saved = call(
        f"{server.url}/api/cases", {"input": steered_case(Random(140), "medium", "body").text()}
    )
    urlretrieve(f"{saved['url']}.gif", IMAGES / "game.gif")
    page = browser.new_page(locale="en", viewport={"width": 1440, "height": 820})
    query = urlencode({"input": SAMPLES[2].text(), "t": 13})
    page.goto(f"{server.url}/?{query}", wait_until="networkidle")
    page.screenshot(path=IMAGES / "page.png")

"""Makes the README's pictures with the product itself."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import urlretrieve

from playwright.sync_api import Browser

from harness.chromium import launch
from harness.server import ROOT, call, serving
from webviz.cases.generating import steered_case
from webviz.engine.reading import parse

IMAGES = ROOT / "docs" / "images"
PROGRAM = Path(__file__).with_name("learner.py.txt")  # it pops the wrong end of its queue
CASE = parse("5/5/1 2/1 3/2 3/3 3/5 2/4/2 D/4 L/6 L/7 L")


def export_game(site: str) -> None:
    saved = call(f"{site}/api/cases", {"input": steered_case(Random(140), "medium", "body").text()})
    urlretrieve(f"{saved['url']}.gif", IMAGES / "game.gif")


def photograph_parting(site: str, browser: Browser) -> None:
    page = browser.new_page(locale="en", viewport={"width": 1440, "height": 745})
    page.goto(f"{site}/?{urlencode({'input': CASE.text()})}")
    page.get_by_text("Run my code here").click()
    page.get_by_role("textbox", name="Solution").fill(PROGRAM.read_text(encoding="utf-8"))
    page.get_by_role("button", name="Run on this input").click()
    page.locator("#source [aria-current]", has_text="snake.pop()").wait_for(timeout=120_000)
    page.get_by_text("Run my code here").click()
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    page.screenshot(path=IMAGES / "page.png", clip={"x": 0, "y": 0, "width": 1440, "height": 712})


with (
    TemporaryDirectory() as folder,
    serving(f"sqlite:///{folder}/db") as server,
    launch() as chromium,
):
    export_game(server.url)
    photograph_parting(server.url, chromium)

"""The page in Chromium: its first load, a paste, a seek, and a check."""

from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import Page, Request

from benchmarks.checker import SOLUTIONS, with_a_fault
from benchmarks.timing import Figures, seconds_for
from harness.chromium import launch
from harness.server import serving
from webviz.engine.samples import SAMPLES, border_laps

_PASTE = """text => new Promise(done => {
  const box = document.getElementById("input"), start = performance.now();
  // A task queued from an animation frame runs once that frame has been painted.
  const stop = () => done(performance.now() - start);
  const painted = () => requestAnimationFrame(() => setTimeout(stop));
  new MutationObserver((_, observer) => { observer.disconnect(); painted(); })
    .observe(document.getElementById("answer"), {childList: true});
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  const paste = new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true});
  if (!box.dispatchEvent(paste)) return;
  box.value = text;  // what the browser does, unless the page takes the paste itself
  box.dispatchEvent(new InputEvent("input", {inputType: "insertFromPaste"}));
})"""
_SEEK = """async second => {
  const slider = document.getElementById("timeline");
  const boards = [...document.querySelectorAll("#board, #your-board")];
  const pens = boards.filter(board => board.offsetParent).map(board => board.getContext("2d"));
  const seek = value => {
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    document.body.offsetHeight;  // forces layout
    for (const pen of pens) pen.getImageData(0, 0, 1, 1);  // forces rasterizing
  };
  seek(second - 1);
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  seek(second);
  return performance.now() - start;
}"""


def _check(page: Page) -> None:
    page.click("#run")
    page.get_by_text("No fault found").wait_for(timeout=120_000)


def _blame(page: Page) -> None:
    page.click("#run")
    page.get_by_role("link", name="Watch").wait_for(timeout=120_000)


def _fix(page: Page) -> None:
    _blame(page)
    page.get_by_role("button", name="Show a fix").click()
    page.locator(".diff").wait_for(timeout=120_000)


def _seeks(page: Page, boards: str) -> Figures:
    seeks = [page.evaluate(_SEEK, second) for second in [200, 9_999] * 100]
    early, late = median(seeks[::2]), median(seeks[1::2])
    yield f"seek to second 200, {boards} (4 ms)", f"{early:.1f} ms"
    yield f"seek to second 9,999, {boards} (4 ms)", f"{late:.1f} ms ({late / early:.2f}x)"


def measure() -> Figures:
    with (
        TemporaryDirectory() as folder,
        serving(f"sqlite:///{folder}/db") as server,
        launch() as browser,
    ):
        for language in ("ko", "en"):
            page = browser.new_page(locale=language, viewport={"width": 1440, "height": 900})
            requests: list[Request] = []
            page.on("requestfinished", partial(list.append, requests))
            page.goto(server.url, wait_until="networkidle")
            size = sum(request.sizes()["responseBodySize"] for request in requests)
            yield (
                f"first load, {language} (60 KB)",
                f"{size / 1e3:.1f} KB in {len(requests)} requests",
            )

        texts = [SAMPLES[1].text(), border_laps().text()] * 11
        pastes = [page.evaluate(_PASTE, text) for text in texts][1::2]
        yield "paste to painted frame (100 ms)", f"{median(pastes):.0f} ms"
        yield from _seeks(page, "one board")
        # This mistake plays all 10,000 seconds, and has a grid of its own to draw.
        query = urlencode({"input": border_laps().text(), "mistake": "start-not-marked"})
        page.goto(f"{server.url}/?{query}")
        page.locator("#your-board").wait_for()
        yield from _seeks(page, "two boards")

        page.goto(f"{server.url}/check")
        page.fill("#solution", SOLUTIONS["solution.py"].read_text(encoding="utf-8"))
        first, *later = (seconds_for(partial(_check, page)) for _ in range(6))
        yield "/check, first verdict", f"{first:.1f} s"
        yield "/check, once loaded (2 s)", f"{median(later):.1f} s"
        page.fill("#solution", with_a_fault("solution.py"))
        for label, work in (("the blamed line (3 s)", _blame), ("a fix (10 s)", _fix)):
            times = [seconds_for(partial(work, page)) for _ in range(5)]
            yield f"/check to {label}", f"{median(times):.1f} s"
        yield from _cpp(page)


def _cpp(page: Page) -> Figures:
    source = with_a_fault("solution.cpp").replace("<cstdio>", "<bits/stdc++.h>")
    page.fill("#solution", source)
    page.click("#run")
    page.get_by_role("button", name="Download and check").click()
    first = seconds_for(lambda: page.get_by_role("link", name="Watch").wait_for(timeout=300_000))
    yield "/check, C++ to the blamed line, with loading", f"{first:.1f} s"
    times = []
    for edit in range(3):  # a changed program, so that it is built again
        page.fill("#solution", f"{source}// {edit}")
        times.append(seconds_for(partial(_blame, page)))
    yield "/check, C++ to the blamed line (15 s)", f"{median(times):.1f} s"
    times = []
    for edit in range(3):
        page.fill("#solution", f"{source}// fix {edit}")
        times.append(seconds_for(partial(_fix, page)))
    yield "/check, C++ to a fix (30 s)", f"{median(times):.1f} s"

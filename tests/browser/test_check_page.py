"""These run the real Pyodide."""

import json

import pytest
from playwright.sync_api import expect

from harness.server import ROOT, call, serving
from tests.browser.actions import check, press
from tests.checker.programs import PYTHON, edited, wrong_python
from tests.helpers import bearer
from tests.reference import SAMPLE_1, SAMPLE_3
from webviz import parse, simulate
from webviz.cases.ladder import Rule, rule_of

STDIN = "input = sys.stdin.readline"
WRAPPED = "def main():\n    exec(" + repr(PYTHON) + ", {})\n"

RIGHT_PROGRAMS = [
    edited(PYTHON, STDIN, ""),
    edited(PYTHON, STDIN, "input = iter(sys.stdin.read().splitlines()).__next__"),
    edited(PYTHON, STDIN, "input = lambda: sys.stdin.buffer.readline().decode()"),
    edited(PYTHON, STDIN, "input = open(0).readline"),
    edited(PYTHON, STDIN, "sys.stdin = open('/dev/stdin')"),
    edited(
        PYTHON,
        STDIN,
        "import io, os; input = io.StringIO(os.read(0, os.fstat(0).st_size).decode()).readline",
    ),
    edited(PYTHON, "print(time)", "print(time, end=''); exit(); print(0)"),
    edited(PYTHON, "print(time)", "sys.stdout.buffer.write(b'%d' % time); sys.exit(0); print(0)"),
    edited(PYTHON, "print(time)", "with open(1, 'w') as out: out.write(str(time))"),
    edited(
        PYTHON,
        "print(time)",
        "print(time, flush=True); import os; os._exit(0)",
    ),
    WRAPPED + "if __name__ == '__main__':\n    main()",
    WRAPPED
    + "import threading\nthreading.stack_size(1 << 26)\nthreading.Thread(target=main).start()",
    "import sys\nsys.setrecursionlimit(10**6)\nprint('debug', file=sys.stderr)\n"
    + "def deep(n): return n and deep(n - 1)\ndeep(10_001)\n"
    + PYTHON,
    # Each of these would fail on its second case if anything were left from the first.
    "import builtins, heapq, math, os, sys\n"
    "for module in (builtins, heapq, math, sys):\n"
    "    assert not hasattr(module, 'seen'); module.seen = 1\n"
    "assert 'left' not in globals() and not os.path.exists('left'); left = open('left', 'w')\n"
    "assert 'A' not in os.environ and 'a' not in sys.modules; os.environ['A'] = 'a'\n"
    "sys.modules['a'] = type(sys)('a'); from typing import List; import json, random\n"
    "assert sys.getrecursionlimit() != 4321; sys.setrecursionlimit(4321)\n"
    + PYTHON
    + "builtins.len = builtins.print = None; sys.stdout.close()",
]


def test_the_same_verdict_and_case_as_the_command(visit, webviz_command, tmp_path):
    page = visit("/check")
    assert not [request for request in page.requests if "pyodide" in request.url]
    for source in (
        edited(PYTHON, "if turns and ", "if "),
        edited(PYTHON, "deque([(0, 0)])", "deque([(0, 0)], 8)"),
        wrong_python("apple-not-removed"),
    ):
        (tmp_path / "a.py").write_text(source, encoding="utf-8")
        report = json.loads(webviz_command("check", tmp_path / "a.py", "--json").stdout)
        shown = check(page, source)
        assert all(line in shown for line in (report["summary"], *report["advice"]))
        assert report["progress"] in shown
        assert report["url"].endswith(page.get_by_role("link", name="Watch").get_attribute("href"))
    assert {request.method for request in page.requests} == {"GET"}
    assert not [request for request in page.requests if "deque" in request.url]
    expect(page.locator("#run-result")).to_be_focused()
    page.reload()
    expect(page.get_by_role("textbox", name="Solution")).to_have_value(source)
    page.get_by_role("link", name="Watch").click()
    expect(page.locator("#mistake-title")).to_have_text("An eaten apple stays on the board")
    page.go_back()
    expect(page.get_by_role("link", name="Watch")).to_be_visible()


def test_every_way_to_read_print_and_exit_passes(visit):
    page = visit("/check")
    for source in RIGHT_PROGRAMS:
        assert check(page, source).startswith("No fault found"), source


def test_errors_and_floods(visit):
    page = visit("/check")
    for source, says in [
        ("x = 1\nif x\n", "line 2"),
        ("n = input()\n\nprint([][0])", "line 3, in <module>\n    print([][0])"),
        ("if 1:\n\u00a0 pass", "Line 2: What looks like a space"),
        ("import sys; sys.exit(3)", "exit status 3"),
        ("open('3190.txt')", "a file"),
        ("while True: print('flood' * 99)", "too much output"),
        ("x = []\nwhile True: x.append(bytes(10**8))", "out of memory"),
        ("def f(): f()\nf()", "RecursionError"),
        (f"# include <iostream>\n{PYTHON}", "No fault found"),
    ]:
        shown = check(page, source)
        assert says in shown
        assert "webviz/checker" not in shown


def test_an_endless_loop_gets_a_verdict_and_stop_works(visit):
    page = visit("/check")
    endless = "while True:\n    try: sum(range(10**9))\n    except BaseException: pass"
    assert "did not finish" in check(page, endless)
    assert rule_of(simulate(parse(page.text_content("#run-result pre")))) is Rule.STRAIGHT
    press(page, "Check")
    press(page, "Stop")
    expect(page.locator("#run-result")).to_have_text("Stopped.")
    assert "No fault found" in check(page, PYTHON)


def test_run_on_this_input_keeps_a_pasted_log_and_its_verdict_goes_with_the_code(visit):
    page = visit(query={"input": SAMPLE_3})
    page.get_by_text("Compare a debug log").click()
    page.fill("#log", "my log")
    page.get_by_text("Run my code here").click()
    assert "Yours: 14" in check(page, wrong_python("turn-one-late"), "Run on this input")
    expect(page.locator("#log")).to_have_value("my log")
    page.get_by_role("textbox", name="Solution").fill(PYTHON)
    expect(page.locator("#run-result")).to_be_hidden()
    assert "Right answer." in check(page, PYTHON, "Run on this input")
    press(page, "Sample 1")
    expect(page.locator("#run-result")).to_be_hidden()
    assert not [request for request in page.requests if "rotate" in (request.post_data or "")]


def test_checking_against_a_group(visit, site, saved):
    group = call(f"{site}/api/groups", {"name": "Week 3"})
    for case in (saved(SAMPLE_1), saved(SAMPLE_3)):
        call(
            f"{site}/api/groups/{group['id']}/cases",
            {"case_id": case["id"]},
            **bearer(group["edit_key"]),
        )
    page = visit(group["url"])
    page.get_by_role("link", name="Test my code on these").click()
    shown = check(page, wrong_python("tail-moves-first"))
    assert "Right on 1 of 2 cases" in shown
    assert "Right answer: 13 · Yours: 21" in shown


@pytest.mark.parametrize("missing", [None, "pyodide.mjs", "pyodide.asm.wasm"])
def test_with_no_local_copy_it_loads_the_pinned_version_from_the_cdn(
    visit, sqlite_url, tmp_path, missing
):
    local = ROOT / "node_modules" / "pyodide"
    version = json.loads((local / "package.json").read_text())["version"]

    def answer(route):
        name = route.request.url.rpartition("/")[2]
        if name == missing:
            return route.abort()
        types = {"wasm": "application/wasm", "mjs": "text/javascript"}
        kind = types.get(name.rpartition(".")[2], "application/octet-stream")
        return route.fulfill(
            path=local / name, content_type=kind, headers={"Access-Control-Allow-Origin": "*"}
        )

    with serving(sqlite_url, WEBVIZ_PYODIDE_DIR=str(tmp_path / "none")) as server:
        page = visit(f"{server.url}/check")
        page.context.route("https://**", lambda route: route.abort())
        page.context.route(f"https://cdn.jsdelivr.net/pyodide/v{version}/full/*", answer)
        shown = check(page, PYTHON)
    assert ("webviz watch solution.py" if missing else "No fault found") in shown

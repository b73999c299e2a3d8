"""A learner's path from their own Python to the line and the fix, with the real Pyodide."""

import re
from urllib.parse import urlencode, urljoin

import pytest
from playwright.sync_api import expect

from harness.server import call
from tests.browser.actions import check, expect_answer, press, timeline, your_board
from tests.checker.programs import PYTHON, edited, wrong_python
from tests.helpers import bearer
from tests.reference import SAMPLE_2, SAMPLE_3
from webviz import parse

WRONG = edited(PYTHON, "snake.popleft()", "snake.pop()") + "# 비밀 </script><b>\n"
HAND_OVER = "w => import('/static/tools/check/handover.js').then(m => m.takeToPlayer(w))"
PATIENT = {"timeout": 120_000}


def your_code(page, name="Your code"):
    return page.get_by_role("region", name=name)


def test_from_pasted_code_to_the_line_and_a_fix_on_a_phone(visit):
    page = visit("/check", viewport={"width": 390, "height": 750})
    check(page, WRONG)
    page.get_by_role("link", name="Watch").click()
    blamed = your_code(page).locator("[aria-current]", has_text="snake.pop()")
    for part in (your_board(page), timeline(page), blamed):
        expect(part).to_be_in_viewport(ratio=0.99)
    second = timeline(page).input_value()
    for _ in range(2):
        press(page, "Next line")
    expect(page.locator("#line-place")).to_contain_text("2 /")
    expect(page.locator("#variables .changed").first).to_be_visible()
    page.reload()
    expect(blamed).to_be_visible()
    expect(timeline(page)).to_have_value(second)
    page.get_by_label("Read the snake from").select_option("r, c")
    expect(page.locator("#reading-note")).to_contain_text("Only the head", **PATIENT)
    expect(page.locator(".diff")).to_have_count(0)
    press(page, "Show a fix")
    press(page, "Stop")
    press(page, "Show a fix")
    expect(page.locator(".diff ins")).to_contain_text("snake.popleft()", **PATIENT)
    press(page, "Apply and check again")
    expect(page.locator("#run-result")).to_contain_text("No fault found", **PATIENT)
    assert not [each for each in page.requests if "rotate" in each.url + (each.post_data or "")]


def test_code_is_shared_only_when_ticked_and_then_opens_without_running(visit):
    page = visit(query={"input": SAMPLE_2})
    page.get_by_text("Run my code here").click()
    check(page, WRONG, "Run on this input")
    expect(timeline(page)).to_have_value("5")
    press(page, "Share")
    expect(page.get_by_label("Include my code")).not_to_be_checked()
    page.get_by_text("Download a picture").click()
    with page.expect_download():
        press(page, "Offline HTML")
    press(page, "Save and get a link")
    expect(page.locator("#link")).to_be_visible()
    assert not [each for each in page.requests if "rotate" in each.url + (each.post_data or "")]
    without = visit(page.input_value("#link"))
    expect(your_board(without)).to_be_visible()
    expect(your_code(without, "Shared code")).to_be_hidden()

    page.get_by_label("Include my code").check()
    press(page, "Save and get a link")
    expect(page.locator("#link")).to_be_visible()
    friend = visit(page.input_value("#link"))
    expect(your_code(friend, "Shared code")).to_contain_text("# 비밀 </script><b>")
    expect(your_code(friend, "Shared code").locator("[aria-current]").first).to_be_visible()
    expect(friend.get_by_role("button", name="Show a fix")).to_be_hidden()
    assert not [each for each in friend.requests if "/check/runtime" in each.url]

    with_code = page.input_value("#link")
    page.get_by_label("Include my code").uncheck()
    expect(page).to_have_url(re.compile(r"/\?input="))
    expect(page.get_by_text("earlier link still holds the code")).to_be_visible()
    page.get_by_label("Include my code").check()
    expect(page).to_have_url(with_code)

    page.keyboard.press("Escape")
    for corrected, is_kept in ((WRONG, True), (PYTHON, False)):
        page.get_by_role("link", name="Test code").click()
        expect(page.get_by_role("textbox", name="Solution")).to_have_value(WRONG)
        page.get_by_role("textbox", name="Solution").fill(corrected)
        page.go_back()
        expect_answer(page, 21)
        expect(your_board(page)).to_be_visible(visible=is_kept)


def test_watching_a_groups_case(visit, site, saved):
    group = call(f"{site}/api/groups", {"name": "Week 3"})
    body = {"case_id": saved(SAMPLE_3, title="tail")["id"]}
    call(f"{site}/api/groups/{group['id']}/cases", body, **bearer(group["edit_key"]))
    page = visit("/check", {"g": group["id"]})
    check(page, wrong_python("tail-moves-first"))
    press(page, "Watch")
    expect(your_code(page)).to_be_visible(**PATIENT)
    expect(timeline(page)).to_have_value("13")


def mistakes_listed(page, printed):
    page.get_by_label("My program printed").fill(printed)
    press(page, "Why?")
    expect(page.locator("#diagnosis-summary")).not_to_be_empty()
    return [each.get_attribute("value") for each in page.locator("#candidates button").all()]


def test_only_a_check_that_names_a_mistake_rules_the_others_out(visit):
    page = visit("/check")
    fresh = mistakes_listed(visit(query={"input": SAMPLE_3}), "21")
    assert len(fresh) > 1
    for named, listed in [([], fresh), (["wall-too-near"], fresh), (fresh[1:2], fresh[1:2])]:
        checked = {"input": parse(SAMPLE_3).text(), "printed": "21", "mistakes": named}
        page.evaluate(HAND_OVER, checked)
        page.goto(urljoin(page.url, "/?" + urlencode({"input": SAMPLE_3})))
        assert mistakes_listed(page, "21") == listed
    assert mistakes_listed(page, "999") == []
    expect(page.locator("#diagnosis-summary")).to_have_text("No known mistake prints that.")


def test_after_watch_no_mistake_that_a_fresh_page_lists_is_denied(visit):
    page = visit("/check")
    assert "Mistake:" not in check(page, WRONG)
    page.get_by_role("link", name="Watch").click()
    expect(page.locator("#your-output")).to_contain_text("prints")
    printed = page.inner_text("#your-output").split()[-1]
    fresh = visit(query={"input": page.input_value("#input")})
    assert mistakes_listed(page, printed) == mistakes_listed(fresh, printed) != []


@pytest.mark.parametrize("language", ["en_US.UTF-8", "ko_KR.UTF-8"])
def test_the_commands_file_plays_offline(visit, webviz_command, tmp_path, language):
    (tmp_path / "a.py").write_text(WRONG, encoding="utf-8")
    flags = ("--output", tmp_path / "a.html", "--no-browser")
    assert webviz_command("watch", tmp_path / "a.py", *flags, LC_ALL=language).returncode == 0
    page = visit((tmp_path / "a.html").as_uri(), offline=True)
    expect(page.locator("html")).to_have_attribute("lang", language[:2])
    expect(page.locator("#source [aria-current]", has_text="snake.pop()")).to_be_visible()
    expect(page.locator("#your-board")).to_be_visible()
    expect(page.locator("#owner")).to_have_text({"en": "Yours", "ko": "내 코드"}[language[:2]])

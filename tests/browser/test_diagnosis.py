import re

from playwright.sync_api import expect

from tests.browser.actions import board_pixels, press, timeline
from tests.debugger.programs import log_of, wrong_python
from tests.reference import SAMPLE_3


def ask_why(page, printed):
    page.get_by_label("My program printed").fill(str(printed))
    press(page, "Why?")


def test_from_a_number_to_one_mistake_and_a_link_to_its_ghost(visit):
    page = visit(query={"input": SAMPLE_3})
    ask_why(page, 21)
    expect(page.locator("#candidates button")).to_have_count(4)
    expect(page.locator("#narrow")).to_be_visible()
    printed = log_of(
        wrong_python("tail-moves-first"),
        page.text_content("#separating-case"),
        "pass",
        "    time += 1\n",
    )
    page.get_by_label("What it prints on this case").fill(printed.strip())
    press(page, "Narrow down")
    expect(page.locator("#ghost-title")).to_have_text("The tail moves before the collision check")
    expect(timeline(page)).to_have_value("13")
    expect(timeline(page)).to_have_attribute("max", "21")
    expect(page).to_have_url(re.compile("mistake=tail-moves-first&t=13"))
    friend = visit(page.url)
    expect(friend.locator("#ghost-text")).to_contain_text(
        "the true game ends, but the ghost goes on"
    )
    haunted = board_pixels(friend)
    press(friend, "Hide the ghost")
    assert board_pixels(friend) != haunted


def test_when_nothing_fits_it_says_so(visit):
    page = visit()
    for printed, says in ((77, "No known mistake"), (9, "That is right")):
        ask_why(page, printed)
        expect(page.locator("#diagnosis-summary")).to_contain_text(says)
        expect(page.locator("#to-checker")).to_be_visible()


def test_every_mistake_opens_with_its_ghost(visit, site):
    page = visit("/mistakes")
    cards = [
        (card.locator("h2").inner_text(), card.locator("a").get_attribute("href"))
        for card in page.locator("article").all()
    ]
    assert len(cards) == 16
    for title, link in cards:
        page.goto(site + link)
        expect(page.locator("#ghost-title")).to_have_text(title)
        expect(page.locator("#ghost-text button")).to_have_text(
            f"Go to second {timeline(page).input_value()}"
        )


def test_a_log_its_reading_and_an_unreadable_one(visit):
    page = visit(query={"input": SAMPLE_3})
    page.get_by_text("Compare a debug log").click()
    page.get_by_label("Debug log").fill(
        log_of(wrong_python("turn-before-move"), SAMPLE_3, "print(time, snake)")
    )
    expect(page.locator("#log-summary")).to_contain_text(
        "departs from the game at second 8, on line 9"
    )
    expect(timeline(page)).to_have_value("8")
    page.get_by_label("Cells count").select_option("1")
    expect(timeline(page)).to_have_value("0")
    page.get_by_label("Debug log").fill("0 0 1\n0 0 0\n0 0 0\n" * 3)
    expect(page.locator("#print-lines")).to_contain_text("System.out.println")
    expect(page.locator("#print-lines")).to_be_visible()


def test_a_mistakes_case_is_copied_as_clean_input(visit):
    page = visit("/mistakes", permissions=["clipboard-read", "clipboard-write"])
    page.locator("#left-right-swapped button").click()
    expect(page.locator("#left-right-swapped button")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "4\n0\n1\n1 D\n"

"""A leader and a member on a group's page."""

from playwright.sync_api import expect

from harness.server import call
from tests.browser.actions import press
from tests.helpers import bearer


def test_the_table_follows_a_member_and_the_owner_keeps_house(visit, site, saved):
    group, quiz = call(f"{site}/api/groups", {"name": "Week 3"}), saved(quiz=True)["id"]
    url = f"{site}/api/groups/{group['id']}"
    call(f"{url}/cases", {"case_id": quiz}, **bearer(group["edit_key"]))
    leader, member = visit(f"{group['url']}#key={group['owner_key']}"), visit(group["url"])
    for page in (leader, member):
        page.on("dialog", lambda dialog: dialog.accept())
    expect(member.locator("#results")).to_be_hidden()
    member.get_by_label("Nickname", exact=True).fill("<i>민수")
    member.get_by_role("button", name="Join").dblclick()
    other = bearer(call(f"{url}/people", {"name": "Other"})["key"])
    call(f"{url}/cases/{quiz}/guesses", {"guess": 21}, **other)
    expect(leader.get_by_role("row", name="Other")).to_contain_text("✗ 21")
    expect(leader.get_by_role("row", name="<i>민수")).to_have_count(1)
    expect(leader.locator("#spreads")).to_contain_text("The tail moves before")
    expect(member.get_by_role("row", name="Other")).to_contain_text("?")
    expect(member.locator("#house")).to_be_hidden()

    member.get_by_text("My nickname and results").click()
    member.get_by_label("My nickname").fill("민수")
    press(member, "Change nickname")
    leader.get_by_text("Manage the group").click()
    leader.get_by_label("Group name").fill("Week 4")
    press(leader, "Rename")
    expect(member.get_by_role("heading", level=1)).to_have_text("Week 4")

    expect(leader.locator("#owners-link")).to_be_visible()
    leader.goto(group["edit_url"])  # the weaker key must not replace the owner's
    expect(leader.locator("#edit-link")).to_have_value(group["edit_url"])
    expect(leader.locator("#owners-link")).to_be_hidden()
    press(leader, "Replace the secret link")
    expect(leader.locator("#edit-link")).not_to_have_value(group["edit_url"])
    expect(leader.locator("#house-said")).to_have_text("Done.")
    leader.get_by_label("Person").select_option(label="민수")
    press(leader, "Remove this person")
    expect(member.get_by_role("button", name="Join")).to_be_visible()

    leader.get_by_role("button", name="Duplicate").dblclick()
    expect(leader.locator("#no-people")).to_be_visible()
    leader.get_by_text("Manage the group").click()
    press(leader, "Delete the group")
    expect(leader.locator("#groups li")).to_have_count(1)

"""Setting up a new installation, in a real browser."""

import pyotp
from playwright.sync_api import expect

from benchmarks.harness.installation import Installation
from tests.browser.steps import pick_term


def fill(page, **by_label):
    """An underscore in a keyword stands for a space in the label."""
    for label, text in by_label.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(text)


def create_the_administrator(page, server, accessible):
    page.goto(server.setup_path())
    accessible(page)
    fill(page, Full_name="Ada Admin", Username="ada", Password="a long passphrase")
    page.get_by_role("button", name="Create").click()
    accessible(page)
    totp_key = page.locator("#totp-key").inner_text()
    page.get_by_label("six-digit code").fill(pyotp.TOTP(totp_key).now())
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#checklist").get_by_text("To do")).to_have_count(4)
    expect(page.locator("main")).to_contain_text("matched on their words alone")
    accessible(page)


def set_the_time_zone_and_urgent_contact(page):
    page.get_by_role("link", name="Set the time zone").click()
    page.get_by_label("Time zone").select_option("Australia/Sydney")
    page.get_by_label("Whom should staff phone").fill("the duty manager on 2222")
    page.get_by_role("button", name="Save").click()


def add_units_by_hand_and_from_a_file(page, accessible):
    page.get_by_role("link", name="Add your sites and units").click()
    fill(page, Site="Harbour", Units="Ward 1\nWard 2")
    page.get_by_role("button", name="Add units").click()
    upload = {"name": "units.csv", "mimeType": "text/csv", "buffer": b"site,unit\nInland,Ward 3\n"}
    page.locator("summary", has_text="Add units").click()
    page.get_by_label("Or a CSV or Excel file").set_input_files(upload)
    page.get_by_role("button", name="Add units").click()
    expect(page.get_by_role("link", name="Ward 3", exact=True)).to_be_visible()
    accessible(page)
    page.get_by_role("link", name="Back to the checklist").click()


def appoint_an_officer(page, accessible):
    page.get_by_role("link", name="Appoint a safety officer").click()
    fill(page, Full_name="Olu Officer", Username="olu", Password="another passphrase")
    accessible(page)
    page.get_by_role("button", name="Save").click()


def enter_the_address(page):
    page.get_by_role("link", name="Enter the address").click()
    page.get_by_label("Address that ward computers use").fill("https://safety.example.org")
    page.get_by_role("button", name="Save").click()


def add_and_publish_a_term(page, accessible):
    page.get_by_role("link", name="Terms").first.click()
    page.locator("summary", has_text="Safety target").click()
    page.locator("summary", has_text="under it: Patient falls").click()
    expect(page.get_by_role("link", name="Fall from bed")).to_be_visible()
    accessible(page)
    page.get_by_role("link", name="Patient falls").click()
    accessible(page)

    page.get_by_role("link", name="Add a term under it").click()
    fill(page, Label="Fall from a trolley", Synonyms="gurney", Hint="Say whether the rails were up.")
    page.get_by_role("button", name="Add", exact=True).click()
    if page.get_by_text("Is it here already?").count():
        page.get_by_role("button", name="Add", exact=True).click()

    page.get_by_role("link", name="review and publish them").click()
    accessible(page)
    page.get_by_role("button", name="Publish").click()
    expect(page.locator("main")).to_contain_text("Published.")


def test_what_an_administrator_sets_up_reaches_the_report_form(open_browser, accessible, tmp_path):
    with Installation(tmp_path, PSE_EMBEDDING_MODEL="none").serving() as server:
        page = open_browser(server)
        create_the_administrator(page, server, accessible)
        set_the_time_zone_and_urgent_contact(page)
        add_units_by_hand_and_from_a_file(page, accessible)
        appoint_an_officer(page, accessible)
        enter_the_address(page)
        expect(page.locator("main")).to_contain_text("All set.")
        add_and_publish_a_term(page, accessible)

        page.goto("/report/")
        expect(page.locator("main")).to_contain_text("phone the duty manager on 2222")
        pick_term(page, "gurney", "Fall from a trolley")
        expect(page.locator(".chosen")).to_contain_text("Say whether the rails were up.")

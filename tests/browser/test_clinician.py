"""Filing a report, as a nurse does on a phone or a shared computer."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.steps import choose_photo, fill_in_sign_in, press


def go_back(page):
    try:
        page.go_back()
    except Error:
        # The browser asks whether to send a form again, and its page for that may still be loading.
        page.wait_for_timeout(500)
        with suppress(Error):
            page.reload()
    page.wait_for_load_state()


def shown_and_typed_text(page):
    typed = [field.input_value() for field in page.locator("textarea").all()]
    return page.content() + "".join(typed)


def test_a_report_tagged_on_a_phone_ends_in_a_receipt_with_lessons(open_browser, demo, accessible):
    page = open_browser(demo, phone=True)
    page.goto("/report/")
    press(page, "Send report")
    expect(page.get_by_role("alert").first).to_contain_text("Say what happened")
    accessible(page)

    page.get_by_label("What happened?").fill("Group and save labelled away from the bedside")
    page.get_by_label("Type a few letters").press_sequentially("wbit")
    expect(page.locator(".option").first).to_contain_text("Mislabelled specimen")
    accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator(".chosen")).to_contain_text("What often helps")
    press(page, "What played a part?")
    press(page, "more under Time of day")
    accessible(page)
    press(page, "Night")
    expect(page.locator(".chosen li")).to_have_count(2)

    page.get_by_label("Where?").select_option(label="Elm ward")
    page.get_by_label("Near miss").check()
    page.get_by_role("radio", name="Anonymous").check()
    page.get_by_role("button", name="Send report").dblclick()

    code = page.locator("#receipt-code").inner_text()
    expect(page.get_by_role("heading", name="This has happened before")).to_be_visible()
    press(page, "Not similar")
    expect(page.get_by_role("button", name="Not similar").first).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(page.locator("#receipt-code")).to_have_text(code)
    accessible(page)

    page.emulate_media(media="print")
    expect(page.locator("#receipt-code")).to_be_visible()
    expect(page.get_by_role("button", name="Finish")).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_shared_computer_keeps_the_text_for_its_author_alone(signed_in, scripts):
    page = signed_in("manager", scripts=scripts)
    words = f"Bed rail jammed {scripts}"
    page.goto("/report/")
    page.get_by_label("What happened?").fill(words)
    press(page, "Not you?")
    fill_in_sign_in(page, "nurse")
    press(page, "Sign in")
    expect(page.locator(".reporting-as")).to_contain_text("Reporting as Demo Nurse")

    page.get_by_label("Type a few letters").fill("from bed")
    press(page, "Find")
    press(page, "Fall from bed")
    expect(page.locator(".chosen")).to_contain_text("Fall from bed")
    expect(page.get_by_label("What happened?")).to_have_value(words)
    press(page, "Send report")
    expect(page.locator("main")).to_contain_text("Your receipt code")

    press(page, "Finish")
    expect(page.locator("main")).to_contain_text("Nothing of yours is left")
    pages_visited = 7
    for _ in range(pages_visited):
        go_back(page)
        assert words not in shown_and_typed_text(page)
    assert {cookie["name"] for cookie in page.context.cookies()} <= {"csrftoken", "visit"}


def test_a_dropped_connection_loses_nothing_and_files_once(open_browser, demo, signed_in):
    page = open_browser(demo)
    page.goto("/report/")
    page.get_by_label("What happened?").fill("Quokka in the sluice")
    page.context.set_offline(True)
    press(page, "Send report")
    expect(page.locator("#connection")).to_be_visible()
    page.context.set_offline(False)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/report/", lose_the_answer, times=1)
    with page.expect_event("requestfailed"):
        press(page, "Send report")
    expect(page.locator("#connection")).to_be_visible()
    expect(page.get_by_label("What happened?")).to_have_value("Quokka in the sluice")
    press(page, "Send report")
    expect(page.locator("#receipt-code")).to_be_visible()

    officer = signed_in("officer")
    officer.goto("/events/?q=quokka")
    expect(officer.locator("#count")).to_have_text("1 event")


@pytest.mark.parametrize("username", ["", "nurse"])
def test_the_text_box_is_on_a_phones_first_screen(open_browser, demo, signed_in, username):
    page = signed_in(username, phone=True) if username else open_browser(demo, phone=True)
    page.set_viewport_size({"width": 360, "height": 560})  # What a small phone's browser leaves.
    page.goto("/report/")
    expect(page.get_by_label("What happened?")).to_be_in_viewport(ratio=1)


def test_photos_outlast_a_refusal_and_can_be_taken_off(open_browser, demo):
    page = open_browser(demo, phone=True)
    page.goto("/report/")
    for _ in range(2):
        choose_photo(page, "Add photos")
    press(page, "Send report")
    expect(page.get_by_role("alert").first).to_contain_text("Say what happened")
    press(page, "Remove bed.jpg")
    page.get_by_label("What happened?").fill("The bed's brake is broken")
    press(page, "Send report")
    expect(page.get_by_role("img", name="Attached photo")).to_have_count(1)


def test_staff_pages_are_accessible(signed_in, accessible):
    page = signed_in("nurse", phone=True)
    for path in (
        "/my-reports/",
        "/lessons/",
        "/lessons/1/",
        "/account/",
        "/report/find/",
        "/sign-in/",
        "/events/",
    ):
        page.goto(path)
        accessible(page)


def test_typing_brings_tags_to_tap_and_lessons(open_browser, demo, accessible):
    page = open_browser(demo, phone=True)
    page.goto("/report/")
    page.get_by_label("What happened?").fill("Pt slipped on way to the loo at 3am, found on bathroom floor")
    offer = page.locator(".offer", has_text="Fall going to the toilet")
    expect(offer).to_contain_text("from “")
    expect(page.locator("#hints")).to_contain_text("This may have happened before")
    accessible(page)
    offer.tap()
    expect(page.locator(".chosen")).to_contain_text("Fall going to the toilet")
    expect(offer).to_have_count(0)

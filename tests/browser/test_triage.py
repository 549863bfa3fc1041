"""The triage screen on a laptop, from the keyboard."""

from playwright.sync_api import expect

from tests.browser.steps import press

LAPTOP = {"width": 1366, "height": 768}


def file_a_fall(page):
    page.goto("/report/")
    page.get_by_label("What happened?").fill("Numbat bay: she slid off the edge of the bed onto the floor")
    page.get_by_label("Mild harm").check()
    press(page, "Send report")
    press(page, "Finish")


def test_one_screen_holds_it_all_and_the_key_follows_the_main_button(signed_in, open_browser, demo):
    file_a_fall(open_browser(demo))
    officer = signed_in("officer")
    officer.set_viewport_size(LAPTOP)
    officer.goto("/inbox/?all=1&q=numbat")
    officer.locator("#inbox a.opens").last.press("Enter")
    main_button = officer.locator("#main-step")
    for part in (officer.locator("#owed"), officer.locator("#precedents .case").nth(2), main_button):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert officer.evaluate("document.documentElement.scrollHeight") <= LAPTOP["height"]
    expect(main_button).to_have_text("Close, and next")

    expect(officer.get_by_label("What did you find?")).to_be_focused()
    officer.keyboard.type("The bed was left high.")
    officer.keyboard.press("Shift+Tab")
    officer.keyboard.press("ArrowRight")
    expect(main_button).to_have_text("Keep it open with me")
    officer.get_by_label("If you change the harm, why?").fill("She needed stitches.")
    officer.keyboard.press("Control+Enter")
    expect(officer.locator("main > [role=status]")).to_contain_text("is with a safety officer")

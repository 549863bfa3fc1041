"""The lists of events are dense on a laptop, fit a phone, and can be worked from the keyboard."""

from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
SMALL_PHONE = {"width": 360, "height": 740}


def test_ten_rows_show_on_a_laptop_and_nothing_scrolls_sideways(signed_in):
    page = signed_in("officer")
    for path in ("/inbox/?all=1", "/events/", "/events/?least_harm=mild&not_kind=near_miss"):
        page.set_viewport_size(LAPTOP)
        page.goto(path)
        tenth = page.locator(".event-table tbody tr").nth(9).bounding_box()
        assert tenth["y"] + tenth["height"] <= LAPTOP["height"], path
        assert page.locator(".table-frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth"), path

        page.set_viewport_size(SMALL_PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"], path


def test_steps_appear_once_rows_are_ticked(signed_in):
    page = signed_in("officer")
    page.goto("/inbox/?all=1")
    close = page.get_by_role("button", name="Thank the reporters and close")
    expect(close).to_be_hidden()

    page.locator("#inbox a").first.focus()
    page.keyboard.type("xjjxk")
    expect(page.locator("#inbox a").nth(1)).to_be_focused()
    expect(page.locator("#ticked")).to_have_text("2 ticked")
    expect(close).to_be_in_viewport()

    page.get_by_label("Tick all on this page").check()
    expect(page.locator("#inbox input:not(:checked)")).to_have_count(0)
    page.get_by_label("Tick all on this page").uncheck()
    expect(close).to_be_hidden()

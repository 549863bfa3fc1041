"""A double click sends a form once."""

from playwright.sync_api import expect


def test_the_second_click_does_not_send_the_form_again(open_browser, demo):
    page = open_browser(demo)
    page.goto("/report/find/")
    # With no content, the browser stays on the page, as it does while it waits for an answer.
    page.route("**/report/find/", lambda route: route.fulfill(status=204))
    page.evaluate("addEventListener('submit', () => document.body.dataset.timesSent++)")
    page.evaluate("document.body.dataset.timesSent = 0")
    page.get_by_role("button", name="Open the report").dblclick(delay=50)
    expect(page.locator("body")).to_have_attribute("data-times-sent", "1")

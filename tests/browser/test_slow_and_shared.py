"""A slow or broken link, several tabs, and a page that is left alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose_photo, fill_in_sign_in

FALL = "Pt slipped on way to the loo at 3am, found on bathroom floor"


class SlowLink:
    """Holds the first request to an address until it is released."""

    def __init__(self, page, address):
        self.page = page
        self.held = []
        page.route(address, lambda route: self.held.append(route), times=1)

    def release(self):
        while not self.held:
            self.page.wait_for_timeout(20)
        self.held[0].continue_()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def file_report(page, text=FALL):
    page.goto("/report/")
    page.get_by_label("What happened?").fill(text)
    button(page, "Send report").click()
    return page.locator("#receipt-code").inner_text()


def start_answer(page, text):
    page.get_by_text("Add words, a photo or a PDF").click()
    page.get_by_label("Answer a question").fill(text)


@pytest.fixture
def page(open_browser, demo):
    return open_browser(demo, phone=True)


def test_the_last_vote_on_a_receipt_wins(page):
    file_report(page)
    link = SlowLink(page, "**/report/receipt/")
    button(page, "Similar").click()
    button(page, "Not similar").click()
    link.release()
    expect(button(page, "Not similar")).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(page.locator("[value=disagree][aria-pressed=true]")).to_have_count(1)
    expect(page.locator("[value=agree][aria-pressed=true]")).to_have_count(0)


def test_the_last_vote_on_a_similar_event_wins(signed_in):
    page = signed_in("officer")
    page.goto("/events/31/")
    card_id = page.locator("form.verdict").first.get_attribute("id")
    card = page.locator(f"#{card_id}")
    link = SlowLink(page, "**" + card.get_attribute("hx-post"))
    card.get_by_role("button", name="Similar", exact=True).click()
    button(card, "Not similar").click()
    link.release()
    expect(card).to_contain_text("Ruled out.")
    page.reload()
    expect(card).to_contain_text("Ruled out.")


def test_suggestions_tapped_just_before_send_are_all_filed(page):
    page.goto("/report/")
    page.get_by_label("What happened?").fill(FALL)
    offers = page.locator(".offer")
    expect(offers.nth(1)).to_be_visible()
    labels = [offers.nth(number).locator("strong, b").first.inner_text() for number in (0, 1)]
    link = SlowLink(page, "**/picker/**")
    offers.nth(0).click()
    offers.nth(1).click()
    button(page, "Send report").click()
    link.release()
    expect(page.locator("#receipt-code")).to_be_visible()
    filed_labels = page.locator("p.tags").last.locator("span").all_inner_texts()
    assert set(filed_labels) == set(labels)


def test_typing_on_while_a_term_is_added_loses_neither(page):
    page.goto("/report/")
    search = page.get_by_label("Type a few letters")
    search.fill("wbit")
    expect(page.locator(".option").first).to_be_visible()
    link = SlowLink(page, "**/picker/**")
    page.locator(".option").first.click()
    search.fill("insulin")
    link.release()
    expect(page.locator(".chosen")).to_contain_text("Mislabelled specimen")
    expect(search).to_have_value("insulin")
    expect(page.locator(".option").first).to_contain_text("Insulin")


def test_a_half_typed_date_stops_the_report(page):
    page.goto("/report/")
    page.get_by_label("What happened?").fill(FALL)
    page.get_by_label("Earlier").check()
    page.get_by_label("Date").press_sequentially("03")
    button(page, "Send report").click()
    expect(page.get_by_label("Date")).to_be_focused()


def test_a_half_typed_date_stops_a_reviewers_form(signed_in):
    page = signed_in("officer")
    page.goto("/inbox/phoned-in/")
    page.get_by_label("What happened?").fill(FALL)
    page.get_by_label("Earlier").check()
    page.get_by_label("Date").press_sequentially("03")
    button(page, "File the report").click()
    expect(page.get_by_label("Date")).to_be_focused()


def test_an_answer_outlasts_a_dropped_connection(page):
    file_report(page)
    start_answer(page, "He is walking again")
    page.context.set_offline(True)
    button(page, "Send").click()
    expect(page.locator("#connection")).to_be_visible()
    page.context.set_offline(False)
    button(page, "Send").click()
    expect(page.locator(".dated-words")).to_contain_text("He is walking again")


def test_a_closed_receipt_is_hidden_and_comes_back_with_its_text_and_photo(page):
    page.clock.install()
    code = file_report(page)
    start_answer(page, "The rail was down")
    choose_photo(page)
    page.context.clear_cookies(name="receipt")
    page.clock.run_for("02:00")
    expect(page.locator("#receipt-code")).to_be_hidden()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Enter the code").click()
    opened.value.get_by_label("Receipt code").fill(code)
    button(opened.value, "Open the report").click()
    expect(opened.value.locator("#receipt-code")).to_be_visible()
    page.clock.run_for("02:00")
    button(page, "Send").click()
    expect(page.locator(".dated-words")).to_contain_text("The rail was down")
    expect(page.get_by_alt_text("Attached photo")).to_be_visible()


def test_a_reviewers_photo_outlasts_the_idle_lock(signed_in):
    page = signed_in("officer")
    page.clock.install()
    page.goto("/events/32/attach/")
    choose_photo(page)
    page.context.clear_cookies(name="sessionid")
    page.clock.run_for("02:00")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Sign in again").click()
    fill_in_sign_in(opened.value, "officer")
    button(opened.value, "Sign in").click()
    expect(button(opened.value, "Sign out")).to_be_visible()
    page.clock.run_for("02:00")
    button(page, "Attach").click()
    expect(page.get_by_alt_text("Attached photo")).to_be_visible()


def test_finish_clears_the_receipt_in_a_second_tab(page):
    file_report(page)
    second = page.context.new_page()
    second.goto("/report/receipt/")
    expect(second.locator("#receipt-code")).to_be_visible()
    button(page, "Finish").click()
    expect(second.get_by_label("What happened?")).to_have_value("")

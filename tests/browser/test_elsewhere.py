"""Safety alerts, libraries and shared lessons, in a real browser."""

import json

from playwright.sync_api import expect

from tests.browser.steps import follow, press


def test_an_alert_leads_to_a_neighbours_lesson_and_its_library(signed_in, accessible):
    page = signed_in("officer", phone=True)
    page.goto("/safety-alerts/")
    accessible(page)
    follow(page, "Flowmed")
    accessible(page)
    follow(page, "Tenfold infusion rates")
    expect(page.get_by_role("button", name="Adopt it as a draft lesson")).to_be_visible()
    accessible(page)
    page.goto("/libraries/1/")
    accessible(page)


def test_an_officer_downloads_the_lesson_that_she_has_previewed(signed_in, accessible):
    page = signed_in("officer")
    page.goto("/lessons/share/")
    page.get_by_label("Call, don't fall").check()
    press(page, "Preview the file")
    accessible(page)
    with page.expect_download() as download:
        press(page, "I have read it: download")
    [lesson] = json.loads(download.value.path().read_text())["lessons"]
    assert "Call, don't fall" in lesson["title"]
